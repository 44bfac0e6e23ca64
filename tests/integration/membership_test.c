#include "server/ops/room_list_cache.h"
#include "tests/support/fleet_fixture.h"
#include "tests/support/mock_sidecar.h"
#include "tests/support/scratch.h"
#include "tests/support/web.h"

#include <signal.h>
#include <stdlib.h>

static Key key_shown_by(FleetFixture *fleet, int index)
{
    Player *player =
        server_fixture_try_to_join(fleet_use(fleet, index), (JoinDef){.question = "/"});
    Key key = session_server_key(player->session);

    player_leave(player);
    fleet->base->player_count--;
    assert_true(key_is_set(&key));
    return key;
}

static bool shows_key(FleetFixture *fleet, int index, const Key *key)
{
    Key shown = key_shown_by(fleet, index);
    return key_equal(&shown, key);
}

TEST(a_new_fleet_takes_the_key_that_players_know_and_later_servers_take_the_fleets)
{
    FleetFixture *fleet = *state;
    ServerFixture *base = fleet->base;

    server_fixture_serve(base, WORDS("--data", fleet_data_folder(fleet, 1)));
    Player *regular = server_fixture_join(base, (JoinDef){0});
    Key known = session_server_key(regular->session);
    player_leave(regular);
    assert_int_equal(server_fixture_end_server(base, SIGINT), 0);

    fleet_start(fleet, 0, NULL);
    assert_false(shows_key(fleet, 0, &known));
    fleet_start(fleet, 1, NULL);
    assert_true(shows_key(fleet, 1, &known));
    AWAIT(base, shows_key(fleet, 0, &known));

    /* By now players know the fleet's, so an older key comes too late. */
    fleet_number(fleet, "UPDATE fleet_key SET first_offered_at = now() - interval '11 min',"
                        " made_at = made_at * 2");
    const char *own = "crownfire-server-key 1\n"
                      "0101010101010101010101010101010101010101010101010101010101010101\n";
    server_fixture_write(base, "server-2/server.key", own);
    fleet_launch(fleet, 2, NULL);
    assert_true(shows_key(fleet, 2, &known));
    Bytes kept = scratch_read(server_fixture_path(base, "server-2/server.key.old"));
    assert_string_equal(kept.data, own);
    free((void *)kept.data);

    assert_int_equal(fleet_end(fleet, 2, SIGINT), 0);
    postgres_stop(fleet->postgres);
    fleet_launch(fleet, 2, NULL);
    assert_true(shows_key(fleet, 2, &known));
}

TEST(a_key_that_was_just_made_never_displaces_the_fleets)
{
    FleetFixture *fleet = *state;

    fleet_start(fleet, 0, NULL);
    Key first = key_shown_by(fleet, 0);
    /* As if the other had started a moment sooner, and reached the database later. */
    fleet_number(fleet, "UPDATE fleet_key SET made_at = made_at * 2");
    fleet_start(fleet, 1, NULL);
    assert_true(shows_key(fleet, 1, &first));
}

TEST(a_server_joins_with_the_address_from_agones_and_with_none_stays_out)
{
    FleetFixture *fleet = *state;
    ServerFixture *base = fleet->base;
    const char *const *flags = WORDS("--database", fleet->postgres->url);
    MockSidecar *mock = mock_sidecar_create(8);

    server_fixture_serve(base, flags);
    assert_string_equal(player_view(server_fixture_join(base, (JoinDef){0}))->room, "public-1");
    assert_null(strstr(web_get(base, "/api/v1/rooms"), "\"server\""));
    assert_int_equal(
        fleet_number(fleet, "SELECT count(*) FROM pg_tables WHERE tablename ~ 'fleet'"), 0);
    player_leave(&base->players[0]);
    assert_int_equal(server_fixture_end_server(base, SIGINT), 0);

    mock_sidecar_set_state(mock, SIDECAR_PRESENT);
    base->variables[0] =
        server_fixture_format(base, "AGONES_SDK_HTTP_PORT=%u", mock_sidecar_port(mock));
    server_fixture_serve(base, flags);
    AWAIT(base, fleet_number(fleet, "SELECT count(*) FROM fleet_servers"
                                    " WHERE address = '127.0.0.1:7042'") == 1);
    assert_int_equal(server_fixture_end_server(base, SIGINT), 0);
    assert_int_equal(fleet_number(fleet, "SELECT count(*) FROM fleet_servers"), 0);
    mock_sidecar_destroy(mock);
}

static void start_on_agones(FleetFixture *fleet, int index, MockSidecar *mock)
{
    mock_sidecar_set_state(mock, SIDECAR_PRESENT);
    fleet->base->variables[0] =
        server_fixture_format(fleet->base, "AGONES_SDK_HTTP_PORT=%u", mock_sidecar_port(mock));
    fleet_start(fleet, index, NULL);
    fleet->base->variables[0] = NULL;
}

TEST(on_agones_named_rooms_open_on_the_fullest_server_too)
{
    FleetFixture *fleet = *state;
    MockSidecar *mocks[] = {mock_sidecar_create(8), mock_sidecar_create(8)};

    start_on_agones(fleet, 0, mocks[0]);
    start_on_agones(fleet, 1, mocks[1]);
    fleet_join(fleet, 0, (JoinDef){.room = "Attic"});
    fleet_join(fleet, 1, (JoinDef){.room = "Barn"});
    assert_int_equal(fleet_holder(fleet, "Attic"), 0);
    assert_int_equal(fleet_holder(fleet, "Barn"), 0);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(fleet_end(fleet, i, SIGINT), 0);
        mock_sidecar_destroy(mocks[i]);
    }
}

