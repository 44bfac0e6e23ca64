#include "shared/json/json.h"
#include "tests/support/level_fixture.h"

#define SPAWN(keys) "[" ENEMY(AT_84_20 "," keys) "]"
#define SPRITE(frames) "{'sprites':{'s':{'frames':" frames "}}," ONE_SPAWN "}"
#define WAIT "{'type':'WaitUntilClear','timestamp':1}"

static void broken_json_is_named_with_its_line_and_column(void **state)
{
    static const ExpectedProblem cases[] = {
        {"[\n " WAIT ",\n]", "line 2, column 41", "trailing comma"},
        {"{'name':'a',\r\n}", "line 1, column 12", "trailing comma"},
        {"[\r\n\r\n  // first\r\n]", "line 3, column 3", "// comments"},
        {"[\r\r /* first */]", "line 3, column 2", "comments"},
        {"{'name':'\xC3\xA9' 'hud':'top'}", "line 1, column 13", "broken JSON"},
        {"{'commands':[", "line 1, column 14", "ends too soon"},
        {"[NaN]", "line 1, column 2", "word without quotes"},
        {"```json\n[]\n```", "line 1, column 1", "Markdown fence"},
        {"[] []", "line 1, column 4", "broken JSON"},
        {"{'name':'a\n}", "line 1, column 9", "no closing quote"},
        {"{'name':'a\\u0000b'}", "line 1, column 11", "hex digits"},
        {"{'name':'a\\u12zz'}", "line 1, column 11", "hex digits"},
        {"{'name':'maps\\a'}", "line 1, column 15", "backslash"},
        {"{'name':'caf\xE9'}", "line 1, column 13", "UTF-8"},
        {"\x89PNG\r\n", "line 1, column 1", "an image"},
        {"PK\3\4\xFF", "line 1, column 5", "NAME.zip"},
        {"\x1F\x8B", "line 1, column 2", "gzip archive"},
        {"7z\xBC\xAF", "line 1, column 3", "7z archive"},
        {"Rar!\xFF", "line 1, column 5", "RAR archive"},
        {"{\xE2\x80\x9Cname\xE2\x80\x9D:1}", "line 1, column 2", "plain double quotes"},
    };
    ASSERT_ERRORS(*state, cases);
}

static void an_empty_file_or_level_never_passes(void **state)
{
    static const ExpectedProblem cases[] = {
        {"", "", "file is empty"},
        {"\xEF\xBB\xBF \n", "", "file is empty"},
        {"[]", "$", "level is empty"},
        {"{'name':'a','commands':[],'waves':[]}", "$", "level is empty"},
        {"null", "$", "not null"},
        {"{'waves':[{'startTime':1,'enemies':[]}]}", "$.waves[0].enemies", "empty"},
    };
    ASSERT_ERRORS(*state, cases);
}

static void an_unknown_word_suggests_the_nearest_known_one(void **state)
{
    static const ExpectedProblem cases[] = {
        {"{'comands':[]}", "$.comands", "nearest is \"commands\""},
        {SPAWN("'sped':1"), "$[0].sped", "nearest is \"speed\""},
        {SPAWN("'Speed':1"), "$[0].Speed", "nearest is \"speed\""},
        {"[{'type':'WaitTillClear','timestamp':1}]", "$[0].type", "\"WaitUntilClear\""},
        {"{'theme':'drak'," ONE_SPAWN "}", "$.theme", "nearest is \"dark\""},
        {"{'background':'hils'," ONE_SPAWN "}", "$.background", "nearest is \"hills\""},
        {"{'waves':[{'startTime':1,'enemies':[{'type':'tnak','x':84,'y':9}]}]}",
         "$.waves[0].enemies[0].type", "nearest is \"tank\""},
        {"{'enemies':{'a b':{}}," ONE_SPAWN "}", "$.enemies[\"a b\"]", "unknown sprite \"a b\""},
    };
    ASSERT_ERRORS(*state, cases);
}

static void a_word_that_is_near_to_none_gets_the_whole_list(void **state)
{
    static const ExpectedProblem cases[] = {
        {"{'theme':'neon'," ONE_SPAWN "}", "$.theme", "\"neon\"; the choices are light, dark"},
        {"{'spawns':[]}", "$.spawns", "commands, waves"},
    };
    ASSERT_ERRORS(*state, cases);
}

