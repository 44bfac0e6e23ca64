/* replay_file.h: a run on disk: packets for playback, and the journal for verification. */
#pragma once

#include "proto/wire.h"
#include "shared/status.h"

enum { REPLAY_VERSION = 1, REPLAY_BYTES_MAX = 1 << 30 };

typedef struct ReplayFile {
    char mode[LEVEL_NAME_BYTES_MAX + 1];
    char level[LEVEL_NAME_BYTES_MAX + 1];
    uint64_t seed, score, wave;
    uint32_t ticks;
    Bytes stream;  /* frames, which any later client can play */
    Bytes content; /* these two only the same rules version can read */
    Bytes journal;
} ReplayFile;

/* A packet as a spectator got it. */
typedef struct ReplayFrame {
    uint32_t wait_ticks; /* since the frame before */
    Channel channel;
    Bytes packet;
} ReplayFrame;

/* Takes any bytes, and points into them. NULL, or a sentence that says what is wrong. */
const char *replay_file_read(Bytes bytes, ReplayFile *file);
/* free() the result's data. */
Bytes replay_file_write(const ReplayFile *file);
void wire_replay_frame(Wire *wire, ReplayFrame *frame);
