/* websocket_fuzz.c: whatever comes to the public TCP port, a player there plays on. */
#include "client/autopilot/autopilot.h"
#include "client/session/session.h"
#include "server/net/websocket_transport.h"
#include "server/ops/http.h"
#include "server/ops/tcp_listener.h"
#include "tests/fuzz/harness.h"
#include "tools/bots/websocket_client.h"

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <unistd.h>

enum { SOCKET_COUNT = 4, TICKS_MAX = 200, TICK_US = 1000000 / TICKS_PER_SECOND };

/* A chunk's mark is one of these, plus SOCKET_STEP_COUNT times its socket. */
typedef enum SocketStep {
    SOCKET_BYTES,
    SOCKET_HANDSHAKE, /* the body is the version's byte, then a forwarded address */
    SOCKET_FRAME,     /* the body is the frame's first byte, then its payload */
    SOCKET_READ,
    SOCKET_HANG_UP,
    SOCKET_TICKS,  /* one for each byte; with no player, a zero byte is a second long */
    SOCKET_PLAYER, /* a real client joins */
    SOCKET_STEP_COUNT,
} SocketStep;

typedef struct Scenario {
    uv_loop_t loop;
    Lobby *lobby;
    Edge *edge;
    uint16_t port;
    int sockets[SOCKET_COUNT]; /* 0 while it is not connected */
    WebSocketClient client;
    Session *player;
    Microseconds now;
    int ticks;
} Scenario;

