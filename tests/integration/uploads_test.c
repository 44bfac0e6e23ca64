#include "server/content/pack.h"
#include "server/ops/token.h"
#include "tests/support/scratch.h"
#include "tests/support/web.h"

#include <dirent.h>
#include <stdlib.h>
#include <unistd.h>

#define UPLOAD "/api/v1/admin/upload"

static void write_level(ServerFixture *fixture, const char *title)
{
    scratch_copy(SOURCE_DIR "/docs/images/gates.png", server_fixture_path(fixture, "gates.png"));
    server_fixture_write(
        fixture, "cave.json",
        server_fixture_format(fixture, "{\"name\": \"%s\", \"map\": {\"file\": \"gates.png\"}}",
                              title));
}

/* What follows an image's end is no part of it, and this does not compress. */
static void pad_map(ServerFixture *fixture, int bytes)
{
    FILE *file = fopen(server_fixture_path(fixture, "gates.png"), "ab");
    Random random = {.seed = 1};

    for (int i = 0; i < bytes; i++) {
        (void)fputc(random_below(&random, 256), file);
    }
    assert_int_equal(fclose(file), 0);
}

static const char *tool(ServerFixture *fixture, const char *const *command)
{
    Process *process = server_fixture_run(fixture, command);

    assert_string_equal(process_errors(process), "");
    assert_int_equal(process->status, 0);
    return process_output(process);
}

static void pack(ServerFixture *fixture, const char *output)
{
    tool(fixture, WORDS("crownfire-tool", "pack", "cave.json", "-o", output));
}

static void assert_plays(ServerFixture *fixture, const char *level, const char *title)
{
    const char *room = server_fixture_format(fixture, "room%d", fixture->player_count);
    Player *player = server_fixture_join(fixture, (JoinDef){.room = room, .level = level});

    assert_string_equal(player_view(player)->assets->title, title);
    assert_int_equal(player_view(player)->assets->maps[0].columns, 40);
    player_leave(player);
}

static int count_levels_on_disk(ServerFixture *fixture)
{
    DIR *folder = opendir(server_fixture_path(fixture, "crownfire/levels"));
    int count = -2; /* "." and ".." */

    while (readdir(folder) != NULL) {
        count++;
    }
    (void)closedir(folder);
    return count;
}

static void the_tools_take_a_pack_as_they_take_its_level(void **state)
{
    ServerFixture *fixture = *state;

    write_level(fixture, "Cave");
    const char *trace = tool(fixture, WORDS("crownfire-tool", "trace", "cave.json"));
    assert_string_equal(tool(fixture, WORDS("crownfire-tool", "pack", "cave.json")), "cave.zip\n");
    assert_int_equal(unlink(server_fixture_path(fixture, "gates.png")), 0);

    assert_mentions(trace, "turret");
    assert_string_equal(tool(fixture, WORDS("crownfire-tool", "trace", "cave.zip")), trace);
    assert_mentions(tool(fixture, WORDS("crownfire-tool", "check", "cave.zip")),
                    "cave.zip/cave.json: ok");
}

static void a_pack_that_is_dropped_in_is_offered_and_outlasts_a_bad_copy(void **state)
{
    ServerFixture *fixture = *state;

    server_fixture_serve(fixture, NULL);
    write_level(fixture, "Cave");
    pack(fixture, "crownfire/levels/deep.zip");
    AWAIT(fixture, strstr(web_get(fixture, "/api/v1/levels"), "deep") != NULL);
    assert_plays(fixture, "deep", "Cave");

    assert_int_equal(truncate(server_fixture_path(fixture, "crownfire/levels/deep.zip"), 200), 0);
    AWAIT(fixture, server_fixture_log_count(fixture, "cut short") > 0);
    assert_plays(fixture, "Deep.zip", "Cave");
}

static void watch_follows_a_pack(void **state)
{
    ServerFixture *fixture = *state;

    write_level(fixture, "Before");
    pack(fixture, "cave.zip");
    server_fixture_serve(fixture, WORDS("--level", "cave.zip", "--watch"));
    Player *player = server_fixture_join(fixture, (JoinDef){0});

    write_level(fixture, "After");
    pack(fixture, "cave.zip");
    AWAIT(fixture,
          player_view(player) != NULL && strcmp(player_view(player)->assets->title, "After") == 0);
}

