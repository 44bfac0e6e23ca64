/*
 * directory_sync.c: one transaction that renews the lease, claims and releases names, and places
 * the held hellos. Only one is under way at a time, so a rush of players makes them larger, not
 * more, and no release can overtake a claim.
 */
#include "server/fleet/directory_internal.h"
#include "shared/log.h"

#include <stdlib.h>
#include <string.h>

enum { STALL_MS = 2000 }; /* the longest that a hello waits for a transaction */
enum { OVERSLEPT_MS = 1000 };

typedef struct Placement {
    bool claims;   /* its name */
    bool has_room; /* of that name, here */
    FleetMember server;
    bool is_decided;
    void *loaded;
} Placement;

/* The thread reads nothing else. */
typedef struct Sync {
    Job job;
    uint64_t began_ms;
    DirectoryHooks hooks;
    FleetMember self;
    ServerKey key;
    bool is_heartbeat, joins, replaces, needs_public_block;
    FleetLoad load;
    Bytes listing; /* empty if it has not changed */
    Key *claims;   /* first for rooms, and then for hellos */
    size_t claim_count, room_claim_count;
    Key *releases;
    size_t release_count;
    PlacementRequest *requests;
    Placement *placements;
    size_t request_count;

    bool is_member;
    FleetMember *holders; /* of the rooms' claims */
    uint32_t public_block;
    const SqlRow *removed;
    FleetTotals totals;
    FleetMember *members; /* NULL if they have not changed */
    size_t member_count;
} Sync;

static void place_in_named_room(const Sync *sync, Sql *sql, const PlacementRequest *request,
                                Placement *placement)
{
    placement->server = *fleet_db_find_holders(sql, &request->name, 1);
    if (placement->server.id == 0 && placement->claims) {
        placement->is_decided = false; /* its holder has just let it go */
    } else if (placement->server.id == 0) {
        placement->server = fleet_db_choose_server(sql, &(ServerSearch){.self = sync->self.id});
    } else if (placement->server.id == sync->self.id && !placement->has_room && request->may_open &&
               sync->hooks.load_room != NULL) {
        placement->loaded = sync->hooks.load_room(sync->hooks.context, sql, &request->name);
    }
}

static bool asks_the_same(const PlacementRequest *a, const PlacementRequest *b)
{
    return a->kind == PLACE_IN_NAMED_ROOM && b->kind == a->kind && key_equal(&a->name, &b->name);
}

static void place(Sync *sync, Sql *sql, size_t index)
{
    const PlacementRequest *request = &sync->requests[index];
    Placement *placement = &sync->placements[index];

    for (size_t i = 0; i < index; i++) {
        if (asks_the_same(&sync->requests[i], request)) {
            *placement = sync->placements[i];
            placement->loaded = NULL;
            return;
        }
    }
    placement->is_decided = true;
    switch (request->kind) {
    case PLACE_IN_NAMED_ROOM:
    case PLACE_BEFORE_OPENING:
        place_in_named_room(sync, sql, request, placement);
        break;
    case PLACE_IN_QUICK_PLAY:
        placement->server = fleet_db_choose_server(
            sql, &(ServerSearch){sync->self.id, request->game, .identity = request->identity});
        break;
    case PLACE_TO_WATCH_ANY:
        placement->server = fleet_db_choose_server_to_watch(sql, sync->self.id);
        break;
    }
}

static void run_heartbeat(Sync *sync, Sql *sql)
{
    int64_t known_membership = sync->totals.membership;

    if (sync->listing.size > 0) {
        fleet_db_write_listing(sql, sync->self.id, sync->listing);
    }
    sync->removed = fleet_db_remove_dead_servers(sql, sync->self.id);
    sync->totals = fleet_db_read_totals(sql);
    if (sync->totals.membership != known_membership) {
        sync->member_count = fleet_db_list_members(sql, &sync->members);
    }
    if (!key_equal(&sync->totals.key.secret, &sync->key.secret)) {
        fleet_db_offer_key(sql, &sync->key);
        sync->totals.key = fleet_db_read_totals(sql).key;
    }
}

