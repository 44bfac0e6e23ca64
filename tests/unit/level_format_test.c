#include "tests/support/level_fixture.h"
#include "tools/authoring/schema.h"

#include <cJSON.h>
#include <string.h>

static const char *kind_of(const Stage *stage, uint32_t command)
{
    return stage->enemies[stage->commands[command].spawn.enemy].name;
}

static void a_file_as_people_save_it_reads_like_a_clean_one(void **state)
{
    static const char *const spellings[] = {
        "[{'type':'SpawnEnemy','timestamp':12,'enemyId':'tank','position':{'x':84,'y':12},"
        "'count':12}]",
        "\xEF\xBB\xBF[\r\n{'count':1.2e1,'position':{'y':12.0,'x':84},\r'enemyId':'TANK',\t"
        "'timestamp':1.2E+1,'type':'spawnenemy'}\r\n]\r\n",
        "{'$schema':'s','comment':['// a',1],'enemies':{'comment':'none'},'commands':[{'comment':"
        "'a, ]','type':'SpawnEnemy','timestamp':12,'enemyId':'tank','count':12,"
        "'position':{'comment':'','x':84,'y':12}}]}",
    };
    LevelFixture *files = *state;

    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        const Stage *stage = level_fixture_load(files, spellings[i]);
        assert_int_equal(files->report.count, 0);
        assert_int_equal(stage->command_count, 1);
        assert_string_equal(kind_of(stage, 0), "tank");
        assert_int_equal(stage->commands[0].at_ticks, 720);
        assert_int_equal(stage->commands[0].spawn.y, 12);
        assert_int_equal(stage->commands[0].spawn.count, 12);
    }
}

static void commands_and_waves_merge_in_time_order_and_remember_their_origins(void **state)
{
    LevelFixture *files = *state;
    const Stage *stage = level_fixture_load(
        files,
        "{'waves':[{'startTime':2,'enemies':[{'type':'fast','x':84,'y':9},"
        "{'type':'tank','x':84,'y':9,'delayAfterPrevious':2}]},"
        "{'startTime':2.5,'enemies':[{'type':'comet','x':84,'y':9,'delayAfterPrevious':0.5}]}],"
        "'commands':[{'type':'SpawnEnemy','timestamp':2,'enemyId':'rocket'," AT_84_20 "},"
        "{'type':'SpawnEnemy','timestamp':2,'enemyId':'jelly'," AT_84_20 "}," ENEMY(AT_84_20) "]}");
    static const struct {
        const char *kind;
        uint32_t ticks;
        Origin origin;
    } expected[] = {
        {"basic", 60, {NO_INDEX, 2}}, {"rocket", 120, {NO_INDEX, 0}}, {"jelly", 120, {NO_INDEX, 1}},
        {"fast", 120, {0, 0}},        {"comet", 180, {1, 0}},         {"tank", 240, {0, 1}},
    };

    assert_int_equal(stage->command_count, COUNT_OF(expected));
    for (uint32_t i = 0; i < COUNT_OF(expected); i++) {
        assert_string_equal(kind_of(stage, i), expected[i].kind);
        assert_int_equal(stage->commands[i].at_ticks, expected[i].ticks);
        assert_memory_equal(&files->level->origins[i], &expected[i].origin, sizeof(Origin));
    }
}

static void delays_are_summed_before_they_are_rounded(void **state)
{
    LevelFixture *files = *state;
    const char *entries =
        level_fixture_repeat(files, ",{'type':'fast','x':84,'y':9,'delayAfterPrevious':0.01}", 100);
    const Stage *stage = level_fixture_load(
        files, level_fixture_format(
                   files, "{'waves':[{'startTime':1,'enemies':[{'type':'fast','x':84,'y':9}%s]}]}",
                   entries));

    assert_int_equal(stage->commands[100].at_ticks, 120);
}