static void errors_come_in_the_order_of_their_commands_and_none_is_made_up(void **state)
{
    LevelFixture *files = *state;
    const Stage *stage = level_fixture_try(
        files, "[{'type':'SpawnEnemy','timestamp':1,'enemyId':'tnak'," AT_84_20
               "}," ENEMY("'position':{'x':0,'y':0},'path':[{'x':'9','y':0}]") "]");

    assert_null(stage);
    assert_int_equal(files->report.count, 2);
    assert_string_equal(files->report.problems[0].place, "$[0].enemyId");
    assert_string_equal(files->report.problems[1].place, "$[1].path[0].x");
}

static void a_key_may_not_come_twice(void **state)
{
    static const ExpectedProblem cases[] = {
        {SPAWN("'timestamp':2"), "$[0].timestamp", "duplicate"},
        {SPAWN("'type':'SpawnBoss'"), "$[0].type", "duplicate"},
        {"{'enemies':{'tank':{},'TANK':{}}," ONE_SPAWN "}", "$.enemies.TANK", "duplicate"},
    };
    ASSERT_ERRORS(*state, cases);
}

static void a_value_must_have_its_type_and_range(void **state)
{
    static const ExpectedProblem cases[] = {
        {SPAWN("'speed':'12'"), "$[0].speed", "number in quotes"},
        {SPAWN("'speed':null"), "$[0].speed", "expected a number, not null"},
        {SPAWN("'speed':-1"), "$[0].speed", "out of range"},
        {SPAWN("'speed':1001"), "$[0].speed", "0 to 1000 a second"},
        {SPAWN("'speed':1e999"), "$[0].speed", "out of range"},
        {SPAWN("'count':2.5"), "$[0].count", "not a whole number"},
        {SPAWN("'count':3e10"), "$[0].count", "1 to 10000"},
        {SPAWN("'pattern':10"), "$[0].pattern", "0 to 9"},
        {SPAWN("'shots':[1,-1]"), "$[0].shots[1]", "out of range"},
        {"[{'type':'WaitTime','timestamp':1}]", "$[0]", "missing key \"duration\""},
        {"[{'timestamp':1}]", "$[0]", "needs the key \"type\""},
        {"[7]", "$[0]", "expected an object"},
        {"{'version':2," ONE_SPAWN "}", "$.version", "only version 1"},
        {"{'name':'a\\u001b[2J'," ONE_SPAWN "}", "$.name", "control character"},
        {"{'field':{'width':0,'height':9},'commands':[" ENEMY("'position':{'x':900,'y':0}") "]}",
         "$.field.width", "out of range"},
    };
    ASSERT_ERRORS(*state, cases);
}

static void keys_that_contradict_each_other_are_refused(void **state)
{
    static const ExpectedProblem cases[] = {
        {SPAWN("'pattern':1,'path':[{'x':1,'y':1}]"), "$[0]", "not both"},
        {SPAWN("'path':[{'x':84,'y':20}]"), "$[0].path", "never leaves"},
        {"[{'type':'WaitForBossPhase','timestamp':1}]", "$[0]", "either"},
        {"[{'type':'WaitForBossPhase','timestamp':1,'phase':2,'health':0}]", "$[0]", "either"},
    };
    ASSERT_ERRORS(*state, cases);
}

static void a_position_over_a_field_away_suggests_field(void **state)
{
    static const ExpectedProblem cases[] = {
        {"[" ENEMY("'position':{'x':169,'y':0}") "]", "$[0].position", "\"field\""},
        {"[" ENEMY("'position':{'x':0,'y':-49}") "]", "$[0].position", "\"field\""},
        {SPAWN("'path':[{'x':-85,'y':0}]"), "$[0].path[0]", "\"field\""},
    };
    ASSERT_ERRORS(*state, cases);
    level_fixture_load(*state, "[" ENEMY("'position':{'x':168,'y':-48}") "]");
}

static void a_sprite_must_be_a_rectangle_of_dots_and_hashes(void **state)
{
    static const ExpectedProblem cases[] = {
        {SPRITE("[['##','#']]"), "$.sprites.s.frames[0][1]", "1 wide"},
        {SPRITE("[['##'],['##','##']]"), "$.sprites.s.frames[1]", "2 rows"},
        {SPRITE("[['#x']]"), "$.sprites.s.frames[0][0]", "only # and ."},
        {SPRITE("[]"), "$.sprites.s.frames", "empty"},
        {"{'sprites':{'ship':{'frames':[['#']]}}," ONE_SPAWN "}", "$.sprites.ship", "3 to 16"},
    };
    ASSERT_ERRORS(*state, cases);
}