static void run_sync(Job *job, Sql *sql)
{
    Sync *sync = (Sync *)job;
    ServerId self = sync->self.id;

    if (sync->joins) {
        fleet_db_join(sql, &sync->self, sync->replaces);
    }
    sync->is_member = fleet_db_renew(sql, self, &sync->load);
    if (!sync->is_member) {
        return;
    }
    fleet_db_claim_names(sql, self, sync->claims, sync->claim_count);
    if (sync->joins) {
        fleet_db_keep_only_names(sql, self, sync->claims, sync->claim_count);
    }
    fleet_db_release_names(sql, self, sync->releases, sync->release_count);
    sync->holders = fleet_db_find_holders(sql, sync->claims, sync->room_claim_count);
    for (size_t i = 0; i < sync->request_count; i++) {
        place(sync, sql, i);
    }
    if (sync->needs_public_block) {
        sync->public_block = fleet_db_take_public_block(sql);
    }
    if (sync->is_heartbeat) {
        run_heartbeat(sync, sql);
    }
}

static void apply_claim(Directory *directory, const Key *name, const FleetMember *holder)
{
    Lobby *lobby = directory->def.lobby;
    const char *room = lobby_room_name(lobby, name);
    bool is_ours = holder->id == directory->id;

    if (room == NULL || holder->id == 0) {
        return;
    }
    if (!is_ours && lobby_name_claim(lobby, name) != CLAIM_DUPLICATE) {
        log_line(LOG_INFO, "newcomers go to %s, which has the room named %s", holder->address,
                 room);
    }
    lobby_set_name_claim(lobby, name, is_ours ? CLAIM_HELD : CLAIM_DUPLICATE);
}

static void apply_placement(Directory *directory, const PlacementRequest *request,
                            const Placement *placement)
{
    Lobby *lobby = directory->def.lobby;
    bool is_here = placement->server.id == 0 || placement->server.id == directory->id;

    if (placement->loaded != NULL) {
        directory->hooks.open_room(directory->hooks.context, placement->loaded);
    }
    if (!placement->is_decided) {
        directory->is_sync_wanted = true;
        return;
    }
    lobby_place(lobby, request->id, is_here ? NULL : placement->server.address);
    if (!placement->claims) {
        return;
    }
    if (lobby_wants_name(lobby, &request->name)) {
        apply_claim(directory, &request->name, &placement->server);
    } else if (is_here) {
        directory_release_name(directory, &request->name);
    }
}

static void keep_members(Directory *directory, const Sync *sync)
{
    Arena *arena = &directory->member_arena;

    arena_free(arena);
    directory->member_count = sync->member_count;
    directory->members = arena_allocate(arena, sync->member_count, sizeof(FleetMember));
    for (size_t i = 0; i < sync->member_count; i++) {
        const FleetMember *member = &sync->members[i];
        directory->members[i] = (FleetMember){member->id, arena_copy_text(arena, member->address),
                                              arena_copy_text(arena, member->relay_address)};
    }
}

static void apply_heartbeat(Directory *directory, const Sync *sync)
{
    for (const SqlRow *row = sync->removed; row != NULL; row = row->next) {
        log_line(LOG_WARNING, "the server at %s is silent, and has been taken off the directory",
                 sql_value_text(row->values[0]));
    }
    directory->totals = sync->totals;
    if (sync->members != NULL) {
        keep_members(directory, sync);
    }
    directory_take_key(directory, &sync->totals.key);
}

