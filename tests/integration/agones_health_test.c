/* Here the test runs the server's loop, so that the loop can stick while the process lives on. */
#include "server/ops/agones.h"
#include "tests/support/mock_sidecar.h"
#include "tests/support/rig_fixture.h"

enum { STEP_MS = 10, PATIENCE_STEPS = 3000, STUCK_MS = 5000 };

static void run_until_pinged(uv_loop_t *loop, MockSidecar *mock, int pings)
{
    for (int step = 0; mock_sidecar_status(mock).health_pings < pings; step++) {
        assert_true(step < PATIENCE_STEPS);
        uv_run(loop, UV_RUN_NOWAIT);
        uv_sleep(STEP_MS);
    }
}

TEST(health_is_pinged_only_while_the_loop_turns)
{
    Rig *rig = shipped_rig(default_lobby());
    MockSidecar *mock = mock_sidecar_create(1);
    uv_loop_t loop;

    mock_sidecar_set_state(mock, SIDECAR_PRESENT);
    assert_int_equal(uv_loop_init(&loop), 0);
    Agones *agones =
        agones_start(&(AgonesDef){&loop, rig_lobby(rig), mock_sidecar_port(mock), .hold_ms = 1});
    run_until_pinged(&loop, mock, 1);

    /* Time for two more, of which the first might come from a heartbeat that was pending. */
    uv_sleep(STUCK_MS);
    assert_in_range(mock_sidecar_status(mock).health_pings, 1, 2);
    run_until_pinged(&loop, mock, 3);

    agones_stop(agones);
    uv_run(&loop, UV_RUN_DEFAULT);
    agones_finish(agones);
    assert_string_equal(mock_sidecar_status(mock).violation, "");
    assert_int_equal(uv_loop_close(&loop), 0);
    mock_sidecar_destroy(mock);
    rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(health_is_pinged_only_while_the_loop_turns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