static void times_stop_at_a_day(void **state)
{
    static const ExpectedProblem cases[] = {
        {"[{'type':'WaitUntilClear','timestamp':86401}]", "$[0].timestamp", "24 h"},
        {SPAWN("'count':10000,'interval':9"), "$[0]", "24 h"},
        {"{'waves':[{'startTime':86400,'enemies':[{'type':'fast','x':84,'y':9,"
         "'delayAfterPrevious':1}]}]}",
         "$.waves[0].enemies[0]", "24 h"},
    };
    ASSERT_ERRORS(*state, cases);
}

static void a_file_past_a_limit_is_refused_with_the_limit(void **state)
{
    LevelFixture *files = *state;
    const char *most = level_fixture_repeat(files, WAIT ",\n", COMMAND_COUNT_MAX - 1);

    assert_int_equal(
        level_fixture_load(files, level_fixture_format(files, "[%s" WAIT "]", most))->command_count,
        COMMAND_COUNT_MAX);
    assert_error(files, level_fixture_format(files, "[%s" WAIT "," WAIT "]", most),
                 "line 100000, column 40", "100000 commands");
    assert_error(files,
                 level_fixture_format(files,
                                      "{'commands':[%s" WAIT "],'waves':[{'startTime':1,'enemies':"
                                      "[{'type':'fast','x':84,'y':9}]}]}",
                                      most),
                 "$", "limit of 100000");
    assert_error(files, level_fixture_repeat(files, "[", JSON_DEPTH_MAX + 1), "line 1, column 65",
                 "of 64");
    assert_error(files, level_fixture_repeat(files, " ", JSON_BYTES_MAX + 1), "", "16 MiB");
    assert_error(files,
                 level_fixture_format(files, "{'name':'%s'," ONE_SPAWN "}",
                                      level_fixture_repeat(files, "a", 256)),
                 "$.name", "255 bytes");
}

static void all_errors_of_meaning_come_in_one_go(void **state)
{
    LevelFixture *files = *state;

    assert_null(level_fixture_try(files, "[{'type':'SpawnEnemy','timestamp':'1','enemyId':'rokcet',"
                                         "'position':{'x':900,'y':1},'colour':1},{'type':'Nap'}]"));
    assert_int_equal(files->report.found[SEVERITY_ERROR], 5);
    assert_contains(files->report.problems[0].file, "level.json");
}

static void a_flood_of_errors_is_counted_but_not_all_listed(void **state)
{
    LevelFixture *files = *state;

    assert_null(level_fixture_try(
        files, level_fixture_format(files, "[%s0]", level_fixture_repeat(files, "0,", 4999))));
    assert_int_equal(files->report.found[SEVERITY_ERROR], 5000);
    assert_int_equal(files->report.count, REPORT_LISTED_MAX);
}

static void a_files_words_cannot_steer_the_terminal(void **state)
{
    assert_error(*state, "{'a\\u001b\\n%s':1}", "$.a??%s", "\"a??%s\"");
}

static void what_is_legal_but_unlikely_draws_a_warning(void **state)
{
    static const ExpectedProblem cases[] = {
        {"[{'type':'WaitUntilClear','timestamp':1500}]", "$[0]", "times are in seconds"},
        {"[{'type':'WaitTime','timestamp':1,'duration':2000}]", "$[0]", "times are in seconds"},
        {SPAWN("'count':2,'interval':500"), "$[0]", "times are in seconds"},
        {"[" ENEMY("'position':{'x':4,'y':20}") "]", "$[0]", "ships' lane"},
        {"[" ENEMY(AT_84_20 ",'speed':0") "," WAIT "]", "$[1]", "cannot end"},
        {"[" ENEMY(AT_84_20) ",{'type':'WaitForKills','timestamp':1,'kills':2}]", "$[1]",
         "fewer enemies"},
        {"[{'type':'WaitForBossPhase','timestamp':1,'health':0.5}]", "$[0]", "no boss"},
        {"[{'type':'SpawnBoss','timestamp':1,'enemyId':'tank'," AT_84_20 "},"
         "{'type':'WaitForBossPhase','timestamp':1,'phase':2}]",
         "$[1]", "no such phase"},
        {"[{'type':'ShowMessage','timestamp':1,'text':'caf\xC3\xA9'}]", "$[0].text", "ASCII"},
    };
    assert_problems(*state, SEVERITY_WARNING, cases, COUNT_OF(cases));
}

#define KIND(keys) "{'enemies':{'basic':{" keys "}}," ONE_SPAWN "}"
#define TREE(tree) SPAWN("'behavior':" tree)
#define FLY "{'type':'fly'}"

