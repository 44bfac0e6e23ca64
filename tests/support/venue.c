#include "tests/support/venue.h"

#include "client/net/status_probe.h"
#include "shared/places.h"

#include <cJSON.h>
#include <ftw.h>
#include <libgen.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum { STEP_US = 4000, WORD_MAX = 32, OPEN_FOLDERS_MAX = 16, UNDISTURBED_SNAPSHOTS = 10 };

int venue_set_up(void **state)
{
    Venue *venue = allocate(1, sizeof *venue);
    const char *temporary = getenv("TMPDIR");

    venue->folder = places_join(temporary == NULL ? "/tmp" : temporary, "crownfire-test-XXXXXX");
    *state = venue;
    return mkdtemp(venue->folder) == NULL ? -1 : 0;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

int venue_end_server(Venue *venue, int signal_number)
{
    process_signal(venue->server, signal_number);
    AWAIT(venue, process_has_ended(venue->server));
    return venue->server->status;
}

static bool stop_server(Venue *venue)
{
    if (venue_end_server(venue, SIGTERM) != 0) {
        print_error("The server ended with %d:\n%s", venue->server->status,
                    process_errors(venue->server));
    }
    return venue->server->status == 0;
}

int venue_tear_down(void **state)
{
    Venue *venue = *state;

    for (int i = 0; i < venue->player_count; i++) {
        player_leave(&venue->players[i]);
    }
    bool is_clean = venue->server == NULL || stop_server(venue);
    for (int i = 0; i < venue->process_count; i++) {
        process_free(&venue->processes[i]);
    }
    (void)nftw(venue->folder, remove_entry, OPEN_FOLDERS_MAX, FTW_DEPTH | FTW_PHYS);
    arena_free(&venue->arena);
    free(venue->folder);
    free(venue);
    return is_clean ? 0 : -1;
}

void venue_step(Venue *venue)
{
    (void)usleep(STEP_US);
    for (Player *player = venue->players; player < venue->players + venue->player_count; player++) {
        if (player->session != NULL) {
            session_update(player->session, autopilot_pilot(&player->autopilot), clock_now());
        }
    }
}

void venue_check_patience(Venue *venue, Microseconds since, const char *awaited)
{
    if (clock_now() - since > PATIENCE_US) {
        fail_msg("Gave up waiting for %s. The server's log:\n%s", awaited,
                 venue->server == NULL ? "" : process_errors(venue->server));
    }
}

void venue_pass_ms(Venue *venue, int ms)
{
    Microseconds until = clock_now() + (Microseconds)ms * 1000;
    AWAIT(venue, clock_now() >= until);
}

const char *venue_format(Venue *venue, const char *format, ...)
{
    char *text = NULL;
    va_list arguments;

    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    assert_true(length >= 0);
    const char *kept = arena_copy_text(&venue->arena, text);
    free(text);
    return kept;
}

const char *venue_path(Venue *venue, const char *name)
{
    return venue_format(venue, "%s/%s", venue->folder, name);
}

void venue_write(Venue *venue, const char *name, const char *text)
{
    const char *path = venue_path(venue, name);

    assert_true(places_make_folder(dirname(arena_copy_text(&venue->arena, path))));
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

Process *venue_start(Venue *venue, const char *const *command)
{
    const char *environment[WORD_MAX] = {"CROWNFIRE_BIND=127.0.0.1", "CROWNFIRE_HTTP_PORT=0",
                                         venue_format(venue, "XDG_DATA_HOME=%s", venue->folder)};

    assert_true(venue->process_count < VENUE_PROCESS_MAX);
    Process *process = &venue->processes[venue->process_count++];
    append(environment, venue->variables);
    process_start(process, venue->folder, command, environment);
    return process;
}

Process *venue_run(Venue *venue, const char *const *command)
{
    Process *process = venue_start(venue, command);
    AWAIT(venue, process_has_ended(process));
    return process;
}

void venue_serve(Venue *venue, const char *const *flags)
{
    const char *command[WORD_MAX] = {"crownfire-server", "--port", "0"};
    char problem[SENTENCE_BYTES];

    append(command, flags);
    venue->server = venue_start(venue, command);
    AWAIT(venue,
          strchr(process_output(venue->server), '\n') != NULL || process_has_ended(venue->server));

    const char *line = process_output(venue->server);
    assert_mentions(line, "127.0.0.1:");
    line = strstr(line, "127.0.0.1:");
    venue->address_text = venue_format(venue, "%.*s", (int)strcspn(line, "\n"), line);
    assert_true(address_parse(&venue->address, venue->address_text, problem));
    assert_true(address_resolve(&venue->address, problem));
}

int venue_log_count(Venue *venue, const char *text)
{
    int count = 0;
    for (const char *at = process_errors(venue->server); (at = strstr(at, text)) != NULL; at++) {
        count++;
    }
    return count;
}

double venue_status(Venue *venue, const char *key)
{
    char json[STATUS_DATAGRAM_BYTES];
    char problem[SENTENCE_BYTES];

    AWAIT(venue, status_probe(&venue->address, json, problem));
    return json_line_number(venue_format(venue, "%s\n", json), key);
}

static bool is_asleep(Venue *venue)
{
    double ticks = venue_status(venue, "ticks");
    venue_pass_ms(venue, 300);
    return venue_status(venue, "ticks") == ticks;
}

void venue_await_sleep(Venue *venue)
{
    AWAIT(venue, is_asleep(venue));
}

Player *venue_try_to_join(Venue *venue, JoinDef join)
{
    assert_true(venue->player_count < VENUE_PLAYER_MAX);
    Player *player = &venue->players[venue->player_count++];

    player->autopilot = autopilot_make(SKILL_RANDOM, (uint64_t)venue->player_count);
    player->session = session_open(&venue->address, &join, clock_now());
    AWAIT(venue, session_state(player->session) >= SESSION_PLAYING);
    return player;
}

Player *venue_join(Venue *venue, JoinDef join)
{
    Player *player = venue_try_to_join(venue, join);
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

void venue_assert_undisturbed(Venue *venue, const Player *player)
{
    uint64_t enough = player_stats(player).snapshots + UNDISTURBED_SNAPSHOTS;

    AWAIT(venue, player_stats(player).snapshots >= enough || !player_is_playing(player));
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
