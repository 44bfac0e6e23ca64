/* What the client says to bad input. */
#include "shared/files.h"
#include "tests/support/client_fixture.h"

#include <netdb.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

static atomic_bool resolver_is_asked, resolver_may_answer;

/* Stands in for the system's resolver, so that no name is sent anywhere. It knows none. */
/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved */
int getaddrinfo(const char *name, const char *service, const struct addrinfo *hints,
                struct addrinfo **found)
{
    (void)name, (void)service, (void)hints, (void)found;
    resolver_is_asked = true;
    for (Microseconds since = clock_now();
         !resolver_may_answer && clock_now() - since < PATIENCE_US;) {
        (void)usleep(1000);
    }
    return EAI_NONAME;
}

static void the_window_lives_on_through_a_slow_lookup_and_then_names_the_unknown_host(void **state)
{
    ClientFixture *ui = *state;
    Address address = {.host = "nowhere.invalid", .port = DEFAULT_PORT};

    client_fixture_launch(ui, (Launch){.server = &address});
    AWAIT(ui->fixture, resolver_is_asked);
    Frame before = *client_fixture_frame(ui);
    client_fixture_pass_ms(ui, 500);
    assert_true(client_fixture_shows(ui, "Connecting"));
    assert_memory_not_equal(client_fixture_frame(ui), &before, sizeof before);

    resolver_may_answer = true;
    AWAIT(ui->fixture,
          (client_fixture_step(ui), client_fixture_says(ui, "Unknown host \"nowhere.invalid\"")));
    UNTIL(ui, ui->app == NULL);
    assert_int_equal(ui->exit_status, EXIT_FAILURE);
}

static void an_ipv6_address_is_explained_in_the_menu_and_on_the_command_line(void **state)
{
    ClientFixture *ui = *state;

    client_fixture_launch(ui, (Launch){0});
    client_fixture_choose_on_title(ui, "Join a game");
    client_fixture_choose(ui, "Type an address");
    client_fixture_type(ui, "[::1]:8448");
    assert_true(client_fixture_says(ui, "looks like IPv6"));

    Process *client = server_fixture_run(ui->fixture, WORDS("crownfire", "::1"));
    assert_int_equal(client->status, 2);
    assert_mentions(process_errors(client), "looks like IPv6");
}

static void a_missing_display_is_named(void **state)
{
    ServerFixture *fixture = ((ClientFixture *)*state)->fixture;

    /* Wayland would otherwise find the desktop's own by itself. */
    fixture->variables[0] = server_fixture_format(fixture, "XDG_RUNTIME_DIR=%s", fixture->folder);
    Process *client = server_fixture_run(fixture, WORDS("crownfire"));
    assert_int_equal(client->status, EXIT_FAILURE);
    assert_mentions(process_errors(client), "There is no display.");
}

static void assert_holds(ServerFixture *fixture, const char *name, const char *text)
{
    Bytes contents;

    assert_true(file_read(server_fixture_path(fixture, name), strlen(text), &contents));
    assert_string_equal((const char *)contents.data, text);
    free((void *)contents.data);
}

static void damaged_settings_are_kept_until_the_player_sets_them_aside(void **state)
{
    static const char damaged[] = "{\"volume\": 2, \"name\": \"An";
    ClientFixture *ui = *state;

    server_fixture_write(ui->fixture, "crownfire/player/settings.json", damaged);
    client_fixture_launch(ui, (Launch){0});
    assert_true(client_fixture_says(ui, "The file is kept, and the defaults are used."));
    assert_int_equal(client_fixture_settings(ui)->volume, settings_defaults().volume);
    client_fixture_settings(ui)->volume = 1;
    client_fixture_pass_ms(ui, 2000);
    assert_holds(ui->fixture, "crownfire/player/settings.json", damaged);

    client_fixture_choose(ui, "OK");
    client_fixture_choose_on_title(ui, "Settings");
    client_fixture_choose(ui, "Start a new file");
    client_fixture_quit(ui);
    assert_holds(ui->fixture, "crownfire/player/settings.json.damaged-1", damaged);
    client_fixture_launch(ui, (Launch){0});
    assert_int_equal(client_fixture_settings(ui)->volume, 1);
}

static void a_data_folder_that_cannot_be_made_is_named_and_the_menus_still_open(void **state)
{
    ClientFixture *ui = *state;

    server_fixture_write(ui->fixture, "crownfire", "A file is in the way.");
    client_fixture_launch(ui, (Launch){0});
    assert_true(client_fixture_says(ui, "Cannot keep a key in"));
    UNTIL(ui, client_fixture_shows(ui, "Play here") ||
                  (client_fixture_press(ui, SDL_SCANCODE_ESCAPE), false));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CLIENT_FIXTURE_TEST(
            the_window_lives_on_through_a_slow_lookup_and_then_names_the_unknown_host),
        CLIENT_FIXTURE_TEST(an_ipv6_address_is_explained_in_the_menu_and_on_the_command_line),
        CLIENT_FIXTURE_TEST(a_missing_display_is_named),
        CLIENT_FIXTURE_TEST(damaged_settings_are_kept_until_the_player_sets_them_aside),
        CLIENT_FIXTURE_TEST(a_data_folder_that_cannot_be_made_is_named_and_the_menus_still_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