static void a_key_with_no_effect_draws_a_warning(void **state)
{
    static const ExpectedProblem cases[] = {
        {KIND("'gun':{'type':'ring'}"), "$.enemies.basic.gun", "\"shotInterval\""},
        {KIND("'shotInterval':1,'gun':{'type':'ring','steerFor':1}"),
         "$.enemies.basic.gun.steerFor", "no effect"},
        {TREE("{'type':'fire','gun':{'type':'fan','interval':1}}"), "$[0].behavior.gun.interval",
         "one burst"},
        {SPAWN("'curved':true"), "$[0].curved", "no effect"},
        {SPAWN("'interval':2"), "$[0].interval", "\"count\""},
        {SPAWN("'pattern':'loop','behavior':'hunt'"), "$[0]", "\"pattern\" has no effect"},
        {SPAWN("'pattern':'loop','speed':0"), "$[0]", "speed of 0"},
    };
    LevelFixture *files = *state;

    assert_problems(files, SEVERITY_WARNING, cases, COUNT_OF(cases));
    level_fixture_load(
        files, "{'enemies':{'basic':{'gun':{'type':'ring'}}},'commands':" SPAWN("'shots':[1]") "}");
    assert_int_equal(files->report.count, 0);
}

static void what_can_never_happen_draws_a_warning(void **state)
{
    static const ExpectedProblem cases[] = {
        {TREE("{'type':'health','atMost':0}"), "$[0].behavior", "\"onDeath\""},
        {KIND("'health':3,'behavior':{'type':'health','atMost':0.3}"), "$.enemies.basic.behavior",
         "dies before"},
        {KIND("'behavior':'blink'"), "$.enemies.basic.behavior", "dies before"},
        {TREE("{'type':'sequence','children':['hunt'," FLY "]}"), "$[0].behavior.children[1]",
         "never succeeds"},
        {TREE("{'type':'selector','children':[" FLY ",'hunt']}"), "$[0].behavior.children[1]",
         "never fails"},
        {KIND("'onDeath':{'split':{'enemyId':'basic'}}"), "$.enemies.basic.onDeath.split",
         "for ever"},
        {"[{'type':'SpawnPowerUp','timestamp':1,'position':{'x':84,'y':50}}]", "$[0]",
         "never seen"},
        {KIND("'shotInterval':1,'gun':{'type':'single','split':{'after':9,'gun':{'type':'ring'}}}"),
         "$.enemies.basic.gun.split", "has left"},
        {SPAWN("'shots':[1,50]"), "$[0].shots", "has left"},
        {SPAWN("'shots':[0,1]"), "$[0].shots", "not on screen yet"},
        {SPAWN("'charge':{'interval':9}"), "$[0].charge", "has left"},
        {SPAWN("'pattern':'loop','spawner':{'interval':9,'enemyId':'fast'}"), "$[0].spawner",
         "has left"},
        {"[{'type':'ShowMessage','timestamp':1,'text':'a'},{'type':'ShowMessage','timestamp':1,'"
         "text':'b'}]",
         "$[0]", "takes its place"},
        {KIND(
             "'sprite':'citadel','parts':[{'enemyId':'core','at':{'x':20,'y':5},'role':'armour'}]"),
         "$.enemies.basic.parts[0]", "no gun can hurt"},
        {KIND("'sprite':'citadel','parts':[{'enemyId':'core','at':{'x':5,'y':5},'role':'weakPoint'}"
              "]"),
         "$.enemies.basic.parts[0]", "before this part"},
        {KIND("'parts':[{'enemyId':'sniper','at':{'x':-5,'y':0}}]"), "$.enemies.basic.parts[0]",
         "does not steer"},
    };
    assert_problems(*state, SEVERITY_WARNING, cases, COUNT_OF(cases));
}

static void a_file_that_is_not_found_names_the_one_that_was_meant(void **state)
{
    static const ExpectedProblem cases[] = {
        {"{'map':{'file':'Cave.PNG'}}", "$.map.file", "is called \"cave.png\""},
        {"{'map':{'file':'cave'}}", "$.map.file", "is called \"cave.png\""},
        {"{'map':{'file':'cav'}}", "$.map.file", "No such file"},
        {"{'map':{'file':'.\\\\cave.png'}}", "$.map.file", "put / between folders"},
    };

    level_fixture_draw(*state, "cave.png", "W\n");
    ASSERT_ERRORS(*state, cases);
}

