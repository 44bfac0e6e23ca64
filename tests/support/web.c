#include "tests/support/web.h"

#include <stdlib.h>

enum { WORD_MAX = 16 };

uint16_t web_port(ServerFixture *fixture)
{
    static const char lead[] = "the page is at http://127.0.0.1:";
    const char *log = process_errors(fixture->server);

    assert_mentions(log, lead);
    return (uint16_t)strtoul(strstr(log, lead) + strlen(lead), NULL, 10);
}

uint16_t web_public_port(ServerFixture *fixture)
{
    return (uint16_t)strtoul(json_at(fixture, web_get(fixture, "/api/v1/server"), "web_port"), NULL,
                             10);
}

const char *web_url(ServerFixture *fixture, const char *path)
{
    return server_fixture_format(fixture, "http://127.0.0.1:%u%s", web_port(fixture), path);
}

Fetched web_ask(ServerFixture *fixture, Fetch request)
{
    request.url = web_url(fixture, request.url);
    request.timeout_ms = PATIENCE_US / 1000;

    Fetched fetched = fetch(&request);
    char *body = fetched.body;
    fetched.body = arena_copy(&fixture->arena, body, fetched.size + 1, 1);
    free(body);
    if (fetched.status == 0) {
        fail_msg("No answer from %s: %s", request.url, fetched.problem);
    }
    return fetched;
}

const char *web_get(ServerFixture *fixture, const char *path)
{
    Fetched fetched = web_ask(fixture, (Fetch){.url = path});
    if (fetched.status != 200) {
        fail_msg("%s gave %d: %s", path, fetched.status, fetched.body);
    }
    return fetched.body;
}

double web_metric(ServerFixture *fixture, const char *series)
{
    const char *metrics = web_get(fixture, "/metrics");
    const char *lead = server_fixture_format(fixture, "\n%s ", series);

    assert_mentions(metrics, lead);
    return strtod(strstr(metrics, lead) + strlen(lead), NULL);
}

Process *web_admin(ServerFixture *fixture, const char *const *words)
{
    const char *command[WORD_MAX] = {"crownfire-tool", "admin", "--url", web_url(fixture, "/")};

    for (size_t count = 4; *words != NULL; count++) {
        assert_true(count + 1 < WORD_MAX);
        command[count] = *words++;
    }
    return server_fixture_run(fixture, command);
}

const char *json_at(ServerFixture *fixture, const char *json, const char *path)
{
    cJSON *root = cJSON_Parse(json);
    const cJSON *item = root;
    char *rest = arena_copy_text(&fixture->arena, path);

    if (root == NULL) {
        fail_msg("Expected JSON, not: %s", json);
    }
    for (const char *step; (step = strsep(&rest, ".")) != NULL;) {
        item = cJSON_IsArray(item) ? cJSON_GetArrayItem(item, (int)strtol(step, NULL, 10))
                                   : cJSON_GetObjectItemCaseSensitive(item, step);
    }
    char *printed = cJSON_PrintUnformatted(item);
    const char *text = cJSON_IsString(item) ? cJSON_GetStringValue(item) : printed;
    const char *kept = arena_copy_text(&fixture->arena, text == NULL ? "" : text);
    free(printed);
    cJSON_Delete(root);
    return kept;
}

static const char *latest_run(ServerFixture *fixture, const char *key)
{
    return json_at(fixture, web_get(fixture, "/api/v1/runs"),
                   server_fixture_format(fixture, "0.%s", key));
}

static bool has_scored(const Player *player)
{
    const View *view = player_view(player);
    return view != NULL && view->scene->seats[view->seat].score > 0;
}

const char *web_record_a_run(ServerFixture *fixture, JoinDef join)
{
    Player *player = server_fixture_join(fixture, join);

    player->autopilot = autopilot_make(SKILL_DODGE, 1);
    AWAIT(fixture, has_scored(player));
    assert_int_equal(web_admin(fixture, WORDS("close", join.room))->status, 0);
    AWAIT(fixture, strcmp(latest_run(fixture, "room"), join.room) == 0 &&
                       strcmp(latest_run(fixture, "verified"), "true") == 0);
    return latest_run(fixture, "id");
}

void web_await_on_board(ServerFixture *fixture, const char *room)
{
    AWAIT(fixture, (server_fixture_pass_ms(fixture, 100),
                    strstr(web_ask(fixture, (Fetch){.url = "/api/v1/scores"}).body, room) != NULL));
}

const char *web_admin_output(ServerFixture *fixture, const char *const *words)
{
    Process *tool = web_admin(fixture, words);
    if (tool->status != 0) {
        fail_msg("admin %s: %s", words[0], process_errors(tool));
    }
    return process_output(tool);
}

void web_assert_admin_fails(ServerFixture *fixture, const char *const *words, int status,
                            const char *why)
{
    Process *tool = web_admin(fixture, words);
    assert_mentions(process_errors(tool), why);
    assert_string_equal(process_output(tool), "");
    assert_int_equal(tool->status, status);
}

const char *web_identity_of(ServerFixture *fixture, const Key *seed)
{
    char *text = arena_allocate(&fixture->arena, KEY_TEXT_SIZE, 1);
    Key identity = public_key_of(seed);

    key_to_text(&identity, text);
    return text;
}

Bytes web_download_replay(ServerFixture *fixture, const char *id)
{
    const char *path = server_fixture_format(fixture, "/api/v1/replays/%s", id);
    Fetched served = web_ask(fixture, (Fetch){.url = path});

    assert_int_equal(served.status, 200);
    return (Bytes){(const uint8_t *)served.body, served.size};
}

const char *web_verify_replay(ServerFixture *fixture, const char *id)
{
    const char *path = server_fixture_path(fixture, "run.replay");
    Bytes replay = web_download_replay(fixture, id);
    FILE *file = fopen(path, "wb");

    assert_non_null(file);
    assert_int_equal(fwrite(replay.data, 1, replay.size, file), replay.size);
    assert_int_equal(fclose(file), 0);
    Process *tool = server_fixture_run(fixture, WORDS("crownfire-tool", "verify", path));
    assert_string_equal(process_errors(tool), "");
    assert_int_equal(tool->status, 0);
    return process_output(tool);
}
