/* editor_files_test.c: opening and saving lose nothing, of the level or of anyone else's work. */
#include "tests/support/level_fixture.h"
#include "tools/editor/model/edits.h"
#include "tools/editor/model/level_file.h"
#include "tools/editor/model/recovery.h"

#include <gio/gio.h>
#include <glob.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define WAIT_AT(time) "[{'type':'WaitUntilClear','timestamp':" #time "}]"

static void assert_saves(LevelFile *file, Document *document)
{
    g_autofree char *problem = level_file_save(file, document);
    if (problem != NULL) {
        fail_msg("%s", problem);
    }
    assert_true(level_file_is_saved(file, document));
}

static void assert_refuses(LevelFile *file, Document *document, const char *cause)
{
    g_autofree char *problem = level_file_save(file, document);
    assert_non_null(problem);
    assert_contains(problem, cause);
}

static void close_level(LevelFile *file, Document *document)
{
    document_destroy(document);
    level_file_free(file);
}

static const char *resaved(LevelFixture *files, const char *path)
{
    LevelFile file = {0};
    Document *document = level_file_open(&file, path);

    assert_saves(&file, document);
    close_level(&file, document);
    return level_fixture_read(files, path);
}

static char *trace_of(const char *path)
{
    const char *command[] = {TOOL, "trace", path, "--kill-after", "6", NULL};
    char *output = NULL;
    int status = -1;

    assert_true(
        g_spawn_sync(NULL, (char **)command, NULL, 0, NULL, NULL, &output, NULL, &status, NULL));
    assert_int_equal(status, 0);
    assert_contains(output, "level_done");
    return output;
}

static const char *copy_to_folder(LevelFixture *files, const char *path)
{
    const char *copy = level_fixture_path(files, strrchr(path, '/') + 1);
    g_autoptr(GFile) from = g_file_new_for_path(path);
    g_autoptr(GFile) to = g_file_new_for_path(copy);

    assert_true(g_file_copy(from, to, G_FILE_COPY_OVERWRITE, NULL, NULL, NULL, NULL));
    return copy;
}

static void every_shipped_level_opened_and_saved_gives_the_same_trace(void **state)
{
    LevelFixture *files = *state;
    glob_t found;

    assert_int_equal(glob(SOURCE_DIR "/levels/*/*.png", 0, NULL, &found), 0);
    assert_int_equal(glob(SOURCE_DIR "/levels/*/*.json", GLOB_APPEND, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *copy = copy_to_folder(files, found.gl_pathv[i]);
        if (g_str_has_suffix(copy, ".json")) {
            const char *once = resaved(files, copy);
            g_autofree char *before = trace_of(found.gl_pathv[i]);
            g_autofree char *after = trace_of(copy);
            assert_true(strcmp(before, after) == 0);
            assert_string_equal(resaved(files, copy), once);
        }
    }
    globfree(&found);
}

static void a_level_with_problems_is_saved_an_entry_a_line_with_nothing_lost(void **state)
{
    const char *path = level_fixture_write(
        *state, "level.json",
        "\xEF\xBB\xBF{'$schema':'x','field':{'width':8e2,'height':600.0},\r\n'mine':{'a':1,'a':[]},"
        "'comment':'caf\\u00e9 \\'1\\' "
        "\\\\','commands':[{'type':'dance','timestamp':0.30000000000000004},"
        "\r\n \r\n{'comment':[5000000000000001,1e999,-0,true,null],'timestamp':'2'}],"
        "'waves':[{'startTime':1,'enemies':[{'type':'A','shots':[1,2]},{'type':'B'}]}],"
        "'sprites':{'dot':{'frames':[['#.','.#']]}}}");

    assert_string_equal(
        resaved(*state, path),
        level_fixture_json(
            *state, "{\n"
                    "  '$schema': 'x',\n"
                    "  'field': {'width': 8e2, 'height': 600.0},\n"
                    "  'mine': {'a': 1, 'a': []},\n"
                    "  'comment': 'café \\'1\\' \\\\',\n"
                    "  'commands': [\n"
                    "    {'type': 'dance', 'timestamp': 0.30000000000000004},\n"
                    "\n"
                    "    {'comment': [5000000000000001, 1e999, -0, true, null], 'timestamp': '2'}\n"
                    "  ],\n"
                    "  'waves': [\n"
                    "    {'startTime': 1, 'enemies': [\n"
                    "      {'type': 'A', 'shots': [1, 2]},\n"
                    "      {'type': 'B'}\n"
                    "    ]}\n"
                    "  ],\n"
                    "  'sprites': {\n"
                    "    'dot': {'frames': [\n"
                    "      [\n"
                    "        '#.',\n"
                    "        '.#'\n"
                    "      ]\n"
                    "    ]}\n"
                    "  }\n"
                    "}\n"));
}

static void saving_replaces_the_file_whole_behind_its_link_and_keeps_its_mode(void **state)
{
    LevelFixture *files = *state;
    const char *path = level_fixture_write(files, "real.json", WAIT_AT(1));
    const char *link = level_fixture_path(files, "link.json");
    struct stat before;
    struct stat after;

    assert_int_equal(symlink("real.json", link) | chmod(path, 0664) | stat(path, &before), 0);
    resaved(files, link);
    assert_int_equal(stat(path, &after), 0);
    assert_true(g_file_test(link, G_FILE_TEST_IS_SYMLINK));
    assert_int_not_equal(after.st_ino, before.st_ino);
    assert_int_equal(after.st_mode, before.st_mode);
}

static void a_broken_file_is_reported_and_never_overwritten(void **state)
{
    static const char *const cases[][2] = {
        {"[\n{'type': 1,}]", "line 2, column 11: trailing comma"},
        {"42", "an object or a list"},
        {"['caf\xE9']", "not UTF-8"}};
    LevelFixture *files = *state;

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        LevelFile file = {0};
        const char *path = level_fixture_write(files, "broken.json", cases[i][0]);
        Document *document = level_file_open(&file, path);
        DiskFile disk = level_file_look(&file);

        assert_int_equal(disk.state, DISK_BROKEN);
        assert_contains(disk.problem, cases[i][1]);
        level_file_overrule(&file, &disk);
        assert_refuses(&file, document, cases[i][1]);
        assert_string_equal(level_fixture_read(files, path),
                            level_fixture_json(files, cases[i][0]));
        disk_free(&disk);
        close_level(&file, document);
    }
}

