/* editor_trees_test.c: editing behaviours as trees, and playing one by itself. */
#include "tests/support/document_fixture.h"
#include "tools/editor/model/add_definition.h"
#include "tools/editor/model/analysis.h"
#include "tools/editor/model/enemy_preview.h"
#include "tools/editor/model/node_kinds.h"
#include "tools/editor/model/tree_edits.h"

#include <string.h>

#define REST(time) "{'type':'wait','duration':" #time "}"
#define SEQUENCE(children) "{'type':'sequence','children':[" children "]}"
#define LOOP(child) "{'type':'repeat','child':" child "}"
#define NAMED(tree) "{'behaviors':{'a':" tree "}," ONE_SPAWN "}"

static void nodes_are_added_wrapped_moved_and_removed(void **state)
{
    LevelFixture *files = *state;
    Document *document = open_json(files, NAMED(REST(5)));

    inspect(document, "$.behaviors.a");
    assert_null(tree_add(document, node_create(NODE_WAIT, document->level)));
    assert_reads(files, document, NAMED(SEQUENCE(REST(5) "," REST(1))));
    assert_null(tree_wrap(document, NODE_REPEAT));
    assert_null(tree_move(document, TREE_UP));
    assert_non_null(tree_move(document, TREE_UP));
    assert_reads(files, document, NAMED(SEQUENCE(LOOP(REST(1)) "," REST(5))));

    inspect(document, "$.behaviors.a.children[1]");
    assert_null(tree_move(document, TREE_IN));
    assert_reads(files, document, NAMED(SEQUENCE(LOOP(SEQUENCE(REST(1) "," REST(5))))));
    inspect(document, "$.behaviors.a.children[0]");
    assert_contains(
        tree_move_to(
            document, TREE_INTO,
            outline_line_of_place(document->level, "$.behaviors.a.children[0].child").json),
        "inside itself");
    assert_null(tree_unwrap(document, files->catalogue));
    assert_null(tree_unwrap(document, files->catalogue));
    assert_reads(files, document, NAMED(SEQUENCE(REST(1) "," REST(5))));
    assert_null(tree_remove(document));
    assert_reads(files, document, NAMED(SEQUENCE(REST(5))));

    document_undo(document);
    assert_true(type_in(files, document, ".behaviors.a.children[0].duration", "2"));
    assert_reads(files, document, NAMED(SEQUENCE(REST(2) "," REST(5))));
    document_destroy(document);
}

static void every_kind_of_node_is_valid_as_it_comes_in_any_units(void **state)
{
    LevelFixture *files = *state;

    for (NodeKind kind = 0; kind < NODE_KIND_COUNT; kind++) {
        Document *document = open_json(
            files, "{'field':{'width':1,'height':1,'origin':'center'},'commands':[" WAIT(1) "]}");
        assert_null(definition_add(document, files->catalogue, "enemies", "mine"));
        assert_null(tree_add(document, node_create(kind, document->level)));
        if (node_group(kind) == NODES_BRANCH) {
            assert_null(tree_paste(document, "\"hunt\""));
        }
        assert_null(tree_add_part(document));
        assert_loads(files, document);
        document_destroy(document);
    }
}

static void a_node_or_a_gun_of_another_type_has_that_types_keys(void **state)
{
    LevelFixture *files = *state;
    Document *document =
        open_json(files, NAMED("{'type':'fire','gun':{'type':'fan','spread':9,'speed':20}}"));

    inspect(document, "$.behaviors.a");
    type_in(files, document, ".behaviors.a.gun.type", "aimed");
    assert_reads(files, document, NAMED("{'type':'fire','gun':{'type':'aimed','speed':20}}"));
    type_in(files, document, ".behaviors.a.gun.type", "");
    assert_reads(files, document, NAMED("{'type':'fire'}"));
    type_in(files, document, ".behaviors.a.type", "wait");
    assert_reads(files, document, NAMED(REST(1)));
    document_destroy(document);
}

typedef struct Seen {
    int bullets, enemies;
    uint64_t phase, places;
} Seen;

