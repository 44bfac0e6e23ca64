#include "tests/support/venue.h"

#include <signal.h>
#include <unistd.h>

static const char reloaded[] = "levels reloaded";
static const char not_reloaded[] = "the old ones stay";

/* One harmless enemy of the level's own kind, which stays for as long as the level lasts. */
static const char *level_text(Venue *venue, const char *title, double seconds)
{
    return venue_format(
        venue,
        "{\"name\": \"%s\","
        " \"sprites\": {\"kite\": {\"frames\": [[\"#...#.#\", \".###..#\"]]}},"
        " \"enemies\": {\"kite\": {\"health\": 1000}},"
        " \"commands\": ["
        "  {\"type\": \"SpawnEnemy\", \"timestamp\": 0, \"enemyId\": \"kite\", \"speed\": 0,"
        "   \"position\": {\"x\": 70, \"y\": 8}},"
        "  {\"type\": \"ShowMessage\", \"timestamp\": %g, \"text\": \"LATE\"}]}",
        title, seconds);
}

static void save_level(Venue *venue, const char *name, const char *title)
{
    venue_write(venue, name, level_text(venue, title, 50));
}

static void save_by_renaming(Venue *venue, const char *name, const char *title)
{
    save_level(venue, "draft.tmp", title);
    assert_int_equal(rename(venue_path(venue, "draft.tmp"), venue_path(venue, name)), 0);
}

static bool plays(const Player *player, const char *title)
{
    return player_view(player) != NULL && strcmp(player_view(player)->assets->title, title) == 0;
}

/* What a room that opens now gets to play. */
static void assert_next_run_plays(Venue *venue, const char *level, const char *title)
{
    const char *room = venue_format(venue, "room%d", venue->player_count);
    Player *player = venue_join(venue, (JoinDef){.room = room, .level = level});

    assert_string_equal(player_view(player)->assets->title, title);
    player_leave(player);
}

static void await_log(Venue *venue, const char *text, int count)
{
    AWAIT(venue, venue_log_count(venue, text) >= count);
}

static const Sprite *first_enemy_sprite(const Player *player)
{
    const View *view = player_view(player);
    for (int i = 0; i < view->figure_count; i++) {
        if (view->figures[i].kind == BODY_ENEMY) {
            return &view->assets->sprites[view->figures[i].sprite];
        }
    }
    return NULL;
}

static void a_client_plays_a_level_that_it_has_never_seen_with_its_own_sprites(void **state)
{
    static const uint8_t kite[] = {1, 0, 0, 0, 1, 0, 1, 0, 1, 1, 1, 0, 0, 1};
    Venue *venue = *state;
    venue_serve(venue, NULL);

    save_level(venue, "crownfire/levels/kites.json", "Kites");
    await_log(venue, reloaded, 1);
    Player *player = venue_join(venue, (JoinDef){.level = "kites"});
    assert_true(plays(player, "Kites"));

    AWAIT(venue, first_enemy_sprite(player) != NULL);
    const Sprite *sprite = first_enemy_sprite(player);
    assert_int_equal(sprite->width, 7);
    assert_int_equal(sprite->height, 2);
    assert_memory_equal(sprite->pixels, kite, sizeof kite);
    venue_assert_undisturbed(venue, player);
}

static void a_level_with_a_megabyte_of_text_arrives_whole(void **state)
{
    enum { MESSAGES = 5000 };
    Venue *venue = *state;
    FILE *file = fopen(venue_path(venue, "long.json"), "w");

    assert_non_null(file);
    for (int i = 0; i < MESSAGES; i++) {
        (void)fprintf(file,
                      "%c{\"type\": \"ShowMessage\", \"timestamp\": %d, \"text\": \"%0200d\"}",
                      i == 0 ? '[' : ',', i, i);
    }
    (void)fputs("]", file);
    assert_int_equal(fclose(file), 0);
    venue_serve(venue, WORDS("--level", "long.json"));

    Player *player = venue_join(venue, (JoinDef){0});
    const Assets *assets = player_view(player)->assets;
    assert_true(assets->text_count >= MESSAGES);
    assert_string_equal(assets->texts[assets->text_count - 1],
                        venue_format(venue, "%0200d", MESSAGES - 1));
    venue_assert_undisturbed(venue, player);
}