TEST(a_draining_server_sends_newcomers_on)
{
    FleetFixture *fleet = *state;
    MockSidecar *mock = mock_sidecar_create(8);

    start_on_agones(fleet, 0, mock);
    fleet_start(fleet, 1, NULL);
    fleet_start(fleet, 2, NULL);
    /* It cannot be moved, and so keeps the server open, with a public seat free. */
    fleet_join(fleet, 0, (JoinDef){.protocol = PROTOCOL_PLAIN});
    process_signal(fleet->servers[0].process, SIGTERM);
    AWAIT(fleet->base, fleet_number(fleet, "SELECT count(*) FROM fleet_servers WHERE is_draining"));

    fleet_join(fleet, 0, (JoinDef){.room = "Attic"});
    fleet_join(fleet, 0, (JoinDef){0});
    fleet_join(fleet, 2, (JoinDef){0});
    assert_int_equal(fleet_players(fleet, 0), 1);
    assert_int_equal(fleet_players(fleet, 1), 3);
    assert_int_equal(fleet_end(fleet, 0, SIGINT), 0);
    mock_sidecar_destroy(mock);
}

TEST(of_two_servers_with_one_address_the_older_says_so_and_goes_on_alone)
{
    FleetFixture *fleet = *state;
    const char *const *flags = WORDS("--public-address", "127.0.0.1:9");

    fleet_start(fleet, 0, flags);
    fleet_start(fleet, 1, flags);
    fleet_join(fleet, 1, (JoinDef){.room = "Attic"});
    fleet_join(fleet, 0, (JoinDef){.room = "Attic"});
    assert_int_equal(server_fixture_log_count(fleet->base, "needs a --public-address of its own"),
                     1);
    assert_int_equal(fleet_players(fleet, 0), 1);
    assert_int_equal(fleet_number(fleet, "SELECT count(*) FROM fleet_servers"), 1);
}

TEST(a_standing_room_exists_once_and_outlives_its_server)
{
    FleetFixture *fleet = *state;
    ServerFixture *base = fleet->base;

    server_fixture_write(base, "server.json",
                         "{\"rooms\": [{\"name\": \"Hall\", \"mode\": \"endless\"}]}");
    fleet_start_all(fleet, WORDS("--config", "server.json"));
    const char *list = NULL;
    AWAIT(base, strstr(list = web_get(base, "/api/v1/rooms"), "Hall") != NULL);
    assert_string_equal(json_at(base, list, "0.server"), fleet->servers[0].address_text);
    assert_string_equal(json_at(base, list, "1"), "");
    Player *first = fleet_join(fleet, 2, (JoinDef){.room = "Hall"});
    assert_int_equal(fleet_players(fleet, 0), 1);

    assert_int_equal(fleet_end(fleet, 0, SIGINT), 0);
    fleet_join(fleet, 1, (JoinDef){.room = "Hall"});
    AWAIT(base, session_reconnects(first->session) == 1);
    assert_int_equal(fleet_players(fleet, fleet_holder(fleet, "Hall")), 2);
}

TEST(a_sleeping_server_keeps_a_long_list_of_rooms_up_to_date)
{
    FleetFixture *fleet = *state;
    ServerFixture *base = fleet->base;
    const char *rooms = "{\"name\": \"Last\", \"mode\": \"endless\"}";

    for (int i = 1; i < ROOMS_PER_KEPT_TICK; i++) {
        rooms =
            server_fixture_format(base, "{\"name\": \"%d\", \"mode\": \"endless\"}, %s", i, rooms);
    }
    server_fixture_write(base, "server.json",
                         server_fixture_format(base, "{\"rooms\": [%s]}", rooms));
    fleet_start(fleet, 0, WORDS("--config", "server.json"));
    fleet_start(fleet, 1, NULL);
    AWAIT(base, strstr(web_get(base, "/api/v1/rooms"), "Last") != NULL);
    assert_int_equal(fleet_end(fleet, 0, SIGINT), 0);
    AWAIT(base, strcmp(web_get(fleet_use(fleet, 1), "/api/v1/rooms"), "[]") == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FLEET_TEST(a_new_fleet_takes_the_key_that_players_know_and_later_servers_take_the_fleets),
        FLEET_TEST(a_key_that_was_just_made_never_displaces_the_fleets),
        FLEET_TEST(a_server_joins_with_the_address_from_agones_and_with_none_stays_out),
        FLEET_TEST(on_agones_named_rooms_open_on_the_fullest_server_too),
        FLEET_TEST(a_draining_server_sends_newcomers_on),
        FLEET_TEST(of_two_servers_with_one_address_the_older_says_so_and_goes_on_alone),
        FLEET_TEST(a_standing_room_exists_once_and_outlives_its_server),
        FLEET_TEST(a_sleeping_server_keeps_a_long_list_of_rooms_up_to_date),
    };
    return RUN_WITH_POSTGRES(tests);
}
