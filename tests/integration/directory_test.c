#include "tests/support/fleet_fixture.h"
#include "tests/support/web.h"

static const char *room_of(const Player *player)
{
    return player_view(player)->room;
}

static int count_rooms(FleetFixture *fleet, int index)
{
    return (int)server_fixture_status(fleet_use(fleet, index), "rooms");
}

static uint32_t refusal(FleetFixture *fleet, int index, JoinDef join)
{
    Player *player = server_fixture_try_to_join(fleet_use(fleet, index), join);

    assert_int_equal(session_state(player->session), SESSION_ENDED);
    return session_disconnect_reason(player->session);
}

/* As a menu asks. */
static const char *ask_for_rooms(FleetFixture *fleet, int index, JoinDef join)
{
    join.question = "/api/v1/rooms";
    Player *asker = server_fixture_try_to_join(fleet_use(fleet, index), join);
    Bytes body = client_answer(session_client(asker->session)).body;
    const char *text = server_fixture_format(fleet->base, "%.*s", (int)body.size, body.data);

    player_leave(asker);
    fleet->base->player_count--;
    return text;
}

static void await_load(FleetFixture *fleet, int people)
{
    AWAIT(fleet->base, fleet_number(fleet, "SELECT sum(people) FROM fleet_servers") == people);
}

TEST(friends_who_dial_any_server_meet_in_one_room_until_it_closes)
{
    FleetFixture *fleet = *state;

    fleet_start_all(fleet, NULL);
    fleet_join(fleet, 1, (JoinDef){.room = "Łódź", .room_password = "sesame"});
    fleet_join(fleet, 0, (JoinDef){.room = "łódź", .room_password = "sesame"});
    fleet_join(fleet, 2, (JoinDef){.room = "ŁÓDŹ", .room_password = "sesame", .spectate = true});
    assert_int_equal(refusal(fleet, 2, (JoinDef){.room = "Łódź"}), DISCONNECT_ROOM_PASSWORD);
    assert_int_equal(fleet_players(fleet, 1), 2);
    assert_int_equal(web_metric(fleet_use(fleet, 1), "crownfire_spectators"), 1);
    assert_int_equal(count_rooms(fleet, 0) + count_rooms(fleet, 2), 0);
    assert_int_equal(web_metric(fleet_use(fleet, 2), "crownfire_redirects_total"), 2);
    assert_int_equal(web_metric(fleet_use(fleet, 2), "crownfire_refusals_total"), 0);

    /* Neither a room that has closed nor one that never opened keeps its name. */
    web_admin_output(fleet_use(fleet, 1),
                     WORDS("close", "Łódź", "--data", fleet_data_folder(fleet, 1)));
    assert_int_equal(refusal(fleet, 0, (JoinDef){.room = "Attic", .spectate = true}),
                     DISCONNECT_NO_SUCH_ROOM);
    assert_int_equal(refusal(fleet, 0, (JoinDef){.room = "Cellar", .level = "none"}),
                     DISCONNECT_UNKNOWN_LEVEL);
    AWAIT(fleet->base, fleet_number(fleet, "SELECT count(*) FROM fleet_rooms") == 0);
    fleet_join(fleet, 2, (JoinDef){.room = "Łódź"});
    assert_int_equal(fleet_holder(fleet, "Łódź"), 2);
}

TEST(rooms_that_three_servers_open_at_the_same_moment_exist_once)
{
    static const char *const names[] = {"Attic", "Barn", "Cellar", "Den", "Eaves"};
    FleetFixture *fleet = *state;
    ServerFixture *base = fleet->base;
    int rooms = 0;

    fleet_start_all(fleet, NULL);
    for (int server = 0; server < FLEET_SIZE; server++) {
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            /* Each has them in another order, which invites a deadlock. */
            JoinDef join = {.room = names[(i + 2 * (size_t)server) % COUNT_OF(names)]};
            server_fixture_dial(fleet_use(fleet, server), join);
        }
    }
    for (int i = 0; i < base->player_count; i++) {
        AWAIT(base, player_is_playing(&base->players[i]));
    }
    for (int server = 0; server < FLEET_SIZE; server++) {
        rooms += count_rooms(fleet, server);
        assert_int_equal(fleet_players(fleet, server), FLEET_SIZE * count_rooms(fleet, server));
        assert_int_equal(web_metric(base, "crownfire_directory_errors_total"), 0);
    }
    assert_int_equal(rooms, COUNT_OF(names));
}

TEST(quick_play_fills_rooms_and_then_servers_and_a_full_one_sends_newcomers_on)
{
    FleetFixture *fleet = *state;
    Player *players[5];

    fleet_start_all(fleet, WORDS("--room-size", "2", "--max-clients", "4"));
    for (int i = 0; i < 5; i++) {
        players[i] = fleet_join(fleet, (i + 2) % FLEET_SIZE, (JoinDef){0});
        await_load(fleet, i + 1);
    }
    assert_string_equal(room_of(players[0]), room_of(players[1]));
    assert_string_equal(room_of(players[2]), room_of(players[3]));
    assert_int_equal(fleet_players(fleet, 0), 4);
    assert_int_equal(fleet_players(fleet, 1), 1);
    assert_int_equal(fleet_holder(fleet, room_of(players[0])), 0);
    assert_int_equal(fleet_holder(fleet, room_of(players[4])), 1);

    fleet_join(fleet, 0, (JoinDef){.room = "Attic"});
    assert_int_equal(fleet_holder(fleet, "Attic"), 1);
    assert_string_equal(room_of(fleet_join(fleet, 2, (JoinDef){.spectate = true})),
                        room_of(players[4]));
    /* Whoever returns to a public room that has gone gets another. */
    assert_string_equal(room_of(fleet_join(fleet, 2, (JoinDef){.room = "public-77"})),
                        room_of(players[4]));
    assert_int_equal(count_rooms(fleet, 2), 0);
}