static void a_saved_change_applies_to_the_next_run_and_not_to_one_in_progress(void **state)
{
    Venue *venue = *state;
    save_level(venue, "mine.json", "Old");
    venue_serve(venue, WORDS("--level", "mine.json"));
    Player *player = venue_join(venue, (JoinDef){0});

    save_level(venue, "mine.json", "New");
    await_log(venue, reloaded, 1);
    assert_next_run_plays(venue, NULL, "New");
    venue_assert_undisturbed(venue, player);
    assert_true(plays(player, "Old"));
    assert_true(plays(venue_join(venue, (JoinDef){0}), "Old"));
}

static void saving_by_renaming_is_noticed_every_time(void **state)
{
    Venue *venue = *state;
    save_level(venue, "mine.json", "Take 0");
    venue_serve(venue, WORDS("--level", "mine.json"));

    for (int take = 1; take <= 3; take++) {
        save_by_renaming(venue, "mine.json", venue_format(venue, "Take %d", take));
        await_log(venue, reloaded, take);
        assert_next_run_plays(venue, NULL, venue_format(venue, "Take %d", take));
    }
}

static void a_broken_file_is_reported_and_the_old_content_stays(void **state)
{
    Venue *venue = *state;
    save_level(venue, "mine.json", "Sound");
    venue_serve(venue, WORDS("--level", "mine.json"));

    venue_write(venue, "mine.json", "{\"name\": \"Broken\",\n,}");
    await_log(venue, not_reloaded, 1);
    await_log(venue, "mine.json: line 2", 1);
    assert_next_run_plays(venue, NULL, "Sound");

    save_by_renaming(venue, "mine.json", "Mended");
    await_log(venue, reloaded, 1);
    assert_next_run_plays(venue, NULL, "Mended");
}

static void a_level_in_the_data_folder_outlasts_a_bad_save_and_goes_when_removed(void **state)
{
    Venue *venue = *state;
    save_level(venue, "crownfire/levels/kites.json", "Kites");
    venue_serve(venue, NULL);

    venue_write(venue, "crownfire/levels/kites.json", "[");
    await_log(venue, reloaded, 1);
    await_log(venue, "kites.json", 1);
    assert_next_run_plays(venue, "kites", "Kites");

    int reloads = venue_log_count(venue, reloaded);
    assert_int_equal(remove(venue_path(venue, "crownfire/levels/kites.json")), 0);
    await_log(venue, reloaded, reloads + 1);
    Player *player = venue_try_to_join(venue, (JoinDef){.level = "kites"});
    assert_int_equal(session_disconnect_reason(player->session), DISCONNECT_UNKNOWN_LEVEL);
}

static void a_levels_folder_that_is_replaced_is_still_watched(void **state)
{
    Venue *venue = *state;
    venue_serve(venue, NULL);

    save_level(venue, "fresh/kites.json", "First");
    assert_int_equal(rename(venue_path(venue, "fresh"), venue_path(venue, "crownfire/levels")), 0);
    await_log(venue, reloaded, 1);
    assert_next_run_plays(venue, "kites", "First");

    save_by_renaming(venue, "crownfire/levels/kites.json", "Second");
    await_log(venue, reloaded, 2);
    assert_next_run_plays(venue, "kites", "Second");
}

