#include "client/profile/bests_file.h"
#include "client/profile/key_file.h"
#include "client/profile/settings.h"
#include "shared/places.h"
#include "tests/support/scratch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct ProfileFixture {
    char *folder, *settings_path, *key_path;
    Settings settings;
    char problem[SENTENCE_BYTES];
} ProfileFixture;

static int set_up(void **state)
{
    ProfileFixture *fixture = test_calloc(1, sizeof *fixture);

    fixture->folder = scratch_make();
    fixture->settings_path = places_join(fixture->folder, "settings.json");
    fixture->key_path = places_join(fixture->folder, "player-1.key");
    *state = fixture;
    return 0;
}

static int tear_down(void **state)
{
    ProfileFixture *fixture = *state;

    free(fixture->settings_path);
    free(fixture->key_path);
    scratch_remove(fixture->folder);
    test_free(fixture);
    return 0;
}

static void write_text(const char *path, const char *text)
{
    scratch_write(path, (Bytes){(const uint8_t *)text, strlen(text)});
}

static bool read_settings(ProfileFixture *fixture, const char *text)
{
    write_text(fixture->settings_path, text);
    return settings_read(fixture->settings_path, &fixture->settings, fixture->problem);
}

static void assert_as_in_fixture(const Settings *settings)
{
    assert_string_equal(settings->name, "Zo\u00EB");
    assert_int_equal(settings->sensitivity_percent, 175);
    assert_memory_equal(settings->keys, ((int[]){12, 14, 13, 15, 29, 27, 43}), 7 * sizeof(int));
    assert_int_equal(settings->volume, 3);
    assert_int_equal(settings->scale, 7);
    assert_int_equal(settings->palette, PALETTE_HIGH_CONTRAST);
    assert_false(settings->haptics);
    assert_true(settings->invert && settings->full_screen && settings->pixel_grid);
    assert_true(settings->reduced_flashing && settings->network_readout && settings->has_played);
    assert_string_equal(settings->recent[0], "example.org");
    assert_string_equal(settings->recent[1], "192.0.2.7:9000");
    assert_string_equal(settings->recent[2], "");
}

static void the_first_versions_settings_are_read_and_survive_saving(void **state)
{
    ProfileFixture *fixture = *state;

    assert_true(settings_read(SOURCE_DIR "/tests/fixtures/settings-1.json", &fixture->settings,
                              fixture->problem));
    assert_as_in_fixture(&fixture->settings);
    Settings synced = settings_defaults();
    assert_int_equal(
        settings_sync(fixture->settings_path, &fixture->settings, &synced, fixture->problem),
        SYNC_DONE);
    assert_true(settings_read(fixture->settings_path, &fixture->settings, fixture->problem));
    assert_as_in_fixture(&fixture->settings);
}

static void settings_are_read_as_editors_save_them(void **state)
{
    static const char *const texts[] = {
        "{\"volume\":3}",
        "\xEF\xBB\xBF{\r\n  \"volume\": 3\r\n}\r\n\r\n",
        "\n\t{ \"volume\" : 3.0, \"palette\": \"Green\", \"version\": 1 }  ",
    };
    ProfileFixture *fixture = *state;

    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_true(read_settings(fixture, texts[i]));
        assert_int_equal(fixture->settings.volume, 3);
        assert_int_equal(fixture->settings.scale, settings_defaults().scale);
    }
}

static void damaged_settings_give_the_defaults_and_the_cause(void **state)
{
    static const char *const cases[][2] = {
        {"", "the file is empty"},
        {"{\"volume\": 3,\n\"scale\": ", "line 2, column 10: broken JSON: the file ends too soon"},
        {"{\"volume\": 3,\n}", "line 1, column 13: trailing comma"},
        {"[3]", "expected an object, not a list"},
        {"{\"volume\": 3, \"version\": 2}", "reads only version 1"},
        {"{\"volume\": 3, \"volume\": 4}", "duplicate key \"volume\""},
        {"{\"volume\": 3, \"Scale\": 4}",
         "$.Scale: unknown key \"Scale\"; the nearest is \"scale\""},
        {"{\"palette\": \"gren\", \"scale\": 1}", "the nearest is \"green\" (and 1 more)."},
        {"{\"volume\": \"3\"}", "remove the quotes"},
        {"{\"volume\": 1e99}", "from 0 to 10"},
        {"{\"volume\": 3, \"invert\": 1}", "true or false"},
        {"{\"volume\": 3, \"name\": \"Zo\xEB\"}", "save the file as UTF-8"},
        {"{\"volume\": 3, \"recent\": [\"::1\"]}", "$.recent[0]: \"::1\" looks like IPv6"},
    };
    ProfileFixture *fixture = *state;

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(read_settings(fixture, cases[i][0]));
        if (strstr(fixture->problem, cases[i][1]) == NULL) {
            fail_msg("For %s: %s", cases[i][0], fixture->problem);
        }
        assert_non_null(strstr(fixture->problem, fixture->settings_path));
        assert_int_equal(fixture->settings.volume, settings_defaults().volume);
    }
}

