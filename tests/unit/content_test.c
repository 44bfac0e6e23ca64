#include "server/content/content.h"
#include "shared/json/json.h"
#include "tests/support/level_fixture.h"

#include <stdio.h>
#include <sys/stat.h>

#define SHIPPED SOURCE_DIR "/levels"
#define TITLED(title) "{'name':'" title "'," ONE_SPAWN "}"

static Content *load(LevelFixture *files, ContentSources sources, Content *previous)
{
    report_free(&files->report);
    return content_load(&sources, previous, &files->report);
}

static void save(LevelFixture *files, const char *name, cJSON *json)
{
    FILE *file = fopen(level_fixture_path(files, name), "w");
    char *text = cJSON_Print(json);

    fputs(text, file);
    fclose(file);
    cJSON_free(text);
    cJSON_Delete(json);
}

/* Makes the fixture's folder a catalogue like the shipped one, but with no campaign. */
static void copy_catalogue(LevelFixture *files)
{
    static const char *const names[] = {"sprites.json", "enemies.json", "behaviors.json",
                                        "rules.json"};

    for (size_t i = 0; i < COUNT_OF(names); i++) {
        save(files, names[i],
             json_read(level_fixture_format(files, SHIPPED "/%s", names[i]), &files->report));
    }
    level_fixture_write(files, "campaign.json", "{'version':1,'levels':[]}");
}

static void change_rule(LevelFixture *files, const char *mode, const char *key, const char *value)
{
    cJSON *rules = json_read(level_fixture_path(files, "rules.json"), &files->report);
    assert_true(
        cJSON_ReplaceItemInObject(cJSON_GetObjectItem(rules, mode), key, cJSON_Parse(value)));
    save(files, "rules.json", rules);
}

static void assert_catalogue_error(LevelFixture *files, const char *place, const char *cause)
{
    assert_null(load(files, (ContentSources){.shipped_dir = files->folder}, NULL));
    assert_only_problem(&files->report, SEVERITY_ERROR, place, cause);
}

static void the_shipped_content_is_faultless_and_only_survival_has_a_shop(void **state)
{
    LevelFixture *files = *state;
    Content *content = load(files, (ContentSources){.shipped_dir = SHIPPED}, NULL);

    report_print(&files->report, stderr);
    assert_int_equal(files->report.count, 0);
    for (Mode mode = 0; mode < MODE_CAMPAIGN; mode++) {
        Playlist playlist = content_mode(content, mode);
        assert_int_equal(playlist.count, 1);
        assert_string_equal(playlist.stages->id, mode_name(mode));
        assert_int_equal(playlist.stages->rules.endless.enemies.count, 8);
        assert_int_equal(playlist.stages->assets.free_aim, mode == MODE_SURVIVAL);
        for (ShopItem item = 0; item < SHOP_ITEM_COUNT; item++) {
            assert_int_equal(playlist.stages->assets.shop[item].level_count > 0,
                             mode == MODE_SURVIVAL);
        }
    }
    assert_int_equal(content_chosen_level(content).count, 0);
    content_release(content);
}

static void settings_that_make_no_sense_are_refused(void **state)
{
    static const char *const cases[][4] = {
        {"survival", "wavesPerTank", "0", "out of range"},
        {"survival", "basicPerWave", "-1", "out of range"},
        {"survival", "spawnInterval", "0", "out of range"},
        {"survival", "activeThreshold", "0", "out of range"},
        {"survival", "background", "\"nowhere\"", "unknown sprite"},
        {"endless", "roster", "[]", "empty"},
    };
    LevelFixture *files = *state;

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        copy_catalogue(files);
        change_rule(files, cases[i][0], cases[i][1], cases[i][2]);
        assert_catalogue_error(
            files, level_fixture_format(files, "$.%s.%s", cases[i][0], cases[i][1]), cases[i][3]);
    }
    copy_catalogue(files);
    change_rule(files, "survival", "basicPerWave", "0");
    change_rule(files, "survival", "fastPerWave", "0");
    assert_catalogue_error(files, "$.survival", "a wave would be empty");

    copy_catalogue(files);
    change_rule(files, "survival", "shop",
                "{\"rate\":[1,2,3,4,5,6],\"damage\":[1],\"spread\":[1],\"piercing\":[1],"
                "\"armour\":[1],\"speed\":[1],\"magnet\":[1],\"life\":[1]}");
    assert_catalogue_error(files, "$.survival.shop.rate", "5");
}

static void the_campaign_plays_in_the_order_of_its_list(void **state)
{
    LevelFixture *files = *state;

    copy_catalogue(files);
    assert_int_equal(mkdir(level_fixture_path(files, "campaign"), 0700), 0);
    level_fixture_write(files, "campaign.json", "{'version':1,'levels':['b.json','a.json']}");
    level_fixture_write(files, "campaign/b.json", TITLED("First"));
    assert_catalogue_error(files, "", "cannot open");

    level_fixture_write(files, "campaign/a.json", TITLED("Second"));
    Content *content = load(files, (ContentSources){.shipped_dir = files->folder}, NULL);
    Playlist campaign = content_mode(content, MODE_CAMPAIGN);
    assert_int_equal(campaign.count, 2);
    assert_string_equal(campaign.stages[0].assets.title, "First");
    assert_ptr_equal(content_level(content, "A").stages, &campaign.stages[1]);
    assert_ptr_equal(content_level(content, "a.json").stages, &campaign.stages[1]);
    content_release(content);
}

