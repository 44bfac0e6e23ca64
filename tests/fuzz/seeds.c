/* seeds.c: writes each target's first inputs, from short games between a real lobby and clients. */
#include "client/autopilot/autopilot.h"
#include "proto/status_query.h"
#include "server/content/pack_make.h"
#include "server/rooms/lobby_admin.h"
#include "server/rooms/replay.h"
#include "shared/json/json.h"
#include "shared/places.h"
#include "tests/fuzz/harness.h"

#include <stdlib.h>
#include <string.h>

enum { ACTOR_COUNT = 4, HALF_TICK_US = 1000000 / (2 * TICKS_PER_SECOND) };

typedef struct SeedWriter {
    const char *folder;
    int written;
} SeedWriter;

typedef struct SeedClient {
    int number;
    const Microseconds *now; /* the game's */
    Connection *connection;
    Client *client;
    Autopilot autopilot;
    Wire unsent; /* steps for the server, at its next tick */
    Wire heard;  /* an input for the client's target */
    Microseconds heard_at;
} SeedClient;

typedef struct Game {
    Lobby *lobby;
    Microseconds now;
    SeedClient seed_clients[ACTOR_COUNT];
    bool is_encrypted;
    Wire steps; /* an input for the server's target */
} Game;

/* Empties the input. */
static void write_seed(SeedWriter *writer, const char *target, Wire *input)
{
    char *folder = places_join(writer->folder, target);
    char *path = NULL;

    REQUIRE(places_make_folder(folder) && asprintf(&path, "%s/%d", folder, writer->written++) > 0);
    FILE *file = fopen(path, "wb");
    REQUIRE(file != NULL && fwrite(input->out, 1, input->used, file) == input->used);
    REQUIRE(fclose(file) == 0);
    wire_free(input);
    free(path);
    free(folder);
}

static void send_down(void *peer, Channel channel, Bytes packet)
{
    SeedClient *seed_client = peer;
    Microseconds now = *seed_client->now;
    int wait = (int)((now - seed_client->heard_at) / HALF_TICK_US);

    chunk_write(&seed_client->heard, (uint8_t)((int)channel + FROM_COUNT * wait), packet);
    seed_client->heard_at = now;
    REQUIRE(client_receive(seed_client->client, channel, packet, now));
}

static void send_up(void *context, Channel channel, Bytes packet)
{
    SeedClient *seed_client = context;
    int step = channel == CHANNEL_PLAY           ? STEP_PLAY
               : packet.data[0] == MESSAGE_HELLO ? STEP_HELLO
                                                 : STEP_CONTROL;

    chunk_write(&seed_client->unsent, (uint8_t)(step + STEP_COUNT * seed_client->number), packet);
}

static void drop(void *peer, DisconnectReason reason)
{
    (void)peer;
    REQUIRE(reason == DISCONNECT_SERVER_STOPPING);
}

static PeerFacts describe(void *peer)
{
    (void)peer;
    return (PeerFacts){0};
}

static const PeerOps peer_ops = {send_down, drop, describe};

static void arrive(Game *game, int number, const JoinDef *join)
{
    SeedClient *seed_client = &game->seed_clients[number];
    Intent intent = join->question != NULL ? INTENT_ASK
                    : join->spectate       ? INTENT_WATCH
                                           : INTENT_PLAY;

    *seed_client = (SeedClient){.number = number,
                                .now = &game->now,
                                .autopilot = autopilot_make(SKILL_DODGE, (uint64_t)number),
                                .heard_at = game->now};
    seed_client->client = client_create(join, (Uplink){seed_client, send_up});
    chunk_write(&seed_client->heard, (uint8_t)intent, (Bytes){0});
    const Key *handshake_hash = game->is_encrypted ? &(Key){0} : NULL;
    seed_client->connection =
        lobby_connect(game->lobby, &peer_ops, seed_client, handshake_hash, SNAPSHOT_BYTES_MAX);
    if (game->is_encrypted) {
        chunk_write(&seed_client->heard, FROM_HANDSHAKE, (Bytes){0});
        client_send_hello(seed_client->client, handshake_hash, game->now);
    }
}

