/*
 * kill_soak.c: crews play one ranked run after another, each in a room of its own, while the
 * fleet's servers are killed. Every run must be played to its end, and be stored once, with the
 * score that its crew last saw. See docs/testing.md.
 */
#include "proto/replay_file.h"
#include "server/rooms/replay.h"
#include "server/store/scores_db.h"
#include "server/store/standing_codec.h"
#include "shared/options.h"
#include "tests/soak/victims.h"
#include "tests/support/short_runs.h"

#include <stdlib.h>
#include <unistd.h>

enum { CREW_COUNT = 10, CREW_SIZE = 2, UP_MIN = 3, FRAME_US = 16000 };
enum { STRIKE_EVERY_US = 1700000, POLL_US = US_PER_SECOND / 2 };
/* Between saves, 1.5 s on the way to the disk, and 2 s for a busy machine. */
enum { LOST_TICKS_MAX = (2 * VICTIM_SAVE_SECONDS + 7) * TICKS_PER_SECOND / 2 };
enum { RUN_PATIENCE_US = 240 * US_PER_SECOND };

typedef struct SoakOptions {
    uint64_t kills, seed;
} SoakOptions;

typedef struct CrewMember {
    Player player;
    uint64_t snapshots;
    Tick tick; /* of the run, when it last had a snapshot */
} CrewMember;

typedef struct Crew {
    char room[NAME_BYTES_MAX + 1]; /* "" while it has no run */
    CrewMember members[CREW_SIZE];
    Microseconds began_at, polled_at;
    bool was_cut_off;
    const char
        *witness; /* the name of the last to see the results, unless play has gone on since */
    uint64_t witnessed_score;
} Crew;

typedef struct Soak {
    Victims victims;
    Random random;
    Sql *sql;
    Crew crews[CREW_COUNT];
    int begun_runs, interrupted_runs, witnessed_runs, kills, fates[FATE_COUNT];
    Tick most_lost_ticks;
    bool has_passed;
} Soak;

static SoakOptions plan;
static const char *const names[CREW_SIZE] = {"Ann", "Bo"};

/* Two walls cannot take three lives. Nobody scores before the first save could be lost. */
static void write_level(ServerFixture *fixture)
{
    server_fixture_write(fixture, VICTIM_LEVEL,
                         server_fixture_format(fixture, "[%s,%s]", short_runs_wall(fixture, 6),
                                               short_runs_wall(fixture, 14)));
}

static Victim *choose_victim(Soak *soak)
{
    Victim *victim = NULL;

    do {
        victim = &soak->victims.all[random_below(&soak->random, VICTIM_COUNT)];
    } while (!victim->is_up);
    return victim;
}

static void begin_run(Soak *soak, Crew *crew)
{
    *crew = (Crew){.began_at = clock_now()};
    (void)snprintf(crew->room, sizeof crew->room, "run%d", ++soak->begun_runs);
}

/* Each dials a server of their own, and another if that one dies before they are in. */
static void dial(Soak *soak, Crew *crew, int index)
{
    Player *player = &crew->members[index].player;
    JoinDef join = {.name = names[index], .room = crew->room, .waits_for_kills = true};
    const char *who = server_fixture_format(soak->victims.fixture, "%s %s", crew->room, join.name);

    join.identity = key_of_bytes((Bytes){(const uint8_t *)who, strlen(who)});
    session_close(player->session);
    player->autopilot =
        autopilot_make(SKILL_RANDOM, plan.seed + (uint64_t)(soak->begun_runs * CREW_SIZE + index));
    player->session =
        session_open(&enet_client_transport, &choose_victim(soak)->address, &join, clock_now());
}

static const SqlRow *query(Soak *soak, Arena *arena, const char *statement, SqlArguments arguments)
{
    sql_begin(soak->sql, arena);
    const SqlRow *rows = sql_run(soak->sql, statement, arguments);
    if (!sql_end(soak->sql)) {
        fail_msg("%s", sql_problem(soak->sql));
    }
    return rows;
}

static void check_result(Soak *soak, const Crew *crew, const Standing *standing)
{
    if (!standing->is_victory) {
        fail_msg("%s was cut short, at tick %u", crew->room, standing->ticks);
    }
    for (int i = 0; crew->witness != NULL && i < standing->player_count; i++) {
        if (strcmp(standing->players[i].name, crew->witness) == 0) {
            assert_int_equal(standing->players[i].score, crew->witnessed_score);
            soak->witnessed_runs++;
        }
    }
}

