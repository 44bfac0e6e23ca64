/* editor_sprites_test.c: drawing in a level's own sprites. */
#include "tests/support/document_fixture.h"
#include "tools/editor/model/add_definition.h"
#include "tools/editor/model/sprite_edits.h"

#include <string.h>

static void a_sprite_is_drawn_by_frames_and_keeps_its_other_keys(void **state)
{
    Document *document = open_json(
        *state, "{'sprites':{'bug':{'fps':2,'frames':[['#..','.']]},'odd':{'frames':[['#x']]}}}");
    SpriteSheet *sheet = &(SpriteSheet){0};

    assert_false(sprite_sheet_read(sheet, document, "odd"));
    assert_true(sprite_sheet_read(sheet, document, "bug"));
    sprite_sheet_copy_frame(sheet, 0);
    sprite_sheet_copy_frame(sheet, 0);
    sprite_sheet_draw_line(sheet, 2, (Point){1, 1}, (Point){9, 1}, true);
    sprite_sheet_draw_line(sheet, 2, (Point){0, 0}, (Point){0, 0}, false);
    sprite_sheet_remove_frame(sheet, 1);
    assert_true(sprite_sheet_write(sheet, document, "bug"));
    assert_reads(*state, document,
                 "{'sprites':{'bug':{'fps':2,'frames':[['#..','...'],['...','.##']]},'odd':{'"
                 "frames':[['#x']]}}}");

    assert_null(definition_add(document, ((LevelFixture *)*state)->catalogue, "sprites", "tank"));
    assert_true(sprite_sheet_read(sheet, document, "tank"));
    assert_non_null(memchr(sheet->pixels, true, sizeof sheet->pixels));
    document_destroy(document);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LEVEL_FIXTURE_TEST(a_sprite_is_drawn_by_frames_and_keeps_its_other_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
