/* editor_test.c: the real editor on a virtual display, worked by real mouse and key events. */
#include "tests/support/monitor.h"

#include <glib.h>
#include <signal.h>
#include <stdlib.h>

/* The timeline's own colours, by which the test finds things as an author would. */
enum { SELECTED = 0xFFD24A, POWER_UP = 0x74D4E8, PATH = 0xE8590C };

#define SPAWN(time)                                    \
    "{\"type\": \"SpawnEnemy\", \"timestamp\": " #time \
    ", \"enemyId\": \"basic\", \"position\": {\"x\": 84, \"y\": 20}}"
#define TWO_ENEMIES "[" SPAWN(2) ", " SPAWN(6) "]"

typedef struct Studio {
    Venue *venue;
    Monitor *monitor;
    Process *editor;
} Studio;

static int set_up(void **state)
{
    Studio *studio = allocate(1, sizeof *studio);
    void *venue = NULL;
    int status = venue_set_up(&venue);

    studio->venue = venue;
    studio->monitor = monitor_open(venue);
    /* GTK and its font libraries keep memory for good, and would look for a desktop's services. */
    studio->venue->variables[1] = "ASAN_OPTIONS=detect_leaks=0";
    studio->venue->variables[2] = "DBUS_SESSION_BUS_ADDRESS=disabled:";
    studio->venue->variables[3] = "NO_AT_BRIDGE=1";
    studio->venue->variables[4] = "SDL_AUDIODRIVER=dummy";
    studio->venue->variables[5] = venue_format(venue, "TMPDIR=%s", studio->venue->folder);
    *state = studio;
    return status;
}

static int tear_down(void **state)
{
    Studio *studio = *state;
    int status = venue_tear_down(&(void *){studio->venue});

    monitor_close(studio->monitor);
    free(studio);
    return status;
}

static void await_window(Studio *studio, const char *title)
{
    AWAIT(studio->venue, monitor_has_window(studio->monitor, title));
}

/* With no window manager, keys go to the window under the pointer. */
static void point_at_window(Studio *studio, const char *title)
{
    await_window(studio, title);
    assert_true(monitor_do(studio->monitor,
                           "search --onlyvisible --name '%s' mousemove --window %%1 300 8", title));
}

static Box await_colour(Studio *studio, uint32_t colour, Box area)
{
    Box found = {0};
    AWAIT(studio->venue, (found = monitor_find(studio->monitor, colour, area)).width != 0);
    return found;
}

static Studio *edit(void **state, const char *text)
{
    Studio *studio = *state;

    if (studio->monitor == NULL) {
        skip();
    }
    if (text != NULL) {
        venue_write(studio->venue, "level.json", text);
    }
    studio->editor = venue_start(studio->venue, WORDS("crownfire-editor", "level.json"));
    point_at_window(studio, "^level.json");
    await_colour(studio, POWER_UP, WHOLE_MONITOR);
    return studio;
}

static const char *read_file(Studio *studio, const char *path)
{
    g_autofree char *text = NULL;
    return venue_format(studio->venue, "%s",
                        g_file_get_contents(path, &text, NULL, NULL) ? text : "");
}

static const char *level_text(Studio *studio)
{
    return read_file(studio, venue_path(studio->venue, "level.json"));
}

static const char *save(Studio *studio)
{
    await_window(studio, "^[*]level.json");
    monitor_do(studio->monitor, "key ctrl+s");
    await_window(studio, "^level.json");
    return level_text(studio);
}

static void quit(Studio *studio, const char *keys)
{
    monitor_do(studio->monitor, "key %s", keys);
    AWAIT(studio->venue, process_has_ended(studio->editor));
    assert_int_equal(studio->editor->status, 0);
    assert_null(strstr(process_errors(studio->editor), "CRITICAL"));
}

static void begin_drag(Studio *studio, Point from, Point to)
{
    assert_true(monitor_do(studio->monitor,
                           "mousemove %d %d mousedown 1 mousemove %d %d mousemove %d %d", from.x,
                           from.y, (from.x + to.x) / 2, (from.y + to.y) / 2, to.x, to.y));
}

static void a_dragged_enemy_is_saved_at_its_new_time(void **state)
{
    Studio *studio = edit(state, TWO_ENEMIES);

    monitor_do(studio->monitor, "key ctrl+a");
    Box both = await_colour(studio, SELECTED, WHOLE_MONITOR);
    Box first = await_colour(studio, SELECTED, (Box){both.x, both.y, both.width / 2, both.height});
    int four_seconds = both.width - first.width;
    Point from = box_centre(first);

    monitor_do(studio->monitor, "key Escape");
    begin_drag(studio, from, (Point){from.x + four_seconds * 3 / 2, from.y});
    monitor_do(studio->monitor, "mouseup 1");
    assert_string_equal(save(studio), "[\n  " SPAWN(6) ",\n  " SPAWN(8) "\n]\n");

    monitor_do(studio->monitor, "key ctrl+z");
    assert_string_equal(save(studio), "[\n  " SPAWN(2) ",\n  " SPAWN(6) "\n]\n");
    monitor_do(studio->monitor, "key ctrl+a Delete");
    assert_string_equal(save(studio), "[]\n");
    quit(studio, "ctrl+q");
}

