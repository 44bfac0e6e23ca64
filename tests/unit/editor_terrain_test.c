/* editor_terrain_test.c: painting maps, and that their PNGs are saved, undone and recovered. */
#include "tests/support/document_fixture.h"
#include "tools/editor/model/edits.h"
#include "tools/editor/model/level_copy.h"
#include "tools/editor/model/map_files.h"
#include "tools/editor/model/recovery.h"
#include "tools/editor/model/terrain_stroke.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FLOOR = PLAYFIELD_HEIGHT / MAP_DEFAULT_CELL - 1 };

static const Brush white = {CELL_WHITE, ""}, black = {CELL_BLACK, ""}, eraser = {CELL_EMPTY, ""};

typedef struct OpenLevel {
    LevelFixture *files;
    LevelFile file;
    Document *document;
} OpenLevel;

/* With NULL, the file is as it was last saved. */
static OpenLevel open_level(LevelFixture *files, const char *json)
{
    OpenLevel level = {.files = files};

    level.document =
        level_file_open(&level.file, json != NULL ? level_fixture_write(files, "level.json", json)
                                                  : level_fixture_path(files, "level.json"));
    return level;
}

static void close_level(OpenLevel *level)
{
    document_destroy(level->document);
    level_file_free(&level->file);
}

/* With its unsaved painting. NULL if it has an error. */
static Level *load(const OpenLevel *level)
{
    LevelCopy copy = level_copy_make(level->files->catalogue, level->file.path,
                                     level->document->text, level->document->paintings);
    Report report = {0};
    Level *loaded = level_copy_load(&copy, copy.text, &report);

    report_free(&report);
    level_copy_free(&copy);
    return loaded;
}

/* A box, in the map that is coming in at `played`. False if it changed nothing. */
static bool paint(OpenLevel *level, double played, Brush brush, Point corner, Point opposite)
{
    Level *loaded = load(level);
    const Assets *assets = loaded != NULL ? &loaded->stage.assets : &(Assets){0};
    const char *refusal = NULL;
    TerrainStroke *stroke = terrain_stroke_begin(
        level->document, &level->file, terrain_place_at(level->document->level, assets, played),
        brush, &refusal);

    level_release(loaded);
    if (stroke == NULL) {
        return false;
    }
    terrain_stroke_box(stroke, corner, opposite);
    bool changed = terrain_stroke_commit(stroke);
    terrain_stroke_destroy(stroke);
    return changed;
}

static bool dab(OpenLevel *level, Brush brush, Point at)
{
    return paint(level, 0, brush, at, at);
}

/* As the game would load it, from its first row that has anything. */
static void assert_cells(const OpenLevel *level, uint32_t index, const char *rows)
{
    Level *loaded = load(level);
    g_autoptr(GString) text = g_string_new(NULL);

    assert_non_null(loaded);
    const Assets *assets = &loaded->stage.assets;
    assert_true(index < assets->map_count);
    const Map *map = &assets->maps[index];
    for (int i = 0; i < map->rows * map->columns; i++) {
        g_string_append_printf(text, "%c%s", ".WBE"[map->cells[i]],
                               (i + 1) % map->columns == 0 ? "\n" : "");
    }
    size_t line = map->columns + 1U;
    assert_string_equal(text->str + strspn(text->str, ".\n") / line * line, rows);
    level_release(loaded);
}

static void save(OpenLevel *level)
{
    g_autofree char *problem = level_file_save(&level->file, level->document);

    assert_null(problem);
    assert_true(level_file_is_saved(&level->file, level->document));
}

static void assert_saved_cells(LevelFixture *files, const char *rows)
{
    OpenLevel saved = open_level(files, NULL);

    assert_cells(&saved, 0, rows);
    close_level(&saved);
}

