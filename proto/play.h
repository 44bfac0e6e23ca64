/* play.h: the unreliable channel's two packets. Each repeats whatever is not yet acknowledged. */
#pragma once

#include "proto/wire.h"
#include "shared/gun.h"
#include "shared/ship.h"

enum { PACKET_INPUT_MAX = 32, TICK_OFFSET_MAX = 127, BATCH_BYTES_MAX = 255 };

/* Ticks in both packets are the room's, cut to 16 bits: see tick_expand(). */
typedef struct InputPacket {
    uint16_t next_batch; /* acknowledges every batch of changes before this one */
    uint16_t newest_tick;
    int count;
    Input inputs[PACKET_INPUT_MAX]; /* for ticks in a row, oldest first */
} InputPacket;

/* Batches of changes follow it to the end of the packet, each a length byte and that many more. */
typedef struct Snapshot {
    uint16_t tick;
    uint16_t first_batch;
    bool has_timing;  /* some input has arrived since the last snapshot */
    int newest_input; /* its tick, counted from the snapshot's */
    int earliness;    /* the fewest ticks that a packet's newest input had to spare */
    uint8_t present;  /* a bit for each seat that has a pose */
    Pose poses[SEAT_MAX];
    Ship own_ship; /* exact, for prediction */
} Snapshot;

Input wire_input(Wire *wire, Input input);
void wire_input_packet(Wire *wire, InputPacket *batch);
/* `seat` is the receiver's, or NO_SEAT for a spectator. */
void wire_snapshot(Wire *wire, Snapshot *snapshot, int seat);
