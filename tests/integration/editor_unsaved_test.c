/* editor_unsaved_test.c: the real editor loses no work, to a close, a broken file or a crash. */
#include "tests/support/editor_fixture.h"

#include <glib.h>
#include <signal.h>

static void closing_with_changes_asks_first(void **state)
{
    EditorFixture *editor = edit(state, TWO_ENEMIES);

    virtual_display_do(editor->screen, "key ctrl+a Right ctrl+q");
    point_at_window(editor, "Save the changes");
    assert_string_equal(level_text(editor), TWO_ENEMIES);
    quit(editor, "alt+s");
    assert_mentions(level_text(editor), SPAWN(2.25));
}

static void a_broken_file_is_left_alone_and_loads_once_it_is_mended(void **state)
{
    EditorFixture *editor = edit(state, "[" SPAWN(2) ",]");

    assert_mentions(process_errors(editor->editor), "trailing comma");
    virtual_display_do(editor->screen, "key ctrl+s");
    point_at_window(editor, "Not saved");
    virtual_display_do(editor->screen, "key Escape");
    AWAIT(editor->fixture, !virtual_display_has_window(editor->screen, "Not saved"));
    assert_string_equal(level_text(editor), "[" SPAWN(2) ",]");

    server_fixture_write(editor->fixture, "level.json", "[" SPAWN(7) "]");
    point_at_window(editor, "^level.json");
    AWAIT(editor->fixture,
          virtual_display_do(editor->screen, "key ctrl+a") &&
              virtual_display_find(editor->screen, SELECTED, WHOLE_VIRTUAL_DISPLAY).width != 0);
    virtual_display_do(editor->screen, "key Left");
    assert_mentions(save(editor), SPAWN(6.75));
    quit(editor, "ctrl+q");
}

static void save_under(EditorFixture *editor, const char *keys, const char *title, const char *name)
{
    virtual_display_do(editor->screen, "key %s", keys);
    point_at_window(editor, title);
    virtual_display_do(editor->screen, "key ctrl+a type %s", name);
    virtual_display_do(editor->screen, "key Return");
}

static void a_name_typed_without_its_ending_gets_one_and_replaces_nothing_unasked(void **state)
{
    EditorFixture *editor = edit(state, TWO_ENEMIES);
    const char *other = server_fixture_path(editor->fixture, "other.json");

    server_fixture_write(editor->fixture, "other.json", "[]");
    save_under(editor, "ctrl+shift+s", "Save the level", "other");
    point_at_window(editor, "Replace other.json");
    assert_string_equal(read_file(editor, other), "[]");
    virtual_display_do(editor->screen, "key alt+r");
    point_at_window(editor, "^other.json");
    assert_mentions(read_file(editor, other), SPAWN(6));

    save_under(editor, "ctrl+shift+k", "Save a pack", "gift");
    AWAIT(editor->fixture,
          g_file_test(server_fixture_path(editor->fixture, "gift.zip"), G_FILE_TEST_EXISTS));
    point_at_window(editor, "^other.json");
    quit(editor, "ctrl+q");
}

static bool has_kept(EditorFixture *editor, const char *text)
{
    const char *path = server_fixture_path(editor->fixture, "crownfire/editor");
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);

    for (const char *name = NULL; folder != NULL && (name = g_dir_read_name(folder)) != NULL;) {
        if (g_str_has_suffix(name, ".json") &&
            strstr(read_file(editor, server_fixture_format(editor->fixture, "%s/%s", path, name)),
                   text) != NULL) {
            return true;
        }
    }
    return false;
}

static void a_refused_text_and_unsaved_edits_outlast_the_selection_and_a_crash(void **state)
{
    EditorFixture *editor = edit(state, TWO_ENEMIES);
    Point timestamp = {1180, 140}; /* the inspector's second field */

    virtual_display_do(editor->screen, "key ctrl+a Right");
    await_window(editor, "^[*]level.json");
    await_colour(editor, SELECTED, WHOLE_VIRTUAL_DISPLAY); /* and so their fields are there too */
    virtual_display_do(editor->screen, "mousemove %d %d click 1 type 4x", timestamp.x, timestamp.y);
    virtual_display_do(editor->screen, "key ctrl+l");
    await_colour(editor, RED_BAR, WHOLE_VIRTUAL_DISPLAY);
    AWAIT(editor->fixture, has_kept(editor, "\"4x\""));
    assert_int_equal(kill(editor->editor->pid, SIGKILL), 0);
    AWAIT(editor->fixture, process_has_ended(editor->editor) &&
                               !virtual_display_has_window(editor->screen, "level.json"));
    assert_string_equal(level_text(editor), TWO_ENEMIES);

    editor->editor = server_fixture_start(editor->fixture, WORDS("crownfire-editor", "level.json"));
    point_at_window(editor, "^[*]level.json");
    await_colour(editor, RED_BAR, WHOLE_VIRTUAL_DISPLAY);
    virtual_display_do(editor->screen, "key ctrl+s");
    AWAIT(editor->fixture, strstr(level_text(editor), SPAWN(2.25)) != NULL);
    await_window(editor, "^[*]level.json");

    /* It moves up once the note of recovered work has gone. */
    await_colour(editor, RED_BAR, (Box){0, 70, 1280, 4});
    Box bar = await_colour(editor, RED_BAR, WHOLE_VIRTUAL_DISPLAY);
    virtual_display_do(editor->screen, "mousemove 500 %d click 1 key End BackSpace Return",
                       bar.y + bar.height - 20);
    assert_string_equal(save(editor), "[\n  " SPAWN(4) ",\n  " SPAWN(4) "\n]\n");
    quit(editor, "ctrl+q");
    assert_false(has_kept(editor, ""));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EDITOR_FIXTURE_TEST(closing_with_changes_asks_first),
        EDITOR_FIXTURE_TEST(a_broken_file_is_left_alone_and_loads_once_it_is_mended),
        EDITOR_FIXTURE_TEST(a_name_typed_without_its_ending_gets_one_and_replaces_nothing_unasked),
        EDITOR_FIXTURE_TEST(a_refused_text_and_unsaved_edits_outlast_the_selection_and_a_crash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
