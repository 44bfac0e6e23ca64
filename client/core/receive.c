/* receive.c: takes in what the server sends. */
#include "client/core/client_internal.h"

#include <stdlib.h>
#include <string.h>

static void send_hello(Client *client, Challenge challenge, Microseconds now)
{
    client->has_sent_hello = true;
    client->protocol = challenge.protocol;
    client->hello_at = now;
    join_request_send(&client->request, challenge, client->uplink);
}

void client_send_hello(Client *client, const Key *handshake_hash, Microseconds now)
{
    send_hello(client, (Challenge){PROTOCOL_ENCRYPTED, *handshake_hash}, now);
}

bool client_has_refused_challenge(const Client *client)
{
    return client->has_refused_challenge;
}

/* One who was playing when the server was upgraded keeps their seat, unless it takes a password. */
static bool refuses(const Client *client, const Challenge *challenge)
{
    const JoinRequest *request = &client->request;

    return request->has_fallback && challenge_is_marked(challenge) &&
           (client->stats.snapshots == 0 || key_is_set(&request->password) ||
            key_is_set(&request->room_password));
}

static bool read_challenge(Client *client, Wire *wire, Microseconds now)
{
    Challenge challenge = {.protocol = PROTOCOL_PLAIN};

    wire_key(wire, &challenge.value);
    if (wire->failed || client->has_sent_hello) {
        return false;
    }
    client->has_refused_challenge = refuses(client, &challenge);
    if (!client->has_refused_challenge) {
        send_hello(client, challenge, now);
    }
    return true;
}

static bool read_welcome(Client *client, Wire *wire, Microseconds now)
{
    Welcome welcome = {0};

    wire_welcome(wire, &welcome);
    if (wire->failed || client->is_welcomed ||
        client->request.hello.intent != (welcome.seat == NO_SEAT ? INTENT_WATCH : INTENT_PLAY)) {
        return false;
    }
    client->is_welcomed = true;
    client->round_trip = now - client->hello_at;
    client->builder.own_seat = welcome.seat;
    client->builder.view.spectating = welcome.seat == NO_SEAT;
    client->builder.view.seat = welcome.seat == NO_SEAT ? 0 : welcome.seat;
    client->builder.view.can_signal =
        welcome.seat != NO_SEAT && (welcome.capabilities & CAPABILITY_SIGNALS) != 0;
    client->builder.view.is_daily = welcome.is_daily;
    memcpy(client->builder.view.room, welcome.room, sizeof welcome.room);
    return true;
}

static bool read_seat(Client *client, Wire *wire)
{
    SeatNews news = {0};

    wire_seat_news(wire, &news);
    if (!wire->failed) {
        ShipView *ship = &client->builder.view.ships[news.seat];
        ship->presence = news.presence;
        ship->ping_ms = news.ping_ms;
        ship->wants_again = news.wants_again;
        ship->kept_status = news.kept_status;
        memcpy(ship->name, news.name, sizeof news.name);
    }
    return !wire->failed;
}

static bool read_announcement(View *view, Wire *wire)
{
    wire_text(wire, view->announcement, sizeof view->announcement);
    view->announcement_total++;
    return !wire->failed;
}

static bool read_answer(Client *client, Wire *wire)
{
    Answer answer = {0};

    wire_answer(wire, &answer);
    if (wire->failed || answer.status == 0 || client->answer.status != 0 ||
        client->request.hello.intent != INTENT_ASK) {
        return false;
    }
    answer.body.data =
        memcpy(allocate(answer.body.size + 1, 1), answer.body.data, answer.body.size);
    client->answer = answer;
    return true;
}

/* A real connection would have timed out first, and prediction would replay every tick of it. */
static bool is_gap_too_long(const Client *client, Tick tick)
{
    return client->is_playing && !client->builder.view.spectating &&
           ticks_since(client->prediction.ship_tick, tick) > INT16_MAX;
}

static bool read_state(Client *client, Wire *wire)
{
    StateHeader header = {0};

    wire_state_header(wire, &header);
    if (!client->is_welcomed || is_gap_too_long(client, header.room_tick) ||
        !replica_read_state(&client->replica, wire, header.world_tick, header.next_batch)) {
        client->is_playing = false;
        return false;
    }
    if (!client->is_playing || tick_reached(client->snapshot_tick, header.room_tick)) {
        client->snapshot_tick =
            header.room_tick - 1; /* that tick's own snapshot is still to come */
    }
    client->has_asked_for_state = false;
    client->builder.combat = NULL;
    if (client->replica.current.has_weapons && client->builder.own_seat != NO_SEAT &&
        !client->waits_for_kills) {
        combat_prediction_reset(&client->combat, &client->replica, &client->prediction,
                                &client->teammates, client->builder.own_seat, header.room_tick);
        client->builder.combat = &client->combat;
    }
    view_builder_reset(&client->builder, &client->replica, &client->teammates, header.world_tick);
    return true;
}

