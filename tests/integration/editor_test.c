/* editor_test.c: the real editor on a virtual display, driven by real mouse and key events. */
#include "tests/support/editor_fixture.h"

#include <glib.h>
#include <signal.h>
#include <stdlib.h>

static void a_dragged_enemy_is_saved_at_its_new_time(void **state)
{
    EditorFixture *editor = edit(state, TWO_ENEMIES);

    virtual_display_do(editor->screen, "key ctrl+a");
    Box both = await_colour(editor, SELECTED, WHOLE_VIRTUAL_DISPLAY);
    Box first = await_colour(editor, SELECTED, (Box){both.x, both.y, both.width / 2, both.height});
    int four_seconds = both.width - first.width;
    Point from = box_centre(first);

    virtual_display_do(editor->screen, "key Escape");
    begin_drag(editor, from, (Point){from.x + four_seconds * 3 / 2, from.y});
    virtual_display_do(editor->screen, "mouseup 1");
    assert_string_equal(save(editor), "[\n  " SPAWN(6) ",\n  " SPAWN(8) "\n]\n");

    virtual_display_do(editor->screen, "key ctrl+z");
    assert_string_equal(save(editor), "[\n  " SPAWN(2) ",\n  " SPAWN(6) "\n]\n");
    virtual_display_do(editor->screen, "key ctrl+a Delete");
    assert_string_equal(save(editor), "[]\n");
    quit(editor, "ctrl+q");
}

static void a_new_level_is_built_from_the_palette_and_the_preview(void **state)
{
    EditorFixture *editor = edit(state, NULL);
    Box fixture = virtual_display_find(editor->screen, POWER_UP, WHOLE_VIRTUAL_DISPLAY);
    Point drop = {400, 600};

    /* The timeline shows where it would land once the toolkit has got its drag under way. */
    begin_drag(editor, (Point){fixture.x + 8, fixture.y + 8}, drop);
    int wiggle = 0;
    AWAIT(editor->fixture,
          virtual_display_do(editor->screen, "mousemove %d %d", drop.x, drop.y + wiggle++ % 2) &&
              virtual_display_find(editor->screen, SELECTED, WHOLE_VIRTUAL_DISPLAY).width != 0);
    virtual_display_do(editor->screen, "mouseup 1");
    assert_mentions(save(editor), "\"kind\": \"line\", \"position\": {\"x\": 84,");

    Point handle = box_centre(await_colour(editor, PATH, WHOLE_VIRTUAL_DISPLAY));
    begin_drag(editor, handle, (Point){handle.x - 100, handle.y});
    virtual_display_do(editor->screen, "mouseup 1");
    assert_null(strstr(save(editor), "\"x\": 84,"));
    quit(editor, "ctrl+q");
}

/* The words of the editor's child with this name, joined by spaces; or "". */
static const char *command_of(EditorFixture *editor, const char *program, int *pid)
{
    int parent = editor->editor->pid;
    g_auto(GStrv) children = g_strsplit(
        read_file(editor, server_fixture_format(editor->fixture, "/proc/%d/task/%d/children",
                                                parent, parent)),
        " ", -1);

    for (char **child = children; *child != NULL; child++) {
        g_autofree char *words = NULL;
        gsize length = 0;
        if (**child != '\0' &&
            g_file_get_contents(server_fixture_format(editor->fixture, "/proc/%s/cmdline", *child),
                                &words, &length, NULL) &&
            g_str_has_suffix(words, program)) {
            for (gsize i = 0; i + 1 < length; i++) {
                words[i] = words[i] == '\0' ? ' ' : words[i];
            }
            *pid = (int)strtol(*child, NULL, 10);
            return server_fixture_format(editor->fixture, "%s", words);
        }
    }
    return "";
}

static void play_from_here_runs_the_unsaved_level_from_the_cursor_and_cleans_up(void **state)
{
    EditorFixture *editor = edit(state, TWO_ENEMIES);
    ServerFixture *fixture = editor->fixture;
    const char *client = "";
    int client_pid = 0;
    int server_pid = 0;
    char problem[SENTENCE_BYTES];

    virtual_display_do(editor->screen,
                       "key Right Right ctrl+a Right 2 mousemove 300 710 click 1 key F5");
    AWAIT(fixture, (client = command_of(editor, "/crownfire", &client_pid))[0] != '\0');
    g_auto(GStrv) server =
        g_strsplit(command_of(editor, "/crownfire-server", &server_pid), " ", -1);
    guint count = g_strv_length(server);
    assert_true(count > 3);
    assert_string_equal(server[count - 1], "0.500");
    assert_mentions(read_file(editor, server[count - 3]), SPAWN(2.25));
    assert_mentions(read_file(editor, server[count - 3]), "map0.png"); /* or it would not serve */
    assert_string_equal(level_text(editor), TWO_ENEMIES);

    assert_mentions(client, " 127.0.0.1:");
    assert_true(address_parse(&fixture->address, strrchr(client, ' ') + 1, problem));
    AWAIT(fixture, server_fixture_status(fixture, "players") == 1);

    assert_int_equal(kill(client_pid, SIGTERM), 0); /* as closing its window does */
    AWAIT(fixture, kill(server_pid, 0) != 0 && !g_file_test(server[count - 3], G_FILE_TEST_EXISTS));
    /* So the server is on none of the player's own lists. */
    assert_false(g_file_test(server_fixture_path(fixture, "crownfire/player"), G_FILE_TEST_EXISTS));
}

static void without_a_display_it_says_so_but_still_gives_its_version(void **state)
{
    ServerFixture *fixture = *state;
    Process *editor = server_fixture_run(fixture, WORDS("crownfire-editor"));

    assert_int_equal(editor->status, 1);
    assert_mentions(process_errors(editor), "no display");
    assert_mentions(
        process_output(server_fixture_run(fixture, WORDS("crownfire-editor", "--version"))),
        "crownfire-editor ");
}

static void a_command_in_a_repeat_is_dragged_by_itself(void **state)
{
    EditorFixture *editor = edit(
        state,
        "[{\"type\": \"Repeat\", \"timestamp\": 2, \"count\": 1, \"interval\": 9, \"commands\": "
        "[{\"type\": \"SpawnPowerUp\", \"timestamp\": 1, \"position\": {\"x\": 84, \"y\": 20}}]}]");
    Point from = box_centre(await_colour(editor, POWER_UP, (Box){0, 470, 945, 250}));

    begin_drag(editor, from, (Point){from.x + 94, from.y}); /* two seconds, of twenty in sight */
    virtual_display_do(editor->screen, "mouseup 1");
    const char *text = save(editor);
    assert_mentions(text, "\"Repeat\", \"timestamp\": 2,");
    assert_mentions(text, "\"SpawnPowerUp\", \"timestamp\": 3,");
    quit(editor, "ctrl+q");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EDITOR_FIXTURE_TEST(a_dragged_enemy_is_saved_at_its_new_time),
        EDITOR_FIXTURE_TEST(a_new_level_is_built_from_the_palette_and_the_preview),
        EDITOR_FIXTURE_TEST(play_from_here_runs_the_unsaved_level_from_the_cursor_and_cleans_up),
        SERVER_FIXTURE_TEST(without_a_display_it_says_so_but_still_gives_its_version),
        EDITOR_FIXTURE_TEST(a_command_in_a_repeat_is_dragged_by_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
