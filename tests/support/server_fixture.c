#include "tests/support/server_fixture.h"

#include "client/net/status_probe.h"
#include "shared/places.h"

#include <cJSON.h>
#include <ftw.h>
#include <libgen.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum { STEP_US = 4000, WORD_MAX = 32, OPEN_FOLDERS_MAX = 16, UNDISTURBED_SNAPSHOTS = 10 };

int server_fixture_set_up(void **state)
{
    ServerFixture *fixture = allocate(1, sizeof *fixture);
    const char *temporary = getenv("TMPDIR");

    fixture->folder = places_join(temporary == NULL ? "/tmp" : temporary, "crownfire-test-XXXXXX");
    *state = fixture;
    return mkdtemp(fixture->folder) == NULL ? -1 : 0;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

int server_fixture_end_server(ServerFixture *fixture, int signal_number)
{
    process_signal(fixture->server, signal_number);
    AWAIT(fixture, process_has_ended(fixture->server));
    return fixture->server->status;
}

static bool stop_server(ServerFixture *fixture)
{
    if (server_fixture_end_server(fixture, SIGTERM) != 0) {
        print_error("The server ended with %d:\n%s", fixture->server->status,
                    process_errors(fixture->server));
    }
    return fixture->server->status == 0;
}

int server_fixture_tear_down(void **state)
{
    ServerFixture *fixture = *state;

    for (int i = 0; i < fixture->player_count; i++) {
        player_leave(&fixture->players[i]);
    }
    bool is_clean = fixture->server == NULL || stop_server(fixture);
    for (int i = 0; i < fixture->process_count; i++) {
        process_free(&fixture->processes[i]);
    }
    (void)nftw(fixture->folder, remove_entry, OPEN_FOLDERS_MAX, FTW_DEPTH | FTW_PHYS);
    arena_free(&fixture->arena);
    free(fixture->folder);
    free(fixture);
    return is_clean ? 0 : -1;
}

void server_fixture_step(ServerFixture *fixture)
{
    (void)usleep(STEP_US);
    for (Player *player = fixture->players; player < fixture->players + fixture->player_count;
         player++) {
        if (player->session != NULL) {
            session_update(player->session,
                           player->pilot.decide != NULL ? player->pilot
                                                        : autopilot_pilot(&player->autopilot),
                           clock_now());
        }
    }
}

void server_fixture_check_patience(ServerFixture *fixture, Microseconds since, const char *awaited)
{
    if (clock_now() - since > PATIENCE_US) {
        fail_msg("Gave up waiting for %s. The server's log:\n%s", awaited,
                 fixture->server == NULL ? "" : process_errors(fixture->server));
    }
}

void server_fixture_pass_ms(ServerFixture *fixture, int ms)
{
    Microseconds until = clock_now() + (Microseconds)ms * 1000;
    AWAIT(fixture, clock_now() >= until);
}

const char *server_fixture_format(ServerFixture *fixture, const char *format, ...)
{
    char *text = NULL;
    va_list arguments;

    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    assert_true(length >= 0);
    const char *kept = arena_copy_text(&fixture->arena, text);
    free(text);
    return kept;
}

const char *server_fixture_path(ServerFixture *fixture, const char *name)
{
    return server_fixture_format(fixture, "%s/%s", fixture->folder, name);
}

void server_fixture_write(ServerFixture *fixture, const char *name, const char *text)
{
    const char *path = server_fixture_path(fixture, name);

    assert_true(places_make_folder(dirname(arena_copy_text(&fixture->arena, path))));
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_true(fputs(text, file) >= 0);
    assert_int_equal(fclose(file), 0);
}

static void append(const char *words[static WORD_MAX], const char *const *more)
{
    size_t count = 0;
    while (words[count] != NULL) {
        count++;
    }
    for (; more != NULL && *more != NULL; more++) {
        assert_true(count + 1 < WORD_MAX);
        words[count++] = *more;
    }
}

Process *server_fixture_start(ServerFixture *fixture, const char *const *command)
{
    const char *environment[WORD_MAX] = {
        "CROWNFIRE_BIND=127.0.0.1", "CROWNFIRE_HTTP_PORT=0",
        server_fixture_format(fixture, "XDG_DATA_HOME=%s", fixture->folder)};

    assert_true(fixture->process_count < SERVER_FIXTURE_PROCESS_MAX);
    Process *process = &fixture->processes[fixture->process_count++];
    append(environment, fixture->variables);
    process_start(process, fixture->folder, command, environment);
    return process;
}

Process *server_fixture_run(ServerFixture *fixture, const char *const *command)
{
    Process *process = server_fixture_start(fixture, command);
    AWAIT(fixture, process_has_ended(process));
    return process;
}

void server_fixture_serve(ServerFixture *fixture, const char *const *flags)
{
    const char *command[WORD_MAX] = {"crownfire-server", "--port", "0"};
    char problem[SENTENCE_BYTES];

    append(command, flags);
    fixture->server = server_fixture_start(fixture, command);
    AWAIT(fixture, strchr(process_output(fixture->server), '\n') != NULL ||
                       process_has_ended(fixture->server));

    const char *line = process_output(fixture->server);
    assert_mentions(line, "127.0.0.1:");
    line = strstr(line, "127.0.0.1:");
    fixture->address_text = server_fixture_format(fixture, "%.*s", (int)strcspn(line, "\n"), line);
    assert_true(address_parse(&fixture->address, fixture->address_text, problem));
    assert_true(address_resolve(&fixture->address, problem));
}

int server_fixture_log_count(ServerFixture *fixture, const char *text)
{
    int count = 0;
    for (const char *at = process_errors(fixture->server); (at = strstr(at, text)) != NULL; at++) {
        count++;
    }
    return count;
}

double server_fixture_status(ServerFixture *fixture, const char *key)
{
    char json[STATUS_DATAGRAM_BYTES];
    char problem[SENTENCE_BYTES];

    AWAIT(fixture, status_probe(&fixture->address, json, problem));
    return json_line_number(server_fixture_format(fixture, "%s\n", json), key);
}

static bool is_asleep(ServerFixture *fixture)
{
    double ticks = server_fixture_status(fixture, "ticks");
    server_fixture_pass_ms(fixture, 300);
    return server_fixture_status(fixture, "ticks") == ticks;
}

void server_fixture_await_sleep(ServerFixture *fixture)
{
    AWAIT(fixture, is_asleep(fixture));
}

Player *server_fixture_dial(ServerFixture *fixture, JoinDef join)
{
    assert_true(fixture->player_count < SERVER_FIXTURE_PLAYER_MAX);
    Player *player = &fixture->players[fixture->player_count++];

    player->autopilot = autopilot_make(SKILL_RANDOM, (uint64_t)fixture->player_count);
    player->session = session_open(&enet_client_transport, &fixture->address, &join, clock_now());
    return player;
}

Player *server_fixture_try_to_join(ServerFixture *fixture, JoinDef join)
{
    Player *player = server_fixture_dial(fixture, join);

    AWAIT(fixture, session_state(player->session) >= SESSION_PLAYING);
    return player;
}

Player *server_fixture_join(ServerFixture *fixture, JoinDef join)
{
    Player *player = server_fixture_try_to_join(fixture, join);
    if (!player_is_playing(player)) {
        fail_msg("Could not join: %s", session_sentence(player->session));
    }
    return player;
}

void player_leave(Player *player)
{
    session_close(player->session);
    player->session = NULL;
}

void player_quit(Player *player)
{
    session_close_keeping_seat(player->session);
    player->session = NULL;
}

void player_hold(Player *player, uint8_t buttons)
{
    player->autopilot.held = (Input){.buttons = buttons};
    player->autopilot.hold_ticks = player->autopilot.move_ticks = INT32_MAX;
}

bool player_is_playing(const Player *player)
{
    return player->session != NULL && session_state(player->session) == SESSION_PLAYING;
}

const View *player_view(const Player *player)
{
    return client_view(session_client(player->session));
}

SeatStatus player_status(const Player *player)
{
    return player_view(player)->scene->seats[player_view(player)->seat];
}

ClientStats player_stats(const Player *player)
{
    return client_stats(session_client(player->session));
}

void server_fixture_assert_undisturbed(ServerFixture *fixture, const Player *player)
{
    uint64_t enough = player_stats(player).snapshots + UNDISTURBED_SNAPSHOTS;

    AWAIT(fixture, player_stats(player).snapshots >= enough || !player_is_playing(player));
    assert_true(player_is_playing(player));
    assert_int_equal(player_stats(player).desyncs, 0);
}

double json_line_number(const char *line, const char *key)
{
    cJSON *object = cJSON_ParseWithOpts(line, NULL, true);
    const cJSON *item = cJSON_GetObjectItemCaseSensitive(object, key);
    bool is_number = cJSON_IsNumber(item);
    double number = cJSON_GetNumberValue(item);

    cJSON_Delete(object);
    if (!is_number || strcspn(line, "\n") + 1 != strlen(line)) {
        fail_msg("Expected one line of JSON with the number \"%s\", not: %s", key, line);
    }
    return number;
}

void assert_mentions(const char *text, const char *part)
{
    if (strstr(text, part) == NULL) {
        fail_msg("Expected \"%s\" in: %s", part, text);
    }
}
