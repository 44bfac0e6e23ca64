#include "server/rooms/broadcast.h"

#include "proto/assets.h"

#include <string.h>

enum {
    CHECKSUM_EVERY_TICKS = TICKS_PER_SECOND,
    /* A state is dear, and a client can ask for one. */
    STATE_GAP_TICKS = TICKS_PER_SECOND,
};

static void write_welcome(Wire *wire, const void *subject)
{
    const Guest *guest = subject;
    Welcome welcome = {.capabilities = CAPABILITY_ALL, .seat = guest->seat};

    memcpy(welcome.room, guest->room->name, sizeof welcome.room);
    wire_welcome(wire, &welcome);
}

static void write_name(Wire *wire, const void *subject)
{
    const Guest *guest = subject;
    SeatName name = {.seat = guest->seat};

    memcpy(name.name, guest->name, sizeof name.name);
    wire_seat_name(wire, &name);
}

static void write_assets(Wire *wire, const void *subject)
{
    Assets assets = *(const Assets *)subject;
    wire_assets(wire, &assets, NULL);
}

static void write_state(Wire *wire, const void *subject)
{
    const Room *room = subject;
    StateHeader header = {room->tick, world_tick(room->world), (uint16_t)room->log.next};

    wire_state_header(wire, &header);
    changes_write_state(wire, world_scene(room->world), &room->pause, header.world_tick);
}

void broadcast_arrival(Room *room, Guest *guest)
{
    guest_send_message(guest, MESSAGE_WELCOME, write_welcome, guest);
    guest->needs_assets = true;
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        const Guest *other = room->guests[seat];
        if (other != NULL) {
            guest_send_message(guest, MESSAGE_NAME, write_name, other);
        }
        if (other != NULL && other != guest) {
            guest_send_message(other, MESSAGE_NAME, write_name, guest);
        }
    }
}

void broadcast_new_stage(Room *room)
{
    change_log_break(&room->log);
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        if (room->guests[seat] != NULL) {
            room->guests[seat]->needs_assets = true;
        }
    }
}

static void log_change(void *context, Change change)
{
    Room *room = context;
    change_log_add(&room->log, world_tick(room->world), change);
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
        [EVENT_SHIP_HIT] = CHANGE_SHIP_HIT,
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
                             .value = world_tick(room->world),
                             .motion = event->motion,
                         });
    }
}

/* False while the guest must wait for a state, and snapshots would be of no use to it. */
static bool catch_up(Room *room, Guest *guest)
{
    bool is_lost = !change_log_holds(&room->log, guest->next_batch);
    bool may_ask = room->tick - guest->state_tick >= STATE_GAP_TICKS;

    if (guest->needs_assets) {
        guest_send_message(guest, MESSAGE_ASSETS, write_assets, &world_stage(room->world)->assets);
    } else if (!may_ask || !(is_lost || guest->needs_state)) {
        return !is_lost;
    }
    guest_send_message(guest, MESSAGE_STATE, write_state, room);
    guest->needs_assets = guest->needs_state = false;
    guest->next_batch = guest->state_batch = room->log.next;
    guest->state_tick = room->tick;
    return true;
}

static void send_snapshot(Room *room, Guest *guest, Snapshot *snapshot)
{
    uint8_t packet[SNAPSHOT_BYTES_MAX];
    Wire wire = wire_writer(packet, sizeof packet);

    snapshot->first_batch = (uint16_t)guest->next_batch;
    snapshot->own_ship = *world_ship(room->world, guest->seat);
    input_queue_report(&guest->inputs, snapshot, room->tick);
    wire_snapshot(&wire, snapshot, guest->seat);

    size_t size = wire_written(&wire).size;
    size +=
        change_log_copy(&room->log, guest->next_batch, packet + size, guest->snapshot_bytes - size);
    guest_send(guest, CHANNEL_PLAY, (Bytes){packet, size});
}

void broadcast_snapshots(Room *room)
{
    const Scene *scene = world_scene(room->world);
    Snapshot snapshot = {.tick = (uint16_t)room->tick};

    changes_of_statuses(&room->published, scene, &room->pause, (ChangeSink){room, log_change});
    if (room->beat % CHECKSUM_EVERY_TICKS == 0) {
        log_change(room, (Change){.kind = CHANGE_CHECKSUM, .value = scene_checksum(scene)});
    }
    change_log_seal(&room->log);

    for (int seat = 0; seat < SEAT_MAX; seat++) {
        if (scene->seats[seat].state == SEAT_FLYING) {
            snapshot.present |= (uint8_t)(1U << seat);
            snapshot.poses[seat] = world_pose(room->world, seat);
        }
    }
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        if (room->guests[seat] != NULL && catch_up(room, room->guests[seat])) {
            send_snapshot(room, room->guests[seat], &snapshot);
        }
    }
}