static void a_level_with_no_map_gets_one_and_strokes_share_its_undo(void **state)
{
    const char *other = level_fixture_write(*state, "level.png", "theirs");
    OpenLevel level = open_level(*state, "[" AT(1) "]");

    assert_false(dab(&level, eraser, (Point){1, FLOOR}));
    assert_true(paint(&level, 0, white, (Point){-3, FLOOR + 5}, (Point){2, FLOOR}));
    pick(level.document, 0);
    edit_move(level.document, 1, 0);
    assert_true(dab(&level, black, (Point){4, FLOOR - 1}));
    assert_cells(&level, 0, "....B\nWWW..\n");
    assert_false(g_file_test(level_fixture_path(*state, "level2.png"), G_FILE_TEST_EXISTS));
    save(&level);
    assert_saved_cells(*state, "....B\nWWW..\n");
    assert_string_equal(level_fixture_read(*state, other), "theirs");

    document_undo(level.document);
    assert_false(level_file_is_saved(&level.file, level.document));
    assert_cells(&level, 0, "WWW\n");
    assert_contains(level.document->text, "\"timestamp\": 2");
    save(&level);
    assert_saved_cells(*state, "WWW\n");
    document_undo(level.document);
    document_undo(level.document);
    assert_reads(*state, level.document, "[" AT(1) "]");
    while (document_redo(level.document)) {
    }
    assert_cells(&level, 0, "....B\nWWW..\n");
    close_level(&level);
}

static void a_stroke_obeys_the_legend_and_leaves_other_pixels_as_they_were(void **state)
{
    const char *path = level_fixture_draw(*state, "a.png", "W?BE?\n");
    Image before = image_read(path);
    OpenLevel level = open_level(*state, "{'map':{'file':'a.png','legend':{'#FFFFFF':'black'}}}");

    assert_false(dab(&level, black, (Point){2, FLOOR}));
    dab(&level, white, (Point){0, FLOOR - 1});
    dab(&level, black, (Point){1, FLOOR - 1});
    dab(&level, (Brush){CELL_ENEMY, "cannon"}, (Point){2, FLOOR - 1});
    dab(&level, (Brush){CELL_ENEMY, "cannon"}, (Point){3, FLOOR - 1});
    assert_true(dab(&level, eraser, (Point){4, FLOOR})); /* a colour that only counts as empty */
    save(&level);
    assert_saved_cells(*state, "WBEE.\nB.BE.\n");

    Image after = image_read(path);
    assert_int_equal(after.rows, 2);
    assert_int_equal(after.colours[1], 0xFFFFFFFF);
    assert_memory_equal(after.colours + 5, before.colours, 4 * sizeof *before.colours);
    assert_int_equal(cJSON_GetArraySize(member(member(level.document->level, "map"), "legend")), 2);
    const Stage *stage = level_fixture_load(*state, level.document->text);
    assert_int_equal(stage->legend_enemy_count, 2);
    assert_string_equal(stage->enemies[stage->legend_enemies[1].enemy].name, "cannon");
    free(before.cells);
    free(after.cells);
    close_level(&level);
}

static void a_map_whose_keys_came_first_gets_its_image_from_the_first_stroke(void **state)
{
    static const char *const levels[] = {"{'map':{'cell':20}}",
                                         "{'map':{'file':'art/cave.png','cell':20}}"};

    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        OpenLevel level = open_level(*state, levels[i]);
        assert_true(dab(&level, white, (Point){1, 0}));
        save(&level);
        assert_saved_cells(*state, ".W\n..\n");
        close_level(&level);
    }
}

static void only_the_last_of_several_maps_grows_longer(void **state)
{
    level_fixture_draw(*state, "a.png", "W..\n");
    level_fixture_draw(*state, "b.png", "B\n");
    OpenLevel level = open_level(*state, "{'map':[{'file':'a.png'},{'file':'b.png','cell':20}]}");

    paint(&level, 0.7, black, (Point){2, FLOOR}, (Point){9, FLOOR});
    paint(&level, 0.9, white, (Point){2, -4}, (Point){2, 0});
    assert_cells(&level, 0, "W.B\n");
    assert_cells(&level, 1, "..W\nB..\n");
    close_level(&level);
}

