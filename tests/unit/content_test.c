#include "server/content/content.h"
#include "server/content/json.h"
#include "tests/support/desk.h"

#include <stdio.h>
#include <sys/stat.h>

#define SHIPPED SOURCE_DIR "/levels"
#define TITLED(title) "{'name':'" title "'," ONE_SPAWN "}"

static Content *load(Desk *desk, ContentSources sources, Content *previous)
{
    report_free(&desk->report);
    return content_load(&sources, previous, &desk->report);
}

static void save(Desk *desk, const char *name, cJSON *json)
{
    FILE *file = fopen(desk_path(desk, name), "w");
    char *text = cJSON_Print(json);

    fputs(text, file);
    fclose(file);
    cJSON_free(text);
    cJSON_Delete(json);
}

/* Makes the desk's folder a catalogue like the shipped one, but with no campaign. */
static void copy_catalogue(Desk *desk)
{
    static const char *const names[] = {"sprites.json", "enemies.json", "behaviors.json",
                                        "rules.json"};

    for (size_t i = 0; i < COUNT_OF(names); i++) {
        save(desk, names[i], json_read(desk_format(desk, SHIPPED "/%s", names[i]), &desk->report));
    }
    desk_write(desk, "campaign.json", "{'version':1,'levels':[]}");
}

static void change_rule(Desk *desk, const char *mode, const char *key, const char *value)
{
    cJSON *rules = json_read(desk_path(desk, "rules.json"), &desk->report);
    assert_true(
        cJSON_ReplaceItemInObject(cJSON_GetObjectItem(rules, mode), key, cJSON_Parse(value)));
    save(desk, "rules.json", rules);
}

static void assert_catalogue_error(Desk *desk, const char *place, const char *cause)
{
    assert_null(load(desk, (ContentSources){.shipped_dir = desk->folder}, NULL));
    assert_only_problem(&desk->report, SEVERITY_ERROR, place, cause);
}

static void the_shipped_content_is_faultless_and_only_survival_has_a_shop(void **state)
{
    Desk *desk = *state;
    Content *content = load(desk, (ContentSources){.shipped_dir = SHIPPED}, NULL);

    report_print(&desk->report, stderr);
    assert_int_equal(desk->report.count, 0);
    for (Mode mode = 0; mode < MODE_CAMPAIGN; mode++) {
        Playlist playlist = content_mode(content, mode);
        assert_int_equal(playlist.count, 1);
        assert_string_equal(playlist.stages->id, mode_name(mode));
        assert_int_equal(playlist.stages->rules.endless.roster_size, 8);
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
    Desk *desk = *state;

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        copy_catalogue(desk);
        change_rule(desk, cases[i][0], cases[i][1], cases[i][2]);
        assert_catalogue_error(desk, desk_format(desk, "$.%s.%s", cases[i][0], cases[i][1]),
                               cases[i][3]);
    }
    copy_catalogue(desk);
    change_rule(desk, "survival", "basicPerWave", "0");
    change_rule(desk, "survival", "fastPerWave", "0");
    assert_catalogue_error(desk, "$.survival", "a wave would be empty");

    copy_catalogue(desk);
    change_rule(desk, "survival", "shop",
                "{\"rate\":[1,2,3,4,5,6],\"damage\":[1],\"spread\":[1],\"piercing\":[1],"
                "\"armour\":[1],\"speed\":[1],\"magnet\":[1],\"life\":[1]}");
    assert_catalogue_error(desk, "$.survival.shop.rate", "5");
}

static void the_campaign_plays_in_the_order_of_its_list(void **state)
{
    Desk *desk = *state;

    copy_catalogue(desk);
    assert_int_equal(mkdir(desk_path(desk, "campaign"), 0700), 0);
    desk_write(desk, "campaign.json", "{'version':1,'levels':['b.json','a.json']}");
    desk_write(desk, "campaign/b.json", TITLED("First"));
    assert_catalogue_error(desk, "", "cannot open");

    desk_write(desk, "campaign/a.json", TITLED("Second"));
    Content *content = load(desk, (ContentSources){.shipped_dir = desk->folder}, NULL);
    Playlist campaign = content_mode(content, MODE_CAMPAIGN);
    assert_int_equal(campaign.count, 2);
    assert_string_equal(campaign.stages[0].assets.title, "First");
    assert_ptr_equal(content_level(content, "A").stages, &campaign.stages[1]);
    content_release(content);
}

static void a_broken_extra_level_is_left_out_or_stays_as_it_was(void **state)
{
    Desk *desk = *state;
    ContentSources sources = {.shipped_dir = SHIPPED, .extra_dir = desk->folder};

    desk_write(desk, "mine.json", TITLED("Old"));
    desk_write(desk, "other.json", TITLED("Before"));
    desk_write(desk, ".mine.json", "an editor's own");
    Content *first = load(desk, sources, NULL);
    assert_int_equal(desk->report.count, 0);

    desk_write(desk, "mine.json", "[");
    desk_write(desk, "new.json", "[");
    desk_write(desk, "other.json", TITLED("After"));
    Content *second = load(desk, sources, first);
    assert_string_equal(content_level(first, "other").stages->assets.title, "Before");
    content_release(first);

    assert_int_equal(desk->report.found[SEVERITY_ERROR], 2);
    assert_string_equal(content_level(second, "Mine").stages->assets.title, "Old");
    assert_string_equal(content_level(second, "other").stages->assets.title, "After");
    assert_int_equal(content_level(second, "new").count, 0);
    assert_int_equal(content_levels(second).count, content_mode(second, MODE_CAMPAIGN).count + 2);
    content_release(second);
}

static void the_chosen_level_must_load_though_the_extra_folder_need_not_exist(void **state)
{
    Desk *desk = *state;
    ContentSources sources = {SHIPPED, desk_path(desk, "none"), desk_write(desk, "a.json", "[]")};

    assert_null(load(desk, sources, NULL));
    desk_write(desk, "a.json", TITLED("Chosen"));
    Content *content = load(desk, sources, NULL);
    assert_int_equal(desk->report.count, 0);
    assert_string_equal(content_chosen_level(content).stages->assets.title, "Chosen");
    content_release(content);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DESK_TEST(the_shipped_content_is_faultless_and_only_survival_has_a_shop),
        DESK_TEST(settings_that_make_no_sense_are_refused),
        DESK_TEST(the_campaign_plays_in_the_order_of_its_list),
        DESK_TEST(a_broken_extra_level_is_left_out_or_stays_as_it_was),
        DESK_TEST(the_chosen_level_must_load_though_the_extra_folder_need_not_exist),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