static void play_tick(Game *game)
{
    game->now += 2 * HALF_TICK_US;
    for (SeedClient *seed_client = game->seed_clients;
         seed_client < game->seed_clients + ACTOR_COUNT; seed_client++) {
        if (seed_client->client == NULL) {
            continue;
        }
        client_update(seed_client->client, autopilot_pilot(&seed_client->autopilot), game->now);
        Wire unsent = seed_client->unsent;
        Bytes rest = wire_written(&unsent);

        seed_client->unsent = wire_growing();
        for (FuzzChunk chunk = {0}; chunk_next(&chunk, &rest);) {
            chunk_write(&game->steps, chunk.mark, chunk.body);
            lobby_receive(game->lobby, seed_client->connection,
                          chunk.mark % STEP_COUNT == STEP_PLAY, chunk.body);
        }
        wire_free(&unsent);
    }
    chunk_write(&game->steps, STEP_TICKS, (Bytes){&(uint8_t){1}, 1});
    lobby_tick(game->lobby);
}

static void play(Game *game, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        play_tick(game);
    }
}

static void play_until_defeat(Game *game, int ticks_max)
{
    const Client *client = game->seed_clients[0].client;

    for (int tick = 0; tick < ticks_max && client_view(client)->scene->run.phase != PHASE_DEFEAT;
         tick++) {
        play_tick(game);
    }
}

static void seed_stored_forms(SeedWriter *writer, KeptRun *run)
{
    SavedRun saved = kept_as_saved(run);
    Bytes forms[FORM_COUNT] = {
        [FORM_CONTENT] = saved.content,
        [FORM_JOURNAL] = wire_written(&run->journal),
        [FORM_CHECKPOINT] = {saved.checkpoint.data, saved.checkpoint.size - KEY_BYTES},
    };

    replay_film(saved.content, forms[FORM_JOURNAL], &forms[FORM_FILE]);
    for (ReplayForm form = 0; form < FORM_COUNT; form++) {
        Wire input = wire_growing();
        chunk_write(&input, (uint8_t)(form + FORM_COUNT * run->mode), forms[form]);
        chunk_write(&input, 0, form == FORM_CHECKPOINT ? saved.tail : (Bytes){0});
        write_seed(writer, "replay", &input);
    }
    Wire tailless = wire_growing();
    chunk_write(&tailless, (uint8_t)(FORM_CHECKPOINT + FORM_COUNT * run->mode),
                forms[FORM_CHECKPOINT]);
    write_seed(writer, "replay", &tailless);
    free((void *)forms[FORM_FILE].data);
}

/* The late ones join in mid-game, so that a short input holds a busy scene. Those are in
 * protocol 2. */
static void seed_game(SeedWriter *writer, LobbyDef def, const char *level, int lead_ticks)
{
    MemoryArchive memory = {0};
    Game game = {.is_encrypted = lead_ticks > 0};
    JoinDef join = {.name = "Zo\xC3\xAB", .room = "den", .level = level, .identity = {{1}}};

    def.archive = memory_archive(&memory);
    game.lobby = lobby_create(&def);
    chunk_write(&game.steps, (uint8_t)(def.mode | (def.start_wave > 1 ? OPTION_LATE_WAVE : 0)),
                (Bytes){0});
    arrive(&game, 0, &join);
    play(&game, TICKS_PER_SECOND / 2);
    size_t opening = game.steps.used;
    play_until_defeat(&game, lead_ticks);
    game.steps.used = opening;

    join.identity.bytes[0]++;
    arrive(&game, 1, &join);
    arrive(&game, 2, &(JoinDef){.room = "den", .spectate = true});
    arrive(&game, 3, &(JoinDef){.question = "/api/v1/rooms"});
    play(&game, TICKS_PER_SECOND / 2);
    lobby_announce(game.lobby, NULL, "Closing at ten");
    play(&game, TICKS_PER_SECOND / 2);
    lobby_destroy(game.lobby);

    chunk_write(&game.steps, STEP_RESTART, (Bytes){0});
    write_seed(writer, "server", &game.steps);
    for (SeedClient *seed_client = game.seed_clients; seed_client < game.seed_clients + ACTOR_COUNT;
         seed_client++) {
        write_seed(writer, "client", &seed_client->heard);
        wire_free(&seed_client->unsent);
        client_destroy(seed_client->client);
    }
    if (level == NULL) {
        seed_stored_forms(writer, &memory.runs[0]);
    }
    memory_archive_free(&memory);
}