static void a_map_that_changed_on_disk_is_replaced_only_on_purpose(void **state)
{
    level_fixture_draw(*state, "a.png", "W\n");
    OpenLevel level = open_level(*state, "{'map':{'file':'a.png'}}");

    dab(&level, white, (Point){1, FLOOR});
    level_fixture_draw(*state, "a.png", "B\n");
    g_autofree char *problem = level_file_save(&level.file, level.document);
    assert_contains(problem, "a.png has changed");
    assert_saved_cells(*state, "B\n");
    map_files_overrule(&level.file, "a.png");
    save(&level);
    assert_saved_cells(*state, "WW\n");

    level_fixture_draw(*state, "a.png", "BB\n"); /* with nothing unsaved, it is simply followed */
    dab(&level, white, (Point){2, FLOOR});
    save(&level);
    assert_saved_cells(*state, "BBW\n");
    close_level(&level);
}

static void nothing_is_painted_over_another_kind_of_file_or_outside_the_folder(void **state)
{
    static const char *const names[] = {"../out.png", "link.png", "notes.txt", "../new.png"};
    LevelFixture *files = *state;

    assert_int_equal(mkdir(level_fixture_path(files, "in"), 0700), 0);
    level_fixture_draw(files, "out.png", "W\n");
    level_fixture_write(files, "in/notes.txt", "notes");
    assert_int_equal(symlink("../out.png", level_fixture_path(files, "in/link.png")), 0);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        OpenLevel level = {.files = files};
        level.document = level_file_open(
            &level.file,
            level_fixture_write(files, "in/level.json",
                                level_fixture_format(files, "{'map':{'file':'%s'}}", names[i])));
        assert_false(dab(&level, black, (Point){0, FLOOR}));
        close_level(&level);
    }
}

static void a_save_to_another_folder_takes_the_maps_along(void **state)
{
    LevelFixture *files = *state;

    assert_int_equal(mkdir(level_fixture_path(files, "maps"), 0700) |
                         mkdir(level_fixture_path(files, "new"), 0700),
                     0);
    level_fixture_draw(files, "maps/a.png", "WB\n");
    OpenLevel level = open_level(files, "{'map':{'file':'maps/a.png'}}");
    OpenLevel copy = {
        files, {.path = g_strdup(level_fixture_path(files, "new/copy.json"))}, level.document};

    map_files_take_along(&level.file, &copy.file, level.document);
    save(&copy);
    assert_int_equal(g_hash_table_size(level.document->paintings), 0);
    assert_cells(&copy, 0, "WB\n");
    level_file_free(&copy.file);
    close_level(&level);
}

static void unsaved_painting_outlasts_a_crash(void **state)
{
    g_autoptr(GPtrArray) drafts = drafts_create();
    Recovery *recovery = recovery_create(level_fixture_path(*state, "editor"));

    level_fixture_draw(*state, "a.png", "W\n");
    OpenLevel level = open_level(*state, "{'map':{'file':'a.png'}}");
    for (int x = 1; x <= 2; x++) {
        dab(&level, black, (Point){x, FLOOR});
        assert_true(recovery_keep(recovery, &level.file, level.document, drafts, NULL));
    }
    recovery_destroy(recovery);
    close_level(&level);

    recovery = recovery_create(level_fixture_path(*state, "editor"));
    level = open_level(*state, NULL);
    assert_true(recovery_restore(recovery, &level.file, level.document, drafts));
    assert_cells(&level, 0, "WBB\n");
    document_undo(level.document);
    assert_cells(&level, 0, "W\n");
    document_redo(level.document);
    save(&level);
    assert_saved_cells(*state, "WBB\n");
    recovery_destroy(recovery);
    close_level(&level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LEVEL_FIXTURE_TEST(a_level_with_no_map_gets_one_and_strokes_share_its_undo),
        LEVEL_FIXTURE_TEST(a_stroke_obeys_the_legend_and_leaves_other_pixels_as_they_were),
        LEVEL_FIXTURE_TEST(a_map_whose_keys_came_first_gets_its_image_from_the_first_stroke),
        LEVEL_FIXTURE_TEST(only_the_last_of_several_maps_grows_longer),
        LEVEL_FIXTURE_TEST(a_map_that_changed_on_disk_is_replaced_only_on_purpose),
        LEVEL_FIXTURE_TEST(nothing_is_painted_over_another_kind_of_file_or_outside_the_folder),
        LEVEL_FIXTURE_TEST(a_save_to_another_folder_takes_the_maps_along),
        LEVEL_FIXTURE_TEST(unsaved_painting_outlasts_a_crash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
