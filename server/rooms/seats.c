#include "server/rooms/seats.h"

#include "proto/names.h"
#include "server/rooms/broadcast.h"
#include "server/rooms/pausing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    HOLD_TICKS = 60 * TICKS_PER_SECOND,
    /* A ship that nobody steers should not stay to be shot at. */
    SILENT_TICKS = 3 * TICKS_PER_SECOND / 2,
    IDLE_WARNING_TICKS = 60 * TICKS_PER_SECOND,
    IDLE_BENCH_TICKS = 75 * TICKS_PER_SECOND,
    AWAIT_TICKS = 15 * TICKS_PER_SECOND,
    PING_STEP_MS = 8, /* a smaller change is not worth a message */
};

int seats_find(const Room *room, const Key *identity)
{
    int seat = 0;

    while (seat < SEAT_MAX &&
           !(room->seats[seat].is_held && key_equal(&room->seats[seat].identity, identity))) {
        seat++;
    }
    return seat;
}

int seats_free_count(const Room *room)
{
    int count = room->context->def.room_size;

    for (int seat = 0; seat < SEAT_MAX; seat++) {
        count -= room->seats[seat].is_held;
    }
    return max_int(count, 0);
}

static bool belongs_in_run(const Seat *seat)
{
    return seat->is_held && seat->news.presence <= PRESENCE_IDLE;
}

static void apply_presence(Room *room, int number)
{
    Seat *seat = &room->seats[number];
    const SeatStatus *status = &room_scene(room)->seats[number];
    Record record = {.kind = RECORD_LEAVE, .seat = number};

    if (belongs_in_run(seat) == run_has_seat(&room->run, number)) {
        return;
    }
    seat->news.has_kept_status = seat->is_held && !belongs_in_run(seat);
    seat->news.kept_status = *status;
    seat->news.wants_again = false;
    if (belongs_in_run(seat)) {
        room->recorder.has_bots |= seat->is_bot;
        record.kind = RECORD_JOIN;
        record.identity = seat->identity;
        record.is_encrypted = seat->protocol == PROTOCOL_ENCRYPTED;
        memcpy(record.name, seat->news.name, sizeof record.name);
    } else if (seat->is_held && status->state == SEAT_FLYING) {
        room->return_wait_ticks = AWAIT_TICKS;
    }
    recorder_apply(room, record);
}

static void set_presence(Room *room, int seat, Presence presence)
{
    room->seats[seat].news.presence = presence;
    apply_presence(room, seat);
    broadcast_seat(room, seat);
    moderation_follow_seat(room, seat);
}

static bool clashes(const char *name, const Key *identity, const Key *digest,
                    const Connection *connection)
{
    Key other = name_digest(name);
    return key_equal(&other, digest) && !key_equal(identity, &connection->identity);
}

/* Those who have left count too, since they may return and are in the run's result. */
static bool name_is_taken(const Room *room, const Connection *connection)
{
    Key digest = name_digest(connection->name);

    for (const Seat *seat = room->seats; seat < room->seats + SEAT_MAX; seat++) {
        if (seat->is_held && clashes(seat->news.name, &seat->identity, &digest, connection)) {
            return true;
        }
    }
    for (int i = 0; i < room->run.departed_count; i++) {
        const PlayerStanding *who = &room->run.departed[i].who;
        if (clashes(who->name, &who->identity, &digest, connection)) {
            return true;
        }
    }
    return false;
}

static void make_name_unique(const Room *room, Connection *connection)
{
    char wanted[NAME_BYTES_MAX + 1];

    if (connection->name[0] == '\0') {
        (void)snprintf(connection->name, sizeof connection->name, "Pilot");
    }
    memcpy(wanted, connection->name, sizeof wanted);
    for (int number = 2; name_is_taken(room, connection); number++) {
        name_with_suffix(wanted, number, connection->name);
    }
}

