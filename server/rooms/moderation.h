/* moderation.h: a room's owner, its lock, and who has been put out of it. */
#pragma once

#include "server/rooms/connection.h"
#include "server/rooms/votes.h"

enum { BARRED_MAX = 16, BARRED_TICKS = 10 * 60 * TICKS_PER_SECOND };

typedef struct RoomTable RoomTable;

typedef struct BarredPlayer {
    Key identity;
    uint64_t until_ticks;
} BarredPlayer;

/* Starts as {0}, since whoever opens a room takes seat 0. */
typedef struct Moderation {
    bool has_news;
    bool is_starting;
    uint8_t left_out; /* while starting: a bit for each seat that was not ready */
    bool is_locked, shares_runs;
    int owner_seat; /* NO_SEAT while no seat is held. Unused in a room that votes */
    uint32_t arrival_total;
    uint32_t arrivals[SEAT_MAX]; /* the order in which the seats were taken; 0 for a free one */
    uint32_t barred_total;
    BarredPlayer barred[BARRED_MAX]; /* the oldest is overwritten */
    Votes votes;
} Moderation;

/* The sender is in a room. Ignores whatever is not theirs to ask. May drop other connections. */
void moderation_obey(RoomTable *table, const Connection *sender, const RoomCommand *command);
/* Once a second: lets votes lapse, and acts on those that a departure has made enough. */
void moderation_sweep(RoomTable *table, Room *room);
/* After a seat has been taken or freed, or its holder's presence has changed. */
void moderation_follow_seat(Room *room, int seat);
/* Tells the players, if anything has changed. */
void moderation_send_news(Room *room);

/* Why this newcomer may not play or watch there, or else ADMITTED. */
DisconnectReason moderation_refusal(const Room *room, const Key *identity);
/* True from the owner's command to start until the run has. Call it once a tick. */
bool moderation_is_starting(Room *room);
bool moderation_leaves_out(const Room *room, int seat);
/* Strangers may not see the room's runs. */
bool moderation_hides_runs(const Room *room);

/* What outlasts a restart. It follows the run's state in a checkpoint. */
void wire_moderation(Wire *wire, Room *room);
/* Once the room's run has been brought back. */
void moderation_restore(Room *room);
