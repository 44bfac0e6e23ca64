#include "tests/support/level_fixture.h"

#define TREE(json) "[" ENEMY(AT_84_20 ",'behavior':" json) "]"
#define NAMED(entries) "{'behaviors':{" entries "}," ONE_SPAWN "}"

static const Node *root_of(const Stage *stage)
{
    return &stage->nodes[stage->commands[0].spawn.behavior];
}

static void a_bad_tree_is_an_error_that_names_the_place(void **state)
{
    static const ExpectedProblem cases[] = {
        {TREE("{'type':'sequense','children':[]}"), "$[0].behavior.type", "\"sequence\""},
        {TREE("{'type':'repeat','child':{'type':'dance'}}"), "$[0].behavior.child.type",
         "unknown node"},
        {TREE("{'type':'selector','children':[]}"), "$[0].behavior.children", "empty"},
        {TREE("{'type':'cooldown','duration':1}"), "$[0].behavior", "missing key \"child\""},
        {TREE("{'type':'move'}"), "$[0].behavior", "either \"to\" or \"by\""},
        {TREE("{'type':'fly','speed':0}"), "$[0].behavior.speed", "out of range"},
        {TREE("{'type':'spawn','enemyId':'dron'}"), "$[0].behavior.enemyId", "\"drone\""},
        {TREE("{'type':'fire','gun':{'type':'fna'}}"), "$[0].behavior.gun.type", "\"fan\""},
        {TREE("{'type':'fire','gun':{'type':'fan','aimed':true,'angle':9}}"), "$[0].behavior.gun",
         "no \"angle\""},
        {TREE("'hunnt'"), "$[0].behavior", "unknown behaviour"},
        {TREE("3"), "$[0].behavior", "a text or an object"},
        {NAMED("'a':'a'"), "$.behaviors.a", "refers to itself"},
        {NAMED("'a':{'type':'repeat','child':'b'},'b':{'type':'random','children':['A']}"),
         "$.behaviors.b.children[0]", "\"a\" refers to itself"},
        {"{'enemies':{'tank':{'gun':{'type':'ring','bursts':2}}}," ONE_SPAWN "}",
         "$.enemies.tank.gun", "one burst a shot"},
    };
    ASSERT_ERRORS(*state, cases);
}

static void a_tree_that_doubles_with_each_name_stops_at_the_limit(void **state)
{
    LevelFixture *files = *state;
    const char *entries = "'n0':{'type':'charge'}";

    for (int i = 1; i < 7; i++) {
        entries =
            level_fixture_format(files, "%s,'n%d':{'type':'sequence','children':['n%d','n%d']}",
                                 entries, i, i - 1, i - 1);
    }
    level_fixture_load(files, level_fixture_format(files, NAMED("%s"), entries));
    assert_error(files,
                 level_fixture_format(
                     files, NAMED("%s,'n7':{'type':'sequence','children':['n6','n6']}"), entries),
                 "$.behaviors.n7", "255 nodes, over the limit of 128");
}

static void named_behaviours_are_copied_in(void **state)
{
    const Node *root = root_of(level_fixture_load(
        *state, "{'behaviors':{'twice':{'type':'repeat','count':2,'child':{'type':'charge'}}},"
                "'commands':" TREE("{'type':'sequence','children':['twice','TWICE']}") "}"));
    static const NodeKind kinds[] = {NODE_SEQUENCE, NODE_REPEAT, NODE_CHARGE, NODE_REPEAT,
                                     NODE_CHARGE};
    static const int sizes[] = {5, 2, 1, 2, 1};

    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        assert_int_equal(root[i].kind, kinds[i]);
        assert_int_equal(root[i].size, sizes[i]);
    }
    assert_int_equal(root[3].count, 2);
}

static void each_node_keeps_its_keys(void **state)
{
    static const struct {
        const char *json;
        Node node;
    } cases[] = {
        {"'parallel','until':'any','children':['hunt']", {.kind = NODE_PARALLEL, .flag = true}},
        {"'cooldown','duration':2,'child':'hunt'", {.kind = NODE_COOLDOWN, .ticks = 120}},
        {"'health','atMost':0.3", {.kind = NODE_HEALTH, .count = 3000}},
        {"'health','above':0.5", {.kind = NODE_HEALTH, .count = 5000, .flag = true}},
        {"'damaged','within':0.5", {.kind = NODE_DAMAGED, .ticks = 30}},
        {"'time','after':3", {.kind = NODE_TIME, .ticks = 180}},
        {"'ship','within':9,'vertically':true", {.kind = NODE_SHIP, .count = 9, .flag = true}},
        {"'move','to':{'x':5,'y':6},'speed':2", {.kind = NODE_MOVE, .x = 5, .y = 6, .speed = 32}},
        {"'move','by':{'x':-5,'y':0}", {.kind = NODE_MOVE, .x = -5, .flag = true}},
        {"'fly'", {.kind = NODE_FLY, .count = ANGLE_LEFT}},
        {"'fly','angle':-90", {.kind = NODE_FLY, .count = ANGLE_UP}},
        {"'orbit','radius':{'x':3,'y':4},'duration':2,'angle':90",
         {.kind = NODE_ORBIT, .x = 3, .y = 4, .ticks = 120, .count = ANGLE_DOWN}},
        {"'chase','duration':1", {.kind = NODE_CHASE, .ticks = 60}},
        {"'teleport'", {.kind = NODE_TELEPORT, .flag = true}},
        {"'teleport','to':{'x':7,'y':8}", {.kind = NODE_TELEPORT, .x = 7, .y = 8}},
        {"'spawn','enemyId':'drone'", {.kind = NODE_SPAWN, .count = 1}},
        {"'wait','duration':0.25", {.kind = NODE_WAIT, .ticks = 15}},
        {"'phase','phase':3", {.kind = NODE_PHASE, .count = 3}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Node *expected = &cases[i].node;
        const Node *node = root_of(level_fixture_load(
            *state, level_fixture_format(*state, TREE("{'type':%s}"), cases[i].json)));

        assert_int_equal(node->kind, expected->kind);
        assert_int_equal(node->flag, expected->flag);
        assert_int_equal(node->speed, expected->speed);
        assert_int_equal(node->x, expected->x);
        assert_int_equal(node->y, expected->y);
        assert_int_equal(node->count, expected->count);
        assert_int_equal(node->ticks, expected->ticks);
    }
}

static void aimed_guns_and_bursts_reach_the_volley(void **state)
{
    const Stage *stage = level_fixture_load(
        *state,
        TREE("{'type':'fire','gun':{'type':'aimed','bursts':3,'interval':0.5,'speed':20}}"));
    const Volley *volley = &stage->volleys[root_of(stage)->target];

    assert_true(volley->aimed);
    assert_int_equal(volley->count, 1);
    assert_int_equal(volley->bursts, 3);
    assert_int_equal(volley->interval_ticks, 30);
    assert_int_equal(volley->speed, 20 * SPEED_ONE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LEVEL_FIXTURE_TEST(a_bad_tree_is_an_error_that_names_the_place),
        LEVEL_FIXTURE_TEST(a_tree_that_doubles_with_each_name_stops_at_the_limit),
        LEVEL_FIXTURE_TEST(named_behaviours_are_copied_in),
        LEVEL_FIXTURE_TEST(each_node_keeps_its_keys),
        LEVEL_FIXTURE_TEST(aimed_guns_and_bursts_reach_the_volley),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