static void a_change_in_a_subfolder_of_the_shipped_levels_is_noticed(void **state)
{
    static const char *const catalogue[] = {"behaviors", "enemies", "rules", "sprites"};
    Venue *venue = *state;

    venue_write(venue, "shipped/campaign.json", "{\"version\": 1, \"levels\": [\"one.json\"]}");
    save_level(venue, "shipped/campaign/one.json", "Old");
    for (size_t i = 0; i < COUNT_OF(catalogue); i++) {
        assert_int_equal(
            symlink(venue_format(venue, SOURCE_DIR "/levels/%s.json", catalogue[i]),
                    venue_format(venue, "%s/shipped/%s.json", venue->folder, catalogue[i])),
            0);
    }
    venue_serve(venue, WORDS("--levels", "shipped", "--mode", "campaign"));

    save_by_renaming(venue, "shipped/campaign/one.json", "New");
    await_log(venue, reloaded, 1);
    assert_next_run_plays(venue, NULL, "New");
}

static void sighup_reloads_what_no_watch_can_see(void **state)
{
    Venue *venue = *state;
    save_level(venue, "elsewhere/real.json", "Old");
    assert_int_equal(symlink("elsewhere/real.json", venue_path(venue, "mine.json")), 0);
    venue_serve(venue, WORDS("--level", "mine.json"));

    save_level(venue, "elsewhere/real.json", "New");
    venue_write(venue, "unrelated.json", "{}");
    venue_pass_ms(venue, 500);
    assert_int_equal(venue_log_count(venue, reloaded), 0);

    process_signal(venue->server, SIGHUP);
    await_log(venue, reloaded, 1);
    assert_next_run_plays(venue, NULL, "New");
}

static void watch_restarts_the_level_at_once(void **state)
{
    Venue *venue = *state;
    save_level(venue, "mine.json", "Old");
    venue_serve(venue, WORDS("--level", "mine.json", "--watch"));
    Player *player = venue_join(venue, (JoinDef){0});

    save_by_renaming(venue, "mine.json", "New");
    AWAIT(venue, plays(player, "New"));
    venue_assert_undisturbed(venue, player);
}

static void start_at_begins_a_level_part_way(void **state)
{
    Venue *venue = *state;
    venue_write(venue, "mine.json", level_text(venue, "Mine", 600));
    venue_serve(venue, WORDS("--level", "mine.json", "--start-at", "599.5"));
    Player *player = venue_join(venue, (JoinDef){0});

    AWAIT(venue, player_view(player)->scene->run.message != 0);
    const View *view = player_view(player);
    assert_string_equal(view->assets->texts[view->scene->run.message - 1], "LATE");
}

static void an_authors_server_does_not_bring_back_the_last_run(void **state)
{
    static const char *const flags[] = {"--watch", "--start-at=0.5"};
    Venue *venue = *state;

    save_level(venue, "mine.json", "Mine");
    venue_serve(venue, WORDS("--level", "mine.json"));
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        Player *player = venue_join(venue, (JoinDef){0});
        venue_assert_undisturbed(venue, player);
        assert_int_equal(venue_end_server(venue, SIGTERM), 0);
        player_leave(player);
        venue_serve(venue, WORDS("--level", "mine.json", flags[i]));
        assert_true(venue_status(venue, "rooms") == 0);
        assert_int_equal(venue_log_count(venue, "back: 0; closed with their scores kept: 1"), 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        VENUE_TEST(a_client_plays_a_level_that_it_has_never_seen_with_its_own_sprites),
        VENUE_TEST(a_level_with_a_megabyte_of_text_arrives_whole),
        VENUE_TEST(a_saved_change_applies_to_the_next_run_and_not_to_one_in_progress),
        VENUE_TEST(saving_by_renaming_is_noticed_every_time),
        VENUE_TEST(a_broken_file_is_reported_and_the_old_content_stays),
        VENUE_TEST(a_level_in_the_data_folder_outlasts_a_bad_save_and_goes_when_removed),
        VENUE_TEST(a_levels_folder_that_is_replaced_is_still_watched),
        VENUE_TEST(a_change_in_a_subfolder_of_the_shipped_levels_is_noticed),
        VENUE_TEST(sighup_reloads_what_no_watch_can_see),
        VENUE_TEST(watch_restarts_the_level_at_once),
        VENUE_TEST(start_at_begins_a_level_part_way),
        VENUE_TEST(an_authors_server_does_not_bring_back_the_last_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