static void seed_status(SeedWriter *writer)
{
    uint8_t datagram[STATUS_DATAGRAM_BYTES];
    Wire input = wire_growing();

    status_request_write(datagram, 0);
    chunk_write(&input, 0, (Bytes){0});
    chunk_write(&input, STEP_DATAGRAM, (Bytes){datagram, sizeof datagram});
    write_seed(writer, "server", &input);

    size_t size = status_reply_write(datagram, 0, "{\"players\":2}");
    chunk_write(&input, 0, (Bytes){0});
    chunk_write(&input, FROM_STATUS, (Bytes){datagram, size});
    write_seed(writer, "client", &input);
}

/* A small level for each shipped behaviour, with the tree written out in it. */
static void seed_behaviors(SeedWriter *writer)
{
    Report report = {0};
    cJSON *file = json_read(LEVELS_DIR "/behaviors.json", &report);
    const cJSON *tree = NULL;

    cJSON_ArrayForEach (tree, cJSON_GetObjectItemCaseSensitive(file, "behaviors")) {
        char *text = cJSON_PrintUnformatted(tree);
        char *level = NULL;
        int size =
            asprintf(&level,
                     "{\"version\":1,\"behaviors\":{\"own\":%s},"
                     "\"enemies\":{\"basic\":{\"speed\":20,\"health\":5,\"behavior\":\"own\"}},"
                     "\"commands\":[{\"type\":\"SpawnEnemy\",\"timestamp\":0,\"enemyId\":\"basic\","
                     "\"position\":{\"x\":70,\"y\":20},\"count\":2,\"interval\":1}]}",
                     text);

        REQUIRE(size > 0);
        write_seed(writer, "level", &(Wire){.out = (uint8_t *)level, .used = (size_t)size});
        free(text);
    }
    cJSON_Delete(file);
    report_free(&report);
}

static void seed_pack(SeedWriter *writer)
{
    Report report = {0};
    Catalogue *catalogue = catalogue_load(LEVELS_DIR, &report);
    Bytes archive = {0};

    REQUIRE(catalogue != NULL &&
            pack_make(catalogue, LEVELS_DIR "/campaign/vault.json", &archive, &report));
    write_seed(writer, "level", &(Wire){.out = (uint8_t *)archive.data, .used = archive.size});
    catalogue_free(catalogue);
    report_free(&report);
}

int main(int argument_count, char **arguments)
{
    if (argument_count != 2) {
        fprintf(stderr, "Usage: %s FOLDER\n", arguments[0]);
        return 2;
    }
    SeedWriter writer = {.folder = arguments[1]};
    LobbyDef def = shipped_lobby();

    seed_status(&writer);
    seed_behaviors(&writer);
    seed_pack(&writer);
    for (def.mode = 0; def.mode < MODE_COUNT; def.mode++) {
        def.start_wave = 1;
        seed_game(&writer, def, NULL, 0);
        def.start_wave = def.mode == MODE_ENDLESS ? 121 : 3;
        seed_game(&writer, def, NULL, 7 * TICKS_PER_SECOND);
    }
    def.mode = MODE_CAMPAIGN;
    seed_game(&writer, def, "vault", 9 * TICKS_PER_SECOND);
    def.mode = MODE_SURVIVAL;
    def.start_wave = 40;
    def.lives = 1;
    seed_game(&writer, def, NULL, 60 * TICKS_PER_SECOND);
    return 0;
}