static void a_new_level_is_built_from_the_palette_and_the_preview(void **state)
{
    Studio *studio = edit(state, NULL);
    Box shelf = monitor_find(studio->monitor, POWER_UP, WHOLE_MONITOR);
    Point drop = {400, 600};

    /* The timeline shows where it would land once the toolkit has got its drag under way. */
    begin_drag(studio, (Point){shelf.x + 8, shelf.y + 8}, drop);
    int wiggle = 0;
    AWAIT(studio->venue,
          monitor_do(studio->monitor, "mousemove %d %d", drop.x, drop.y + wiggle++ % 2) &&
              monitor_find(studio->monitor, SELECTED, WHOLE_MONITOR).width != 0);
    monitor_do(studio->monitor, "mouseup 1");
    assert_mentions(save(studio), "\"kind\": \"line\", \"position\": {\"x\": 84,");

    Point handle = box_centre(await_colour(studio, PATH, WHOLE_MONITOR));
    begin_drag(studio, handle, (Point){handle.x - 100, handle.y});
    monitor_do(studio->monitor, "mouseup 1");
    assert_null(strstr(save(studio), "\"x\": 84,"));
    quit(studio, "ctrl+q");
}

static void closing_with_changes_asks_first(void **state)
{
    Studio *studio = edit(state, TWO_ENEMIES);

    monitor_do(studio->monitor, "key ctrl+a Right ctrl+q");
    point_at_window(studio, "Save the changes");
    assert_string_equal(level_text(studio), TWO_ENEMIES);
    quit(studio, "alt+s");
    assert_mentions(level_text(studio), SPAWN(2.25));
}

static void a_broken_file_is_left_alone_and_loads_once_it_is_mended(void **state)
{
    Studio *studio = edit(state, "[" SPAWN(2) ",]");

    assert_mentions(process_errors(studio->editor), "trailing comma");
    monitor_do(studio->monitor, "key ctrl+s");
    point_at_window(studio, "Not saved");
    monitor_do(studio->monitor, "key Escape");
    AWAIT(studio->venue, !monitor_has_window(studio->monitor, "Not saved"));
    assert_string_equal(level_text(studio), "[" SPAWN(2) ",]");

    venue_write(studio->venue, "level.json", "[" SPAWN(7) "]");
    point_at_window(studio, "^level.json");
    AWAIT(studio->venue, monitor_do(studio->monitor, "key ctrl+a") &&
                             monitor_find(studio->monitor, SELECTED, WHOLE_MONITOR).width != 0);
    monitor_do(studio->monitor, "key Left");
    assert_mentions(save(studio), SPAWN(6.75));
    quit(studio, "ctrl+q");
}

/* The words of the editor's child with this name, joined by spaces; or "". */
static const char *command_of(Studio *studio, const char *program, int *pid)
{
    int parent = studio->editor->pid;
    g_auto(GStrv) children = g_strsplit(
        read_file(studio, venue_format(studio->venue, "/proc/%d/task/%d/children", parent, parent)),
        " ", -1);

    for (char **child = children; *child != NULL; child++) {
        g_autofree char *words = NULL;
        gsize length = 0;
        if (**child != '\0' &&
            g_file_get_contents(venue_format(studio->venue, "/proc/%s/cmdline", *child), &words,
                                &length, NULL) &&
            g_str_has_suffix(words, program)) {
            for (gsize i = 0; i + 1 < length; i++) {
                words[i] = words[i] == '\0' ? ' ' : words[i];
            }
            *pid = (int)strtol(*child, NULL, 10);
            return venue_format(studio->venue, "%s", words);
        }
    }
    return "";
}

static void play_from_here_runs_the_unsaved_level_from_the_cursor_and_cleans_up(void **state)
{
    Studio *studio = edit(state, TWO_ENEMIES);
    Venue *venue = studio->venue;
    const char *client = "";
    int client_pid = 0;
    int server_pid = 0;
    char problem[SENTENCE_BYTES];

    monitor_do(studio->monitor, "key Right Right ctrl+a Right F5");
    AWAIT(venue, (client = command_of(studio, "/crownfire", &client_pid))[0] != '\0');
    g_auto(GStrv) server =
        g_strsplit(command_of(studio, "/crownfire-server", &server_pid), " ", -1);
    guint count = g_strv_length(server);
    assert_true(count > 3);
    assert_string_equal(server[count - 1], "0.500");
    assert_mentions(read_file(studio, server[count - 3]), SPAWN(2.25));
    assert_string_equal(level_text(studio), TWO_ENEMIES);

    assert_mentions(client, " 127.0.0.1:");
    assert_true(address_parse(&venue->address, strrchr(client, ' ') + 1, problem));
    AWAIT(venue, venue_status(venue, "players") == 1);

    assert_int_equal(kill(client_pid, SIGTERM), 0); /* as closing its window does */
    AWAIT(venue, kill(server_pid, 0) != 0 && !g_file_test(server[count - 3], G_FILE_TEST_EXISTS));
}

static void without_a_display_it_says_so_but_still_gives_its_version(void **state)
{
    Venue *venue = *state;
    Process *editor = venue_run(venue, WORDS("crownfire-editor"));

    assert_int_equal(editor->status, 1);
    assert_mentions(process_errors(editor), "no display");
    assert_mentions(process_output(venue_run(venue, WORDS("crownfire-editor", "--version"))),
                    "crownfire-editor ");
}

#define STUDIO_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_dragged_enemy_is_saved_at_its_new_time),
        STUDIO_TEST(a_new_level_is_built_from_the_palette_and_the_preview),
        STUDIO_TEST(closing_with_changes_asks_first),
        STUDIO_TEST(a_broken_file_is_left_alone_and_loads_once_it_is_mended),
        STUDIO_TEST(play_from_here_runs_the_unsaved_level_from_the_cursor_and_cleans_up),
        VENUE_TEST(without_a_display_it_says_so_but_still_gives_its_version),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
