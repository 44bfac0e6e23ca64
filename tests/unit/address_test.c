#include "client/net/resolver.h"
#include "client/session/address.h"
#include "proto/protocol.h"
#include "shared/numbers.h"
#include "tests/support/test.h"

#include <arpa/inet.h>
#include <string.h>

TEST(the_port_may_be_left_out)
{
    Address address;
    char problem[SENTENCE_BYTES];

    assert_true(address_parse(&address, "games.example", problem));
    assert_string_equal(address.host, "games.example");
    assert_int_equal(address.port, DEFAULT_PORT);

    assert_true(address_parse(&address, "127.0.0.1:65535", problem));
    assert_string_equal(address.host, "127.0.0.1");
    assert_int_equal(address.port, 65535);
}

TEST(a_mistyped_address_gets_a_sentence_with_the_cause)
{
    static const char *const cases[][2] = {
        {"::1", "IPv6"},    {"[::1]:8448", "IPv6"}, {"udp://host:1", "URL"},
        {"", "no host"},    {":8448", "no host"},   {"host:", "port"},
        {"host:0", "port"}, {"host:65537", "port"}, {"host:84x", "port"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Address address;
        char problem[SENTENCE_BYTES];
        assert_false(address_parse(&address, cases[i][0], problem));
        assert_non_null(strstr(problem, cases[i][1]));
    }
}

TEST(a_local_game_binds_only_loopback)
{
    assert_int_equal(address_local_ip(&(Address){.ip = inet_addr("127.0.0.1")}),
                     htonl(INADDR_LOOPBACK));
    assert_int_equal(address_local_ip(&(Address){.ip = inet_addr("192.0.2.127")}), INADDR_ANY);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_port_may_be_left_out),
        cmocka_unit_test(a_mistyped_address_gets_a_sentence_with_the_cause),
        cmocka_unit_test(a_local_game_binds_only_loopback),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
