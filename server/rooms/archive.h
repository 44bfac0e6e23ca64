/* archive.h: what a lobby hands over so that its runs can be ranked, replayed and brought back. */
#pragma once

#include "proto/identity.h"
#include "proto/protocol.h"
#include "server/journal/standing.h"
#include "shared/status.h"

/* Drawn by the lobby, from 1 to INT64_MAX, and unique across restarts and servers. */
typedef uint64_t RunId;

/* What never changes in a run. Texts and bytes here and below last only for the call. */
typedef struct RunFacts {
    RunId id;
    const char *room;
    Mode mode;
    const char *level; /* "" unless the run is one level */
    uint64_t seed;
    uint32_t rules_version;
    bool ranked; /* default lives, from the start, on a seed that was not drawn by chance */
    Key content_hash;
    Bytes content; /* the same for many runs, and up to some megabytes */
} RunFacts;

/* Called on the tick, so none may wait, or call back into the lobby. All NULL keeps nothing. */
typedef struct Archive {
    void *context;
    void (*open)(void *context, const RunFacts *facts);
    /* The journal's next bytes. Called once a second during play, and before a close. */
    void (*append)(void *context, RunId id, Bytes journal, const Standing *standing);
    /* Replaces the last, and covers every append so far. At the start, then once a minute. */
    void (*checkpoint)(void *context, RunId id, Bytes checkpoint);
    /* The run is over, abandoned or closed. Not called for runs still open at shutdown. */
    void (*close)(void *context, RunId id);
    /* In place of a close, for a run that was given up before anybody scored: keep nothing of it.
     */
    void (*discard)(void *context, RunId id);
} Archive;

/* A run that was open when a server stopped. */
typedef struct SavedRun {
    RunId id;
    Bytes content;
    Bytes checkpoint;
    Bytes tail; /* the journal's appends since the checkpoint */
    bool has_bots;
    uint32_t generation; /* see Standing */
} SavedRun;

typedef struct Lobby Lobby;

/*
 * Opens the run's room again, to wait for its players, and goes on appending under the same id.
 * False if the rules have changed, the bytes are damaged or the lobby starts afresh: the caller
 * then closes the run.
 */
bool lobby_restore(Lobby *lobby, const SavedRun *run);
