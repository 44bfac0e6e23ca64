/* client_fuzz.c: nothing that a server sends may crash a client, its controls or its renderer. */
#include "client/controls/controls.h"
#include "client/render/renderer.h"
#include "proto/status_query.h"
#include "tests/fuzz/harness.h"

#include <string.h>

enum { HALF_TICK_US = 1000000 / (2 * TICKS_PER_SECOND), DRAW_EVERY = 4 };

typedef struct FuzzedClient {
    Client *client;
    Controls controls;
    Renderer renderer;
    Microseconds now;
    unsigned steps;
} FuzzedClient;

static void take_packet(void *context, Channel channel, Bytes packet)
{
    (void)context, (void)channel;
    REQUIRE(packet.size > 0 && packet.size <= CLIENT_PACKET_MAX);
}

static void take_status(Bytes datagram)
{
    char json[STATUS_DATAGRAM_BYTES];

    if (status_reply_read(datagram, 0, json)) {
        REQUIRE(strcspn(json, "\n\033") == strlen(json));
    }
}

static void draw(FuzzedClient *fuzzed)
{
    const View *view = client_view(fuzzed->client);
    Overlay overlay = {.shop_row = (int)(fuzzed->steps % (1 + SHOP_ITEM_COUNT)),
                       .reconnecting = fuzzed->steps % 5 == 0,
                       .reduced_flashing = fuzzed->steps % 3 == 0};
    Frame frame;

    if (view != NULL) {
        render_view(&fuzzed->renderer, view, overlay, &frame);
    }
}

static void take_step(FuzzedClient *fuzzed, FuzzChunk chunk, bool is_last)
{
    ClientStep step = chunk.mark % FROM_COUNT;

    fuzzed->now += chunk.mark / FROM_COUNT * HALF_TICK_US;
    if (step == FROM_STATUS) {
        take_status(chunk.body);
    } else if (step == FROM_HANDSHAKE) {
        client_send_hello(fuzzed->client, &(Key){0}, fuzzed->now);
    } else if (step == FROM_NEW_SESSION ||
               !client_receive(fuzzed->client, step, chunk.body, fuzzed->now)) {
        draw(fuzzed); /* the window may show the last view while it connects again */
        client_restart(fuzzed->client);
    }
    fuzzed->controls.held = chunk.mark % BUTTON_SPECIAL;
    client_update(fuzzed->client, controls_pilot(&fuzzed->controls), fuzzed->now);
    if (++fuzzed->steps % DRAW_EVERY == 0 || is_last) {
        draw(fuzzed);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Bytes rest = {data, size};
    FuzzChunk chunk = {0};

    chunk_next(&chunk, &rest);
    JoinDef join = {.identity = {{1}},
                    .spectate = chunk.mark == INTENT_WATCH,
                    .question = chunk.mark == INTENT_ASK ? "/api/v1/rooms" : NULL};
    FuzzedClient fuzzed = {.client = client_create(&join, (Uplink){NULL, take_packet}),
                           .controls.settings.sensitivity = 1};

    while (chunk_next(&chunk, &rest)) {
        take_step(&fuzzed, chunk, rest.size == 0);
    }
    client_destroy(fuzzed.client);
    return 0;
}
