/* What the client says to bad input. */
#include "shared/files.h"
#include "tests/support/cockpit.h"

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
    Cockpit *cockpit = *state;
    Address address = {.host = "nowhere.invalid", .port = DEFAULT_PORT};

    cockpit_launch(cockpit, (Launch){.server = &address});
    AWAIT(cockpit->venue, resolver_is_asked);
    Frame before = *cockpit_frame(cockpit);
    cockpit_pass_ms(cockpit, 500);
    assert_true(cockpit_shows(cockpit, "Connecting"));
    assert_memory_not_equal(cockpit_frame(cockpit), &before, sizeof before);

    resolver_may_answer = true;
    AWAIT(cockpit->venue,
          (cockpit_step(cockpit), cockpit_says(cockpit, "Unknown host \"nowhere.invalid\"")));
    UNTIL(cockpit, cockpit->app == NULL);
    assert_int_equal(cockpit->exit_status, EXIT_FAILURE);
}

static void an_ipv6_address_is_explained_in_the_menu_and_on_the_command_line(void **state)
{
    Cockpit *cockpit = *state;

    cockpit_launch(cockpit, (Launch){0});
    cockpit_choose_on_title(cockpit, "Join a game");
    cockpit_choose(cockpit, "Type an address");
    cockpit_type(cockpit, "[::1]:8448");
    assert_true(cockpit_says(cockpit, "looks like IPv6"));

    Process *client = venue_run(cockpit->venue, WORDS("crownfire", "::1"));
    assert_int_equal(client->status, 2);
    assert_mentions(process_errors(client), "looks like IPv6");
}

static void a_missing_display_is_named(void **state)
{
    Venue *venue = ((Cockpit *)*state)->venue;

    /* Wayland would otherwise find the desktop's own by itself. */
    venue->variables[0] = venue_format(venue, "XDG_RUNTIME_DIR=%s", venue->folder);
    Process *client = venue_run(venue, WORDS("crownfire"));
    assert_int_equal(client->status, EXIT_FAILURE);
    assert_mentions(process_errors(client), "There is no display.");
}

static void assert_holds(Venue *venue, const char *name, const char *text)
{
    Bytes contents;

    assert_true(file_read(venue_path(venue, name), strlen(text), &contents));
    assert_string_equal((const char *)contents.data, text);
    free((void *)contents.data);
}

static void damaged_settings_are_kept_until_the_player_sets_them_aside(void **state)
{
    static const char damaged[] = "{\"volume\": 2, \"name\": \"An";
    Cockpit *cockpit = *state;

    venue_write(cockpit->venue, "crownfire/player/settings.json", damaged);
    cockpit_launch(cockpit, (Launch){0});
    assert_true(cockpit_says(cockpit, "The file is kept, and the defaults are used."));
    assert_int_equal(cockpit_settings(cockpit)->volume, settings_defaults().volume);
    cockpit_settings(cockpit)->volume = 1;
    cockpit_pass_ms(cockpit, 2000);
    assert_holds(cockpit->venue, "crownfire/player/settings.json", damaged);

    cockpit_choose(cockpit, "OK");
    cockpit_choose_on_title(cockpit, "Settings");
    cockpit_choose(cockpit, "Start a new file");
    cockpit_quit(cockpit);
    assert_holds(cockpit->venue, "crownfire/player/settings.json.damaged-1", damaged);
    cockpit_launch(cockpit, (Launch){0});
    assert_int_equal(cockpit_settings(cockpit)->volume, 1);
}

static void a_data_folder_that_cannot_be_made_is_named_and_the_menus_still_open(void **state)
{
    Cockpit *cockpit = *state;

    venue_write(cockpit->venue, "crownfire", "A file is in the way.");
    cockpit_launch(cockpit, (Launch){0});
    assert_true(cockpit_says(cockpit, "Cannot keep a key in"));
    UNTIL(cockpit, cockpit_shows(cockpit, "Play here") ||
                       (cockpit_press(cockpit, SDL_SCANCODE_ESCAPE), false));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        COCKPIT_TEST(the_window_lives_on_through_a_slow_lookup_and_then_names_the_unknown_host),
        COCKPIT_TEST(an_ipv6_address_is_explained_in_the_menu_and_on_the_command_line),
        COCKPIT_TEST(a_missing_display_is_named),
        COCKPIT_TEST(damaged_settings_are_kept_until_the_player_sets_them_aside),
        COCKPIT_TEST(a_data_folder_that_cannot_be_made_is_named_and_the_menus_still_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
