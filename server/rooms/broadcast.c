#include "server/rooms/broadcast.h"

#include "proto/asset_codec.h"

#include <stdio.h>
#include <string.h>

enum {
    CHECKSUM_EVERY_TICKS = TICKS_PER_SECOND,
    /* A whole state is expensive, so a client may ask for one only this often. */
    STATE_GAP_TICKS = TICKS_PER_SECOND,
    /* A batch that is unacknowledged at the first age may be lost, and at the second it was. */
    OVERDUE_TICKS = 16,
    LOST_TICKS = 24,
    LOSSY_SNAPSHOTS = 5 * TICKS_PER_SECOND / TICKS_PER_PACKET,
};

/* To one connection, or to all of the room's if it is NULL. Frees the message. */
static void deliver(const Room *room, const Connection *only, Wire *message)
{
    const Connection *connection = NULL;

    LIST_FOREACH (connection, &room->connections, siblings) {
        if (only == NULL || connection == only) {
            connection_send_message(connection, message);
        }
    }
    wire_free(message);
}

static void send_seat(const Room *room, const Connection *only, int seat)
{
    Wire message = message_begin(MESSAGE_SEAT);
    SeatNews news = room->seats[seat].news;

    news.seat = seat;
    wire_seat_news(&message, &news);
    deliver(room, only, &message);
}

static SharedMessage *encode_assets(const Room *room)
{
    Wire message = message_begin(MESSAGE_ASSETS);
    const Stage *stage = world_stage(room->run.world);
    Assets assets = stage->assets;
    Weapons weapons;

    memcpy(weapons.specials, stage->rules.specials, sizeof weapons.specials);
    memcpy(weapons.pickup_sprites, stage->rules.pickup_sprites, sizeof weapons.pickup_sprites);
    wire_assets(&message, &assets, NULL);
    wire_align(&message);
    wire_weapons(&message, &weapons, &assets);
    SharedMessage *shared = shared_message_create(&message);
    wire_free(&message);
    room->context->counters.asset_encodings++;
    return shared;
}

static void send_assets(const Room *room, const Connection *connection)
{
    ContentCache *cache = &room->context->content_cache;
    const Stage *stage = world_stage(room->run.world);
    SharedMessage *message = content_cache_find_assets(cache, stage);

    if (message == NULL) {
        message = encode_assets(room);
        content_cache_keep_assets(cache, room->run.bundle, stage, message);
    }
    connection_send_shared(connection, message);
}

static void send_state(const Room *room, const Connection *connection)
{
    Wire message = message_begin(MESSAGE_STATE);
    StateHeader header = {room->tick, world_tick(room->run.world), (uint16_t)room->log.next};

    wire_state_header(&message, &header);
    changes_write_state(&message, room_scene(room), &room->pause, &room->facts, header.world_tick);
    deliver(room, connection, &message);
}

static void await_assets(Room *room, Connection *connection)
{
    connection->needs_assets = true;
    if (!connection_is_encrypted(connection)) {
        change_log_make_plain(&room->log);
    }
}

void broadcast_welcome(Room *room, Connection *connection)
{
    Wire message = message_begin(MESSAGE_WELCOME);
    Welcome welcome = {.capabilities = CAPABILITY_ALL, .seat = connection->seat};

    welcome.is_daily = room->config.selection.is_daily;
    memcpy(welcome.room, room->config.name, sizeof welcome.room);
    wire_welcome(&message, &welcome);
    deliver(room, connection, &message);
    await_assets(room, connection);
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        if (room->seats[seat].is_held && seat != connection->seat) {
            send_seat(room, connection, seat);
        }
    }
}

void broadcast_seat(const Room *room, int seat)
{
    send_seat(room, NULL, seat);
}

void broadcast_announcement(const Room *room, const Connection *only, const char *text)
{
    Wire message = message_begin(MESSAGE_ANNOUNCEMENT);
    char copy[ANNOUNCEMENT_BYTES_MAX + 1];

    (void)snprintf(copy, sizeof copy, "%s", text);
    wire_text(&message, copy, sizeof copy);
    deliver(room, only, &message);
}

void broadcast_new_stage(Room *room)
{
    Connection *connection = NULL;

    change_log_reset(&room->log);
    LIST_FOREACH (connection, &room->connections, siblings) {
        await_assets(room, connection);
    }
}

static void log_change(void *context, Change change)
{
    Room *room = context;

    combat_facts_apply(&room->facts, &change, room->published.seats);
    change_log_add(&room->log, world_tick(room->run.world), change);
}

/* These go last in a batch, where 0.1.0's clients stop reading. */
static void log_combat_facts(Room *room)
{
    const World *world = room->run.world;

    FOR_EACH_BODY (id, world_scene(world), BODY_ENEMY) {
        EnemyFacts enemy = world_enemy_facts(world, id), told = room->facts.enemies[id];
        if (enemy.health != told.health || enemy.is_boss != told.is_boss) {
            log_change(room, combat_facts_health(id, enemy));
        }
        if (enemy.carrier != told.carrier) {
            log_change(room, combat_facts_carrier(id, enemy));
        }
    }
    FOR_EACH_BODY (id, world_scene(world), BODY_SPECIAL) {
        SpecialOwner owner = {(uint8_t)world_special_kind(world, id),
                              (uint8_t)world_special_seat(world, id)};
        SpecialOwner told = room->facts.owners[id - FIRST_SPECIAL];
        if (owner.kind != told.kind || owner.seat != told.seat) {
            log_change(room, combat_facts_owner(id, owner));
        }
    }
}

