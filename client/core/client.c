#include "client/core/client.h"

#include "client/core/client_internal.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* Far enough for any playable link, and within the history that prediction replays. */
    AHEAD_TICKS_MAX = INPUT_HISTORY_TICKS - PACKET_INPUT_MAX,
    /* Covers the wait for the next snapshot, and the loss of one. */
    CREW_LAG_TICKS = 2 * TICKS_PER_PACKET,
    SPECTATOR_CATCH_UP_TICKS_MAX = 30,
    STALL_US = 500000,
    QUIET_US_MAX = 100000,
};

Client *client_create(const JoinDef *join, Uplink uplink)
{
    Client *client = allocate(1, sizeof *client);

    client->uplink = uplink;
    client->draw_late = join->draw_late;
    client->waits_for_kills = join->waits_for_kills || join->draw_late || join->draws_nothing;
    client->draws_nothing = join->draws_nothing;
    join_request_prepare(&client->request, join);
    return client;
}

void client_restart(Client *client)
{
    View *view = &client->builder.view;

    if (client->is_welcomed) {
        memcpy(client->request.hello.room, view->room, sizeof view->room);
    }
    client->has_sent_hello = client->is_welcomed = client->is_playing = false;
    client->has_refused_challenge = false;
    client->message_size = 0;
    client->replica.has_state = false;
    client->teammates.count = 0;
    memset(&client->prediction, 0, sizeof client->prediction);
    memset(view->ships, 0, sizeof view->ships);
    view->has_room_news = false;
}

void client_set_hello_flag(Client *client, Capability flag, bool is_set)
{
    client->request.hello.capabilities &= ~(uint64_t)flag;
    client->request.hello.capabilities |= is_set ? flag : 0;
}

bool client_give_up_room(Client *client)
{
    if (client->request.takes_any_room) {
        client->request.hello.room[0] = '\0';
    }
    return client->request.takes_any_room;
}

void client_destroy(Client *client)
{
    if (client != NULL) {
        replica_free(&client->replica);
        combat_prediction_free(&client->combat);
        free(client->message);
        free((void *)client->answer.body.data);
        free(client);
    }
}

/* The server is told, so that this holds even if only the way here has failed. */
static bool is_spared(const Client *client)
{
    return client->can_spare &&
           ticks_since(client->snapshot_tick, client->prediction.ship_tick) >= CUT_OFF_TICKS;
}

/* `behind_ticks` is how far this tick is behind the present, when several are played at once. */
static void draw_next_tick(Client *client, int behind_ticks)
{
    Prediction *prediction = &client->prediction;

    prediction_step(prediction, &client->replica, client->builder.own_seat);
    if (client->draws_nothing) {
        return;
    }
    if (client->builder.combat != NULL) {
        combat_prediction_step(&client->combat);
    }
    view_builder_draw(
        &client->builder,
        &(ViewTime){
            .tick = prediction->ship_tick,
            .threat_tick = client->draw_late ? client->snapshot_tick : prediction->ship_tick,
            .crew_tick =
                clock_sync_snapshot_tick(&client->clock_sync) - CREW_LAG_TICKS - (Tick)behind_ticks,
            .own_pose = prediction_pose(prediction, prediction->ship_tick),
            .crushed = prediction->crushed,
            .is_spared = is_spared(client),
            .is_displayed =
                behind_ticks == 0 && ticks_since(prediction->ship_tick, prediction->input_tick) <=
                                         client->clock_sync.delay_ticks,
        });
}

