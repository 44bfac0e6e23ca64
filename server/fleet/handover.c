#include "server/fleet/handover.h"

#include "server/rooms/lobby_handover.h"
#include "server/store/saved_runs.h"
#include "shared/log.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct Move {
    RunId run;
    Key name;
    const char *address; /* NULL if no server has places for its people */
} Move;

/* A pass lists the other servers, and then takes a batch of rooms at a time through these steps:
 * the store releases their runs, the directory their names, and the lobby their people. */
struct Handover {
    Job job; /* its arena lasts for the pass */
    HandoverDef def;
    ServerId server;
    bool is_stopped;
    HandoverCounters counters;
    FetchedContents fetched_contents; /* the directory's thread has these */

    HandoverReply reply;
    HandoverOutcome outcome;
    FleetVacancy *vacancies;
    size_t vacancy_count;
    RunId *runs; /* yet to be considered */
    size_t run_count;
    Move moves[SAVE_BATCH_RUNS_MAX];
    size_t move_count;
    RunRelease release;
};

static void start_batch(Handover *handover);

static void on_names_released(Job *job)
{
    Handover *handover = job->owner;

    if (handover->is_stopped) {
        return;
    }
    /* Even if that failed: the directory lets go of a closed room's name, only later. */
    for (const Move *move = handover->moves; move < handover->moves + handover->move_count;
         move++) {
        if (lobby_find_run(handover->def.lobby, move->run).id == 0) {
            continue; /* it has been ended meanwhile, and its result is on its way */
        }
        log_line(LOG_INFO, "handed run %" PRIu64 " over to %s", move->run,
                 move->address != NULL ? move->address : "the server that its players reach next");
        lobby_give_up_run(handover->def.lobby, move->run, move->address);
        if (handover->outcome.scope == HANDOVER_MOVABLE_ROOMS) {
            store_forget_run(handover->def.store, move->run);
        }
        handover->counters.handed_over_runs++;
    }
    start_batch(handover);
}

static void release_names(Job *job, Sql *sql)
{
    const Handover *handover = job->owner;
    Key names[SAVE_BATCH_RUNS_MAX];

    for (size_t i = 0; i < handover->move_count; i++) {
        names[i] = handover->moves[i].name;
    }
    fleet_db_release_names(sql, handover->server, names, handover->move_count);
}

static void on_runs_released(void *context)
{
    Handover *handover = context;
    const RunRelease *release = &handover->release;
    size_t kept = 0;

    if (handover->is_stopped) {
        return;
    }
    for (size_t i = 0; i < handover->move_count; i++) {
        const Move move = handover->moves[i];

        if (kept < release->count && release->runs[kept] == move.run) {
            handover->moves[kept++] = move;
        } else if (lobby_find_run(handover->def.lobby, move.run).id != 0) {
            handover->counters.failures++;
            handover->outcome.has_failed = true;
        }
    }
    handover->move_count = kept;
    worker_submit(directory_worker(handover->def.directory), &handover->job, release_names,
                  on_names_released);
}

/* The emptiest, which in a rolling upgrade is likely to be one that is upgraded already. */
static const char *reserve_places(Handover *handover, int people)
{
    FleetVacancy *best = NULL;

    for (size_t i = 0; i < handover->vacancy_count; i++) {
        FleetVacancy *vacancy = &handover->vacancies[i];
        if (vacancy->free_places >= people &&
            (best == NULL || vacancy->free_places > best->free_places)) {
            best = vacancy;
        }
    }
    if (best == NULL || people == 0) {
        return NULL;
    }
    best->free_places -= people;
    return best->address;
}

static void consider(Handover *handover, RunReport run)
{
    bool must_go = handover->outcome.scope == HANDOVER_ALL_ROOMS;

    if (run.id == 0 || !(must_go || run.can_move)) {
        return;
    }
    const char *address = reserve_places(handover, run.people);
    if (must_go || address != NULL) {
        handover->release.runs[handover->move_count] = run.id;
        handover->moves[handover->move_count++] = (Move){run.id, run.name_digest, address};
    }
}

static void end_pass(Handover *handover)
{
    arena_free(&handover->job.arena);
    handover->reply.done(handover->reply.context, handover->outcome);
}

static void start_batch(Handover *handover)
{
    handover->move_count = 0;
    while (handover->run_count > 0 && handover->move_count < SAVE_BATCH_RUNS_MAX) {
        consider(handover,
                 lobby_find_run(handover->def.lobby, handover->runs[--handover->run_count]));
    }
    if (handover->move_count == 0) {
        end_pass(handover);
    } else {
        handover->release.count = handover->move_count;
        store_release_runs(handover->def.store, &handover->release);
    }
}

static void list_vacancies(Job *job, Sql *sql)
{
    Handover *handover = job->owner;
    handover->vacancy_count = fleet_db_list_vacancies(sql, handover->server, &handover->vacancies);
}

static void on_vacancies_listed(Job *job)
{
    Handover *handover = job->owner;

    if (!handover->is_stopped) {
        handover->outcome.has_other_server = handover->vacancy_count > 0;
        start_batch(handover);
    }
}

void handover_start_pass(Handover *handover, HandoverScope scope, HandoverReply reply)
{
    const HandoverDef *def = &handover->def;
    int room_count = lobby_status(def->lobby).rooms;

    handover->reply = reply;
    handover->outcome = (HandoverOutcome){.scope = scope};
    handover->runs = arena_allocate(&handover->job.arena, (size_t)room_count + 1, sizeof(RunId));
    handover->run_count = 0;
    for (int i = 0; i < room_count; i++) {
        RunId id = lobby_report_run(def->lobby, i).id;
        if (id != 0) {
            handover->runs[handover->run_count++] = id;
        }
    }
    if (directory_status(def->directory).is_up) {
        worker_submit(directory_worker(def->directory), &handover->job, list_vacancies,
                      on_vacancies_listed);
    } else {
        handover->outcome.has_failed = scope == HANDOVER_ALL_ROOMS && handover->run_count > 0;
        end_pass(handover);
    }
}

static void *take_run(void *context, Sql *sql, const Key *name_digest)
{
    Handover *handover = context;
    RunId id = saved_runs_find_for_room(sql, name_digest, handover->server);

    return saved_runs_take(sql, id, handover->server, &handover->fetched_contents);
}

static void adopt_run(void *context, void *run)
{
    const Handover *handover = context;
    store_adopt(handover->def.store, run);
}

static void on_joined(void *context)
{
    const Handover *handover = context;
    store_start_saving(handover->def.store, handover->server, handover->def.save_seconds);
}

Handover *handover_create(const HandoverDef *def)
{
    Handover *handover = allocate(1, sizeof *handover);

    *handover = (Handover){
        .job.owner = handover,
        .def = *def,
        .server = directory_server_id(def->directory),
        .release = {.context = handover, .done = on_runs_released},
    };
    directory_set_hooks(def->directory, (DirectoryHooks){.context = handover,
                                                         .load_room = take_run,
                                                         .open_room = adopt_run,
                                                         .joined = on_joined});
    return handover;
}

void handover_stop(Handover *handover)
{
    if (handover != NULL) {
        handover->is_stopped = true;
    }
}

void handover_destroy(Handover *handover)
{
    if (handover != NULL) {
        arena_free(&handover->job.arena);
        arena_free(&handover->fetched_contents.arena);
        free(handover);
    }
}

HandoverCounters handover_counters(const Handover *handover)
{
    return handover->counters;
}