static void a_field_scales_this_files_positions_and_speeds_but_not_the_catalogues(void **state)
{
    Speed shipped = level_fixture_load(*state, "{" ONE_SPAWN "}")->commands[0].spawn.speed;
    const Stage *stage = level_fixture_load(
        *state, "{'field':{'width':840,'height':96},'enemies':{'tank':{'speed':50}},'commands':"
                "[" ENEMY("'position':{'x':850,'y':20},'speed':300") "," ENEMY(
                    "'position':{'x':840,'y':0}") ",{'type':'SpawnEnemy','timestamp':2,'enemyId':'"
                                                  "tank','position':{'x':840,'y':0}}]}");

    assert_int_equal(stage->commands[0].spawn.x, 85);
    assert_int_equal(stage->commands[0].spawn.y, 10);
    assert_int_equal(stage->commands[0].spawn.speed, 30 * SPEED_ONE);
    assert_int_equal(stage->commands[1].spawn.speed, shipped);
    assert_int_equal(stage->commands[2].spawn.speed, 5 * SPEED_ONE);
}

static void a_centre_origin_has_y_upwards(void **state)
{
    const Stage *stage = level_fixture_load(
        *state,
        "{'field':{'width':20,'height':10,'origin':'center'},'commands':[" ENEMY(
            "'position':{'x':10,'y':2.5},'behavior':{'type':'move','by':{'x':-5,'y':2.5}}") "]}");
    const Spawn *spawn = &stage->commands[0].spawn;

    assert_int_equal(spawn->x, 84);
    assert_int_equal(spawn->y, 12);
    assert_int_equal(stage->nodes[spawn->behavior].x, -21);
    assert_int_equal(stage->nodes[spawn->behavior].y, -12);
}

static void a_path_becomes_offsets_without_its_repeated_points(void **state)
{
    const Stage *stage = level_fixture_load(
        *state,
        "[" ENEMY(AT_84_20 ",'path':[{'x':84,'y':20},{'x':44,'y':50},{'x':44,'y':50}]") "]");
    const Path *path = &stage->assets.paths[stage->commands[0].spawn.path];

    assert_int_equal(path->count, 2);
    assert_int_equal(path->points[1].x, -40);
    assert_int_equal(path->points[1].y, 30);
    assert_int_equal(path->points[1].distance, 50 * FIX_ONE);
}

static void shot_times_are_sorted_and_an_empty_list_silences_the_gun(void **state)
{
    const Stage *stage = level_fixture_load(
        *state, "[" ENEMY(AT_84_20 ",'shots':[2,0.5]") "," ENEMY(AT_84_20 ",'shots':[]") "]");
    const Spawn *spawn = &stage->commands[0].spawn;

    assert_int_equal(spawn->shot_count, 2);
    assert_int_equal(stage->shot_ticks[spawn->shots], 30);
    assert_int_equal(stage->shot_ticks[spawn->shots + 1], 120);
    assert_int_not_equal(stage->commands[1].spawn.shots, NO_INDEX);
    assert_int_equal(stage->commands[1].spawn.shot_count, 0);
}

static void every_other_command_keeps_its_keys(void **state)
{
    const Stage *stage = level_fixture_load(
        *state, "[{'type':'SpawnBoss','timestamp':0,'enemyId':'tank'," AT_84_20 "},"
                "{'type':'SpawnPowerUp','timestamp':1," AT_84_20 ",'kind':'laser'},"
                "{'type':'SpawnPowerUp','timestamp':2," AT_84_20 "},"
                "{'type':'WaitTime','timestamp':3,'duration':1.5,'timeout':1},"
                "{'type':'WaitForKills','timestamp':4,'kills':1},"
                "{'type':'WaitForBossPhase','timestamp':5,'health':0.25},"
                "{'type':'SetTheme','timestamp':6,'theme':'dark'},"
                "{'type':'ShowMessage','timestamp':7,'text':'One'},"
                "{'type':'Cutscene','timestamp':8,'text':'Two','sprite':'eye','duration':2}]");
    const Command *commands = stage->commands;

    assert_true(commands[0].spawn.boss);
    assert_int_equal(commands[1].power_up.kind, PICKUP_LASER);
    assert_int_equal(commands[2].power_up.kind, PICKUP_ANY_SPECIAL);
    assert_int_equal(commands[3].duration_ticks, 90);
    assert_int_equal(commands[3].timeout_ticks, 60);
    assert_int_equal(commands[4].kills, 1);
    assert_int_equal(commands[5].boss.health, FRACTION_ONE / 4);
    assert_true(commands[6].dark);
    assert_string_equal(stage->assets.texts[commands[7].message.text], "One");
    assert_string_equal(stage->assets.texts[commands[8].message.text], "Two");
    assert_string_equal(((LevelFixture *)*state)->level->sprite_names[commands[8].message.sprite],
                        "eye");
    assert_int_equal(commands[8].message.duration_ticks, 120);
}

