#include "client/profile/key_file.h"
#include "client/profile/settings.h"
#include "shared/places.h"
#include "tests/support/scratch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct Home {
    char *folder, *settings_path, *key_path;
    Settings settings;
    char problem[SENTENCE_BYTES];
} Home;

static int open_home(void **state)
{
    Home *home = test_calloc(1, sizeof *home);

    home->folder = scratch_make();
    home->settings_path = places_join(home->folder, "settings.json");
    home->key_path = places_join(home->folder, "player-1.key");
    *state = home;
    return 0;
}

static int close_home(void **state)
{
    Home *home = *state;

    free(home->settings_path);
    free(home->key_path);
    scratch_remove(home->folder);
    test_free(home);
    return 0;
}

static void write_text(const char *path, const char *text)
{
    scratch_write(path, (Bytes){(const uint8_t *)text, strlen(text)});
}

static bool read_settings(Home *home, const char *text)
{
    write_text(home->settings_path, text);
    return settings_read(home->settings_path, &home->settings, home->problem);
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
    Home *home = *state;

    assert_true(settings_read(SOURCE_DIR "/tests/fixtures/settings-1.json", &home->settings,
                              home->problem));
    assert_as_in_fixture(&home->settings);
    assert_true(settings_write(home->settings_path, &home->settings));
    assert_true(settings_read(home->settings_path, &home->settings, home->problem));
    assert_as_in_fixture(&home->settings);
}

static void settings_are_read_as_editors_save_them(void **state)
{
    static const char *const texts[] = {
        "{\"volume\":3}",
        "\xEF\xBB\xBF{\r\n  \"volume\": 3\r\n}\r\n\r\n",
        "\n\t{ \"volume\" : 3.0, \"palette\": \"Green\", \"version\": 1 }  ",
    };
    Home *home = *state;

    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_true(read_settings(home, texts[i]));
        assert_int_equal(home->settings.volume, 3);
        assert_int_equal(home->settings.scale, settings_defaults().scale);
    }
}

static void damaged_settings_give_the_defaults_and_the_cause(void **state)
{
    static const char *const cases[][2] = {
        {"", "line 1"},
        {"{\"volume\": 3,\n\"scale\": ", "line 2"},
        {"{\"volume\": 3,\n}", "line 2"},
        {"[3]", "not a JSON object"},
        {"{\"volume\": 3, \"version\": 2}", "only \"version\": 1"},
        {"{\"volume\": 3, \"volume\": 4}", "\"volume\" is there twice"},
        {"{\"volume\": 3, \"Scale\": 4}", "\"Scale\" is not a setting"},
        {"{\"volume\": \"3\"}", "without quotes"},
        {"{\"volume\": 1e99}", "from 0 to 10"},
        {"{\"volume\": 3, \"invert\": 1}", "true or false"},
        {"{\"volume\": 3, \"name\": \"Zo\xEB\"}", "in UTF-8"},
        {"{\"volume\": 3, \"recent\": [\"::1\"]}", "addresses"},
    };
    Home *home = *state;

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(read_settings(home, cases[i][0]));
        if (strstr(home->problem, cases[i][1]) == NULL) {
            fail_msg("For %s: %s", cases[i][0], home->problem);
        }
        assert_non_null(strstr(home->problem, home->settings_path));
        assert_int_equal(home->settings.volume, settings_defaults().volume);
    }
}

static void recent_servers_are_listed_once_each_and_newest_first(void **state)
{
    Settings *settings = &((Home *)*state)->settings;

    for (const char *letter = "abcdefghijh"; *letter != '\0'; letter++) {
        settings_remember_server(settings, (char[]){*letter, '\0'});
    }
    for (int i = 0; i < RECENT_MAX; i++) {
        assert_int_equal(settings->recent[i][0], "hjigfedc"[i]);
    }
}

static void each_running_client_has_a_key_of_its_own_and_gets_it_again(void **state)
{
    Home *home = *state;
    KeyFile first = key_file_claim(home->folder, home->problem);
    KeyFile second = key_file_claim(home->folder, home->problem);
    Key seed = first.seed;
    struct stat status;

    assert_memory_not_equal(&first.seed, &second.seed, sizeof seed);
    key_file_release(&first);
    first = key_file_claim(home->folder, home->problem);
    assert_memory_equal(&first.seed, &seed, sizeof seed);
    assert_int_equal(stat(home->key_path, &status), 0);
    assert_int_equal(status.st_mode & 077, 0);
    key_file_release(&first);
    key_file_release(&second);
}

static void the_first_versions_key_is_read_and_a_damaged_one_is_kept(void **state)
{
    static const char digits[] = "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f";
    Home *home = *state;
    char text[128];

    (void)snprintf(text, sizeof text, "crownfire-key 1\r\n%s\r\n", digits);
    write_text(home->key_path, text);
    KeyFile key = key_file_claim(home->folder, home->problem);
    key_to_text(&key.seed, text);
    assert_string_equal(text, digits);
    key_file_release(&key);

    write_text(home->key_path, "crownfire-key 1\n0001");
    key = key_file_claim(home->folder, home->problem);
    assert_int_equal(key.number, 2);
    assert_non_null(strstr(home->problem, "player-1.key is damaged"));
    Bytes kept = scratch_read(home->key_path);
    assert_string_equal((const char *)kept.data, "crownfire-key 1\n0001");
    free((void *)kept.data);
    key_file_release(&key);
}

#define HOME_TEST(name) cmocka_unit_test_setup_teardown(name, open_home, close_home)

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOME_TEST(the_first_versions_settings_are_read_and_survive_saving),
        HOME_TEST(settings_are_read_as_editors_save_them),
        HOME_TEST(damaged_settings_give_the_defaults_and_the_cause),
        HOME_TEST(recent_servers_are_listed_once_each_and_newest_first),
        HOME_TEST(each_running_client_has_a_key_of_its_own_and_gets_it_again),
        HOME_TEST(the_first_versions_key_is_read_and_a_damaged_one_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
