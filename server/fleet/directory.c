/* directory.c: a member's life: opening, its link to the lobby, going on alone, and leaving. */
#include "server/fleet/directory_internal.h"
#include "shared/log.h"

#include <stdlib.h>
#include <string.h>

/* Above all blocks. A server that has run out draws from here, and is unlikely to meet another. */
enum { DRAWN_NUMBER_MIN = 100000001, DRAWN_NUMBER_COUNT = 899999999 };
enum { CONTACT_EXPECTED_MS = 10000 };

bool directory_has_lease(const Directory *directory)
{
    return directory_now_ms() < directory->lease_until_ms;
}

static FleetContact link_contact(void *context)
{
    const Directory *directory = context;

    if (!directory_status(directory).is_up) {
        return FLEET_ALONE;
    }
    return directory_has_lease(directory) ? FLEET_JOINED : FLEET_DOUBTFUL;
}

static bool link_expects_contact(void *context)
{
    const Directory *directory = context;
    return directory->is_down &&
           directory_now_ms() - directory->down_since_ms < CONTACT_EXPECTED_MS;
}

static void on_sync_timer(uv_timer_t *timer)
{
    directory_sync(timer->data);
}

void directory_sync_soon(Directory *directory)
{
    directory->is_sync_wanted = true;
    if (directory_status(directory).is_up && !directory->is_syncing) {
        uv_timer_start(&directory->sync_timer, on_sync_timer, 0, 0);
    }
}

static void link_changed(void *directory)
{
    directory_sync_soon(directory);
}

void directory_release_name(Directory *directory, const Key *name)
{
    /* Joining again gives up every name that has no room. */
    if (directory->needs_join && !directory->is_syncing) {
        return;
    }
    directory->unused_names =
        reallocate(directory->unused_names, directory->unused_name_count + 1, sizeof *name);
    directory->unused_names[directory->unused_name_count++] = *name;
}

static void link_release_name(void *directory, const Key *name)
{
    directory_release_name(directory, name);
}

static uint32_t link_next_public_number(void *context)
{
    PublicNumbers *numbers = &((Directory *)context)->public_numbers;

    if (numbers->left == 0 && numbers->spare != 0) {
        *numbers = (PublicNumbers){.next = numbers->spare, .left = PUBLIC_BLOCK_SIZE};
    }
    if (numbers->left == 0) {
        return DRAWN_NUMBER_MIN + (uint32_t)(random_number() % DRAWN_NUMBER_COUNT);
    }
    numbers->left--;
    return numbers->next++;
}

void directory_take_key(Directory *directory, const ServerKey *key)
{
    if (key_is_set(&key->secret) && !key_equal(&key->secret, &directory->def.key.secret)) {
        directory->def.key = *key;
        directory->def.adopt_key(directory->def.context, &key->secret);
    }
}

static void end_waits(Directory *directory)
{
    Arena arena = {0};
    PlacementRequest *requests = NULL;
    size_t count = lobby_placement_requests(directory->def.lobby, &arena, &requests);

    for (size_t i = 0; i < count; i++) {
        lobby_place(directory->def.lobby, requests[i].id, NULL);
    }
    arena_free(&arena);
    directory_end_room_waits(directory);
}

void directory_go_alone(Directory *directory, const char *problem)
{
    if (!directory->is_down) {
        log_line(LOG_WARNING,
                 "the fleet's directory is out of reach: %s; this server goes on alone", problem);
        directory->down_since_ms = directory_now_ms();
    }
    directory->is_down = true;
    directory->remote_rooms.version++;
    directory->remote_rooms.fresh_until_ms = 0;
    end_waits(directory);
}

/* Before the first handshake, so that no player is shown a key that is about to change. */
static void agree_on_key(Directory *directory, Sql *sql)
{
    Arena arena = {0};

    sql_begin(sql, &arena);
    fleet_db_offer_key(sql, &directory->def.key);
    FleetTotals totals = fleet_db_read_totals(sql);
    if (sql_end(sql)) {
        directory_take_key(directory, &totals.key);
    } else {
        directory_go_alone(directory, sql_problem(sql));
    }
    arena_free(&arena);
}