static void a_change_on_disk_is_replaced_only_on_purpose(void **state)
{
    LevelFixture *files = *state;
    LevelFile file = {0};
    Document *document =
        level_file_open(&file, level_fixture_write(files, "level.json", WAIT_AT(1)));

    level_fixture_write(files, "level.json", WAIT_AT(2));
    assert_refuses(&file, document, "changed on disk");
    DiskFile disk = level_file_look(&file);
    level_file_overrule(&file, &disk);
    assert_false(level_file_is_saved(&file, document));
    assert_saves(&file, document);
    assert_contains(level_fixture_read(files, file.path), "\"timestamp\": 1");
    disk_free(&disk);
    close_level(&file, document);
}

static void a_reload_can_be_undone(void **state)
{
    LevelFixture *files = *state;
    LevelFile file = {0};
    Document *document =
        level_file_open(&file, level_fixture_write(files, "level.json", WAIT_AT(1)));

    document_select_all(document);
    edit_move(document, 4, 0);
    level_fixture_write(files, "level.json", WAIT_AT(2));
    DiskFile disk = level_file_look(&file);
    level_file_reload(&file, &disk, document);
    assert_contains(document->text, "\"timestamp\": 2");
    assert_true(level_file_is_saved(&file, document));
    document_undo(document);
    assert_contains(document->text, "\"timestamp\": 5");
    assert_false(level_file_is_saved(&file, document));
    disk_free(&disk);
    close_level(&file, document);
}

static void a_save_that_fails_says_why_and_leaves_the_level_unsaved(void **state)
{
    LevelFile file = {0};
    Document *document = level_file_open(&file, level_fixture_path(*state, "nowhere/level.json"));

    assert_null(edit_paste(document, level_fixture_json(*state, WAIT_AT(1)), 1));
    assert_refuses(&file, document, "nowhere");
    assert_false(level_file_is_saved(&file, document));
    close_level(&file, document);
}

static void work_left_by_a_crash_comes_back_but_not_over_a_newer_file(void **state)
{
    const char *path = level_fixture_path(*state, "level.json");
    const char *folder = level_fixture_path(*state, "editor");
    g_autoptr(GPtrArray) drafts = drafts_create();
    Recovery *crashed = recovery_create(folder);
    Recovery *next = recovery_create(folder);
    LevelFile file = {0};

    assert_true(g_file_set_contents(path, level_fixture_json(*state, WAIT_AT(1)), -1, NULL));
    Document *document = level_file_open(&file, path);
    document_select_all(document);
    edit_move(document, 1, 0);
    g_autofree char *unsaved = g_strdup(document->text);
    assert_true(recovery_keep(crashed, &file, document, drafts, NULL));
    close_level(&file, document);

    assert_true(g_file_set_contents(path, level_fixture_json(*state, WAIT_AT(7)), -1, NULL));
    document = level_file_open(&file, path);
    assert_false(recovery_restore(next, &file, document, drafts)); /* its editor still runs */
    recovery_destroy(crashed);
    assert_false(recovery_restore(next, &(LevelFile){0}, document, drafts)); /* another level */
    assert_true(recovery_restore(next, &file, document, drafts));
    assert_string_equal(document->text, unsaved);
    assert_refuses(&file, document, "changed on disk");

    assert_true(document_undo(document));
    assert_true(recovery_keep(next, &file, document, drafts, NULL));
    assert_int_equal(rmdir(folder), 0); /* with nothing unsaved, nothing is kept */
    recovery_destroy(next);
    close_level(&file, document);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LEVEL_FIXTURE_TEST(every_shipped_level_opened_and_saved_gives_the_same_trace),
        LEVEL_FIXTURE_TEST(a_level_with_problems_is_saved_an_entry_a_line_with_nothing_lost),
        LEVEL_FIXTURE_TEST(saving_replaces_the_file_whole_behind_its_link_and_keeps_its_mode),
        LEVEL_FIXTURE_TEST(a_broken_file_is_reported_and_never_overwritten),
        LEVEL_FIXTURE_TEST(a_change_on_disk_is_replaced_only_on_purpose),
        LEVEL_FIXTURE_TEST(a_reload_can_be_undone),
        LEVEL_FIXTURE_TEST(a_save_that_fails_says_why_and_leaves_the_level_unsaved),
        LEVEL_FIXTURE_TEST(work_left_by_a_crash_comes_back_but_not_over_a_newer_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
