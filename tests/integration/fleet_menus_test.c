/* The real client's menus and game, in a fleet of real servers. */
#include "tests/support/client_fixture.h"
#include "tests/support/fleet_fixture.h"

#include <signal.h>

static Postgres *postgres;

static int set_up(void **state)
{
    postgres = *state;
    postgres_reset(postgres);
    return client_fixture_set_up(state);
}

TEST(the_menu_joins_a_room_on_another_server_and_the_game_follows_it_when_it_moves)
{
    ClientFixture *ui = *state;
    FleetFixture *fleet = &(FleetFixture){ui->fixture, .postgres = postgres};

    fleet_start(fleet, 0, WORDS("--lives", "0"));
    fleet_start(fleet, 1, WORDS("--lives", "0"));
    fleet_join(fleet, 1, (JoinDef){.name = "Ann", .room = "moon"});
    fleet_join(fleet, 0, (JoinDef){.name = "Bob", .room = "zoo"});
    client_fixture_launch(ui, (Launch){0});
    client_fixture_choose_on_title(ui, "Join a game");
    client_fixture_choose(ui, "Type an address");
    client_fixture_type(ui, fleet->servers[0].address_text);
    client_fixture_choose(ui, "Rooms");
    UNTIL(ui, client_fixture_shows(ui, "moon") && client_fixture_shows(ui, "zoo"));
    client_fixture_press(ui, SDL_SCANCODE_UP);
    client_fixture_press(ui, SDL_SCANCODE_UP);
    client_fixture_press(ui, SDL_SCANCODE_DOWN);
    assert_true(client_fixture_says(ui, "Ann"));

    /* A room that comes before it does not take the selection. */
    fleet_join(fleet, 0, (JoinDef){.name = "Cy", .room = "attic"});
    UNTIL(ui, client_fixture_shows(ui, "attic"));
    client_fixture_click(ui);
    client_fixture_choose(ui, "Join");
    UNTIL(ui, client_fixture_view(ui) != NULL);
    assert_string_equal(client_fixture_view(ui)->room, "moon");
    assert_int_equal(fleet_players(fleet, 1), 2);

    process_signal(fleet->servers[1].process, SIGTERM);
    UNTIL(ui, client_fixture_says(ui, "New server"));
    UNTIL(ui, client_fixture_view(ui) != NULL && client_fixture_view(ui)->resume_ticks > 0);
    UNTIL(ui, fleet_players(fleet, 0) == 4);
    assert_string_equal(client_fixture_settings(ui)->recent[0], fleet->servers[0].address_text);
    assert_string_equal(client_fixture_settings(ui)->recent[1], "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(
            the_menu_joins_a_room_on_another_server_and_the_game_follows_it_when_it_moves, set_up,
            client_fixture_tear_down),
    };
    return RUN_WITH_POSTGRES(tests);
}
