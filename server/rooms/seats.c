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
    int count = room->house->def.room_size;

    for (int seat = 0; seat < SEAT_MAX; seat++) {
        count -= room->seats[seat].is_held;
    }
    return max_int(count, 0);
}

static bool belongs_in_run(const Seat *seat)
{
    return seat->is_held && seat->news.presence <= PRESENCE_IDLE;
}

static void follow_presence(Room *room, int number)
{
    const Seat *seat = &room->seats[number];
    Record record = {.kind = RECORD_LEAVE, .seat = number};

    if (belongs_in_run(seat) == run_has_seat(&room->run, number)) {
        return;
    }
    if (belongs_in_run(seat)) {
        record.kind = RECORD_JOIN;
        record.identity = seat->identity;
        memcpy(record.name, seat->news.name, sizeof record.name);
    } else if (room_scene(room)->seats[number].state == SEAT_FLYING) {
        room->awaits_ticks = AWAIT_TICKS;
    }
    recorder_enter(room, record);
}

static void set_presence(Room *room, int seat, Presence presence)
{
    room->seats[seat].news.presence = presence;
    follow_presence(room, seat);
    broadcast_seat(room, seat);
}

static bool clashes(const char *name, const Key *identity, const Key *digest, const Guest *guest)
{
    Key other = name_digest(name);
    return key_equal(&other, digest) && !key_equal(identity, &guest->identity);
}

/* Those who have left count too, since they may return and are in the run's result. */
static bool name_is_taken(const Room *room, const Guest *guest)
{
    Key digest = name_digest(guest->name);

    for (const Seat *seat = room->seats; seat < room->seats + SEAT_MAX; seat++) {
        if (seat->is_held && clashes(seat->news.name, &seat->identity, &digest, guest)) {
            return true;
        }
    }
    for (int i = 0; i < room->run.departed_count; i++) {
        const PlayerStanding *who = &room->run.departed[i].who;
        if (clashes(who->name, &who->identity, &digest, guest)) {
            return true;
        }
    }
    return false;
}

static void settle_name(const Room *room, Guest *guest)
{
    char wanted[NAME_BYTES_MAX + 1];

    if (guest->name[0] == '\0') {
        (void)snprintf(guest->name, sizeof guest->name, "Pilot");
    }
    memcpy(wanted, guest->name, sizeof wanted);
    for (int number = 2; name_is_taken(room, guest); number++) {
        name_with_suffix(wanted, number, guest->name);
    }
}

static void take_in(Room *room, Guest *guest, int seat)
{
    House *house = room->house;

    /* Spreads the rooms' snapshots over odd and even ticks, and their journals over the second. */
    if (LIST_EMPTY(&room->guests)) {
        room->beat = (uint32_t)(house->ticks + house->counters.runs);
    }
    house->counters.joins++;
    guest->room = room;
    guest->seat = seat;
    guest->heard_at = room->tick;
    settle_name(room, guest);
    LIST_INSERT_HEAD(&room->guests, guest, company);
    broadcast_welcome(room, guest);
}

void seats_add_player(Room *room, Guest *guest)
{
    int number = seats_find(room, &guest->identity);

    for (int seat = 0; number == NO_SEAT; seat++) {
        number = room->seats[seat].is_held ? NO_SEAT : seat;
    }
    if (room->player_count++ == 0 && room->run.ticks > 0) {
        pausing_hold(room, room->tick);
    }
    take_in(room, guest, number);

    Seat *seat = &room->seats[number];
    *seat = (Seat){.is_held = true, .guest = guest, .identity = guest->identity};
    seat->news.ping_ms = guest_facts(guest).round_trip_ms;
    memcpy(seat->news.name, guest->name, sizeof guest->name);
    set_presence(room, number, PRESENCE_HERE);
}

void seats_add_spectator(Room *room, Guest *guest)
{
    room->spectator_count++;
    take_in(room, guest, NO_SEAT);
}

static void hold(Room *room, int seat, uint64_t ticks)
{
    room->seats[seat].guest = NULL;
    room->seats[seat].held_until_ticks = room->house->ticks + ticks;
    set_presence(room, seat, PRESENCE_AWAY);
}

void seats_remove(Room *room, Guest *guest)
{
    LIST_REMOVE(guest, company);
    if (guest->seat == NO_SEAT) {
        room->spectator_count--;
    } else {
        room->player_count--;
        room->emptied_at_ticks = room->house->ticks;
        hold(room, guest->seat, HOLD_TICKS);
    }
    if (LIST_EMPTY(&room->guests)) {
        recorder_flush(room);
    }
}

void seats_hold_for_crew(Room *room, uint64_t ticks)
{
    for (int number = 0; number < SEAT_MAX; number++) {
        const PlayerStanding *who = &room->run.crew[number].who;
        Seat *seat = &room->seats[number];

        if (run_has_seat(&room->run, number)) {
            *seat = (Seat){.is_held = true, .identity = who->identity};
            memcpy(seat->news.name, who->name, sizeof who->name);
            hold(room, number, ticks);
        }
    }
}

void seats_release(Room *room, int seat)
{
    room->seats[seat] = (Seat){0};
    broadcast_seat(room, seat);
}

void seats_release_expired(Room *room)
{
    for (int number = 0; number < SEAT_MAX; number++) {
        const Seat *seat = &room->seats[number];
        if (seat->is_held && seat->guest == NULL && room->house->ticks >= seat->held_until_ticks) {
            seats_release(room, number);
        }
    }
}

void seats_enrol(Room *room)
{
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        follow_presence(room, seat);
    }
}

/* Watching without a life, a pause, and being ready for the others are not idling. */
static bool is_expected_to_act(const Room *room, int seat)
{
    const SeatStatus *status = &room_scene(room)->seats[seat];
    return status->state == SEAT_FLYING && !status->ready && !room->pause.planned;
}

bool seats_watch(Room *room, Guest *guest)
{
    if (guest->inputs.has_changed) {
        guest->idle_ticks = 0;
    } else if (is_expected_to_act(room, guest->seat)) {
        guest->idle_ticks++;
    }
    Presence presence = room->tick - guest->heard_at > SILENT_TICKS ? PRESENCE_AWAY
                        : guest->idle_ticks >= IDLE_BENCH_TICKS     ? PRESENCE_BENCHED
                        : guest->idle_ticks >= IDLE_WARNING_TICKS   ? PRESENCE_IDLE
                                                                    : PRESENCE_HERE;
    if (presence != guest->presence) {
        guest->presence = presence;
        set_presence(room, guest->seat, presence);
    }
    return presence <= PRESENCE_IDLE;
}

void seats_measure_pings(Room *room)
{
    for (int number = 0; number < SEAT_MAX; number++) {
        Seat *seat = &room->seats[number];
        int ping_ms = seat->guest == NULL ? 0 : guest_facts(seat->guest).round_trip_ms;

        if (abs(ping_ms - seat->news.ping_ms) >= PING_STEP_MS) {
            seat->news.ping_ms = ping_ms;
            broadcast_seat(room, number);
        }
    }
}
