/* play.h: the unreliable channel's two packets. Each repeats whatever is not yet acknowledged. */
#pragma once

#include "proto/wire.h"
#include "shared/gun.h"
#include "shared/ship.h"

enum { PACKET_INPUT_MAX = 32, TICK_OFFSET_MAX = 127, BATCH_BYTES_MAX = 255 };
/* Three snapshots tell where a shot was fired from, so that losing two of them costs nothing. */
enum { FIRING_POSE_TICKS = 3 * TICKS_PER_PACKET };

/* Ticks in both packets are the room's, cut to 16 bits: see tick_expand(). */
typedef struct InputPacket {
    uint16_t next_batch; /* acknowledges every batch of changes before this one */
    uint16_t newest_tick;
    int count;
    Input inputs[PACKET_INPUT_MAX]; /* for ticks in a row, oldest first */
    bool is_cut_off; /* only in protocol 2: no snapshot comes, and the ship is shown as spared */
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

    /* Only protocol 2 sends these. */
    bool is_dense;               /* its batches: see ChangeCoder */
    bool can_spare;              /* the own ship would be spared if the link failed now */
    Pose firing_poses[SEAT_MAX]; /* teammates', for a shot in the last FIRING_POSE_TICKS */
} Snapshot;

Input wire_input(Wire *wire, Input input);
void wire_input_packet(Wire *wire, InputPacket *batch);
/* `seat` is the receiver's, or NO_SEAT for a spectator. */
void wire_snapshot(Wire *wire, Snapshot *snapshot, int seat, int protocol);