static int connect_to(uint16_t port)
{
    struct sockaddr_in address = {AF_INET, htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    struct linger no_time_wait = {.l_onoff = 1};
    int stream = socket(AF_INET, SOCK_STREAM, 0);

    (void)setsockopt(stream, SOL_SOCKET, SO_LINGER, &no_time_wait, sizeof no_time_wait);
    (void)setsockopt(stream, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    REQUIRE(connect(stream, (struct sockaddr *)&address, sizeof address) == 0);
    return stream;
}

static void put(int stream, const void *data, size_t size)
{
    if (size > 0) {
        (void)send(stream, data, size, MSG_DONTWAIT | MSG_NOSIGNAL);
    }
}

static void shake_hands(int stream, Bytes body)
{
    char request[4096];
    int size =
        snprintf(request, sizeof request,
                 "GET /game/ws?version=%d HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\n"
                 "Connection: Upgrade\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n"
                 "Sec-WebSocket-Version: 13\r\nX-Forwarded-For: %.*s\r\n\r\n",
                 body.data[0], min_int((int)body.size - 1, 3000), (const char *)body.data + 1);
    put(stream, request, (size_t)size);
}

static void send_frame(int stream, Bytes body)
{
    size_t size = body.size - 1;
    bool is_long = size >= 126;
    uint8_t header[8] = {body.data[0], (uint8_t)(0x80 | (is_long ? 126 : size)),
                         (uint8_t)(size >> 8), (uint8_t)(is_long ? size : 0)};

    put(stream, header, is_long ? 8 : 6);
    put(stream, body.data + 1, size);
}

static void tick(Scenario *scenario, Microseconds length)
{
    Autopilot autopilot = autopilot_make(SKILL_RANDOM, 1);

    scenario->now += length;
    scenario->ticks++;
    for (int i = 0; i < 2; i++) { /* one turn accepts, and the next reads */
        (void)uv_run(&scenario->loop, UV_RUN_NOWAIT);
    }
    edge_receive(scenario->edge, (uint64_t)scenario->now * 1000);
    lobby_tick(scenario->lobby);
    edge_flush(scenario->edge);
    if (scenario->player != NULL) {
        session_update(scenario->player, autopilot_pilot(&autopilot), scenario->now);
        REQUIRE(session_state(scenario->player) <= SESSION_PLAYING);
    }
}

static void add_player(Scenario *scenario)
{
    char link[64], problem[SENTENCE_BYTES];

    (void)snprintf(link, sizeof link, "http://127.0.0.1:%u/game/", scenario->port);
    REQUIRE(websocket_client_parse(&scenario->client, link, problem));
    REQUIRE(websocket_client_resolve(&scenario->client, problem));
    scenario->player = session_open(&scenario->client.transport, &scenario->client.address,
                                    &(JoinDef){0}, scenario->now);
}

static void take_step(Scenario *scenario, FuzzChunk chunk)
{
    int *stream = &scenario->sockets[chunk.mark / SOCKET_STEP_COUNT % SOCKET_COUNT];
    SocketStep step = chunk.mark % SOCKET_STEP_COUNT;
    static uint8_t discarded[1 << 16];

    if (*stream == 0 && step <= SOCKET_HANG_UP) {
        *stream = connect_to(scenario->port);
    }
    if (step == SOCKET_BYTES) {
        put(*stream, chunk.body.data, chunk.body.size);
    } else if (step <= SOCKET_FRAME && chunk.body.size > 0) {
        (step == SOCKET_FRAME ? send_frame : shake_hands)(*stream, chunk.body);
    } else if (step == SOCKET_READ) {
        (void)recv(*stream, discarded, sizeof discarded, MSG_DONTWAIT);
    } else if (step == SOCKET_HANG_UP) {
        (void)close(*stream);
        *stream = 0;
    } else if (step == SOCKET_PLAYER && scenario->player == NULL) {
        add_player(scenario);
    }
    for (size_t i = 0; step == SOCKET_TICKS && i < chunk.body.size && scenario->ticks < TICKS_MAX;
         i++) {
        tick(scenario, chunk.body.data[i] == 0 && scenario->player == NULL ? 1000000 : TICK_US);
    }
    tick(scenario, TICK_US);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static uint16_t port; /* the first input's, so that closed connections do not use up the rest */
    MemoryArchive memory = {0};
    LobbyDef def = shipped_lobby();
    TrustedProxies proxies;

    def.archive = memory_archive(&memory);
    Scenario scenario = {.lobby = lobby_create(&def)};
    scenario.edge = edge_create(scenario.lobby, (EdgeDef){0});
    Transport *transport =
        websocket_transport_open(&(TransportDef){.max_clients = def.max_clients});
    edge_add_transport(scenario.edge, transport);
    /* With a password no route needs the store. */
    Api api = {.lobby = scenario.lobby, .edge = scenario.edge, .has_password = true};
    int listener = tcp_listener_open(ip_address_from_v4(INADDR_LOOPBACK), &port);
    if (listener < 0) {
        port = 0; /* another program has taken it */
        listener = tcp_listener_open(ip_address_from_v4(INADDR_LOOPBACK), &port);
    }
    REQUIRE(listener >= 0 && uv_loop_init(&scenario.loop) == 0);
    REQUIRE(trusted_proxies_parse(&proxies, "127.0.0.1,10.0.0.0/8,fd00::/8"));
    Http *http = http_open(&(HttpDef){&scenario.loop, &api, API_PORT_WEB, listener, "/game/",
                                      &proxies, transport, websocket_transport_adopt});
    scenario.port = port;

    Bytes rest = {data, size};
    for (FuzzChunk chunk = {0}; chunk_next(&chunk, &rest);) {
        if (scenario.ticks < TICKS_MAX) {
            take_step(&scenario, chunk);
        }
    }
    REQUIRE(lobby_status(scenario.lobby).players <= (scenario.player != NULL));
    api_stop(&api);
    http_close(http);
    (void)uv_run(&scenario.loop, UV_RUN_DEFAULT);
    REQUIRE(uv_loop_close(&scenario.loop) == 0);
    lobby_destroy(scenario.lobby);
    edge_destroy(scenario.edge);
    session_close(scenario.player);
    for (int i = 0; i < SOCKET_COUNT; i++) {
        if (scenario.sockets[i] != 0) {
            (void)close(scenario.sockets[i]);
        }
    }
    memory_archive_free(&memory);
    return 0;
}