void broadcast_event(Room *room, const Event *event)
{
    static const ChangeKind change_kinds[EVENT_KIND_COUNT] = {
        [EVENT_SPAWN] = CHANGE_ADD,           [EVENT_BULLET] = CHANGE_ADD,
        [EVENT_PICKUP] = CHANGE_ADD,          [EVENT_SPECIAL] = CHANGE_ADD,
        [EVENT_COURSE] = CHANGE_STEER,        [EVENT_WIND_UP] = CHANGE_WIND_UP,
        [EVENT_ENEMY_HIT] = CHANGE_ENEMY_HIT, [EVENT_KILL] = CHANGE_KILL,
        [EVENT_ESCAPE] = CHANGE_REMOVE,       [EVENT_STUCK] = CHANGE_REMOVE,
        [EVENT_GONE] = CHANGE_REMOVE,         [EVENT_COLLECT] = CHANGE_COLLECT,
        [EVENT_SHIP_HIT] = CHANGE_SHIP_HIT,   [EVENT_BEACON] = CHANGE_ADD,
        [EVENT_RESCUE] = CHANGE_COLLECT,
    };

    if (event->kind == EVENT_LEVEL_START) {
        broadcast_new_stage(room);
    } else if (change_kinds[event->kind] != CHANGE_END) {
        log_change(room, (Change){
                             .kind = change_kinds[event->kind],
                             .body = event->body,
                             .sprite = event->sprite,
                             .seat = event->seat,
                             .flag = event->kind == EVENT_KILL ? event->boss : event->value != 0,
                             .value = world_tick(room->run.world),
                             .motion = event->motion,
                         });
    }
}

/* False while the connection must wait for a state, and snapshots would be of no use to it. */
static bool catch_up(Room *room, Connection *connection)
{
    bool is_behind_log = !change_log_holds(&room->log, connection->next_batch);
    bool may_ask = room->tick - connection->state_tick >= STATE_GAP_TICKS;

    if (connection->needs_assets) {
        send_assets(room, connection);
    } else if (!may_ask || !(is_behind_log || connection->needs_state)) {
        return !is_behind_log;
    }
    send_state(room, connection);
    room->context->counters.states++;
    connection->needs_assets = connection->needs_state = false;
    connection->next_batch = connection->state_batch = room->log.next;
    for (int i = 0; i < BATCH_COPIES; i++) {
        connection->unsent_batches[i] = room->log.next;
    }
    connection->state_tick = room->tick;
    return true;
}

/* Far links, and those that lose packets in bursts, get every batch until they acknowledge it. */
static uint32_t choose_first_batch(const Room *room, Connection *connection)
{
    uint32_t acknowledged = connection->next_batch;
    uint32_t repeated = connection->unsent_batches[BATCH_COPIES - 1];

    connection->lossy_snapshots -= connection->lossy_snapshots > 0;
    if ((int32_t)(repeated - acknowledged) <= 0 || !connection_is_encrypted(connection)) {
        return acknowledged;
    }
    int age_ticks = change_log_age(&room->log, acknowledged, world_tick(room->run.world));
    if (age_ticks > LOST_TICKS) {
        connection->lossy_snapshots = LOSSY_SNAPSHOTS;
    }
    /* In a pause no batch grows older. */
    bool may_be_lost = age_ticks > OVERDUE_TICKS || room->pause.planned;
    return may_be_lost || connection->lossy_snapshots > 0 ? acknowledged : repeated;
}

static void send_snapshot(Room *room, Connection *connection, Snapshot *snapshot)
{
    uint8_t packet[SNAPSHOT_BYTES_MAX];
    Wire wire = wire_writer(packet, sizeof packet);
    uint32_t batch = choose_first_batch(room, connection);
    uint32_t *unsent = connection->unsent_batches;

    snapshot->first_batch = (uint16_t)batch;
    snapshot->is_dense = change_log_is_dense(&room->log, batch);
    if (connection->seat != NO_SEAT) {
        snapshot->own_ship = *world_ship(room->run.world, connection->seat);
        snapshot->can_spare = world_can_spare(room->run.world, connection->seat);
    }
    input_queue_report(&connection->inputs, snapshot, room->tick);
    wire_snapshot(&wire, snapshot, connection->seat, connection->challenge.protocol);

    size_t size = wire_written(&wire).size;
    size += change_log_copy(&room->log, &batch, packet + size, connection->snapshot_bytes - size);
    memmove(unsent + 1, unsent, (BATCH_COPIES - 1) * sizeof *unsent);
    unsent[0] = batch;
    room->context->counters.snapshots++;
    connection_send(connection, CHANNEL_PLAY, (Bytes){packet, size});
}

void broadcast_snapshots(Room *room)
{
    const Scene *scene = room_scene(room);
    Snapshot snapshot = {.tick = (uint16_t)room->tick};
    Connection *connection = NULL;

    changes_of_statuses(&room->published, scene, &room->pause, (ChangeSink){room, log_change});
    if (room->work_tick % CHECKSUM_EVERY_TICKS == 0) {
        log_change(room, (Change){.kind = CHANGE_CHECKSUM, .value = scene_checksum(scene)});
    }
    if (room->log.is_open) { /* no fact changes on its own */
        log_combat_facts(room);
    }
    change_log_seal(&room->log);

    for (int seat = 0; seat < SEAT_MAX; seat++) {
        if (scene->seats[seat].state == SEAT_FLYING) {
            snapshot.present |= (uint8_t)(1U << seat);
            snapshot.poses[seat] = world_pose(room->run.world, seat);
            snapshot.firing_poses[seat] =
                world_firing_pose(room->run.world, seat, FIRING_POSE_TICKS);
        }
    }
    LIST_FOREACH (connection, &room->connections, siblings) {
        if (catch_up(room, connection)) {
            send_snapshot(room, connection, &snapshot);
        }
    }
}