static void sync_window(ProfileFixture *fixture, Settings window[2])
{
    assert_int_equal(
        settings_sync(fixture->settings_path, &window[0], &window[1], fixture->problem), SYNC_DONE);
}

static void two_windows_keep_each_others_settings_and_the_files_comment(void **state)
{
    ProfileFixture *fixture = *state;

    assert_true(
        read_settings(fixture, "{\"comment\": \"mine\", \"name\": \"\", \"recent\": [\"old\"]}"));
    Settings one[2] = {fixture->settings, fixture->settings};
    Settings two[2] = {fixture->settings, fixture->settings};
    one->reduced_flashing = one->full_screen = true;
    settings_remember_server(one, "a");
    two->volume = 2;
    settings_remember_server(two, "b");
    sync_window(fixture, one);
    sync_window(fixture, two);
    assert_true(two->reduced_flashing);
    assert_false(two->full_screen);

    Settings *stored = &fixture->settings;
    assert_true(settings_read(fixture->settings_path, stored, fixture->problem));
    assert_true(stored->reduced_flashing && stored->full_screen && stored->volume == 2);
    assert_string_equal(stored->recent[0], "b");
    assert_string_equal(stored->recent[1], "a");
    assert_string_equal(stored->recent[2], "old");
    Bytes text = scratch_read(fixture->settings_path);
    assert_non_null(strstr((const char *)text.data, "mine"));
    free((void *)text.data);

    write_text(fixture->settings_path, "{\"half typed");
    two->volume = 3;
    assert_int_equal(settings_sync(fixture->settings_path, &two[0], &two[1], fixture->problem),
                     SYNC_DAMAGED);
}

static void two_windows_keep_the_better_of_each_best(void **state)
{
    ProfileFixture *fixture = *state;
    const char *path = fixture->settings_path;
    Bests one = {.games = {[MODE_ENDLESS] = {{900, 4}}, [GAME_DAILY] = {{800}}}, 20261226, 3};
    Bests two = {.games = {[MODE_ENDLESS] = {{500, 9}}, [GAME_DAILY] = {{70}}}, 20261227, 2};
    Bests stored = {0};

    assert_int_equal(bests_sync(path, &two, true, fixture->problem), SYNC_DONE);
    assert_int_equal(bests_sync(path, &one, true, fixture->problem), SYNC_DONE);
    assert_int_equal(bests_sync(path, &stored, false, fixture->problem), SYNC_DONE);
    assert_int_equal(stored.games[MODE_ENDLESS].values[STAT_SCORE], 900);
    assert_int_equal(stored.games[MODE_ENDLESS].values[STAT_WAVE], 9);
    assert_int_equal(bests_of(&stored, GAME_DAILY, 20261227).values[STAT_SCORE], 70);
    assert_int_equal(bests_of(&stored, GAME_DAILY, 20261228).values[STAT_SCORE], 0);
    assert_int_equal(stored.campaign_level, 3);
}

static void a_run_sets_the_bests_that_it_beats_unless_wingmen_flew(void **state)
{
    static Scene scene;
    static View view = {.scene = &scene};
    Bests bests = {.games = {[MODE_ENDLESS] = {{100, 1, 50}}}};

    (void)state;
    for (int wingmen = 1; wingmen >= 0; wingmen--) {
        BestsTracker tracker = {0};
        BestsRules rules = {.has_wingmen = wingmen > 0};
        scene.run = (RunStatus){.phase = PHASE_PLAYING, .wave = 1, .kills = 20};
        scene.seats[0] = (SeatStatus){.state = SEAT_FLYING, .score = 300};
        bests_follow(&tracker, &bests, &view, rules);
        assert_null(bests_result(&tracker));
        scene.run.phase = PHASE_DEFEAT;
        bests_follow(&tracker, &bests, &view, rules);
        bests_follow(&tracker, &bests, &view, rules);
        assert_int_equal(bests.games[MODE_ENDLESS].values[STAT_SCORE], wingmen ? 100 : 300);
        assert_int_equal(tracker.result.beaten, wingmen ? 0 : 1 << STAT_SCORE);
    }
    assert_int_equal(bests.games[MODE_ENDLESS].values[STAT_KILLS], 50);
}

