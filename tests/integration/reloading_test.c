#include "tests/support/server_fixture.h"

#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

static const char reloaded[] = "levels reloaded";
static const char not_reloaded[] = "the old ones stay";

/* One harmless enemy of the level's own kind, which stays for as long as the level lasts. */
static const char *level_text(ServerFixture *fixture, const char *title, double seconds)
{
    return server_fixture_format(
        fixture,
        "{\"name\": \"%s\","
        " \"sprites\": {\"kite\": {\"frames\": [[\"#...#.#\", \".###..#\"]]}},"
        " \"enemies\": {\"kite\": {\"health\": 1000}},"
        " \"commands\": ["
        "  {\"type\": \"SpawnEnemy\", \"timestamp\": 0, \"enemyId\": \"kite\", \"speed\": 0,"
        "   \"position\": {\"x\": 70, \"y\": 8}},"
        "  {\"type\": \"ShowMessage\", \"timestamp\": %g, \"text\": \"LATE\"}]}",
        title, seconds);
}

static void save_level(ServerFixture *fixture, const char *name, const char *title)
{
    server_fixture_write(fixture, name, level_text(fixture, title, 50));
}

static void save_by_renaming(ServerFixture *fixture, const char *name, const char *title)
{
    save_level(fixture, "draft.tmp", title);
    assert_int_equal(
        rename(server_fixture_path(fixture, "draft.tmp"), server_fixture_path(fixture, name)), 0);
}

static bool plays(const Player *player, const char *title)
{
    return player_view(player) != NULL && strcmp(player_view(player)->assets->title, title) == 0;
}

/* What a room that opens now gets to play. */
static void assert_next_run_plays(ServerFixture *fixture, const char *level, const char *title)
{
    const char *room = server_fixture_format(fixture, "room%d", fixture->player_count);
    Player *player = server_fixture_join(fixture, (JoinDef){.room = room, .level = level});

    assert_string_equal(player_view(player)->assets->title, title);
    player_leave(player);
}

static void await_log(ServerFixture *fixture, const char *text, int count)
{
    AWAIT(fixture, server_fixture_log_count(fixture, text) >= count);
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
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, NULL);

    save_level(fixture, "crownfire/levels/kites.json", "Kites");
    await_log(fixture, reloaded, 1);
    Player *player = server_fixture_join(fixture, (JoinDef){.level = "kites"});
    assert_true(plays(player, "Kites"));

    AWAIT(fixture, first_enemy_sprite(player) != NULL);
    const Sprite *sprite = first_enemy_sprite(player);
    assert_int_equal(sprite->width, 7);
    assert_int_equal(sprite->height, 2);
    assert_memory_equal(sprite->pixels, kite, sizeof kite);
    server_fixture_assert_undisturbed(fixture, player);
}

static void a_level_with_a_megabyte_of_text_arrives_whole(void **state)
{
    enum { MESSAGES = 5000 };
    ServerFixture *fixture = *state;
    FILE *file = fopen(server_fixture_path(fixture, "long.json"), "w");

    assert_non_null(file);
    for (int i = 0; i < MESSAGES; i++) {
        (void)fprintf(file,
                      "%c{\"type\": \"ShowMessage\", \"timestamp\": %d, \"text\": \"%0200d\"}",
                      i == 0 ? '[' : ',', i, i);
    }
    (void)fputs("]", file);
    assert_int_equal(fclose(file), 0);
    server_fixture_serve(fixture, WORDS("--level", "long.json"));

    Player *player = server_fixture_join(fixture, (JoinDef){0});
    const Assets *assets = player_view(player)->assets;
    assert_true(assets->text_count >= MESSAGES);
    assert_string_equal(assets->texts[assets->text_count - 1],
                        server_fixture_format(fixture, "%0200d", MESSAGES - 1));
    server_fixture_assert_undisturbed(fixture, player);
}

static void a_saved_change_applies_to_the_next_run_and_not_to_one_in_progress(void **state)
{
    ServerFixture *fixture = *state;
    save_level(fixture, "mine.json", "Old");
    server_fixture_serve(fixture, WORDS("--level", "mine.json"));
    Player *player = server_fixture_join(fixture, (JoinDef){0});

    save_level(fixture, "mine.json", "New");
    await_log(fixture, reloaded, 1);
    assert_next_run_plays(fixture, NULL, "New");
    server_fixture_assert_undisturbed(fixture, player);
    assert_true(plays(player, "Old"));
    assert_true(plays(server_fixture_join(fixture, (JoinDef){0}), "Old"));
}