static void an_uploaded_pack_can_be_played_as_soon_as_the_answer_comes(void **state)
{
    ServerFixture *fixture = *state;

    server_fixture_serve(fixture, NULL);
    Player *player = server_fixture_join(fixture, (JoinDef){0});
    write_level(fixture, "First");
    pad_map(fixture, 2 << 20);
    pack(fixture, "h\xC3\xB6hle & co.zip");
    const char *answer = web_admin_output(fixture, WORDS("upload", "h\xC3\xB6hle & co.zip"));
    assert_string_equal(json_at(fixture, answer, "level"), "h\xC3\xB6hle & co");
    assert_string_equal(json_at(fixture, answer, "replaced"), "false");
    assert_plays(fixture, "h\xC3\xB6hle & co", "First");

    write_level(fixture, "Second");
    pack(fixture, "CAVE.zip");
    web_admin_output(fixture, WORDS("upload", "CAVE.zip"));
    write_level(fixture, "Third");
    answer = web_admin_output(fixture, WORDS("upload", "cave.json"));
    assert_string_equal(json_at(fixture, answer, "replaced"), "true");
    assert_plays(fixture, "cave", "Third");
    assert_int_equal(count_levels_on_disk(fixture), 2);
    server_fixture_assert_undisturbed(fixture, player);
}

static void a_refused_upload_changes_nothing(void **state)
{
    ServerFixture *fixture = *state;
    char token[TOKEN_SIZE];

    server_fixture_serve(fixture, NULL);
    assert_true(token_read(server_fixture_path(fixture, "crownfire/" TOKEN_FILE), token));
    write_level(fixture, "Cave");
    pack(fixture, "cave.zip");
    web_admin_output(fixture, WORDS("upload", "cave.zip"));

    Bytes sound = scratch_read(server_fixture_path(fixture, "cave.zip"));
    Bytes huge = {allocate(PACK_BYTES_MAX + 1, 1), PACK_BYTES_MAX + 1};
    const struct {
        const char *path, *token;
        Bytes zip;
        int status;
    } cases[] = {
        {UPLOAD "?name=new", NULL, sound, 401},
        {UPLOAD "?name=new", NULL, huge, 401},
        {UPLOAD "?name=new", token, huge, 413},
        {UPLOAD, token, sound, 400},
        {UPLOAD "?name=..%2Fnew", token, sound, 400},
        {UPLOAD "?name=a/new", token, sound, 400},
        {UPLOAD "?name=a%0Anew", token, sound, 400},
        {UPLOAD "?name=Reef", token, sound, 409},
        {UPLOAD "?name=cave", token, {sound.data, sound.size - 30}, 422},
        {UPLOAD "?name=cave", token, {sound.data, 0}, 422},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Fetch request = {"POST", cases[i].path, .token = cases[i].token, .zip = cases[i].zip};
        assert_int_equal(web_ask(fixture, request).status, cases[i].status);
    }
    assert_int_equal(count_levels_on_disk(fixture), 1);
    web_admin_output(fixture, WORDS("reload"));
    assert_plays(fixture, "cave", "Cave");
    free((void *)huge.data);
    free((void *)sound.data);
}

static void a_reload_lists_a_repeated_mistake_once(void **state)
{
    ServerFixture *fixture = *state;

    server_fixture_serve(fixture, NULL);
    server_fixture_write(fixture, "crownfire/levels/a.json", "[1, 2, 3]");
    const char *errors = process_errors(web_admin(fixture, WORDS("reload")));
    assert_mentions(errors, "$[0]");
    assert_mentions(errors, "(3 times; this is the first)");
    assert_null(strstr(errors, "$[1]"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_FIXTURE_TEST(the_tools_take_a_pack_as_they_take_its_level),
        SERVER_FIXTURE_TEST(a_pack_that_is_dropped_in_is_offered_and_outlasts_a_bad_copy),
        SERVER_FIXTURE_TEST(watch_follows_a_pack),
        SERVER_FIXTURE_TEST(an_uploaded_pack_can_be_played_as_soon_as_the_answer_comes),
        SERVER_FIXTURE_TEST(a_refused_upload_changes_nothing),
        SERVER_FIXTURE_TEST(a_reload_lists_a_repeated_mistake_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
