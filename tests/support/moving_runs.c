#include "tests/support/moving_runs.h"

#include "tests/support/scratch.h"

#include <inttypes.h>

int long_runs_set_up(void **state)
{
    int result = fleet_set_up(state);
    ServerFixture *fixture = ((FleetFixture *)*state)->base;
    const char *walls = "";

    /* They stay put, so every ship has something to shoot and nothing to fear. */
    for (int x = 30; x < GRID_WIDTH; x += 12) {
        for (int y = 5; y < GRID_HEIGHT - 3; y += 3) {
            walls = server_fixture_format(fixture,
                                          "%s,{\"type\":\"SpawnEnemy\",\"timestamp\":0,\"enemyId\":"
                                          "\"fast\",\"speed\":0,\"position\":{\"x\":%d,\"y\":%d}}",
                                          walls, x, y);
        }
    }
    server_fixture_write(fixture, LONG_RUN_LEVEL,
                         server_fixture_format(fixture, "[%s]", walls + 1));
    return result;
}

static Input only_get_ready(void *context, const View *view)
{
    (void)context;
    return (Input){.buttons = view->scene->run.phase == PHASE_WAITING ? BUTTON_READY : 0};
}

void stay_put(Player *player)
{
    player->pilot = (Pilot){NULL, only_get_ready};
}

Progress await_progress(FleetFixture *fleet, Player *player)
{
    stay_put(player);
    AWAIT(fleet->base, player_is_playing(player) && player_status(player).score > 0);

    const View *view = player_view(player);
    Progress progress = {view->seat, player_status(player).score, .room = ""};
    memcpy(progress.room, view->room, sizeof progress.room);
    return progress;
}

void await_move(FleetFixture *fleet, const Player *player, uint64_t redirects_before)
{
    AWAIT(fleet->base,
          session_redirects(player->session) > redirects_before && player_is_playing(player));
}

void await_return(FleetFixture *fleet, const Player *player, const Progress *progress)
{
    AWAIT(fleet->base, player_is_playing(player) && player_status(player).state != SEAT_EMPTY);
    assert_string_equal(player_view(player)->room, progress->room);
    assert_int_equal(player_view(player)->seat, progress->seat);
    assert_in_range(player_status(player).score, progress->score, UINT32_MAX);
    assert_int_equal(player_stats(player).desyncs, 0);
}

void discard_data_folder(FleetFixture *fleet, int index)
{
    scratch_remove(strdup(fleet_data_folder(fleet, index)));
}

double fleet_metric(FleetFixture *fleet, int index, const char *series)
{
    return web_metric(fleet_use(fleet, index), series);
}

void assert_one_verified_run(FleetFixture *fleet, const Progress *progress, int moves)
{
    int holder = fleet_holder(fleet, progress->room);

    assert_in_range(holder, 0, FLEET_SIZE - 1);
    ServerFixture *fixture = fleet_use(fleet, holder);
    const char *runs =
        server_fixture_format(fixture, "FROM runs WHERE room = '%s'", progress->room);
    const char *verified_id = server_fixture_format(fixture, "SELECT id %s AND verdict = 2", runs);
    int64_t id = 0;

    web_admin_output(fixture,
                     WORDS("--data", fleet_data_folder(fleet, holder), "close", progress->room));
    AWAIT(fixture, (id = fleet_number(fleet, verified_id)) != 0);
    assert_int_equal(
        fleet_number(fleet, server_fixture_format(fixture, "SELECT count(*) %s", runs)), 1);

    const char *id_text = server_fixture_format(fixture, "%" PRId64, id);
    assert_true(json_line_number(web_verify_replay(fixture, id_text), "score") >=
                (double)progress->score);
    assert_int_equal(
        fleet_number(fleet,
                     server_fixture_format(
                         fixture, "SELECT generation FROM run_generations WHERE id = %s", id_text)),
        moves);
}