static void saving_by_renaming_is_noticed_every_time(void **state)
{
    ServerFixture *fixture = *state;
    save_level(fixture, "mine.json", "Take 0");
    server_fixture_serve(fixture, WORDS("--level", "mine.json"));

    for (int take = 1; take <= 3; take++) {
        save_by_renaming(fixture, "mine.json", server_fixture_format(fixture, "Take %d", take));
        await_log(fixture, reloaded, take);
        assert_next_run_plays(fixture, NULL, server_fixture_format(fixture, "Take %d", take));
    }
}

static void a_broken_file_is_reported_and_the_old_content_stays(void **state)
{
    ServerFixture *fixture = *state;
    save_level(fixture, "mine.json", "Sound");
    server_fixture_serve(fixture, WORDS("--level", "mine.json"));

    server_fixture_write(fixture, "mine.json", "{\"name\": \"Broken\",\n,}");
    await_log(fixture, not_reloaded, 1);
    await_log(fixture, "mine.json: line 2", 1);
    assert_next_run_plays(fixture, NULL, "Sound");

    save_by_renaming(fixture, "mine.json", "Mended");
    await_log(fixture, reloaded, 1);
    assert_next_run_plays(fixture, NULL, "Mended");
}

static void a_level_in_the_data_folder_outlasts_a_bad_save_and_goes_when_removed(void **state)
{
    ServerFixture *fixture = *state;
    save_level(fixture, "crownfire/levels/kites.json", "Kites");
    server_fixture_serve(fixture, NULL);

    server_fixture_write(fixture, "crownfire/levels/kites.json", "[");
    await_log(fixture, reloaded, 1);
    await_log(fixture, "kites.json", 1);
    assert_next_run_plays(fixture, "kites", "Kites");

    int reloads = server_fixture_log_count(fixture, reloaded);
    assert_int_equal(remove(server_fixture_path(fixture, "crownfire/levels/kites.json")), 0);
    await_log(fixture, reloaded, reloads + 1);
    Player *player = server_fixture_try_to_join(fixture, (JoinDef){.level = "kites"});
    assert_int_equal(session_disconnect_reason(player->session), DISCONNECT_UNKNOWN_LEVEL);
}

static void a_levels_folder_that_is_replaced_is_still_watched(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, NULL);

    save_level(fixture, "fresh/kites.json", "First");
    assert_int_equal(rename(server_fixture_path(fixture, "fresh"),
                            server_fixture_path(fixture, "crownfire/levels")),
                     0);
    await_log(fixture, reloaded, 1);
    assert_next_run_plays(fixture, "kites", "First");

    save_by_renaming(fixture, "crownfire/levels/kites.json", "Second");
    await_log(fixture, reloaded, 2);
    assert_next_run_plays(fixture, "kites", "Second");
}

static void a_change_in_a_subfolder_of_the_shipped_levels_is_noticed(void **state)
{
    static const char *const catalogue[] = {"behaviors", "enemies", "rules", "sprites"};
    ServerFixture *fixture = *state;

    server_fixture_write(fixture, "shipped/campaign.json",
                         "{\"version\": 1, \"levels\": [\"one.json\"]}");
    save_level(fixture, "shipped/campaign/one.json", "Old");
    for (size_t i = 0; i < COUNT_OF(catalogue); i++) {
        assert_int_equal(
            symlink(server_fixture_format(fixture, SOURCE_DIR "/levels/%s.json", catalogue[i]),
                    server_fixture_format(fixture, "%s/shipped/%s.json", fixture->folder,
                                          catalogue[i])),
            0);
    }
    server_fixture_serve(fixture, WORDS("--levels", "shipped", "--mode", "campaign"));

    save_by_renaming(fixture, "shipped/campaign/one.json", "New");
    await_log(fixture, reloaded, 1);
    assert_next_run_plays(fixture, NULL, "New");
}

