/* lobby_handover.h: what it takes to move a room's run to another server. Call between ticks. */
#pragma once

#include "server/rooms/lobby.h"

typedef struct RunReport {
    RunId id;            /* 0 while the room has no open run, as when its results show */
    uint32_t generation; /* see Standing */
    Key name_digest;
    int people;    /* connected */
    bool can_move; /* its players can all follow a redirect, and its name is no other room's */
    bool was_restored, is_frozen;
} RunReport;

/* `index` is from 0 to lobby_status().rooms - 1. */
RunReport lobby_report_run(const Lobby *lobby, int index);
/* Its id is 0 if the run is not open here. The functions below then do nothing. */
RunReport lobby_find_run(const Lobby *lobby, RunId id);

/* The run stands still, and the archive gets all of it, with a checkpoint. */
void lobby_freeze_run(Lobby *lobby, RunId id);
/* It goes on, after a countdown. */
void lobby_unfreeze_run(Lobby *lobby, RunId id);
/*
 * Closes the room and tells the archive nothing, as the run goes on elsewhere. Its people are sent
 * to `address`, or if that is NULL, told to dial again.
 */
void lobby_give_up_run(Lobby *lobby, RunId id, const char *address);