/* In ten seconds of the inspected line's preview. */
static Seen watch(LevelFixture *files, const Document *document, uint32_t boss_health)
{
    g_autofree char *text = enemy_preview_text(document->level, document->inspected, true);
    DryRunDef def = dry_run_for_level(level_fixture_load(files, text));
    Seen seen = {.phase = 1};

    def.boss_health = boss_health;
    def.duration_ticks = (ENEMY_PREVIEW_START_SECONDS + 10) * TICKS_PER_SECOND;
    DryRun *dry_run = dry_run_create(&def);
    while (dry_run_step(dry_run)) {
        for (int i = 0; i < dry_run->events->count; i++) {
            const Event *event = &dry_run->events->items[i];
            seen.bullets += event->kind == EVENT_BULLET;
            seen.enemies += event->kind == EVENT_SPAWN;
            seen.phase = event->kind == EVENT_BOSS_PHASE ? event->value : seen.phase;
            seen.places += event->kind == EVENT_BULLET
                               ? (uint64_t)(event->motion.x * GRID_HEIGHT + event->motion.y)
                               : 0;
        }
    }
    dry_run_destroy(dry_run);
    return seen;
}

static void each_new_phase_takes_over_at_half_the_health_of_the_last(void **state)
{
    LevelFixture *files = *state;
    Document *document = open_json(files, "{'enemies':{'fort':{'sprite':'tank','health':80}}}");

    inspect(document, "$.enemies.fort");
    assert_null(tree_add_phase(document));
    assert_null(tree_add_phase(document));
    assert_null(tree_add_part(document));
    assert_int_equal(watch(files, document, 0).phase, 1);
    assert_int_equal(watch(files, document, FRACTION_ONE * 2 / 5).phase, 2);
    Seen last = watch(files, document, FRACTION_ONE / 5);
    assert_int_equal(last.phase, 3);
    assert_int_equal(last.enemies, 2);
    assert_true(last.bullets > 16);
    document_destroy(document);
}

static void a_phase_makes_a_boss_of_a_kind_with_no_health(void **state)
{
    LevelFixture *files = *state;
    Document *document = open_json(
        files, "{'enemies':{'new':{'sprite':'tank'},'old':{'sprite':'tank','health':6}}}");

    inspect(document, "$.enemies.old");
    assert_null(tree_add_phase(document));
    assert_contains(document->text, "\"health\": 6, \"behavior\"");
    inspect(document, "$.enemies.new");
    assert_null(tree_add_phase(document));
    assert_contains(document->text, "\"health\": 40, \"boss\": true");
    assert_int_equal(watch(files, document, FRACTION_ONE * 2 / 5).phase, 2);
    document_destroy(document);
}

static void a_fire_node_is_previewed_by_itself(void **state)
{
    LevelFixture *files = *state;
    Document *document = open_json(files, NAMED(SEQUENCE(REST(60) ",{'type':'fire'}")));

    inspect(document, "$.behaviors.a");
    assert_int_equal(watch(files, document, 0).bullets, 0);
    inspect(document, "$.behaviors.a.children[1]");
    assert_in_range(watch(files, document, 0).bullets, 8, 10);
    document_destroy(document);
}

static void a_copy_of_a_shipped_boss_plays_alike_in_any_units(void **state)
{
    static const char *const levels[] = {"{}",
                                         "{'field':{'width':840,'height':960,'origin':'center'}}"};
    LevelFixture *files = *state;
    Document *spawn = open_json(files, "{'enemies':{'comment':''},'commands':[" ENEMY(
                                           AT_84_20 ",'behavior':" SEQUENCE("'boss'")) "]}");

    inspect(spawn, "$.commands[0].behavior.children[0]");
    Seen named = watch(files, spawn, 0);
    assert_null(tree_unwrap(spawn, files->catalogue));
    assert_contains(spawn->text, "\"move\"");
    assert_int_equal(watch(files, spawn, 0).places, named.places);
    document_destroy(spawn);

    Seen copies[COUNT_OF(levels)];
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        Document *document = open_json(files, levels[i]);
        assert_null(definition_add(document, files->catalogue, "behaviors", "citadel"));
        assert_null(definition_add(document, files->catalogue, "enemies", "citadel"));
        copies[i] = watch(files, document, 0);
        document_destroy(document);
    }
    assert_true(copies[0].enemies > 1 && copies[0].bullets > 0);
    assert_int_equal(copies[0].places, copies[1].places);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LEVEL_FIXTURE_TEST(nodes_are_added_wrapped_moved_and_removed),
        LEVEL_FIXTURE_TEST(every_kind_of_node_is_valid_as_it_comes_in_any_units),
        LEVEL_FIXTURE_TEST(a_node_or_a_gun_of_another_type_has_that_types_keys),
        LEVEL_FIXTURE_TEST(each_new_phase_takes_over_at_half_the_health_of_the_last),
        LEVEL_FIXTURE_TEST(a_phase_makes_a_boss_of_a_kind_with_no_health),
        LEVEL_FIXTURE_TEST(a_fire_node_is_previewed_by_itself),
        LEVEL_FIXTURE_TEST(a_copy_of_a_shipped_boss_plays_alike_in_any_units),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
