/* editor_edits_test.c: what each edit on the timeline does to a level's text. */
#include "tests/support/document_fixture.h"
#include "tools/editor/model/edits.h"

#include <string.h>

static void a_moved_command_keeps_an_ordered_file_in_order(void **state)
{
    Document *document = open_json(*state, "[" AT(1) "," WAIT(2) "," AT(3) "]");

    pick(document, 0);
    assert_true(edit_move(document, 1, 0));
    assert_reads(*state, document, "[" AT(2) "," WAIT(2) "," AT(3) "]");
    edit_move(document, 0.1 + 0.2, 0);
    assert_reads(*state, document, "[" WAIT(2) "," AT(2.3) "," AT(3) "]");
    document_destroy(document);
}

static void a_file_in_its_authors_own_order_stays_in_it(void **state)
{
    Document *document = open_json(*state, "[" AT(5) "," AT(1) "," AT(3) "]");

    pick(document, 1);
    edit_move(document, 8, 0);
    assert_reads(*state, document, "[" AT(5) "," AT(9) "," AT(3) "]");
    document_destroy(document);
}

static void a_selection_stops_as_one_at_time_zero(void **state)
{
    Document *document = open_json(*state, "[" AT(1) "," AT(3) "]");

    document_select_all(document);
    edit_move(document, -10, 0);
    assert_reads(*state, document, "[" AT(0) "," AT(2) "]");
    assert_false(edit_move(document, -1, 0));
    document_destroy(document);
}

static void a_wave_moves_as_one(void **state)
{
    Document *document = open_json(*state, "{'waves':[" WAVE "]}");

    pick(document, 0);
    edit_move(document, 2.5, 3);
    assert_reads(*state, document,
                 "{'waves':[{'startTime':6.5,'enemies':[{'type':'fast','x':84,'y':13},"
                 "{'type':'tank','x':84,'y':33,'delayAfterPrevious':0.75}]}]}");
    document_destroy(document);
}

static void a_move_is_written_in_the_files_own_units_and_takes_the_path_along(void **state)
{
    Document *document = open_json(
        *state, "{'field':{'width':800,'height':600,'origin':'center'},'commands':[" ENEMY(
                    "'position':{'x':401.50,'y':100},'path':[{'x':3,'y':0}]") "]}");

    pick(document, 0);
    edit_move(document, 0, 4);
    assert_contains(document->text,
                    level_fixture_json(*state, "'position': {'x': 401.50, 'y': 50}, "
                                               "'path': [{'x': 3, 'y': -50}]"));
    document_destroy(document);
}

static void every_pixel_survives_being_written_in_any_units(void **state)
{
    static const FileUnits fields[] = {{84, 48, false},  {800, 600, true},      {1, 1, true},
                                       {17.8, 10, true}, {0.001, 0.001, false}, {1e9, 1e9, false}};
    (void)state;
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        for (int n = -GRID_HEIGHT; n <= 2 * GRID_HEIGHT; n++) {
            cJSON *point = point_create(fields[i], (Point){n, n});
            assert_int_equal(point_read(point, fields[i]).x, n);
            assert_int_equal(point_read(point, fields[i]).y, n);
            cJSON_Delete(point);
        }
    }
}

static void a_paste_keeps_the_spacing_and_becomes_the_selection(void **state)
{
    Document *source = open_json(*state, "{'commands':[" AT(1) "],'waves':[" WAVE "]}");
    Document *document = open_json(*state, "[" AT(20) "]");

    document_select_all(source);
    g_autofree char *copied = edit_copy(source);
    assert_null(edit_paste(document, copied, 10));
    assert_contains(document->text, "\"startTime\": 13,");
    assert_non_null(level_fixture_load(*state, document->text));
    edit_delete(document);
    assert_reads(*state, document, "{'version':1,'commands':[" AT(20) "],'waves':[]}");
    document_destroy(source);
    document_destroy(document);
}

static void a_paste_of_other_units_or_other_text_is_refused(void **state)
{
    Document *document = open_json(*state, "{'field':{'width':800,'height':600}}");

    assert_contains(edit_paste(document, level_fixture_json(*state, "{'commands':[" AT(1) "]}"), 0),
                    "units");
    assert_contains(edit_paste(document, "hello", 0), "no commands");
    assert_contains(edit_paste(document, "[1, 2]", 0), "something other");
    assert_false(document_undo(document));
    document_destroy(document);
}

static void a_path_gains_moves_and_loses_points(void **state)
{
    Document *document = open_json(*state, "[" ENEMY(AT_84_20 ",'pattern':2") "]");

    edit_add_waypoint(document, (Waypoint){0, 1}, (Point){60, 10});
    edit_add_waypoint(document, (Waypoint){0, 2}, (Point){0, 30});
    edit_add_waypoint(document, (Waypoint){0, 2}, (Point){30, 20});
    edit_move_waypoint(document, (Waypoint){0, 3}, (Point){-5, 31});
    assert_reads(
        *state, document,
        "[" ENEMY(AT_84_20 ",'path':[{'x':60,'y':10},{'x':30,'y':20},{'x':-5,'y':31}]") "]");
    for (int i = 0; i < 3; i++) {
        assert_true(edit_remove_waypoint(document, (Waypoint){0, 1}));
    }
    assert_reads(*state, document, "[" AT(1) "]");
    document_destroy(document);
}

#define REPEAT(time, commands) \
    "{'type':'Repeat','timestamp':" #time ",'count':3,'interval':2,'commands':[" commands "]}"

static void a_command_in_a_repeat_moves_and_goes_by_itself(void **state)
{
    Document *document = open_json(*state, "[" REPEAT(5, AT(0) "," AT(1)) "]");

    pick(document, 2);
    edit_move(document, 0.5, 0);
    assert_reads(*state, document, "[" REPEAT(5, AT(0) "," AT(1.5)) "]");
    pick(document, 0);
    edit_move(document, 1, 0); /* once, along with its Repeat */
    assert_reads(*state, document, "[" REPEAT(6, AT(0) "," AT(1.5)) "]");
    document_undo(document);
    document_undo(document);
    edit_delete(document);
    assert_reads(*state, document, "[" REPEAT(5, AT(0)) "]");
    document_destroy(document);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LEVEL_FIXTURE_TEST(a_moved_command_keeps_an_ordered_file_in_order),
        LEVEL_FIXTURE_TEST(a_file_in_its_authors_own_order_stays_in_it),
        LEVEL_FIXTURE_TEST(a_selection_stops_as_one_at_time_zero),
        LEVEL_FIXTURE_TEST(a_wave_moves_as_one),
        LEVEL_FIXTURE_TEST(a_move_is_written_in_the_files_own_units_and_takes_the_path_along),
        LEVEL_FIXTURE_TEST(every_pixel_survives_being_written_in_any_units),
        LEVEL_FIXTURE_TEST(a_paste_keeps_the_spacing_and_becomes_the_selection),
        LEVEL_FIXTURE_TEST(a_paste_of_other_units_or_other_text_is_refused),
        LEVEL_FIXTURE_TEST(a_path_gains_moves_and_loses_points),
        LEVEL_FIXTURE_TEST(a_command_in_a_repeat_moves_and_goes_by_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
