/* client_internal.h: the inside of a Client, shared by client.c and receive.c. */
#pragma once

#include "client/core/join_request.h"
#include "client/core/prediction.h"
#include "client/core/view_builder.h"

/* Ticks here are the room's. */
struct Client {
    Uplink uplink;
    bool draw_late, waits_for_kills, draws_nothing;
    int protocol; /* of its hello */
    bool has_sent_hello, has_refused_challenge, is_welcomed;
    bool is_playing; /* a snapshot has come, and the clock runs */
    bool has_asked_for_state;
    bool can_spare; /* as in the last snapshot */
    Microseconds hello_at, round_trip;
    Microseconds snapshot_at, sent_at;
    Tick snapshot_tick;
    Tick sent_tick;
    Tick acknowledged_tick;
    ClientStats stats;

    uint8_t *message; /* the parts so far of a control message */
    size_t message_size;
    Answer answer; /* owns its body */
    JoinRequest request;

    ClockSync clock_sync;
    Prediction prediction;
    Teammates teammates;
    Replica replica;
    CombatPrediction combat; /* in use while the builder points to it */
    ViewBuilder builder;
};

/* room_commands.c */
bool room_news_read(View *view, Wire *wire);

/* signals.c */
bool signals_read(View *view, Wire *wire, Microseconds now);
void signals_expire(View *view, Microseconds now);
