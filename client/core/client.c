#include "client/core/client.h"

#include "client/core/state.h"
#include "proto/control.h"
#include "proto/names.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* Far enough for any playable link, and within the history that prediction replays. */
    AHEAD_TICKS_MAX = INPUT_HISTORY_TICKS - INPUT_BATCH_MAX,
    /* One packet's wait, and one lost. */
    CREW_LAG_TICKS = 2 * TICKS_PER_PACKET,
    STALL_US = 500000,
    QUIET_US_MAX = 100000,
};

static const char *or_empty(const char *text)
{
    return text == NULL ? "" : text;
}

const char *join_problem(const JoinDef *join)
{
    Mode mode = MODE_CAMPAIGN;

    if (!name_is_valid(or_empty(join->name)) || !name_is_valid(or_empty(join->room))) {
        return farewell_sentence(FAREWELL_BAD_NAME);
    }
    if (or_empty(join->mode)[0] != '\0' && !mode_from_name(join->mode, &mode)) {
        return "The modes are endless, rhythm, survival and campaign.";
    }
    if (strlen(or_empty(join->level)) > LEVEL_NAME_BYTES_MAX) {
        return "A level's name is at most 255 bytes.";
    }
    return or_empty(join->level)[0] != '\0' && mode != MODE_CAMPAIGN
               ? "Choose a mode or a level, not both."
               : NULL;
}

static void say_hello(const Client *client, const JoinDef *join)
{
    uint8_t packet[CLIENT_PACKET_MAX];
    Wire wire = wire_writer(packet, sizeof packet);
    Hello hello = {.capabilities = CAPABILITY_ALL};

    snprintf(hello.name, sizeof hello.name, "%s", or_empty(join->name));
    snprintf(hello.room, sizeof hello.room, "%s", or_empty(join->room));
    snprintf(hello.mode, sizeof hello.mode, "%s", or_empty(join->mode));
    snprintf(hello.level, sizeof hello.level, "%s", or_empty(join->level));
    wire_message_kind(&wire, MESSAGE_HELLO);
    wire_hello(&wire, &hello);
    client->uplink.send(client->uplink.context, CHANNEL_CONTROL, wire_written(&wire));
}

Client *client_create(const JoinDef *join, Uplink uplink, Microseconds now)
{
    Client *client = allocate(1, sizeof *client);

    client->uplink = uplink;
    client->draw_late = join->draw_late;
    client->hello_at = now;
    say_hello(client, join);
    return client;
}

void client_destroy(Client *client)
{
    if (client != NULL) {
        mirror_free(&client->mirror);
        free(client->message);
        free(client);
    }
}

/* `behind_ticks` is how far this tick is behind the present, when several are played at once. */
static void draw_next_tick(Client *client, int behind_ticks)
{
    Prediction *prediction = &client->prediction;

    prediction_step(prediction, &client->mirror, client->picture.view.seat);
    picture_draw(
        &client->picture,
        &(Moment){
            .tick = prediction->ship_tick,
            .threat_tick = client->draw_late ? client->snapshot_tick : prediction->ship_tick,
            .crew_tick = tempo_snapshot_tick(&client->tempo) - CREW_LAG_TICKS - (Tick)behind_ticks,
            .own_pose = {ship_position(&prediction->ship),
                         prediction_input(prediction, prediction->ship_tick).aim,
                         prediction->ship.black_world},
            .crushed = prediction->crushed,
        });
}

static void send_inputs(Client *client, Microseconds now)
{
    const Prediction *prediction = &client->prediction;
    uint8_t packet[CLIENT_PACKET_MAX];
    Wire wire = wire_writer(packet, sizeof packet);
    Tick newest = prediction->input_tick;
    InputBatch batch = {
        .next_batch = client->mirror.next_batch,
        .newest_tick = (uint16_t)newest,
        .count = clamp_int(ticks_since(client->acknowledged_tick, newest), 1, INPUT_BATCH_MAX),
    };

    for (int i = 0; i < batch.count; i++) {
        batch.inputs[i] = prediction_input(prediction, newest - (Tick)(batch.count - 1 - i));
    }
    wire_input_batch(&wire, &batch);
    client->uplink.send(client->uplink.context, CHANNEL_PLAY, wire_written(&wire));
    tempo_note_sent(&client->tempo, newest, now);
    client->sent_tick = newest;
    client->sent_at = now;
}

void client_update(Client *client, Pilot pilot, Microseconds now)
{
    Prediction *prediction = &client->prediction;
    View *view = &client->picture.view;

    if (!client->is_playing) {
        return;
    }
    tempo_update(&client->tempo, now);
    view->stalled = now - client->snapshot_at > STALL_US;

    int ahead_ticks = min_int(ticks_since(client->snapshot_tick, tempo_input_tick(&client->tempo)),
                              AHEAD_TICKS_MAX);
    Tick due = client->snapshot_tick + (Tick)ahead_ticks;
    while (!tick_reached(due, prediction->input_tick)) {
        prediction_add_input(prediction, pilot.decide(pilot.context, view));
        while (ticks_since(prediction->ship_tick, prediction->input_tick) >
               client->tempo.delay_ticks) {
            draw_next_tick(client, ticks_since(prediction->input_tick, due));
        }
    }
    /* Even a client that stands still must go on acknowledging. */
    if (prediction->input_tick / TICKS_PER_PACKET != client->sent_tick / TICKS_PER_PACKET ||
        now - client->sent_at > QUIET_US_MAX) {
        send_inputs(client, now);
    }
}

const View *client_view(const Client *client)
{
    return client->is_playing ? &client->picture.view : NULL;
}

ClientStats client_stats(const Client *client)
{
    ClientStats stats = client->stats;

    stats.ticks_ahead = ticks_since(client->snapshot_tick, client->prediction.ship_tick);
    stats.input_delay_ticks =
        ticks_since(client->prediction.ship_tick, client->prediction.input_tick);
    return stats;
}