static void apply_sync(Directory *directory, const Sync *sync)
{
    if (directory->is_down || !directory->has_ever_joined) {
        log_line(LOG_INFO, "in the fleet's directory as %s", directory->address);
    }
    directory->is_down = directory->needs_join = false;
    directory->has_ever_joined = true;
    directory->lease_until_ms = sync->began_ms + LEASE_MS;
    if (sync->needs_public_block) {
        directory->public_numbers.spare = sync->public_block;
    }
    if (sync->is_heartbeat) {
        apply_heartbeat(directory, sync);
    }
    for (size_t i = 0; i < sync->room_claim_count; i++) {
        apply_claim(directory, &sync->claims[i], &sync->holders[i]);
    }
    for (size_t i = 0; i < sync->request_count; i++) {
        apply_placement(directory, &sync->requests[i], &sync->placements[i]);
    }
    if (sync->joins && directory->hooks.joined != NULL) {
        directory->hooks.joined(directory->hooks.context);
    }
}

/* This process was frozen, or the stall timer would have fired long ago. */
static bool has_slept_through_sync(const Directory *directory)
{
    return !directory->is_down && directory_now_ms() > directory->stall_at_ms + OVERSLEPT_MS;
}

/* Hellos wait through one more try, since often only the connection or the lease was lost. */
static void handle_failure(Directory *directory, const Sync *sync)
{
    directory->needs_join = true;
    directory->errors++;
    if (!sync->job.has_failed) {
        directory->lease_until_ms = 0;
    }
    if (!sync->joins || directory->was_frozen_in_sync || has_slept_through_sync(directory)) {
        directory->is_sync_wanted = true;
    } else if (sync->job.has_failed) {
        directory_go_alone(directory, sync->job.problem);
    } else {
        directory_go_alone(directory, "another server is in it under the same address, and each "
                                      "needs a --public-address of its own");
    }
}

static void on_synced(Job *job)
{
    Directory *directory = job->owner;
    const Sync *sync = (Sync *)job;

    if (!directory->is_stopped) {
        uv_timer_stop(&directory->stall_timer);
        if (!job->has_failed && sync->is_member) {
            apply_sync(directory, sync);
        } else {
            handle_failure(directory, sync);
        }
        directory->is_syncing = false;
        if (directory->is_sync_wanted || directory->is_heartbeat_due) {
            directory_sync_soon(directory);
        }
    }
    arena_free(&job->arena);
    free(job);
}

static bool is_among(const Key *name, const Key *names, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (key_equal(name, &names[i])) {
            return true;
        }
    }
    return false;
}

/* True if a room has yet to be claimed. Duplicates are only tried again with the rest. */
static bool gather_claims(Sync *sync, const Lobby *lobby)
{
    Arena *arena = &sync->job.arena;
    Key *names = NULL;
    size_t count = lobby_names_to_claim(lobby, sync->joins, arena, &names);
    bool has_new_room = false;

    sync->request_count = lobby_placement_requests(lobby, arena, &sync->requests);
    sync->placements = arena_allocate(arena, sync->request_count + 1, sizeof(Placement));
    sync->claims = arena_allocate(arena, count + sync->request_count + 1, sizeof(Key));
    for (size_t i = 0; i < count; i++) {
        has_new_room |= lobby_name_claim(lobby, &names[i]) == CLAIM_UNKNOWN;
        sync->claims[sync->claim_count++] = names[i];
    }
    sync->room_claim_count = count;
    for (size_t i = 0; i < sync->request_count; i++) {
        const PlacementRequest *request = &sync->requests[i];
        Placement *placement = &sync->placements[i];

        if (request->kind == PLACE_IN_NAMED_ROOM) {
            placement->has_room = lobby_has_room_in_use(lobby, &request->name);
            placement->claims = request->may_open || lobby_wants_name(lobby, &request->name);
        }
        if (placement->claims) {
            sync->claims[sync->claim_count++] = request->name;
        }
    }
    return has_new_room;
}

static void gather_releases(Sync *sync, Directory *directory)
{
    sync->releases =
        arena_allocate(&sync->job.arena, directory->unused_name_count + 1, sizeof(Key));
    for (size_t i = 0; i < directory->unused_name_count; i++) {
        const Key *name = &directory->unused_names[i];
        if (!lobby_wants_name(directory->def.lobby, name) &&
            !is_among(name, sync->claims + sync->room_claim_count,
                      sync->claim_count - sync->room_claim_count)) {
            sync->releases[sync->release_count++] = *name;
        }
    }
    directory->unused_name_count = 0;
}

