/* room_commands.h: what players may do about their own room, and what they are told of it. */
#pragma once

#include "proto/control.h"

/* The numbers never change. A server ignores one that it does not know, or may not obey. */
typedef enum RoomCommandKind {
    ROOM_COMMAND_KICK = 1,
    ROOM_COMMAND_LOCK = 2,
    ROOM_COMMAND_UNLOCK = 3,
    ROOM_COMMAND_START = 4,
    ROOM_COMMAND_SHARE_RUNS = 5,
    ROOM_COMMAND_HIDE_RUNS = 6,
    ROOM_COMMAND_VOTE = 7, /* this and the next are for rooms with no owner */
    ROOM_COMMAND_WITHDRAW_VOTE = 8,
} RoomCommandKind;

typedef struct RoomCommand {
    uint32_t kind; /* a RoomCommandKind */
    /* Whom it is about, or "". By name, since a seat may change hands while this is on its way. */
    char player[NAME_BYTES_MAX + 1];
} RoomCommand;

/* The votes against one seat. */
typedef struct VoteTally {
    int count;
    int needed; /* 0 if there are too few voters */
    bool has_own_vote;
} VoteTally;

typedef struct RoomNews {
    int owner_seat; /* NO_SEAT in a room that votes */
    bool is_locked, has_password, shares_runs;
    VoteTally votes[SEAT_MAX];
} RoomNews;

void wire_room_command(Wire *wire, RoomCommand *command);
void wire_room_news(Wire *wire, RoomNews *news);
/* The nearest reason that a client with these capabilities can put into words. */
DisconnectReason disconnect_reason_for(DisconnectReason reason, uint64_t capabilities);
