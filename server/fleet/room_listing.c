#include "server/fleet/room_listing.h"

#include <stdio.h>

enum { LISTING_VERSION = 1 };

typedef struct RoomTexts {
    char name[NAME_BYTES_MAX + 1];
    char level[LEVEL_NAME_BYTES_MAX + 1];
    char players[SEAT_MAX][NAME_BYTES_MAX + 1];
} RoomTexts;

/* Points a reader's `text` at the buffer. */
static void wire_report_text(Wire *wire, const char **text, char *buffer, size_t size)
{
    (void)snprintf(buffer, size, "%s", wire->reading ? "" : *text);
    wire_text(wire, buffer, size);
    *text = buffer;
}

static void wire_people(Wire *wire, RoomReport *room, RoomTexts *texts)
{
    room->person_count = wire_range(wire, room->person_count, 0, (int)COUNT_OF(room->people));
    for (int i = 0; i < room->person_count; i++) {
        PersonReport *person = &room->people[i];

        person->is_spectator = wire_flag(wire, person->is_spectator) || i >= SEAT_MAX;
        if (!person->is_spectator) {
            wire_report_text(wire, &person->name, texts->players[i], sizeof texts->players[i]);
            person->score = wire_number(wire, person->score);
            person->lives = (uint32_t)wire_number(wire, person->lives);
        }
    }
}

static void wire_room(Wire *wire, RoomReport *room, RoomTexts *texts)
{
    wire_report_text(wire, &room->name, texts->name, sizeof texts->name);
    room->mode = (Mode)wire_bits(wire, room->mode, 8);
    room->free_seats = wire_range(wire, room->free_seats, 0, SEAT_MAX);
    room->has_password = wire_flag(wire, room->has_password);
    if (room->has_password) {
        return;
    }
    wire_report_text(wire, &room->level, texts->level, sizeof texts->level);
    room->seed = wire_number(wire, room->seed);
    room->wave = wire_number(wire, room->wave);
    room->tick = (uint32_t)wire_number(wire, room->tick);
    room->phase = (Phase)wire_bits(wire, room->phase, 8);
    room->is_public = wire_flag(wire, room->is_public);
    room->is_standing = wire_flag(wire, room->is_standing);
    room->is_locked = wire_flag(wire, room->is_locked);
    room->is_paused = wire_flag(wire, room->is_paused);
    wire_people(wire, room, texts);
}

static bool is_inviting(const RoomReport *room)
{
    return room->free_seats > 0 && !room->has_password && !room->is_locked &&
           (room->person_count > 0 || room->is_standing);
}

Wire room_listing_write(const Lobby *lobby, int limit)
{
    Wire wire = wire_growing();
    int count = lobby_status(lobby).rooms;
    RoomReport room;
    RoomTexts texts;

    wire_number(&wire, LISTING_VERSION);
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < count && limit > 0; i++) {
            lobby_report_room(lobby, i, &room);
            if (room.claim == CLAIM_HELD && is_inviting(&room) == (pass == 0)) {
                wire_flag(&wire, true);
                wire_room(&wire, &room, &texts);
                limit--;
            }
        }
    }
    wire_flag(&wire, false);
    return wire;
}

void room_listing_read(Bytes listing, const char *server_address, RoomVisitor *visit, void *context)
{
    Wire wire = wire_reader(listing);
    RoomTexts texts;

    wire_require(&wire, wire_number(&wire, 0) == LISTING_VERSION);
    while (wire_flag(&wire, false)) {
        RoomReport room = {.level = ""};

        wire_room(&wire, &room, &texts);
        /* A later server may have more modes. */
        if (!wire.failed && room.mode < MODE_COUNT && room.phase <= PHASE_VICTORY) {
            visit(context, &room, server_address);
        }
    }
}
