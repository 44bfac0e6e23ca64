/* room.h: a group of seats that plays one run after another. */
#pragma once

#include "proto/scene_changes.h"
#include "server/rooms/change_log.h"
#include "server/rooms/connection.h"
#include "server/rooms/lobby_context.h"
#include "server/rooms/moderation.h"
#include "server/rooms/recorder.h"

/* What a room was opened as. */
typedef struct RoomConfig {
    char name[NAME_BYTES_MAX + 1];
    bool is_public;
    Key password; /* its public key; unset for none */
    GameSelection selection;
} RoomConfig;

typedef struct Seat {
    bool is_held;
    Connection *connection; /* NULL while its holder is gone */
    uint64_t held_until_ticks;
    int protocol; /* that it was last taken over */
    bool is_bot;
    Key identity;
    SeatNews news; /* as the connections were last told */
} Seat;

struct Room {
    LobbyContext *context;
    ConnectionList connections;
    int player_count, spectator_count; /* connected */
    Tick tick;                         /* runs on through a pause, unlike the world's */
    uint32_t work_tick; /* ticks since it opened, plus an offset that spreads the rooms' work */
    Pause pause;
    uint32_t resume_notice_ticks;
    uint32_t
        return_wait_ticks; /* how much longer it would stay frozen for a living player's return */
    Recorder recorder;
    Run run;
    Statuses published;
    ChangeLog log;
    CombatFacts facts; /* as the log has told them */

    RoomConfig config;
    Key name_digest;
    NameClaim claim;
    const StandingRoomDef *standing; /* NULL unless the host keeps it open */
    int rotation_index;
    uint64_t emptied_at_ticks;
    IpAddress left_by; /* the last player to go */
    bool was_left_with_score;
    bool is_restored;       /* restored, and nobody has been in it since */
    uint32_t results_ticks; /* how long they have shown */
    Seat seats[SEAT_MAX];
    uint64_t signals_clear_at_ticks[SEAT_MAX]; /* apart from the seats, so a redial gains none */
    Moderation moderation;
};

/* With no run yet. */
Room *room_create(LobbyContext *context, const RoomConfig *config);
/* It must have no connection. A run that is open stays so: see recorder_close(). */
void room_destroy(Room *room);
/* Closes any run, and starts one on the lobby's current content, or else on the last run's. */
void room_begin_run(Room *room);

void room_take_inputs(Room *room, Connection *connection, const InputPacket *packet);
/*
 * Nobody sees a tick before its snapshot, so a room plays a snapshot's ticks together and is
 * fetched into the cache half as often. True when they are due. With no connection a room stands
 * still.
 */
bool room_count_tick(Room *room);
void room_play_ticks(Room *room);

static inline const Scene *room_scene(const Room *room)
{
    return world_scene(room->run.world);
}
