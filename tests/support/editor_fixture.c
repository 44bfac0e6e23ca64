#include "tests/support/editor_fixture.h"

#include <glib.h>
#include <stdlib.h>

int editor_fixture_set_up(void **state)
{
    EditorFixture *editor = allocate(1, sizeof *editor);
    void *fixture = NULL;
    int status = server_fixture_set_up(&fixture);

    editor->fixture = fixture;
    editor->screen = virtual_display_open(fixture);
    /* GTK and its font libraries keep memory for good, and would look for a desktop's services. */
    editor->fixture->variables[1] = "ASAN_OPTIONS=detect_leaks=0";
    editor->fixture->variables[2] = "DBUS_SESSION_BUS_ADDRESS=disabled:";
    editor->fixture->variables[3] = "NO_AT_BRIDGE=1";
    editor->fixture->variables[4] = "SDL_AUDIODRIVER=dummy";
    editor->fixture->variables[5] =
        server_fixture_format(fixture, "TMPDIR=%s", editor->fixture->folder);
    editor->fixture->variables[6] = "GSETTINGS_BACKEND=memory";
    *state = editor;
    return status;
}

int editor_fixture_tear_down(void **state)
{
    EditorFixture *editor = *state;
    int status = server_fixture_tear_down(&(void *){editor->fixture});

    virtual_display_close(editor->screen);
    free(editor);
    return status;
}

void await_window(EditorFixture *editor, const char *title)
{
    AWAIT(editor->fixture, virtual_display_has_window(editor->screen, title));
}

void point_at_window(EditorFixture *editor, const char *title)
{
    await_window(editor, title);
    assert_true(virtual_display_do(
        editor->screen, "search --onlyvisible --name '%s' mousemove --window %%1 300 8", title));
}

Box await_colour(EditorFixture *editor, uint32_t colour, Box area)
{
    Box found = {0};
    AWAIT(editor->fixture, (found = virtual_display_find(editor->screen, colour, area)).width != 0);
    return found;
}

EditorFixture *edit(void **state, const char *text)
{
    EditorFixture *editor = *state;

    if (editor->screen == NULL) {
        skip();
    }
    if (text != NULL) {
        server_fixture_write(editor->fixture, "level.json", text);
    }
    editor->editor = server_fixture_start(editor->fixture, WORDS("crownfire-editor", "level.json"));
    point_at_window(editor, "^level.json");
    await_colour(editor, POWER_UP, WHOLE_VIRTUAL_DISPLAY);
    return editor;
}

const char *read_file(EditorFixture *editor, const char *path)
{
    g_autofree char *text = NULL;
    return server_fixture_format(editor->fixture, "%s",
                                 g_file_get_contents(path, &text, NULL, NULL) ? text : "");
}

const char *level_text(EditorFixture *editor)
{
    return read_file(editor, server_fixture_path(editor->fixture, "level.json"));
}

const char *save(EditorFixture *editor)
{
    await_window(editor, "^[*]level.json");
    virtual_display_do(editor->screen, "key ctrl+s");
    await_window(editor, "^level.json");
    return level_text(editor);
}

void quit(EditorFixture *editor, const char *keys)
{
    virtual_display_do(editor->screen, "key %s", keys);
    AWAIT(editor->fixture, process_has_ended(editor->editor));
    assert_int_equal(editor->editor->status, 0);
    assert_null(strstr(process_errors(editor->editor), "CRITICAL"));
}

void begin_drag(EditorFixture *editor, Point from, Point to)
{
    assert_true(virtual_display_do(
        editor->screen, "mousemove %d %d mousedown 1 mousemove %d %d mousemove %d %d", from.x,
        from.y, (from.x + to.x) / 2, (from.y + to.y) / 2, to.x, to.y));
}

void answer(EditorFixture *editor, const char *title, const char *text)
{
    await_window(editor, title);
    virtual_display_do(editor->screen,
                       "search --onlyvisible --name '%s' mousemove --window %%1 5 5", title);
    if (text != NULL) {
        virtual_display_do(editor->screen, "type %s", text);
    }
    virtual_display_do(editor->screen, "key Return");
    AWAIT(editor->fixture, !virtual_display_has_window(editor->screen, title));
    point_at_window(editor, "level.json");
}
