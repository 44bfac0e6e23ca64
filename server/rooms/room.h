/* room.h: some seats round one run, and the next run when it ends. */
#pragma once

#include "proto/scene_changes.h"
#include "server/rooms/change_log.h"
#include "server/rooms/guest.h"
#include "server/sim/world.h"

/* What a room plays. */
typedef struct Programme {
    Mode mode;
    char level[LEVEL_NAME_BYTES_MAX + 1]; /* one level again and again, or "" for the whole mode */
} Programme;

/* What all of a lobby's rooms share. */
typedef struct House {
    LobbyDef def;
    Events *events;
    uint64_t runs_begun;
} House;

struct Room {
    House *house;
    World *world;
    Tick tick; /* runs on through a pause, unlike the world's */
    Pause pause;
    int guest_count;
    Guest *guests[SEAT_MAX];
    uint32_t beat; /* ticks since it opened, plus an offset that spreads the rooms' snapshots */
    Statuses published;

    char name[NAME_BYTES_MAX + 1];
    bool is_public;
    Programme programme;
    Content *content; /* the run's */
    Playlist playlist;
    PlayerId players_seen;
    uint64_t emptied_at_ticks;
    ChangeLog log;
};

/* Its count is 0 if the content has no such thing. */
Playlist programme_playlist(const Programme *programme, const Content *content);
/* The capabilities that a client needs to play it. */
uint64_t playlist_needs(Playlist playlist);

/* The house's content must have the programme. A named room first waits until all are ready. */
Room *room_create(House *house, const char *name, bool is_public, const Programme *programme);
/* It must be empty. */
void room_destroy(Room *room);
/* Ends the run, and starts another on the house's present content. */
void room_restart(Room *room);

/* There must be a free seat. */
void room_seat(Room *room, Guest *guest);
void room_unseat(Room *room, Guest *guest);
void room_take_inputs(Room *room, Guest *guest, const InputBatch *batch);
/* An empty room is not ticked, and so stands still. */
void room_tick(Room *room);