static void send_inputs(Client *client, Microseconds now)
{
    const Prediction *prediction = &client->prediction;
    uint8_t packet[CLIENT_PACKET_MAX];
    Wire wire = wire_writer(packet, sizeof packet);
    Tick newest = prediction->input_tick;
    InputPacket input_packet = {
        .next_batch = client->replica.next_batch,
        .newest_tick = (uint16_t)newest,
        .count = clamp_int(ticks_since(client->acknowledged_tick, newest), 1, PACKET_INPUT_MAX),
        .is_cut_off = is_spared(client),
    };

    for (int i = 0; i < input_packet.count; i++) {
        input_packet.inputs[i] =
            prediction_input(prediction, newest - (Tick)(input_packet.count - 1 - i));
    }
    wire_input_packet(&wire, &input_packet);
    client->uplink.send(client->uplink.context, CHANNEL_PLAY, wire_written(&wire));
    clock_sync_note_sent(&client->clock_sync, newest, now);
    client->sent_tick = newest;
    client->sent_at = now;
}

static void fly(Client *client, Pilot pilot)
{
    Prediction *prediction = &client->prediction;
    int ahead_ticks =
        min_int(ticks_since(client->snapshot_tick, clock_sync_input_tick(&client->clock_sync)),
                AHEAD_TICKS_MAX);
    Tick due = client->snapshot_tick + (Tick)ahead_ticks;

    while (!tick_reached(due, prediction->input_tick)) {
        prediction_add_input(prediction, pilot.decide(pilot.context, &client->builder.view));
        while (ticks_since(prediction->ship_tick, prediction->input_tick) >
               client->clock_sync.delay_ticks) {
            draw_next_tick(client, ticks_since(prediction->input_tick, due));
        }
    }
}

/* With no ship to predict, everything is drawn at one tick, where the ships are known. */
static void spectate(Client *client)
{
    Tick *tick = &client->prediction.input_tick;
    Tick due = clock_sync_snapshot_tick(&client->clock_sync) - CREW_LAG_TICKS;

    due = tick_reached(client->snapshot_tick, due) ? client->snapshot_tick : due;
    if (ticks_since(*tick, due) > SPECTATOR_CATCH_UP_TICKS_MAX) {
        *tick = due - 1;
    }
    while (!tick_reached(due, *tick)) {
        client->prediction.ship_tick = ++*tick;
        view_builder_draw(&client->builder,
                          &(ViewTime){.tick = *tick, .threat_tick = *tick, .crew_tick = *tick});
    }
}

void client_update(Client *client, Pilot pilot, Microseconds now)
{
    const Prediction *prediction = &client->prediction;

    if (!client->is_playing) {
        return;
    }
    clock_sync_update(&client->clock_sync, now);
    signals_expire(&client->builder.view, now);
    client->builder.view.stalled = now - client->snapshot_at > STALL_US;
    if (client->builder.view.spectating) {
        spectate(client);
        client->acknowledged_tick = prediction->input_tick; /* its packets only acknowledge */
    } else {
        fly(client, pilot);
    }
    /* Even a client that stands still must go on acknowledging. */
    if (prediction->input_tick / TICKS_PER_PACKET != client->sent_tick / TICKS_PER_PACKET ||
        now - client->sent_at > QUIET_US_MAX) {
        send_inputs(client, now);
    }
}

const View *client_view(const Client *client)
{
    return client->is_playing ? &client->builder.view : NULL;
}

Answer client_answer(const Client *client)
{
    return client->answer;
}

ClientStats client_stats(const Client *client)
{
    ClientStats stats = client->stats;

#define COPY(name) stats.name = client->builder.fairness.counts.name;
    FAIRNESS_COUNTS(COPY)
#undef COPY
    stats.ticks_ahead = ticks_since(client->snapshot_tick, client->prediction.ship_tick);
    stats.input_delay_ticks =
        ticks_since(client->prediction.ship_tick, client->prediction.input_tick);
    return stats;
}

void client_stats_add(ClientStats *sum, ClientStats before, ClientStats now)
{
    sum->snapshots += now.snapshots - before.snapshots;
    sum->snapshot_bytes += now.snapshot_bytes - before.snapshot_bytes;
    sum->desyncs += now.desyncs - before.desyncs;
#define ADD(name) sum->name += now.name - before.name;
    FAIRNESS_COUNTS(ADD)
#undef ADD
}
