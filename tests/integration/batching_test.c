#include "tests/support/web.h"

/* Fails on a libenet linked with -Bsymbolic-functions: configure -DCROWNFIRE_UDP_BATCHING=OFF. */
static void datagrams_are_batched_if_the_build_asks_for_it(void **state)
{
    ServerFixture *fixture = *state;

    server_fixture_serve(fixture, NULL);
    server_fixture_assert_undisturbed(fixture, server_fixture_join(fixture, (JoinDef){0}));
    assert_int_equal(web_metric(fixture, "crownfire_udp_batching"), UDP_BATCHING);
    assert_int_equal(server_fixture_log_count(fixture, "batching has no effect"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_FIXTURE_TEST(datagrams_are_batched_if_the_build_asks_for_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
