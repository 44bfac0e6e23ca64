/* editor_to_server_test.c: a level made wholly in the real editor is packed, and played elsewhere.
 */
#include "tests/support/editor_fixture.h"

#include <glib.h>
#include <stdio.h>

static const Box tab = {0, 130, 945, 305};
static const Box timeline = {0, 470, 945, 250};

/* Nine by seven, with a line along its top. */
static void draw_a_sprite(EditorFixture *editor)
{
    virtual_display_do(editor->screen, "key ctrl+r");
    answer(editor, "New sprite", "bug");
    await_colour(editor, SELECTED, tab);
    Box cells = await_colour(editor, EMPTY_CELL, tab);

    begin_drag(editor, (Point){cells.x + 3, cells.y + 3},
               (Point){cells.x + cells.width - 3, cells.y + 3});
    virtual_display_do(editor->screen, "mouseup 1");
    assert_mentions(save(editor), "\"#########\",");

    virtual_display_do(editor->screen, "key ctrl+z"); /* the whole stroke, and no more */
    const char *blank = save(editor);
    assert_mentions(blank, "\"bug\"");
    assert_null(strchr(blank, '#'));
    virtual_display_do(editor->screen, "key ctrl+y");
}

static void make_a_boss(EditorFixture *editor)
{
    Point health = {1180, 160}; /* the inspector's third field; "boss" is four further on */

    virtual_display_do(editor->screen, "key ctrl+e");
    answer(editor, "New enemy", "bug");
    await_colour(editor, STAND_IN, tab);
    virtual_display_do(editor->screen, "mousemove %d %d click 1 type 500", health.x, health.y);
    virtual_display_do(editor->screen, "key Tab Tab Tab Tab Down");
    assert_mentions(save(editor),
                    "\"bug\": {\"sprite\": \"bug\", \"health\": 500, \"boss\": true}");

    virtual_display_do(editor->screen, "key ctrl+shift+h ctrl+shift+p alt+1");
    Box first_of_palette = {0, 112, 44, 30};
    Box icon = await_colour(editor, BOSS, first_of_palette);
    virtual_display_do(editor->screen, "mousemove %d %d click 1", box_centre(icon).x, icon.y + 5);
    await_colour(editor, SELECTED, timeline);
}

static void paint_a_floor(EditorFixture *editor)
{
    int floor = timeline.y + timeline.height - 5;

    virtual_display_do(editor->screen, "key 2");
    begin_drag(editor, (Point){20, floor}, (Point){400, floor});
    virtual_display_do(editor->screen, "mouseup 1");
    AWAIT(editor->fixture, virtual_display_find(editor->screen, WHITE_BLOCK, timeline).width > 380);
}

static bool exists(ServerFixture *fixture, const char *name)
{
    return g_file_test(server_fixture_path(fixture, name), G_FILE_TEST_EXISTS);
}

static bool shows_the_boss_and_its_turret(const View *view)
{
    int enemies = 0;
    bool has_drawn_sprite = false;

    for (int i = 0; i < view->figure_count; i++) {
        const Sprite *sprite = &view->assets->sprites[view->figures[i].sprite];
        if (view->figures[i].kind == BODY_ENEMY) {
            enemies++;
            has_drawn_sprite |= sprite->width == 9 && sprite_pixel(sprite, 0, 8, 0) &&
                                !sprite_pixel(sprite, 0, 4, 3);
        }
    }
    return has_drawn_sprite && enemies == 2;
}

static void a_level_with_a_new_sprite_a_boss_and_terrain_plays_from_its_pack(void **state)
{
    EditorFixture *editor = edit(state, NULL);
    ServerFixture *fixture = editor->fixture;

    draw_a_sprite(editor);
    make_a_boss(editor);
    paint_a_floor(editor);
    virtual_display_do(editor->screen, "key ctrl+shift+k");
    answer(editor, "Save a pack", NULL);
    AWAIT(fixture, exists(fixture, "level.zip"));
    quit(editor, "ctrl+q");

    const char *pack = "elsewhere/levels/level.zip";
    assert_int_equal(g_mkdir_with_parents(server_fixture_path(fixture, "elsewhere/levels"), 0700),
                     0);
    assert_int_equal(
        rename(server_fixture_path(fixture, "level.zip"), server_fixture_path(fixture, pack)), 0);
    assert_int_equal(remove(server_fixture_path(fixture, "level.json")), 0);
    assert_int_equal(remove(server_fixture_path(fixture, "level.png")), 0);

    server_fixture_serve(fixture, WORDS("--data", "elsewhere", "--lives", "0"));
    Player *player = server_fixture_join(fixture, (JoinDef){"author", "mine", .level = "level"});
    AWAIT(fixture, shows_the_boss_and_its_turret(player_view(player)));
    const Assets *assets = player_view(player)->assets;
    assert_int_equal(assets->map_count, 1);
    const Map *map = &assets->maps[0];
    assert_int_equal(map->cells[map->rows * map->columns - 1], CELL_WHITE);
    assert_int_equal(map->cells[0], CELL_EMPTY);
    server_fixture_assert_undisturbed(fixture, player);

    assert_null(strstr(process_output(server_fixture_run(
                           fixture, WORDS("crownfire-tool", "trace", pack, "--seconds", "5"))),
                       "boss_phase"));
    assert_mentions(process_output(server_fixture_run(fixture, WORDS("crownfire-tool", "trace",
                                                                     pack, "--seconds", "5",
                                                                     "--boss-health", "0.4"))),
                    "\"phase\":2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EDITOR_FIXTURE_TEST(a_level_with_a_new_sprite_a_boss_and_terrain_plays_from_its_pack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
