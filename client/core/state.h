/* state.h: the inside of a Client, shared by the half that listens and the half that plays. */
#pragma once

#include "client/core/greeting.h"
#include "client/core/picture.h"
#include "client/core/prediction.h"

/* Ticks here are the room's. */
struct Client {
    Uplink uplink;
    bool draw_late;
    bool has_greeted, is_welcome;
    bool is_playing; /* a snapshot has come, and the clock runs */
    bool has_asked_for_state;
    Microseconds hello_at, round_trip;
    Microseconds snapshot_at, sent_at;
    Tick snapshot_tick;
    Tick sent_tick;
    Tick acknowledged_tick;
    ClientStats stats;

    uint8_t *message; /* the parts so far of a control message */
    size_t message_size;
    Answer answer; /* owns its body */
    Greeting greeting;

    Tempo tempo;
    Prediction prediction;
    Teammates teammates;
    Mirror mirror;
    Picture picture;
};