static void a_level_sets_its_look_and_is_titled_after_its_file_otherwise(void **state)
{
    const Stage *stage = level_fixture_load(*state, "{" ONE_SPAWN "}");
    assert_string_equal(stage->assets.title, "level");
    assert_false(stage->dark || stage->assets.hud_at_bottom || stage->assets.free_aim);
    assert_int_equal(stage->assets.background, NO_SPRITE);

    stage = level_fixture_load(*state, "{'name':'Drift','theme':'dark','hud':'bottom','aim':'free',"
                                       "'background':'reef'," ONE_SPAWN "}");
    assert_string_equal(stage->assets.title, "Drift");
    assert_true(stage->dark && stage->assets.hud_at_bottom && stage->assets.free_aim);
    assert_int_not_equal(stage->assets.background, NO_SPRITE);
}

static void a_level_brings_its_own_enemies_and_sprites(void **state)
{
    const Stage *stage = level_fixture_load(
        *state, "{'sprites':{'moth':{'fps':10,'frames':[['#..','.#.'],['...','..#']]}},"
                "'enemies':{'Moth':{'health':7,'score':3,'shotInterval':2,'shotDamage':2}},"
                "'commands':[{'type':'SpawnEnemy','timestamp':1,'enemyId':'moth'," AT_84_20 "}]}");
    const EnemyKind *kind = &stage->enemies[stage->commands[0].spawn.enemy];
    const Sprite *sprite = &stage->assets.sprites[kind->sprite];
    static const uint8_t pixels[] = {1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1};

    assert_int_equal(kind->health, 7);
    assert_int_equal(kind->score, 3);
    assert_int_equal(kind->shot_damage, 2);
    assert_int_equal(kind->shot_interval_ticks, 120);
    assert_int_equal(sprite->width, 3);
    assert_int_equal(sprite->frame_ticks, 6);
    assert_memory_equal(sprite->pixels, pixels, sizeof pixels);
}

/* After changing the format: crownfire-tool schema > levels/level.schema.json */
static void the_shipped_schema_is_the_one_that_the_loaders_tables_give(void **state)
{
    char *schema = schema_print();
    const char *expected = level_fixture_format(*state, "%s\n", schema);

    cJSON_free(schema);
    assert_true(
        strcmp(level_fixture_read(*state, SOURCE_DIR "/levels/level.schema.json"), expected) == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LEVEL_FIXTURE_TEST(a_file_as_people_save_it_reads_like_a_clean_one),
        LEVEL_FIXTURE_TEST(commands_and_waves_merge_in_time_order_and_remember_their_origins),
        LEVEL_FIXTURE_TEST(delays_are_summed_before_they_are_rounded),
        LEVEL_FIXTURE_TEST(a_field_scales_this_files_positions_and_speeds_but_not_the_catalogues),
        LEVEL_FIXTURE_TEST(a_centre_origin_has_y_upwards),
        LEVEL_FIXTURE_TEST(a_path_becomes_offsets_without_its_repeated_points),
        LEVEL_FIXTURE_TEST(shot_times_are_sorted_and_an_empty_list_silences_the_gun),
        LEVEL_FIXTURE_TEST(every_other_command_keeps_its_keys),
        LEVEL_FIXTURE_TEST(a_level_sets_its_look_and_is_titled_after_its_file_otherwise),
        LEVEL_FIXTURE_TEST(a_level_brings_its_own_enemies_and_sprites),
        LEVEL_FIXTURE_TEST(the_shipped_schema_is_the_one_that_the_loaders_tables_give),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