static void sighup_reloads_what_no_watch_can_see(void **state)
{
    ServerFixture *fixture = *state;
    save_level(fixture, "elsewhere/real.json", "Old");
    assert_int_equal(symlink("elsewhere/real.json", server_fixture_path(fixture, "mine.json")), 0);
    server_fixture_serve(fixture, WORDS("--level", "mine.json"));

    save_level(fixture, "elsewhere/real.json", "New");
    server_fixture_write(fixture, "unrelated.json", "{}");
    server_fixture_pass_ms(fixture, 500);
    assert_int_equal(server_fixture_log_count(fixture, reloaded), 0);

    process_signal(fixture->server, SIGHUP);
    await_log(fixture, reloaded, 1);
    assert_next_run_plays(fixture, NULL, "New");
}

static void watch_restarts_the_level_at_once(void **state)
{
    ServerFixture *fixture = *state;
    save_level(fixture, "mine.json", "Old");
    server_fixture_serve(fixture, WORDS("--level", "mine.json", "--watch"));
    Player *player = server_fixture_join(fixture, (JoinDef){0});

    save_by_renaming(fixture, "mine.json", "New");
    AWAIT(fixture, plays(player, "New"));
    server_fixture_assert_undisturbed(fixture, player);
}

static void watch_follows_the_levels_of_a_campaign(void **state)
{
    ServerFixture *fixture = *state;

    assert_int_equal(mkdir(server_fixture_path(fixture, "saga"), 0700), 0);
    save_level(fixture, "saga/one.json", "Before");
    server_fixture_write(fixture, "saga.json", "{\"levels\": [\"saga/one.json\"]}");
    server_fixture_serve(fixture, WORDS("--level", "saga.json", "--watch"));
    Player *player = server_fixture_join(fixture, (JoinDef){0});

    save_level(fixture, "saga/one.json", "After");
    AWAIT(fixture, plays(player, "After"));
    save_by_renaming(fixture, "saga/one.json", "Again");
    AWAIT(fixture, plays(player, "Again"));
}

static void start_at_begins_a_level_part_way(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_write(fixture, "mine.json", level_text(fixture, "Mine", 600));
    server_fixture_serve(fixture, WORDS("--level", "mine.json", "--start-at", "599.5"));
    Player *player = server_fixture_join(fixture, (JoinDef){0});

    AWAIT(fixture, player_view(player)->scene->run.message != 0);
    const View *view = player_view(player);
    assert_string_equal(view->assets->texts[view->scene->run.message - 1], "LATE");
}

static void an_authors_server_does_not_bring_back_the_last_run(void **state)
{
    static const char *const flags[] = {"--watch", "--start-at=0.5"};
    ServerFixture *fixture = *state;

    save_level(fixture, "mine.json", "Mine");
    server_fixture_serve(fixture, WORDS("--level", "mine.json"));
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        Player *player = server_fixture_join(fixture, (JoinDef){0});
        server_fixture_assert_undisturbed(fixture, player);
        assert_int_equal(server_fixture_end_server(fixture, SIGTERM), 0);
        player_leave(player);
        server_fixture_serve(fixture, WORDS("--level", "mine.json", flags[i]));
        assert_true(server_fixture_status(fixture, "rooms") == 0);
        assert_int_equal(
            server_fixture_log_count(fixture, "back: 0; closed with their scores kept: 1"), 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_FIXTURE_TEST(a_client_plays_a_level_that_it_has_never_seen_with_its_own_sprites),
        SERVER_FIXTURE_TEST(a_level_with_a_megabyte_of_text_arrives_whole),
        SERVER_FIXTURE_TEST(a_saved_change_applies_to_the_next_run_and_not_to_one_in_progress),
        SERVER_FIXTURE_TEST(saving_by_renaming_is_noticed_every_time),
        SERVER_FIXTURE_TEST(a_broken_file_is_reported_and_the_old_content_stays),
        SERVER_FIXTURE_TEST(a_level_in_the_data_folder_outlasts_a_bad_save_and_goes_when_removed),
        SERVER_FIXTURE_TEST(a_levels_folder_that_is_replaced_is_still_watched),
        SERVER_FIXTURE_TEST(a_change_in_a_subfolder_of_the_shipped_levels_is_noticed),
        SERVER_FIXTURE_TEST(sighup_reloads_what_no_watch_can_see),
        SERVER_FIXTURE_TEST(watch_restarts_the_level_at_once),
        SERVER_FIXTURE_TEST(watch_follows_the_levels_of_a_campaign),
        SERVER_FIXTURE_TEST(start_at_begins_a_level_part_way),
        SERVER_FIXTURE_TEST(an_authors_server_does_not_bring_back_the_last_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