static void a_hint_is_a_slip_or_another_word_for_the_same_thing(void **state)
{
    static const ExpectedProblem cases[] = {
        {KIND("'Hit_Points':2"), "$.enemies.basic.Hit_Points", "nearest is \"health\""},
        {KIND("'label':2"), "$.enemies.basic.label", "the choices are sprite, speed"},
        {"[{'type':'WaitUntilClear','time':1}]", "$[0].time", "nearest is \"timestamp\""},
        {KIND("'speed':-0.001"), "$.enemies.basic.speed", "0 to 1000 a second"},
        {KIND("'speed':1e10"), "$.enemies.basic.speed", "0 to 1000 a second"},
        {TREE("{'type':'ship','within':-1}"), "$[0].behavior.within", "0 to 168"},
    };
    ASSERT_ERRORS(*state, cases);
}

static void a_mistake_made_many_times_is_counted_at_its_first_place(void **state)
{
    LevelFixture *files = *state;
    static const size_t counts[] = {2, 1, 0, 1, 1};

    level_fixture_try(
        files,
        "[" ENEMY(AT_84_20 ",'speed':'5'") "," ENEMY(AT_84_20 ",'count':'5'") "," ENEMY(
            AT_84_20
            ",'speed':'-7.5'") "," ENEMY(AT_84_20 ",'q1':1") "," ENEMY(AT_84_20 ",'q2':1") "]");
    assert_int_equal(files->report.count, COUNT_OF(counts));
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        assert_int_equal(report_count_alike(&files->report, i), counts[i]);
    }
}

static void a_gap_that_something_else_fills_is_not_a_silence(void **state)
{
    static const char *const gaps[] = {
        ENEMY(AT_84_20 ",'count':2,'interval':90"),
        "{'type':'WaitTime','timestamp':1,'duration':90}",
    };
    LevelFixture *files = *state;

    for (size_t i = 0; i < COUNT_OF(gaps); i++) {
        level_fixture_load(
            files, level_fixture_format(
                       files, "[" ENEMY(AT_84_20 ",'count':9,'interval':10") ",%s]", gaps[i]));
        assert_int_equal(files->report.count, 0);
    }
}

static void a_long_group_is_not_a_silence(void **state)
{
    LevelFixture *files = *state;

    level_fixture_load(files,
                       "[" ENEMY(AT_84_20 ",'count':100") ",{'type':'WaitForKills','timestamp':150,"
                                                          "'kills':100}]");
    assert_int_equal(files->report.count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LEVEL_FIXTURE_TEST(broken_json_is_named_with_its_line_and_column),
        LEVEL_FIXTURE_TEST(an_empty_file_or_level_never_passes),
        LEVEL_FIXTURE_TEST(an_unknown_word_suggests_the_nearest_known_one),
        LEVEL_FIXTURE_TEST(a_word_that_is_near_to_none_gets_the_whole_list),
        LEVEL_FIXTURE_TEST(errors_come_in_the_order_of_their_commands_and_none_is_made_up),
        LEVEL_FIXTURE_TEST(a_key_may_not_come_twice),
        LEVEL_FIXTURE_TEST(a_value_must_have_its_type_and_range),
        LEVEL_FIXTURE_TEST(keys_that_contradict_each_other_are_refused),
        LEVEL_FIXTURE_TEST(a_position_over_a_field_away_suggests_field),
        LEVEL_FIXTURE_TEST(a_sprite_must_be_a_rectangle_of_dots_and_hashes),
        LEVEL_FIXTURE_TEST(times_stop_at_a_day),
        LEVEL_FIXTURE_TEST(a_file_past_a_limit_is_refused_with_the_limit),
        LEVEL_FIXTURE_TEST(all_errors_of_meaning_come_in_one_go),
        LEVEL_FIXTURE_TEST(a_flood_of_errors_is_counted_but_not_all_listed),
        LEVEL_FIXTURE_TEST(a_files_words_cannot_steer_the_terminal),
        LEVEL_FIXTURE_TEST(what_is_legal_but_unlikely_draws_a_warning),
        LEVEL_FIXTURE_TEST(a_key_with_no_effect_draws_a_warning),
        LEVEL_FIXTURE_TEST(what_can_never_happen_draws_a_warning),
        LEVEL_FIXTURE_TEST(a_file_that_is_not_found_names_the_one_that_was_meant),
        LEVEL_FIXTURE_TEST(a_hint_is_a_slip_or_another_word_for_the_same_thing),
        LEVEL_FIXTURE_TEST(a_mistake_made_many_times_is_counted_at_its_first_place),
        LEVEL_FIXTURE_TEST(a_gap_that_something_else_fills_is_not_a_silence),
        LEVEL_FIXTURE_TEST(a_long_group_is_not_a_silence),

    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