/* Each server offers its share, so the fleet's list stays short however many rooms there are. */
static void gather_listing(Sync *sync, Directory *directory)
{
    int64_t all = directory->totals.rooms;
    int64_t share = all <= LISTED_ROOMS_MAX
                        ? LISTED_ROOMS_MAX
                        : 1 + (int64_t)sync->load.rooms * LISTED_ROOMS_MAX / all;
    Wire wire = room_listing_write(directory->def.lobby, (int)share);
    Bytes listing = wire_written(&wire);
    Key hash = key_of_bytes(listing);

    if (sync->joins || !key_equal(&hash, &directory->sent_listing)) {
        sync->listing =
            (Bytes){arena_copy(&sync->job.arena, listing.data, listing.size, 1), listing.size};
    }
    directory->sent_listing = hash;
    wire_free(&wire);
}

/* Of what other servers must learn at once. The rest of the load waits for a heartbeat. */
static Key hash_urgent_load(const FleetLoad *load)
{
    Wire wire = wire_growing();

    wire_flag(&wire, load->free_places <= 0);
    wire_flag(&wire, load->is_draining);
    wire_flag(&wire, load->people > 0);
    wire_bytes(&wire, load->open_games);
    wire_bytes(&wire, load->held_seats);

    Key hash = key_of_bytes(wire_written(&wire));
    wire_free(&wire);
    return hash;
}

static void on_stall(uv_timer_t *timer);

static void start_stall_timer(Directory *directory)
{
    directory->stall_at_ms = directory_now_ms() + STALL_MS;
    uv_update_time(directory->def.loop);
    uv_timer_start(&directory->stall_timer, on_stall, STALL_MS, 0);
}

/* Going alone after a freeze would open rooms that have meanwhile moved elsewhere. */
static void on_stall(uv_timer_t *timer)
{
    Directory *directory = timer->data;

    if (has_slept_through_sync(directory)) {
        directory->was_frozen_in_sync = true;
        start_stall_timer(directory);
    } else {
        directory_go_alone(directory, "the database does not answer");
    }
}

static Sync *create_sync(Directory *directory)
{
    Sync *sync = allocate(1, sizeof *sync);
    const PublicNumbers *numbers = &directory->public_numbers;
    bool joins = directory->needs_join || !directory_has_lease(directory);

    *sync = (Sync){
        .job = {.owner = directory, .reconnects = joins},
        .began_ms = directory_now_ms(),
        .hooks = directory->hooks,
        .self = {directory->id, directory->address, directory->relay_address},
        .key = directory->def.key,
        .is_heartbeat = joins || directory->is_heartbeat_due,
        .joins = joins,
        .replaces = !directory->has_ever_joined,
        .needs_public_block = numbers->spare == 0 && numbers->left < PUBLIC_BLOCK_SIZE / 2,
        .totals = directory->totals,
    };
    return sync;
}

void directory_sync(Directory *directory)
{
    if (directory->is_syncing) {
        return;
    }
    Lobby *lobby = directory->def.lobby;
    Sync *sync = create_sync(directory);

    directory->is_sync_wanted = directory->is_heartbeat_due = false;
    lobby_give_up_deserted_names(lobby);
    sync->load = lobby_fleet_load(lobby, &sync->job.arena);

    Key load = hash_urgent_load(&sync->load);
    bool has_new_room = gather_claims(sync, lobby);
    if (!sync->is_heartbeat && !has_new_room && sync->request_count == 0 &&
        key_equal(&load, &directory->sent_load)) {
        arena_free(&sync->job.arena);
        free(sync);
        return;
    }
    gather_releases(sync, directory);
    if (sync->is_heartbeat) {
        gather_listing(sync, directory);
    }
    directory->sent_load = load;
    directory->is_syncing = true;
    directory->was_frozen_in_sync = false;
    start_stall_timer(directory);
    worker_submit(&directory->worker, &sync->job, run_sync, on_synced);
}