static bool read_message(Client *client, Bytes message, Microseconds now)
{
    Wire wire = wire_reader(message);

    switch (wire_message_kind(&wire, 0)) {
    case MESSAGE_WELCOME:
        return read_welcome(client, &wire, now);
    case MESSAGE_ASSETS:
        return replica_read_assets(&client->replica, &wire);
    case MESSAGE_STATE:
        return read_state(client, &wire);
    case MESSAGE_SEAT:
        return read_seat(client, &wire);
    case MESSAGE_CHALLENGE:
        return read_challenge(client, &wire, now);
    case MESSAGE_ANNOUNCEMENT:
        return read_announcement(&client->builder.view, &wire);
    case MESSAGE_SEAT_SIGNAL:
        return signals_read(&client->builder.view, &wire, now);
    case MESSAGE_ROOM_NEWS:
        return room_news_read(&client->builder.view, &wire);
    case MESSAGE_ANSWER:
        return read_answer(client, &wire);
    default:
        return !wire.failed;
    }
}

static bool read_part(Client *client, Bytes part, Microseconds now)
{
    if (part.size == 0 || part.data[0] > PART_MORE ||
        client->message_size + part.size > MESSAGE_BYTES_MAX) {
        return false;
    }
    client->message = reallocate(client->message, client->message_size + part.size, 1);
    memcpy(client->message + client->message_size, part.data + 1, part.size - 1);
    client->message_size += part.size - 1;
    if (part.data[0] == PART_MORE) {
        return true;
    }
    bool is_good = read_message(client, (Bytes){client->message, client->message_size}, now);
    free(client->message);
    client->message = NULL;
    client->message_size = 0;
    return is_good;
}

static void listener(void *context, const Change *change, Tick tick)
{
    Client *client = context;

    if (client->builder.combat != NULL) {
        combat_prediction_note(&client->combat, change, tick);
    }
    if (!client->draws_nothing) {
        view_builder_note(&client->builder, change, tick);
    }
}

static void update_clock(Client *client, const Snapshot *snapshot, Tick tick, Microseconds now)
{
    Tick newest_input = tick + (Tick)snapshot->newest_input;

    if (!client->is_playing) {
        client->is_playing = true;
        client->sent_tick = client->acknowledged_tick = tick;
        client->prediction.input_tick = client->prediction.ship_tick = tick;
        clock_sync_start(&client->clock_sync, tick, client->round_trip, now);
    }
    client->snapshot_tick = tick;
    client->snapshot_at = now;
    clock_sync_note_snapshot(&client->clock_sync, tick, now);
    if (snapshot->has_timing && !tick_reached(newest_input, client->acknowledged_tick) &&
        client->sent_tick - newest_input < CLOCK_SYNC_SENT_MAX) {
        client->acknowledged_tick = newest_input;
        clock_sync_note_report(&client->clock_sync, newest_input, snapshot->earliness);
    }
}

static void ask_for_state(Client *client)
{
    const uint8_t request = MESSAGE_RESYNC;

    client->has_asked_for_state = true;
    client->stats.desyncs++;
    client->uplink.send(client->uplink.context, CHANNEL_CONTROL, (Bytes){&request, 1});
}

static bool read_snapshot(Client *client, Bytes packet, Microseconds now)
{
    Wire wire = wire_reader(packet);
    Snapshot snapshot = {0};
    int seat = client->builder.own_seat;

    /* Channels keep no order between them, so snapshots can overtake the state that they follow. */
    if (!client->replica.has_state) {
        return true;
    }
    wire_snapshot(&wire, &snapshot, seat, client->protocol);
    Tick tick = tick_expand(snapshot.tick, client->snapshot_tick);
    if (wire.failed || tick_reached(tick, client->snapshot_tick)) {
        return !wire.failed;
    }
    client->stats.snapshots++;
    client->stats.snapshot_bytes += packet.size;
    update_clock(client, &snapshot, tick, now);

    client->can_spare = snapshot.can_spare;

    Ship ship = client->prediction.ship;
    if (replica_follows(&client->replica, snapshot.first_batch)) {
        teammates_note(&client->teammates, &snapshot, tick, client->protocol);
        if (client->builder.combat != NULL) {
            combat_prediction_confirm(&client->combat, tick);
        }
        if (!replica_read_batches(&client->replica, wire_rest(&wire), snapshot.first_batch,
                                  snapshot.is_dense, tick, (ChangeListener){client, listener})) {
            return false;
        }
        fairness_judge(&client->builder.fairness, pause_world_tick(&client->replica.pause, tick));
    }
    if (seat != NO_SEAT) {
        prediction_correct(&client->prediction, &client->replica, seat,
                           snapshot.present & 1U << seat ? snapshot.own_ship : ship, tick);
    }
    if (client->builder.combat != NULL) {
        combat_prediction_correct(&client->combat);
    }
    if (client->replica.is_desynced && !client->has_asked_for_state) {
        ask_for_state(client);
    }
    return true;
}

bool client_receive(Client *client, unsigned channel, Bytes packet, Microseconds now)
{
    if (channel == CHANNEL_CONTROL) {
        return read_part(client, packet, now);
    }
    return channel == CHANNEL_PLAY && read_snapshot(client, packet, now);
}