static void add_connection(Room *room, Connection *connection, int seat)
{
    LobbyContext *context = room->context;

    /* Spreads the rooms' snapshots over odd and even ticks, and their journals over the second. */
    if (LIST_EMPTY(&room->connections)) {
        room->work_tick = (uint32_t)(context->ticks + context->counters.runs);
    }
    context->counters.joins++;
    connection->room = room;
    connection->seat = seat;
    connection->heard_at = room->tick;
    make_name_unique(room, connection);
    LIST_INSERT_HEAD(&room->connections, connection, siblings);
    broadcast_welcome(room, connection);
}

static void take_seat(Room *room, Seat *seat, const Key *identity)
{
    *seat = (Seat){.is_held = true, .identity = *identity};
    room_index_add(&room->context->rooms_by_holder, identity, room);
}

void seats_add_player(Room *room, Connection *connection)
{
    int number = seats_find(room, &connection->identity);

    for (int seat = 0; number == NO_SEAT; seat++) {
        number = room->seats[seat].is_held ? NO_SEAT : seat;
    }
    if (room->player_count++ == 0 && room->run.ticks > 0) {
        pausing_freeze(room, room->tick);
    }
    add_connection(room, connection, number);

    Seat *seat = &room->seats[number];
    take_seat(room, seat, &connection->identity);
    seat->connection = connection;
    seat->is_bot = (connection->capabilities & CAPABILITY_IS_BOT) != 0;
    seat->protocol = connection->challenge.protocol;
    seat->news.ping_ms = connection_peer_info(connection).round_trip_ms;
    memcpy(seat->news.name, connection->name, sizeof connection->name);
    set_presence(room, number, PRESENCE_HERE);
}

void seats_add_spectator(Room *room, Connection *connection)
{
    room->spectator_count++;
    add_connection(room, connection, NO_SEAT);
}

static void hold_seat(Room *room, int seat, uint64_t ticks)
{
    room->seats[seat].connection = NULL;
    room->seats[seat].held_until_ticks = room->context->ticks + ticks;
    set_presence(room, seat, PRESENCE_AWAY);
}

void seats_remove(Room *room, Connection *connection)
{
    LIST_REMOVE(connection, siblings);
    if (connection->seat == NO_SEAT) {
        room->spectator_count--;
    } else {
        room->player_count--;
        room->emptied_at_ticks = room->context->ticks;
        if (connection->is_leaving) {
            seats_release(room, connection->seat);
        } else {
            hold_seat(room, connection->seat, HOLD_TICKS);
        }
    }
    if (LIST_EMPTY(&room->connections)) {
        recorder_flush(room);
    }
}

/* A reader leaves them in the run, where the journal's later joins correct them. */
void wire_seat_protocols(Wire *wire, Room *room)
{
    uint32_t encrypted = 0;

    for (int seat = 0; seat < SEAT_MAX; seat++) {
        encrypted |= (uint32_t)(room->seats[seat].protocol == PROTOCOL_ENCRYPTED) << seat;
    }
    /* In 0.1.0's checkpoints not even padding is left here. */
    if ((!wire->reading || wire->pending_count > 0) && wire_flag(wire, encrypted != 0)) {
        room->run.encrypted_seats = (uint8_t)wire_bits(wire, encrypted, SEAT_MAX);
    }
}

/* Each key begins at a byte, where an erasure's search finds it. */
void wire_absent_seats(Wire *wire, Room *room)
{
    for (int number = 0; number < SEAT_MAX; number++) {
        Seat *seat = &room->seats[number];
        bool is_absent = wire_flag(wire, seat->is_held && !run_has_seat(&room->run, number));

        if (is_absent) {
            seat->is_held = true;
            wire_align(wire);
            wire_key(wire, &seat->identity);
            wire_name(wire, seat->news.name);
        }
    }
}