/* True if the database has the result. The crew has then left. */
static bool try_to_settle(Soak *soak, Crew *crew)
{
    Arena arena = {0};
    const SqlRow *row = query(soak, &arena, "SELECT standing FROM runs WHERE room = $1",
                              SQL_ARGS(sql_text(crew->room)));
    bool is_stored = row != NULL;

    crew->polled_at = clock_now();
    if (is_stored) {
        Standing standing = standing_decode(row->values[0].bytes);

        check_result(soak, crew, &standing);
        soak->interrupted_runs += crew->was_cut_off;
        for (int i = 0; i < CREW_SIZE; i++) {
            player_leave(&crew->members[i].player);
        }
        *crew = (Crew){0};
    }
    arena_free(&arena);
    return is_stored;
}

/* False if the run has gone back further than a lost save explains. */
static bool watch_run(Soak *soak, Crew *crew, int index)
{
    CrewMember *member = &crew->members[index];
    const Player *player = &member->player;
    const View *view = player_view(player);
    Tick tick =
        view->scene->run.phase == PHASE_WAITING ? 0 : view->tick - view->scene->run.wave_from;
    int32_t lost_ticks = (int32_t)(member->tick - tick);

    if (lost_ticks > LOST_TICKS_MAX) {
        return false;
    }
    if (lost_ticks > (int32_t)soak->most_lost_ticks) {
        soak->most_lost_ticks = (Tick)lost_ticks;
    }
    if (view->scene->run.phase == PHASE_VICTORY && player_status(player).state != SEAT_EMPTY) {
        crew->witness = names[index];
        crew->witnessed_score = player_status(player).score;
    } else if (view->scene->run.phase != PHASE_VICTORY) {
        crew->witness = NULL;
        member->tick = tick;
    }
    assert_int_equal(player_stats(player).desyncs, 0);
    return true;
}

static bool play(Soak *soak, Crew *crew, int index)
{
    CrewMember *member = &crew->members[index];
    Player *player = &member->player;

    if (player->session == NULL || session_state(player->session) == SESSION_ENDED) {
        if (member->snapshots > 0) {
            fail_msg("A player of %s was put out: %s", crew->room,
                     session_sentence(player->session));
        }
        dial(soak, crew, index);
    }
    session_update(player->session, autopilot_pilot(&player->autopilot), clock_now());
    crew->was_cut_off |= session_state(player->session) == SESSION_RECONNECTING;
    if (!player_is_playing(player) || player_stats(player).snapshots == member->snapshots) {
        return true;
    }
    member->snapshots = player_stats(player).snapshots;
    return watch_run(soak, crew, index);
}

static void play_crew(Soak *soak, Crew *crew)
{
    for (int i = 0; i < CREW_SIZE; i++) {
        if (!play(soak, crew, i)) {
            if (!try_to_settle(soak, crew)) {
                fail_msg("%s lost its run, from tick %u", crew->room, crew->members[i].tick);
            }
            return;
        }
    }
    if (clock_now() - crew->began_at > RUN_PATIENCE_US) {
        fail_msg("%s never ended", crew->room);
    }
    if (clock_now() - crew->polled_at > POLL_US) {
        try_to_settle(soak, crew);
    }
}

/* Says how many crews have a run. */
static int play_frame(Soak *soak, bool begins_runs)
{
    int playing = 0;

    (void)usleep(FRAME_US);
    for (Crew *crew = soak->crews; crew < soak->crews + CREW_COUNT; crew++) {
        if (crew->room[0] == '\0' && begins_runs) {
            begin_run(soak, crew);
        }
        if (crew->room[0] != '\0') {
            play_crew(soak, crew);
            playing++;
        }
    }
    return playing;
}

static void strike(Soak *soak)
{
    static const Fate odds[] = {FATE_CRASH,       FATE_CRASH,    FATE_CRASH,    FATE_LOST_POD,
                                FATE_LOST_POD,    FATE_LOST_POD, FATE_LOST_POD, FATE_LONG_OUTAGE,
                                FATE_LONG_OUTAGE, FATE_FREEZE,   FATE_DRAIN};
    Fate fate = odds[random_below(&soak->random, COUNT_OF(odds))];

    victim_strike(choose_victim(soak), fate);
    soak->fates[fate]++;
    soak->kills += fate != FATE_FREEZE && fate != FATE_DRAIN;
}

