#include "server/rooms/oversight.h"

#include "server/rooms/broadcast.h"
#include "server/rooms/seats.h"
#include "server/rooms/state.h"

#include <string.h>

/* Hours of replay, and well within what a connection may have queued. */
enum { ANSWER_BYTES_MAX = 16 << 20, HTTP_TOO_LARGE = 413 };

static void report_person(const Room *room, const Guest *guest, RoomReport *report)
{
    PeerFacts facts = guest_facts(guest);
    PersonReport *person = &report->people[report->person_count++];

    *person = (PersonReport){
        .name = guest->name,
        .identity = guest->identity,
        .address = facts.address,
        .is_spectator = guest->seat == NO_SEAT,
        .round_trip_ms = facts.round_trip_ms,
    };
    if (!person->is_spectator) {
        person->score = run_score_of(&room->run, guest->seat, &guest->identity);
        person->lives = room_scene(room)->seats[guest->seat].lives;
    }
}

void lobby_report_room(const Lobby *lobby, int index, RoomReport *report)
{
    const Room *room = lobby->directory.rooms[index];
    const Guest *guest = NULL;

    report->name = room->charter.name;
    report->mode = room->charter.programme.mode;
    report->level = room->charter.programme.level[0] == '\0' ? "" : room->run.def.stages->id;
    report->wave = room_scene(room)->run.wave;
    report->tick = room->run.ticks;
    report->phase = room_scene(room)->run.phase;
    report->is_public = room->charter.is_public;
    report->has_password = key_is_set(&room->charter.password);
    report->is_paused = room->player_count == 0 || pause_holds(&room->pause, room->tick);
    report->free_seats = seats_free_count(room);
    report->person_count = 0;
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        if (room->seats[seat].guest != NULL) {
            report_person(room, room->seats[seat].guest, report);
        }
    }
    LIST_FOREACH (guest, &room->guests, company) {
        if (guest->seat == NO_SEAT) {
            report_person(room, guest, report);
        }
    }
}

LobbyCounters lobby_counters(const Lobby *lobby)
{
    return lobby->house.counters;
}

const Content *lobby_content(const Lobby *lobby)
{
    return lobby->house.def.content;
}

bool ban_covers(const Ban *ban, const Key *identity, uint32_t address)
{
    return (ban->address != 0 && ban->address == address) ||
           (key_is_set(&ban->identity) && key_equal(&ban->identity, identity));
}

static int expel_from(Lobby *lobby, Room *room, const Ban *who, Farewell farewell)
{
    int count = 0;

    for (Guest *guest = LIST_FIRST(&room->guests), *next; guest != NULL; guest = next) {
        int seat = guest->seat;

        next = LIST_NEXT(guest, company);
        if (!ban_covers(who, &guest->identity, guest_facts(guest).address)) {
            continue;
        }
        count++;
        directory_drop(&lobby->directory, guest, farewell);
        if (seat != NO_SEAT) {
            seats_release(room, seat);
        }
    }
    int held = seats_find(room, &who->identity);
    if (held != NO_SEAT) {
        seats_release(room, held);
    }
    return count;
}

static int expel(Lobby *lobby, const Ban *who, Farewell farewell)
{
    int count = 0;

    for (int i = 0; i < lobby->directory.count; i++) {
        count += expel_from(lobby, lobby->directory.rooms[i], who, farewell);
    }
    return count;
}

int lobby_kick(Lobby *lobby, Ban who)
{
    return expel(lobby, &who, FAREWELL_KICKED);
}

static bool is_listed(const Lobby *lobby, const Ban *ban)
{
    for (size_t i = 0; i < lobby->ban_count; i++) {
        if (ban_covers(&lobby->bans[i], &ban->identity, ban->address)) {
            return true;
        }
    }
    return false;
}

void lobby_set_bans(Lobby *lobby, const Ban *bans, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!is_listed(lobby, &bans[i])) {
            expel(lobby, &bans[i], FAREWELL_BANNED);
        }
    }
    lobby->bans = reallocate(lobby->bans, count, sizeof *bans);
    lobby->ban_count = count;
    for (size_t i = 0; i < count; i++) {
        lobby->bans[i] = bans[i];
    }
}

bool lobby_announce(Lobby *lobby, const char *room, const char *text)
{
    const Room *only = room == NULL ? NULL : directory_find(&lobby->directory, room);

    for (int i = 0; i < lobby->directory.count; i++) {
        if (room == NULL || lobby->directory.rooms[i] == only) {
            broadcast_announcement(lobby->directory.rooms[i], text);
        }
    }
    return room == NULL || only != NULL;
}

bool lobby_close_room(Lobby *lobby, const char *room)
{
    Room *found = directory_find(&lobby->directory, room);

    if (found != NULL) {
        directory_close(&lobby->directory, found);
    }
    return found != NULL;
}

void lobby_drain(Lobby *lobby)
{
    lobby->is_draining = true;
}

void lobby_set_desk(Lobby *lobby, Desk desk)
{
    lobby->desk = desk;
}

void lobby_answer(Lobby *lobby, uint64_t ticket, int status, Bytes body)
{
    static const char too_large[] = "{\"error\":\"That is over 16 MiB. Fetch it over HTTP.\"}";
    Answer answer = {status, body};
    const Guest *guest = LIST_FIRST(&lobby->directory.hallway);

    while (guest != NULL && guest->ticket != ticket) {
        guest = LIST_NEXT(guest, company);
    }
    if (guest == NULL) {
        return;
    }
    if (body.size > ANSWER_BYTES_MAX) {
        answer = (Answer){HTTP_TOO_LARGE, {(const uint8_t *)too_large, strlen(too_large)}};
    }
    Wire message = message_begin(MESSAGE_ANSWER);
    wire_answer(&message, &answer);
    guest_send_message(guest, &message);
    wire_free(&message);
}
