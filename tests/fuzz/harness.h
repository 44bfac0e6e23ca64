/* harness.h: what the fuzz targets, and the program that makes their seeds, have in common. */
#pragma once

#include "server/journal/run.h"
#include "server/rooms/lobby.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* An input is chunks between separators, which unlike lengths survive a fuzzer's insertions. */
#define CHUNK_SEPARATOR "\xF7\x1E\xC3\x5A"

typedef struct FuzzChunk {
    uint8_t mark; /* the first byte, whose meaning is the target's */
    Bytes body;   /* alone in its block, so that a read past its end is seen */
} FuzzChunk;

/* Frees the chunk's last body, and takes the next from `rest`. False, and empty, at the end. */
bool chunk_next(FuzzChunk *chunk, Bytes *rest);
void chunk_write(Wire *input, uint8_t mark, Bytes body);
void bytes_append(Wire *wire, Bytes bytes);

/* The first chunk's mark is a Mode, and ServerOptions. Later marks are steps. */
typedef enum ServerOption {
    OPTION_CROWDED = 1 << 2, /* three clients, in rooms of two */
    OPTION_ONE_LIFE = 1 << 3,
    OPTION_LATE_WAVE = 1 << 4,
    OPTION_NEAR_WRAP = 1 << 5,
} ServerOption;

typedef enum ServerStep {
    STEP_CONTROL,
    STEP_PLAY,
    STEP_HELLO, /* signed afresh, by keys that the first bytes of its own keys choose */
    STEP_LEAVE,
    STEP_TICKS, /* a tick for each byte */
    STEP_DATAGRAM,
    STEP_KICK,
    STEP_RESTART,
    STEP_COUNT,
} ServerStep;

/* A step's mark is the step, plus STEP_COUNT times its client. */
enum { CLIENT_COUNT = 8 };

/* The first chunk's mark is an Intent. Later marks are these, plus half-ticks to wait times 4. */
typedef enum ClientStep {
    FROM_CONTROL = CHANNEL_CONTROL,
    FROM_PLAY = CHANNEL_PLAY,
    FROM_STATUS,
    FROM_NEW_SESSION,
    FROM_HANDSHAKE, /* what follows is protocol 2, once it is decrypted */
    FROM_COUNT,
} ClientStep;

/* The first chunk's mark is one of these, plus FORM_COUNT times a Mode. */
typedef enum ReplayForm {
    FORM_FILE,
    FORM_CONTENT,
    FORM_JOURNAL,    /* its checksums are recomputed */
    FORM_CHECKPOINT, /* without its checksum; the tail is a second chunk */
    FORM_COUNT,
} ReplayForm;

/* An invariant of the code under test. A fuzzer reports the abort, and keeps the input. */
#define REQUIRE(holds) require(holds, #holds)
void require(bool holds, const char *text);

/* Of a default server, on the shipped content, which is loaded once and kept. */
LobbyDef shipped_lobby(void);
/* Plays some seconds of the real simulation, with two ships that wander and fire. */
void play_briefly(ContentBundle *bundle, RunDef def);

/* An archive that holds every run in memory. Starts as {0}. */
enum { KEPT_MAX = 8 };

typedef struct KeptRun {
    RunId id;
    Mode mode;
    bool is_open;
    Wire content, journal, checkpoint;
    size_t tail_from;
} KeptRun;

typedef struct MemoryArchive {
    int count; /* later runs are not kept */
    KeptRun runs[KEPT_MAX];
} MemoryArchive;

Archive memory_archive(MemoryArchive *memory);
SavedRun kept_as_saved(KeptRun *run);
void memory_archive_free(MemoryArchive *memory);