static void a_run_that_begins_at_a_later_wave_sets_only_the_best_score(void **state)
{
    static Scene scene = {.run.phase = PHASE_PLAYING, .seats = {{.state = SEAT_FLYING}}};
    static View view = {.scene = &scene};
    Bests bests = {0};
    BestsTracker tracker = {0};

    (void)state;
    bests_follow(&tracker, &bests, &view, (BestsRules){0});
    scene.run = (RunStatus){.phase = PHASE_DEFEAT, .wave = 45};
    scene.seats[0].score = 25;
    bests_follow(&tracker, &bests, &view, (BestsRules){0});
    assert_int_equal(tracker.result.beaten, 1 << STAT_SCORE);
    assert_int_equal(bests.games[MODE_ENDLESS].values[STAT_WAVE], 0);
}

static void recent_servers_are_listed_once_each_and_newest_first(void **state)
{
    Settings *settings = &((ProfileFixture *)*state)->settings;

    for (const char *letter = "abcdefghijh"; *letter != '\0'; letter++) {
        settings_remember_server(settings, (char[]){*letter, '\0'});
    }
    for (int i = 0; i < RECENT_MAX; i++) {
        assert_int_equal(settings->recent[i][0], "hjigfedc"[i]);
    }
}

static void each_running_client_has_a_key_of_its_own_and_gets_it_again(void **state)
{
    ProfileFixture *fixture = *state;
    KeyFile first = key_file_claim(fixture->folder, fixture->problem);
    KeyFile second = key_file_claim(fixture->folder, fixture->problem);
    Key seed = first.seed;
    struct stat status;

    assert_memory_not_equal(&first.seed, &second.seed, sizeof seed);
    key_file_release(&first);
    first = key_file_claim(fixture->folder, fixture->problem);
    assert_memory_equal(&first.seed, &seed, sizeof seed);
    assert_int_equal(stat(fixture->key_path, &status), 0);
    assert_int_equal(status.st_mode & 077, 0);
    key_file_release(&first);
    key_file_release(&second);
}

static void the_first_versions_key_is_read_and_a_damaged_one_is_kept(void **state)
{
    static const char digits[] = "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f";
    ProfileFixture *fixture = *state;
    char text[128];

    (void)snprintf(text, sizeof text, "crownfire-key 1\r\n%s\r\n", digits);
    write_text(fixture->key_path, text);
    KeyFile key = key_file_claim(fixture->folder, fixture->problem);
    key_to_text(&key.seed, text);
    assert_string_equal(text, digits);
    key_file_release(&key);

    write_text(fixture->key_path, "crownfire-key 1\n0001");
    key = key_file_claim(fixture->folder, fixture->problem);
    assert_int_equal(key.number, 2);
    assert_non_null(strstr(fixture->problem, "player-1.key is damaged"));
    Bytes kept = scratch_read(fixture->key_path);
    assert_string_equal((const char *)kept.data, "crownfire-key 1\n0001");
    free((void *)kept.data);
    key_file_release(&key);
}

#define HOME_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOME_TEST(the_first_versions_settings_are_read_and_survive_saving),
        HOME_TEST(settings_are_read_as_editors_save_them),
        HOME_TEST(damaged_settings_give_the_defaults_and_the_cause),
        HOME_TEST(two_windows_keep_each_others_settings_and_the_files_comment),
        HOME_TEST(two_windows_keep_the_better_of_each_best),
        HOME_TEST(a_run_sets_the_bests_that_it_beats_unless_wingmen_flew),
        HOME_TEST(a_run_that_begins_at_a_later_wave_sets_only_the_best_score),
        HOME_TEST(recent_servers_are_listed_once_each_and_newest_first),
        HOME_TEST(each_running_client_has_a_key_of_its_own_and_gets_it_again),
        HOME_TEST(the_first_versions_key_is_read_and_a_damaged_one_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
