/* recorder.h: journals a room's run into the archive, and brings it back from there. */
#pragma once

#include "server/journal/run.h"
#include "server/rooms/archive.h"

typedef struct Room Room;
typedef struct LobbyContext LobbyContext;

/* Starts as {0}. Times are the run's ticks. */
typedef struct Recorder {
    RunId id; /* 0 unless a run is being recorded */
    uint32_t recorded_ticks;
    uint32_t checkpoint_ticks;
    bool needs_checkpoint; /* what only a checkpoint holds has changed */
    bool has_bots;
    bool was_restored;
    bool is_frozen;      /* the run stands still, while it is handed to another server */
    uint32_t generation; /* see Standing */
    Wire unsent;
} Recorder;

/* For a run that has just begun. */
void recorder_open(Room *room);
/* The only way to give a room's run anything. */
void recorder_apply(Room *room, Record record);
/* Once a second: hands over what is new, if anything. */
void recorder_flush(Room *room);
/* Whether anybody in the run has scored, or had before they left. */
bool recorder_has_score(const Room *room);
/* These two do nothing unless a run is being recorded. The second leaves it open in the archive. */
void recorder_close(Room *room);
void recorder_suspend(Room *room);

/* A room with the run as it was, which is not yet being recorded. NULL if it cannot go on. */
Room *recorder_rebuild(LobbyContext *context, const SavedRun *saved);
void recorder_resume(Room *room, RunId id);
