/*
 * handover.h: moves runs between a fleet's servers. One saves a run and lets its room's name go,
 * and whichever a player next asks for that room takes the run with the name.
 */
#pragma once

#include "server/fleet/directory.h"
#include "server/store/store_saves.h"

typedef struct Handover Handover;

typedef struct HandoverDef {
    Directory *directory;
    Store *store;
    Lobby *lobby;
    uint32_t save_seconds; /* 0 to save runs only when they are handed over */
} HandoverDef;

/* Before the loop runs. From now on the server takes the saved runs that players ask for. */
Handover *handover_create(const HandoverDef *def);
/* A pass that is under way ends with no reply. This and the next accept NULL. */
void handover_stop(Handover *handover);
/* Once the directory and the store have closed. */
void handover_destroy(Handover *handover);

typedef enum HandoverScope {
    /* The rooms whose players can all be sent on, if another server has places for them. */
    HANDOVER_MOVABLE_ROOMS,
    /* Just before a stop. The runs also stay on the disk, for a restart to go on with. */
    HANDOVER_ALL_ROOMS,
} HandoverScope;

typedef struct HandoverOutcome {
    HandoverScope scope;
    bool has_other_server; /* that is not draining, though it may be full */
    bool has_failed;       /* a run that should have gone is still here */
} HandoverOutcome;

typedef struct HandoverReply {
    void *context;
    void (*done)(void *context, HandoverOutcome outcome);
} HandoverReply;

/* One pass over the rooms that have an open run. Replies now or later. One at a time. */
void handover_start_pass(Handover *handover, HandoverScope scope, HandoverReply reply);

typedef struct HandoverCounters {
    uint64_t handed_over_runs, failures;
} HandoverCounters;

HandoverCounters handover_counters(const Handover *handover);
