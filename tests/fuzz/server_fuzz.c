/* server_fuzz.c: whatever clients send, the lobby works on, and its runs can be replayed. */
#include "proto/control.h"
#include "proto/status_query.h"
#include "server/rooms/lobby_admin.h"
#include "server/rooms/replay.h"
#include "tests/fuzz/harness.h"

#include <string.h>

enum { TICKS_MAX = 400, SIGNER_COUNT = 16, LATE_WAVE = 121 };

typedef struct FuzzClient {
    Connection *connection; /* NULL while it is not connected */
    Key challenge;
    IpAddress address;
} FuzzClient;

typedef struct Scenario {
    LobbyDef def;
    Lobby *lobby;
    MemoryArchive memory;
    FuzzClient fuzz_clients[CLIENT_COUNT];
    int ticks;
} Scenario;

static void take_packet(void *peer, Channel channel, Bytes packet)
{
    FuzzClient *fuzz_client = peer;

    REQUIRE(packet.size <= (channel == CHANNEL_PLAY ? SNAPSHOT_BYTES_MIN : SERVER_PACKET_MAX));
    if (fuzz_client->connection == NULL) {
        REQUIRE(packet.size == 2 + KEY_BYTES && packet.data[1] == MESSAGE_CHALLENGE);
        memcpy(fuzz_client->challenge.bytes, packet.data + 2, KEY_BYTES);
    }
}

static void take_drop(void *peer, DisconnectReason reason)
{
    FuzzClient *fuzz_client = peer;

    REQUIRE(fuzz_client->connection != NULL && reason != DISCONNECT_LOST);
    fuzz_client->connection = NULL;
}

static PeerFacts describe(void *peer)
{
    return (PeerFacts){.address = ((FuzzClient *)peer)->address};
}

static const PeerOps peer_ops = {take_packet, take_drop, describe};

static Key signer_of(const Proof *proof)
{
    return (Key){{proof->key.bytes[0] % SIGNER_COUNT}};
}

static void sign(Proof *proof, const Key *challenge)
{
    if (key_is_set(&proof->key)) {
        Key seed = signer_of(proof);
        *proof = proof_make(&seed, &(Challenge){PROTOCOL_PLAIN, *challenge});
    }
}

static void say_hello(Lobby *lobby, FuzzClient *fuzz_client, Bytes packet)
{
    Wire reader = wire_reader(packet);
    Wire writer = wire_growing();
    Hello hello = {0};

    wire_message_kind(&writer, wire_message_kind(&reader, 0));
    wire_hello(&reader, &hello);
    sign(&hello.identity, &fuzz_client->challenge);
    sign(&hello.room_password, &fuzz_client->challenge);
    wire_hello(&writer, &hello);
    lobby_receive(lobby, fuzz_client->connection, CHANNEL_CONTROL, wire_written(&writer));
    wire_free(&writer);
}

static void take_datagram(Bytes datagram)
{
    uint32_t token = 0;

    if (status_query_claims(datagram) && status_request_read(datagram, &token)) {
        REQUIRE(datagram.size >= STATUS_DATAGRAM_BYTES);
    }
}

static void restart(Scenario *scenario)
{
    lobby_destroy(scenario->lobby);
    scenario->lobby = lobby_create(&scenario->def);
    for (int i = 0; i < scenario->memory.count; i++) {
        SavedRun saved = kept_as_saved(&scenario->memory.runs[i]);
        REQUIRE(!scenario->memory.runs[i].is_open || lobby_restore(scenario->lobby, &saved));
    }
}

/* A zero byte sleeps for 100 s, so that held seats and empty rooms can run out. */
static void pass_time(Scenario *scenario, Bytes ticks)
{
    for (size_t i = 0; i < ticks.size && scenario->ticks < TICKS_MAX; i++, scenario->ticks++) {
        if (ticks.data[i] == 0) {
            lobby_skip_ticks(scenario->lobby, 100 * TICKS_PER_SECOND);
        }
        lobby_tick(scenario->lobby);
    }
}

static void take_step(Scenario *scenario, FuzzChunk chunk)
{
    Lobby *lobby = scenario->lobby;
    FuzzClient *fuzz_client = &scenario->fuzz_clients[chunk.mark / STEP_COUNT % CLIENT_COUNT];
    ServerStep step = chunk.mark % STEP_COUNT;

    if (fuzz_client->connection == NULL && step <= STEP_LEAVE) {
        fuzz_client->connection =
            lobby_connect(lobby, &peer_ops, fuzz_client, NULL, SNAPSHOT_BYTES_MIN);
    }
    switch (step) {
    case STEP_HELLO:
        say_hello(lobby, fuzz_client, chunk.body);
        break;
    case STEP_LEAVE:
        lobby_disconnect(lobby, fuzz_client->connection);
        fuzz_client->connection = NULL;
        break;
    case STEP_TICKS:
        pass_time(scenario, chunk.body);
        break;
    case STEP_DATAGRAM:
        take_datagram(chunk.body);
        break;
    case STEP_KICK:
        lobby_kick(lobby, (Ban){.address = fuzz_client->address});
        break;
    case STEP_RESTART:
        restart(scenario);
        break;
    default:
        lobby_receive(lobby, fuzz_client->connection, step, chunk.body);
    }
}

static void check_limits(const Scenario *scenario)
{
    LobbyStatus status = lobby_status(scenario->lobby);
    RoomReport report;
    int people = 0;

    for (int i = 0; i < status.rooms; i++) {
        lobby_report_room(scenario->lobby, i, &report);
        people += report.person_count;
    }
    REQUIRE(people == status.players + status.spectators);
    REQUIRE(people <= scenario->def.max_clients && status.rooms <= scenario->def.max_clients);
}

static LobbyDef choose_lobby(uint8_t options)
{
    LobbyDef def = shipped_lobby();

    def.mode = options % MODE_COUNT;
    def.max_clients = options & OPTION_CROWDED ? 3 : def.max_clients;
    def.room_size = options & OPTION_CROWDED ? 2 : def.room_size;
    def.lives = options & OPTION_ONE_LIFE ? 1 : def.lives;
    def.start_wave = options & OPTION_LATE_WAVE ? LATE_WAVE : def.start_wave;
    def.first_tick = options & OPTION_NEAR_WRAP ? UINT32_MAX - TICKS_PER_SECOND : 0;
    return def;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Bytes rest = {data, size};
    FuzzChunk chunk = {0};

    chunk_next(&chunk, &rest);
    Scenario scenario = {.def = choose_lobby(chunk.mark)};
    scenario.def.archive = memory_archive(&scenario.memory);
    scenario.lobby = lobby_create(&scenario.def);
    for (uint32_t i = 0; i < CLIENT_COUNT; i++) {
        scenario.fuzz_clients[i].address = ip_address_from_v4(1 + i / 2);
    }
    while (chunk_next(&chunk, &rest)) {
        take_step(&scenario, chunk);
        check_limits(&scenario);
    }
    lobby_destroy(scenario.lobby);
    for (int i = 0; i < scenario.memory.count; i++) {
        KeptRun *run = &scenario.memory.runs[i];
        Verdict verdict = replay_verify(wire_written(&run->content), wire_written(&run->journal));
        REQUIRE(verdict.kind == VERDICT_CONFIRMED);
    }
    memory_archive_free(&scenario.memory);
    return 0;
}