static void init_timer(Directory *directory, uv_timer_t *timer)
{
    uv_timer_init(directory->def.loop, timer);
    timer->data = directory;
}

Directory *directory_open(const DirectoryDef *def)
{
    Sql *sql = sql_for_postgres(def->database, &fleet_db_schema);

    if (sql == NULL) {
        return NULL;
    }
    if (sql_connect(sql) == SQL_REFUSED) {
        log_line(LOG_ERROR, "cannot use the fleet's directory: %s", sql_problem(sql));
        sql_free(sql);
        return NULL;
    }
    Directory *directory = allocate(1, sizeof *directory);

    *directory = (Directory){
        .def = *def,
        .link = {directory, link_contact, link_changed, link_release_name, link_next_public_number,
                 link_expects_contact, def->packs_named_rooms},
        .id = random_number() % INT64_MAX + 1,
        .needs_join = true,
    };
    agree_on_key(directory, sql);
    worker_start(&directory->worker, def->loop, sql);
    init_timer(directory, &directory->heartbeat_timer);
    init_timer(directory, &directory->sync_timer);
    init_timer(directory, &directory->stall_timer);
    lobby_set_fleet_link(def->lobby, &directory->link);
    return directory;
}

static void on_heartbeat(uv_timer_t *timer)
{
    Directory *directory = timer->data;

    directory->is_heartbeat_due = true;
    directory_sync(directory);
}

void directory_join(Directory *directory, const char *address, const char *relay_address)
{
    (void)snprintf(directory->address, sizeof directory->address, "%s", address);
    (void)snprintf(directory->relay_address, sizeof directory->relay_address, "%s", relay_address);
    uv_timer_start(&directory->heartbeat_timer, on_heartbeat, 0, HEARTBEAT_MS);
}

static void leave(Job *job, Sql *sql)
{
    fleet_db_leave(sql, ((const Directory *)job->owner)->id);
}

static void on_left(Job *job)
{
    arena_free(&job->arena);
    free(job);
}

void directory_stop(Directory *directory)
{
    if (directory == NULL) {
        return;
    }
    directory->is_stopped = true;
    lobby_set_fleet_link(directory->def.lobby, NULL);
    directory_end_room_waits(directory);
    uv_close((uv_handle_t *)&directory->heartbeat_timer, NULL);
    uv_close((uv_handle_t *)&directory->sync_timer, NULL);
    uv_close((uv_handle_t *)&directory->stall_timer, NULL);

    Job *job = allocate(1, sizeof *job);
    job->owner = directory;
    worker_submit(&directory->worker, job, leave, on_left);
}

void directory_close(Directory *directory)
{
    if (directory == NULL) {
        return;
    }
    worker_wait(&directory->worker);
    worker_stop(&directory->worker);
    uv_run(directory->def.loop, UV_RUN_NOWAIT);
    sql_free(directory->worker.sql);
    arena_free(&directory->remote_rooms.arena);
    arena_free(&directory->member_arena);
    free(directory->unused_names);
    free(directory);
}

void directory_set_hooks(Directory *directory, DirectoryHooks hooks)
{
    directory->hooks = hooks;
}

Worker *directory_worker(Directory *directory)
{
    return &directory->worker;
}

ServerId directory_server_id(const Directory *directory)
{
    return directory->id;
}

const char *directory_address(const Directory *directory)
{
    return directory->address;
}

Key directory_secret_key(const Directory *directory)
{
    return directory->def.key.secret;
}

const char *directory_relay_address(const Directory *directory, const char *address)
{
    for (size_t i = 0; i < directory->member_count; i++) {
        const FleetMember *member = &directory->members[i];
        if (strcasecmp(member->address, address) == 0 && member->relay_address[0] != '\0') {
            return member->relay_address;
        }
    }
    return NULL;
}

DirectoryStatus directory_status(const Directory *directory)
{
    return (DirectoryStatus){
        .is_up = directory->address[0] != '\0' && !directory->is_down && !directory->is_stopped,
        .servers = directory->totals.servers,
        .rooms = directory->totals.rooms,
        .errors = directory->errors,
        .rooms_version = directory->remote_rooms.version,
    };
}