static void verify_run(Soak *soak, RunId id)
{
    Arena arena = {0};
    Recording recording;
    ReplayFile file;

    sql_begin(soak->sql, &arena);
    assert_true(scores_db_read_recording(soak->sql, id, &recording) && sql_end(soak->sql));
    if (replay_file_read(recording.replay, &file) != NULL) {
        file = (ReplayFile){.content = recording.content, .journal = recording.journal};
    }
    Verdict verdict = replay_verify(file.content, file.journal);
    assert_int_equal(verdict.kind, VERDICT_CONFIRMED);
    assert_int_equal(verdict.standing.score, recording.score);
    arena_free(&arena);
}

/* The servers have saved all that they had, so a second copy with a score would show. */
static void audit(Soak *soak)
{
    Arena arena = {0};
    const SqlRow *runs = query(soak, &arena, "SELECT id FROM runs", SQL_NO_ARGS);

    assert_int_equal(sql_count(runs), soak->begun_runs);
    for (const SqlRow *row = runs; row != NULL; row = row->next) {
        verify_run(soak, (RunId)row->values[0].integer);
    }
    for (const SqlRow *row =
             query(soak, &arena, "SELECT standing, room FROM saved_runs", SQL_NO_ARGS);
         row != NULL; row = row->next) {
        Standing standing = standing_decode(row->values[0].bytes);
        if (standing_has_score(&standing)) {
            fail_msg("%s has a second run", sql_value_text(row->values[1]));
        }
    }
    arena_free(&arena);
}

static void report(const Soak *soak)
{
    const int *fates = soak->fates;

    printf("{\"kills\":%d,\"crashes\":%d,\"lost_pods\":%d,\"long_outages\":%d,\"freezes\":%d,"
           "\"drains\":%d,\"runs\":%d,\"interrupted_runs\":%d,\"witnessed_scores\":%d,"
           "\"takeovers\":%d,\"dropped_copies\":%d,\"most_lost_seconds\":%.1f}\n",
           soak->kills, fates[FATE_CRASH], fates[FATE_LOST_POD], fates[FATE_LONG_OUTAGE],
           fates[FATE_FREEZE], fates[FATE_DRAIN], soak->begun_runs, soak->interrupted_runs,
           soak->witnessed_runs, soak->victims.taken_runs, soak->victims.dropped_copies,
           (double)soak->most_lost_ticks / TICKS_PER_SECOND);
}

static int set_up(void **state)
{
    Soak *soak = allocate(1, sizeof *soak);

    *soak = (Soak){.victims.postgres = *state, .random.seed = plan.seed};
    *state = soak;
    return server_fixture_set_up((void **)&soak->victims.fixture);
}

static int tear_down(void **state)
{
    Soak *soak = *state;

    if (soak->has_passed) {
        server_fixture_tear_down((void **)&soak->victims.fixture);
    } else {
        victims_abandon(&soak->victims);
    }
    sql_free(soak->sql);
    free(soak);
    return 0;
}

static void no_score_is_lost_or_counted_twice_however_often_servers_die(void **state)
{
    Soak *soak = *state;
    Victims *victims = &soak->victims;
    Microseconds strike_at = 0;

    write_level(victims->fixture);
    victims_start(victims);
    soak->sql = sql_for_postgres(victims->postgres->url, &scores_db_schema);
    assert_int_equal(sql_connect(soak->sql), SQL_CONNECTED);

    while (soak->kills < (int)plan.kills) {
        play_frame(soak, true);
        if (victims_tend(victims) > UP_MIN && clock_now() >= strike_at) {
            strike(soak);
            strike_at = clock_now() + STRIKE_EVERY_US;
        }
    }
    for (bool is_over = false; !is_over;) {
        bool are_all_up = victims_tend(victims) == VICTIM_COUNT;
        is_over = play_frame(soak, false) == 0 && are_all_up;
    }
    victims_stop(victims);
    audit(soak);
    report(soak);
    soak->has_passed = true;
}

int main(int argc, char **argv)
{
    static const Option options[] = {
        {"kills", OPTION_WHOLE, offsetof(SoakOptions, kills), "N", "by SIGKILL", .preset = "200",
         .min = 1, .max = 100000},
        {"seed", OPTION_WHOLE, offsetof(SoakOptions, seed), "N", "for who dies, and how",
         .preset = "1", .max = UINT64_MAX},
    };
    static const Usage usage = {.program = "kill_soak",
                                .summary =
                                    "Kills a fleet's servers under its players, on 127.0.0.1.",
                                .options = options,
                                .option_count = COUNT_OF(options)};
    const struct CMUnitTest tests[] = {cmocka_unit_test_setup_teardown(
        no_score_is_lost_or_counted_twice_however_often_servers_die, set_up, tear_down)};

    options_parse(&usage, argc, argv, &plan);
    return RUN_WITH_POSTGRES(tests);
}