TEST(quick_play_prefers_a_held_seat_and_then_a_free_one_to_the_fullest_server)
{
    FleetFixture *fleet = *state;
    JoinDef ann = {.identity = key_random()};

    fleet_start_all(fleet, NULL);
    Player *first = fleet_join(fleet, 2, ann);
    const char *room = server_fixture_format(fleet->base, "%s", room_of(first));
    for (int i = 0; i < 3; i++) {
        fleet_join(fleet, 1, (JoinDef){.room = "Attic"});
    }
    player_quit(first);
    await_load(fleet, 3);
    assert_string_equal(room_of(fleet_join(fleet, 1, ann)), room);
    await_load(fleet, 4);
    assert_string_equal(room_of(fleet_join(fleet, 1, (JoinDef){0})), room);
    assert_int_equal(fleet_holder(fleet, room), 0);

    Player *other = fleet_join(fleet, 0, (JoinDef){.mode = "survival"});
    assert_int_equal(fleet_holder(fleet, room_of(other)), 1);
}

TEST(menus_and_the_page_list_the_whole_fleet_and_keep_its_secrets)
{
    FleetFixture *fleet = *state;
    ServerFixture *base = fleet->base;
    const char *list = NULL;

    fleet_start_all(fleet, NULL);
    fleet_join(fleet, 1, (JoinDef){.name = "Ann", .room = "Attic", .mode = "survival"});
    fleet_join(fleet, 2, (JoinDef){.name = "Bob", .room = "Vault", .room_password = "sesame"});
    AWAIT(base, json_at(base, list = ask_for_rooms(fleet, 0, (JoinDef){0}), "1")[0] != '\0');
    assert_string_equal(json_at(base, list, "0.name"), "Attic");
    assert_string_equal(json_at(base, list, "0.mode"), "survival");
    assert_string_equal(json_at(base, list, "0.players.0.name"), "Ann");
    assert_string_equal(json_at(base, list, "0.server"), fleet->servers[1].address_text);
    assert_string_equal(json_at(base, list, "1.name"), "Vault");
    assert_string_equal(json_at(base, list, "1.private"), "true");
    assert_int_equal(fleet_number(fleet, "SELECT count(*) FROM fleet_listings"
                                         " WHERE position('Bob' IN rooms) > 0"),
                     0);

    list = web_get(fleet_use(fleet, 0), "/api/v1/rooms");
    assert_mentions(list, "Attic");
    assert_mentions(list, "Vault");
    assert_null(strstr(list, "Bob"));
    assert_string_equal(json_at(base, web_get(base, "/api/v1/server"), "fleet"), "true");
    assert_string_equal(ask_for_rooms(fleet, 0, (JoinDef){.protocol = PROTOCOL_PLAIN}), "[]");
}

TEST(protocol_1_plays_on_the_server_that_it_dialled)
{
    FleetFixture *fleet = *state;
    JoinDef old = {.protocol = PROTOCOL_PLAIN};

    fleet_start_all(fleet, NULL);
    fleet_join(fleet, 0, (JoinDef){.room = "Attic"});
    fleet_join(fleet, 2, old);
    old.room = "Attic";
    Player *apart = fleet_join(fleet, 2, old);
    fleet_join(fleet, 2, old);
    old.room = "Barn";
    fleet_join(fleet, 2, old);
    assert_int_equal(fleet_players(fleet, 2), 4);

    fleet_join(fleet, 2, (JoinDef){.room = "Attic"});
    fleet_join(fleet, 1, (JoinDef){.room = "Barn"});
    assert_int_equal(fleet_players(fleet, 0), 2);
    assert_int_equal(fleet_players(fleet, 2), 5);
    server_fixture_assert_undisturbed(fleet->base, apart);
}

TEST(a_server_with_a_password_is_not_offered_to_the_players_of_the_others)
{
    FleetFixture *fleet = *state;

    fleet_start(fleet, 0, WORDS("--password", "sesame"));
    fleet_start(fleet, 1, NULL);
    fleet_join(fleet, 0, (JoinDef){.password = "sesame"});
    await_load(fleet, 1);
    assert_string_equal(ask_for_rooms(fleet, 1, (JoinDef){0}), "[]");
    fleet_join(fleet, 1, (JoinDef){0});
    assert_int_equal(fleet_players(fleet, 1), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FLEET_TEST(friends_who_dial_any_server_meet_in_one_room_until_it_closes),
        FLEET_TEST(rooms_that_three_servers_open_at_the_same_moment_exist_once),
        FLEET_TEST(quick_play_fills_rooms_and_then_servers_and_a_full_one_sends_newcomers_on),
        FLEET_TEST(quick_play_prefers_a_held_seat_and_then_a_free_one_to_the_fullest_server),
        FLEET_TEST(menus_and_the_page_list_the_whole_fleet_and_keep_its_secrets),
        FLEET_TEST(protocol_1_plays_on_the_server_that_it_dialled),
        FLEET_TEST(a_server_with_a_password_is_not_offered_to_the_players_of_the_others),
    };
    return RUN_WITH_POSTGRES(tests);
}