void seats_hold_for_crew(Room *room, uint64_t ticks)
{
    for (int number = 0; number < SEAT_MAX; number++) {
        const PlayerStanding *who = &room->run.crew[number].who;
        Seat *seat = &room->seats[number];

        if (run_has_seat(&room->run, number)) {
            take_seat(room, seat, &who->identity);
            memcpy(seat->news.name, who->name, sizeof who->name);
        }
        if (seat->is_held) {
            room_index_add(&room->context->rooms_by_holder, &seat->identity, room);
            seat->protocol =
                room->run.encrypted_seats & 1U << number ? PROTOCOL_ENCRYPTED : PROTOCOL_PLAIN;
            hold_seat(room, number, ticks);
        }
    }
}

void seats_release(Room *room, int seat)
{
    room_index_remove(&room->context->rooms_by_holder, &room->seats[seat].identity, room);
    room->seats[seat] = (Seat){0};
    apply_presence(room, seat);
    broadcast_seat(room, seat);
    moderation_follow_seat(room, seat);
}

void seats_release_expired(Room *room)
{
    for (int number = 0; number < SEAT_MAX; number++) {
        const Seat *seat = &room->seats[number];
        if (seat->is_held && seat->connection == NULL &&
            room->context->ticks >= seat->held_until_ticks) {
            seats_release(room, number);
        }
    }
}

void seats_join_run(Room *room)
{
    for (int number = 0; number < SEAT_MAX; number++) {
        SeatNews *news = &room->seats[number].news;
        bool is_outdated = news->wants_again || news->has_kept_status;

        news->wants_again = false;
        news->kept_status =
            (SeatStatus){.lives = room->run.def.lives != 0 ? room->run.def.lives : DEFAULT_LIVES};
        apply_presence(room, number);
        if (is_outdated) {
            broadcast_seat(room, number);
        }
    }
}

/* Watching without a life, a pause, and being ready for the others are not idling. */
static bool is_expected_to_act(const Room *room, int seat)
{
    const SeatStatus *status = &room_scene(room)->seats[seat];
    return status->state == SEAT_FLYING && !status->ready && !room->pause.planned;
}

bool seats_check_presence(Room *room, Connection *connection)
{
    if (moderation_leaves_out(room, connection->seat)) {
        connection->idle_ticks = IDLE_BENCH_TICKS;
    } else if (connection->inputs.has_changed) {
        connection->idle_ticks = 0;
    } else if (is_expected_to_act(room, connection->seat)) {
        connection->idle_ticks++;
    }
    Presence presence = room->tick - connection->heard_at > SILENT_TICKS ? PRESENCE_AWAY
                        : connection->idle_ticks >= IDLE_BENCH_TICKS     ? PRESENCE_BENCHED
                        : connection->idle_ticks >= IDLE_WARNING_TICKS   ? PRESENCE_IDLE
                                                                         : PRESENCE_HERE;
    if (presence != connection->presence) {
        connection->presence = presence;
        set_presence(room, connection->seat, presence);
    }
    return presence <= PRESENCE_IDLE;
}

bool seats_count_votes(Room *room)
{
    int present = 0;
    int votes = 0;

    for (int seat = 0; seat < SEAT_MAX; seat++) {
        SeatNews *news = &room->seats[seat].news;
        bool is_present = run_has_seat(&room->run, seat);
        bool agrees = is_present && (room->run.inputs[seat].buttons & BUTTON_READY) != 0;

        present += is_present;
        votes += agrees;
        if (agrees != news->wants_again) {
            news->wants_again = agrees;
            broadcast_seat(room, seat);
        }
    }
    return votes > 0 && votes == present;
}

void seats_measure_pings(Room *room)
{
    for (int number = 0; number < SEAT_MAX; number++) {
        Seat *seat = &room->seats[number];
        int ping_ms =
            seat->connection == NULL ? 0 : connection_peer_info(seat->connection).round_trip_ms;

        if (abs(ping_ms - seat->news.ping_ms) >= PING_STEP_MS) {
            seat->news.ping_ms = ping_ms;
            broadcast_seat(room, number);
        }
    }
}