static void a_broken_extra_level_is_left_out_or_stays_as_it_was(void **state)
{
    LevelFixture *files = *state;
    ContentSources sources = {.shipped_dir = SHIPPED, .extra_dir = files->folder};

    level_fixture_write(files, "mine.json", TITLED("Old"));
    level_fixture_write(files, "other.json", TITLED("Before"));
    level_fixture_write(files, ".mine.json", "an editor's own");
    Content *first = load(files, sources, NULL);
    assert_int_equal(files->report.count, 0);

    level_fixture_write(files, "mine.json", "[");
    level_fixture_write(files, "new.json", "[");
    level_fixture_write(files, "other.json", TITLED("After"));
    Content *second = load(files, sources, first);
    assert_string_equal(content_level(first, "other").stages->assets.title, "Before");
    content_release(first);

    assert_int_equal(files->report.found[SEVERITY_ERROR], 2);
    assert_string_equal(content_level(second, "Mine").stages->assets.title, "Old");
    assert_string_equal(content_level(second, "other").stages->assets.title, "After");
    assert_int_equal(content_level(second, "new").count, 0);
    assert_int_equal(content_levels(second).count, content_mode(second, MODE_CAMPAIGN).count + 2);
    content_release(second);
}

static void the_chosen_level_must_load_though_the_extra_folder_need_not_exist(void **state)
{
    LevelFixture *files = *state;
    ContentSources sources = {SHIPPED, level_fixture_path(files, "none"),
                              level_fixture_write(files, "a.json", "[]")};

    assert_null(load(files, sources, NULL));
    level_fixture_write(files, "a.json", TITLED("Chosen"));
    Content *content = load(files, sources, NULL);
    assert_int_equal(files->report.count, 0);
    assert_string_equal(content_chosen_level(content).stages->assets.title, "Chosen");
    content_release(content);
}

static void a_chosen_level_that_is_no_file_is_found_by_its_name(void **state)
{
    static const char *const names[] = {"reef", "Reef.json", "mine.json"};
    LevelFixture *files = *state;

    level_fixture_write(files, "mine.json", TITLED("Mine"));
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        ContentSources sources = {SHIPPED, files->folder, names[i]};
        Content *first = load(files, sources, NULL);
        Content *second = load(files, sources, first);
        content_release(first);
        assert_int_equal(content_chosen_level(second).count, 1);
        assert_string_equal(content_chosen_level(second).stages->id, i < 2 ? "reef" : "mine");
        content_release(second);
    }
    assert_null(load(files, (ContentSources){SHIPPED, NULL, "./reef.json"}, NULL));
}

static void a_hosts_campaign_plays_whole_under_its_own_name(void **state)
{
    LevelFixture *files = *state;
    ContentSources sources = {.shipped_dir = SHIPPED, .extra_dir = files->folder};

    assert_int_equal(mkdir(level_fixture_path(files, "parts"), 0700), 0);
    level_fixture_write(files, "parts/one.json", TITLED("First"));
    level_fixture_write(files, "parts/two.json", TITLED("Second"));
    level_fixture_write(files, "saga.json",
                        "{'version':1,'levels':['parts/one.json','parts/two.json']}");
    Content *first = load(files, sources, NULL);
    assert_int_equal(files->report.count, 0);
    assert_int_equal(content_level(first, "two").count, 0);
    assert_int_equal(content_levels(first).count, content_mode(first, MODE_CAMPAIGN).count + 1);

    level_fixture_write(files, "parts/one.json", TITLED("Changed"));
    level_fixture_write(files, "parts/two.json", "[");
    Content *second = load(files, sources, first);
    content_release(first);
    Playlist saga = content_level(second, "saga");
    assert_int_equal(files->report.found[SEVERITY_ERROR], 1);
    assert_int_equal(saga.count, 2);
    assert_string_equal(saga.stages[0].id, "saga");
    assert_string_equal(saga.stages[0].assets.title, "First");
    assert_string_equal(saga.stages[1].assets.title, "Second");
    content_release(second);
}

static void a_campaign_holds_only_levels_from_its_own_folder(void **state)
{
    LevelFixture *files = *state;
    ContentSources sources = {.shipped_dir = SHIPPED};

    sources.level_file =
        level_fixture_write(files, "a.json", "{'levels':['" SHIPPED "/campaign/dawn.json']}");
    assert_null(load(files, sources, NULL));
    assert_only_problem(&files->report, SEVERITY_ERROR, "$.levels[0]", "leaves");

    level_fixture_write(files, "a.json", "{'levels':['a.json']}");
    assert_null(load(files, sources, NULL));
    assert_only_problem(&files->report, SEVERITY_ERROR, "$.levels[0]", "is a campaign");

    level_fixture_write(files, "a.json", "{'levels':[{'file':'b.json'}]}");
    assert_null(load(files, sources, NULL));
    assert_only_problem(&files->report, SEVERITY_ERROR, "$.levels[0]", "not an object");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LEVEL_FIXTURE_TEST(the_shipped_content_is_faultless_and_only_survival_has_a_shop),
        LEVEL_FIXTURE_TEST(settings_that_make_no_sense_are_refused),
        LEVEL_FIXTURE_TEST(the_campaign_plays_in_the_order_of_its_list),
        LEVEL_FIXTURE_TEST(a_broken_extra_level_is_left_out_or_stays_as_it_was),
        LEVEL_FIXTURE_TEST(the_chosen_level_must_load_though_the_extra_folder_need_not_exist),
        LEVEL_FIXTURE_TEST(a_chosen_level_that_is_no_file_is_found_by_its_name),
        LEVEL_FIXTURE_TEST(a_hosts_campaign_plays_whole_under_its_own_name),
        LEVEL_FIXTURE_TEST(a_campaign_holds_only_levels_from_its_own_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
