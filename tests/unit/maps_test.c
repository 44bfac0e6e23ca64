#include "server/content/image.h"
#include "shared/ship.h"
#include "tests/support/level_fixture.h"
#include "tools/authoring/map_route.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void assert_cells(const char *path, const char *letters)
{
    Image image = image_read(path);

    assert_int_equal(image.columns * image.rows, strlen(letters));
    for (size_t i = 0; letters[i] != '\0'; i++) {
        assert_int_equal(".WBE"[image.cells[i]], letters[i]);
    }
    free(image.cells);
}

/* One interlaced row of stored samples, tagged with a gamma that would change them if heeded. */
static const char *write_samples(LevelFixture *files, int colour_type, int depth, uint32_t width,
                                 const png_byte *row)
{
    static const png_color palette[] = {{0, 0, 0}, {255, 255, 255}, {200, 90, 0}, {255, 255, 255}};
    static const png_byte alphas[] = {255, 128, 255, 127};
    const char *path = level_fixture_path(files, "samples.png");
    FILE *file = fopen(path, "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);

    png_init_io(png, file);
    png_set_IHDR(png, info, width, 1, depth, colour_type, PNG_INTERLACE_ADAM7, 0, 0);
    png_set_gAMA(png, info, 1.0);
    if (colour_type == PNG_COLOR_TYPE_PALETTE) {
        png_set_PLTE(png, info, palette, COUNT_OF(palette));
        png_set_tRNS(png, info, alphas, COUNT_OF(alphas), NULL);
    }
    png_set_rows(png, info, (png_bytep[]){(png_bytep)row});
    png_write_png(png, info, PNG_TRANSFORM_IDENTITY, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(file);
    return path;
}

static void a_pixels_stored_samples_decide_its_cell(void **state)
{
    static const png_byte rgba[][4] = {
        {255, 255, 255, 127}, {240, 240, 240, 128}, {239, 255, 255, 255}, {15, 15, 15, 255},
        {16, 255, 15, 255},   {16, 0, 16, 255},     {15, 16, 15, 255},
    };
    static const png_byte deep_grey[] = {0x0F, 0xFF, 0x10, 0x00, 0xEF, 0xFF, 0xF0, 0x00};
    static const png_byte grey_alpha[] = {0, 127, 0, 128};

    assert_cells(write_samples(*state, PNG_COLOR_TYPE_RGBA, 8, 7, (const png_byte *)rgba),
                 ".W.BE..");
    assert_cells(write_samples(*state, PNG_COLOR_TYPE_GRAY, 16, 4, deep_grey), "B..W");
    assert_cells(write_samples(*state, PNG_COLOR_TYPE_GRAY_ALPHA, 8, 2, grey_alpha), ".B");
    assert_cells(write_samples(*state, PNG_COLOR_TYPE_GRAY, 1, 3, (png_byte[]){0xA0}), "WBW");
    assert_cells(write_samples(*state, PNG_COLOR_TYPE_PALETTE, 2, 4, (png_byte[]){0x1B}), "BWE.");
}

static void maps_are_laid_end_to_end_each_with_its_own_settings(void **state)
{
    LevelFixture *files = *state;

    assert_int_equal(mkdir(level_fixture_path(files, "maps"), 0700), 0);
    level_fixture_draw(files, "maps/a.png", "W.E\n.B.\n");
    const Stage *stage =
        level_fixture_load(files, "{'map':[{'file':'maps/a.png'},{'file':'./maps/a.png',"
                                  "'cell':8,'speed':30,'enemyId':'tank'}]}");
    const Map *maps = stage->assets.maps;
    static const uint8_t cells[] = {CELL_WHITE, 0, CELL_ENEMY, 0, CELL_BLACK, 0};

    assert_int_equal(stage->assets.map_count, 2);
    assert_int_equal(maps[0].columns, 3);
    assert_memory_equal(maps[0].cells, cells, sizeof cells);
    assert_int_equal(maps[0].cell_size, 4);
    assert_int_equal(maps[1].cell_size, 8);
    assert_int_equal(maps[1].speed, 30 * SPEED_ONE);
    assert_string_equal(stage->enemies[stage->map_enemies[0]].name, "turret");
    assert_string_equal(stage->enemies[stage->map_enemies[1]].name, "tank");
}

static void stray_colours_draw_one_warning_with_the_first_and_the_count(void **state)
{
    LevelFixture *files = *state;

    level_fixture_draw(files, "a.png", "W..\n.??\n?..\n");
    level_fixture_load(files, "{'map':{'file':'a.png'}}");
    assert_only_problem(&files->report, SEVERITY_WARNING, "$.map.file", "3 pixel");
    assert_contains(files->report.problems[0].cause, "#0000ff at (1, 1)");
}

static void a_missing_damaged_or_oversized_image_is_an_error(void **state)
{
    static const ExpectedProblem cases[] = {
        {"{'map':{'file':'none.png'}}", "$.map.file", "No such file"},
        {"{'map':[{'file':'text.png'}]}", "$.map[0].file", "not a PNG"},
        {"{'map':{'file':'cut.png'}}", "$.map.file", "damaged"},
        {"{'map':{'file':'pipe.png'}}", "$.map.file", "not an ordinary file"},
        {"{'map':{'file':'wide.png'}}", "$.map.file", "4097 by 1 pixels, over the limit of 4096"},
        {"{'map':{'file':'huge.png'}}", "$.map.file", "over the limit of 4096 by 256"},
        {"{'map':{'file':'tall.png'}}", "$.map.file", "taller than the playfield"},
    };
    LevelFixture *files = *state;

    level_fixture_write(files, "text.png", "no image at all");
    assert_int_equal(truncate(level_fixture_draw(files, "cut.png", "WB\n"), 50), 0);
    assert_int_equal(mkfifo(level_fixture_path(files, "pipe.png"), 0600), 0);
    level_fixture_draw(files, "wide.png",
                       level_fixture_format(files, "%s\n", level_fixture_repeat(files, ".", 4097)));
    level_fixture_draw(files, "huge.png", level_fixture_repeat(files, ".\n", 257));
    level_fixture_draw(files, "tall.png", level_fixture_repeat(files, ".\n", 11));
    ASSERT_ERRORS(files, cases);
}

static void a_map_may_not_lie_outside_the_levels_folder(void **state)
{
    LevelFixture *files = *state;
    const char *outside = level_fixture_draw(files, "inner.png", "W\n");
    const char *const paths[] = {"../inner.png", "../none.png", outside, "link.png"};

    assert_int_equal(mkdir(level_fixture_path(files, "inner"), 0700), 0);
    assert_int_equal(symlink(outside, level_fixture_path(files, "inner/link.png")), 0);
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        const char *json = level_fixture_format(files, "{'map':{'file':'%s'}}", paths[i]);
        report_free(&files->report);
        assert_null(level_load(files->catalogue, level_fixture_write(files, "inner/a.json", json),
                               &files->report));
        assert_only_problem(&files->report, SEVERITY_ERROR, "$.map.file",
                            "leaves the level's folder");
    }
}

/* A map of a pixel a cell, as tall as the playfield: `edge_rows` each of `top` and `bottom`. */
static Stage banded_stage(LevelFixture *files, int speed, int edge_rows, const char *top,
                          const char *middle, const char *bottom)
{
    const char *rows = "";

    for (int row = 0; row < PLAYFIELD_HEIGHT; row++) {
        const char *band = row < PLAYFIELD_HEIGHT - edge_rows ? middle : bottom;
        rows = level_fixture_format(files, "%s%s\n", rows, row < edge_rows ? top : band);
    }
    level_fixture_draw(files, "a.png", rows);
    Stage stage = *level_fixture_load(
        files, level_fixture_format(
                   files,
                   "{'map':{'file':'a.png','cell':1,'speed':%d},'sprites':{'ship':{'frames':"
                   "[['#########','#########','#########','#########','#########']]}}}",
                   speed));
    stage.rules.ship_speed = 45 * SPEED_ONE;
    return stage;
}

static bool is_open(Stage stage)
{
    return map_route_find(&stage).open;
}

static Stage walled_stage(LevelFixture *files, int speed, const char *walls)
{
    return banded_stage(files, speed, 0, "", walls, "");
}

/* The real ship, holding still and shifting whenever a block reaches it. */
static bool a_still_ship_survives(const Stage *stage)
{
    Ship ship = ship_at((Point){GRID_WIDTH / 2, GRID_HEIGHT / 2});

    for (int32_t tick = 0;; tick++) {
        Terrain terrain = terrain_at(&stage->assets, tick);
        Box hull = ship_hull(ship_position(&ship), &stage->assets);
        Input input = {.buttons =
                           terrain_blocks(&terrain, hull, ship.black_world) ? BUTTON_SHIFT : 0};
        bool alive = ship_step(&ship, input, stage->rules.ship_speed, &terrain);
        if (!alive || terrain_has_passed(&terrain)) {
            return alive;
        }
    }
}

static void the_room_needed_to_shift_between_two_walls_is_the_real_ships(void **state)
{
    for (int gap = 0; gap < 10; gap++) {
        Stage stage = walled_stage(
            *state, 15,
            level_fixture_format(*state, "WWW%sBBB", level_fixture_repeat(*state, ".", gap)));
        MapRoute route = map_route_find(&stage);

        assert_int_equal(route.open, a_still_ship_survives(&stage));
        assert_int_equal(route.open, gap >= 6);
        assert_true(route.open || route.column == 3 + gap);
    }
}

static void a_gap_must_be_as_tall_as_the_ships_hull(void **state)
{
    /* The hull is 3 pixels tall, and stays a pixel inside the playfield. */
    assert_true(is_open(banded_stage(*state, 15, 4, "..", "WB", "WB")));
    assert_false(is_open(banded_stage(*state, 15, 3, "..", "WB", "WB")));
}

static void shifts_cannot_come_faster_than_twice_a_second(void **state)
{
    const char *walls = level_fixture_repeat(*state, "W.......B.......", 20);
    assert_true(is_open(walled_stage(*state, 15, walls)));
    assert_false(is_open(walled_stage(*state, 60, walls)));
}

static void a_ship_must_have_time_to_reach_the_next_gap(void **state)
{
    const char *top = "..................WBWBWBWB";
    const char *middle = "WBWBWBWB..........WBWBWBWB";
    const char *bottom = "WBWBWBWB..................";

    assert_true(is_open(banded_stage(*state, 80, 4, top, middle, bottom)));
    assert_false(is_open(banded_stage(*state, 130, 4, top, middle, bottom)));
}

static void a_surprising_colour_is_named_until_a_legend_has_it(void **state)
{
    static const png_byte brown_and_orange[] = {120, 70, 10, 255, 160, 0};
    LevelFixture *files = *state;

    write_samples(files, PNG_COLOR_TYPE_RGB, 8, 2, brown_and_orange);
    const Stage *stage = level_fixture_load(files, "{'map':{'file':'samples.png'}}");
    assert_memory_equal(stage->assets.maps->cells, ((uint8_t[]){CELL_ENEMY, CELL_ENEMY}), 2);
    assert_only_problem(&files->report, SEVERITY_WARNING, "$.map.file", "{\"#78460a\": ");

    stage =
        level_fixture_load(files, "{'map':{'file':'samples.png','legend':{'#78460a':'black'}}}");
    assert_memory_equal(stage->assets.maps->cells, ((uint8_t[]){CELL_BLACK, CELL_ENEMY}), 2);
    assert_int_equal(files->report.count, 0);
}

static void a_legends_colour_must_be_well_formed_and_in_the_image(void **state)
{
    LevelFixture *files = *state;

    level_fixture_draw(files, "a.png", "W.\n");
    assert_error(files, "{'map':{'file':'a.png','legend':{'red':'enemy'}}}", "$.map.legend.red",
                 "six hex digits");
    level_fixture_load(files, "{'map':{'file':'a.png','legend':{'#000000':'enemy'}}}");
    assert_only_problem(&files->report, SEVERITY_WARNING, "$.map.legend.#000000", "no pixel");
}

static void the_search_for_a_way_through_a_very_long_map_stops_early(void **state)
{
    LevelFixture *files = *state;

    level_fixture_draw(files, "a.png",
                       level_fixture_format(files, "%s\n", level_fixture_repeat(files, ".", 100)));
    MapRoute route =
        map_route_find(level_fixture_load(files, "{'map':{'file':'a.png','cell':40,'speed':1}}"));
    assert_true(route.open);
    assert_in_range(route.stopped_at, 1, ROUTE_STEPS_MAX);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LEVEL_FIXTURE_TEST(a_pixels_stored_samples_decide_its_cell),
        LEVEL_FIXTURE_TEST(maps_are_laid_end_to_end_each_with_its_own_settings),
        LEVEL_FIXTURE_TEST(stray_colours_draw_one_warning_with_the_first_and_the_count),
        LEVEL_FIXTURE_TEST(a_missing_damaged_or_oversized_image_is_an_error),
        LEVEL_FIXTURE_TEST(a_map_may_not_lie_outside_the_levels_folder),
        LEVEL_FIXTURE_TEST(the_room_needed_to_shift_between_two_walls_is_the_real_ships),
        LEVEL_FIXTURE_TEST(a_gap_must_be_as_tall_as_the_ships_hull),
        LEVEL_FIXTURE_TEST(shifts_cannot_come_faster_than_twice_a_second),
        LEVEL_FIXTURE_TEST(a_ship_must_have_time_to_reach_the_next_gap),
        LEVEL_FIXTURE_TEST(a_surprising_colour_is_named_until_a_legend_has_it),
        LEVEL_FIXTURE_TEST(a_legends_colour_must_be_well_formed_and_in_the_image),
        LEVEL_FIXTURE_TEST(the_search_for_a_way_through_a_very_long_map_stops_early),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
