/* main.c: crownfire-server. Puts the parts together, runs the loop, and takes them apart. */
#include "server/app/drain.h"
#include "server/app/huge_pages.h"
#include "server/app/server_key.h"
#include "server/app/services.h"
#include "server/net/transports.h"
#include "server/ops/log_writer.h"
#include "server/store/store.h"
#include "shared/log.h"
#include "shared/places.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static const int handled_signals[] = {SIGTERM, SIGINT, SIGHUP};

typedef struct Server {
    ServerSettings settings;
    Store *store;
    EdgeDef edge_def;
    Reloader reloader;
    TickLoop tick_loop;
    Services services;
    Drain drain;
    uint64_t started_ns;
    uv_signal_t signals[COUNT_OF(handled_signals)];
} Server;

static void write_status(void *context, char json[static STATUS_DATAGRAM_BYTES])
{
    const Server *server = context;
    const ServerSettings *settings = &server->settings;
    LobbyStatus status = lobby_status(server->tick_loop.lobby);

    (void)snprintf(
        json, STATUS_DATAGRAM_BYTES,
        "{\"version\":\"%s\",\"protocol\":%d,\"protocols\":[%s],\"mode\":\"%s\",\"players\":%d,"
        "\"max_clients\":%" PRIu64 ",\"rooms\":%d,\"room_size\":%" PRIu64
        ",\"uptime_seconds\":%" PRIu64 ",\"ticks\":%" PRIu64 "}",
        CROWNFIRE_VERSION, (int)settings->min_protocol,
        settings->min_protocol == PROTOCOL_PLAIN ? "1,2" : "2",
        settings->level != NULL ? "level" : mode_name(settings->mode), status.players,
        settings->max_clients, status.rooms, settings->room_size,
        (uv_hrtime() - server->started_ns) / NS_PER_SECOND, server->tick_loop.times.count);
}

static void stop(void *context)
{
    Server *server = context;

    log_line(LOG_INFO, "stopping, with %d playing", lobby_status(server->tick_loop.lobby).players);
    tick_loop_stop(&server->tick_loop);
    reloader_stop(&server->reloader);
    services_stop(&server->services);
    drain_stop(&server->drain);
    for (size_t i = 0; i < COUNT_OF(handled_signals); i++) {
        uv_close((uv_handle_t *)&server->signals[i], NULL);
        /* A second signal must not cut the disconnect reasons short. */
        (void)signal(handled_signals[i], SIG_IGN);
    }
}

static void on_signal(uv_signal_t *handle, int number)
{
    Server *server = handle->data;
    Agones *agones = server->services.agones;
    Handover *handover = membership_handover(&server->services.membership);

    if (number == SIGHUP) {
        reloader_request(&server->reloader);
    } else if (number == SIGINT || (agones == NULL && handover == NULL)) {
        stop(server);
    } else if (server->drain.lobby == NULL) {
        server->drain = (Drain){.context = server,
                                .ended = stop,
                                .store = server->store,
                                .handover = handover,
                                .is_disposable = agones != NULL};
        drain_start(&server->drain, handle->loop, server->tick_loop.lobby,
                    server->settings.drain_seconds);
        if (agones != NULL) {
            agones_drain(agones);
        }
    }
}

static void handle_signals(Server *server, uv_loop_t *loop)
{
    for (size_t i = 0; i < COUNT_OF(handled_signals); i++) {
        uv_signal_init(loop, &server->signals[i]);
        server->signals[i].data = server;
        uv_signal_start(&server->signals[i], on_signal, handled_signals[i]);
    }
}

static int64_t unix_seconds(void)
{
    return time(NULL);
}

static Lobby *create_lobby(const ServerSettings *settings, Store *store, Content *content)
{
    LobbyDef def = {
        .archive = store_archive(store),
        .password = settings->password,
        .content = content,
        .mode = settings->mode,
        .seed = settings->seed.whole,
        .random_seeds = settings->seed.is_word,
        .ranks_random_seeds = settings->rank_random_seeds,
        .daily_seeds = settings->seed.is_second_word,
        .unix_seconds = unix_seconds,
        .start_wave = settings->start_wave,
        .continues_campaign = settings->continue_campaign,
        .start_at_ticks = (uint32_t)lround(settings->start_at_seconds * TICKS_PER_SECOND),
        .starts_afresh = settings->watch || settings->start_at_seconds > 0,
        .lives = (uint32_t)settings->lives,
        .room_size = (int)settings->room_size,
        .max_clients = (int)settings->max_clients,
        .logs_visits = true,
        .greeting = settings->greeting,
        .blocked_words = settings->blocked_words,
        .standing_rooms = settings->rooms.rooms,
        .standing_room_count = settings->rooms.count,
    };
    if (def.random_seeds) {
        (void)uv_random(NULL, NULL, &def.seed, sizeof def.seed, 0, NULL);
    }
    return lobby_create(&def);
}

static void print_address(const char *host, uint16_t port)
{
    char line[sizeof "Listening on UDP 255.255.255.255:65535\n"];

    (void)snprintf(line, sizeof line, "Listening on UDP %s:%u\n", host, port);
    log_writer_print(line);
}

static bool serve(Server *server, uv_loop_t *loop)
{
    const ServerSettings *settings = &server->settings;
    huge_pages_reserve((int)settings->max_clients);
    Lobby *lobby = create_lobby(settings, server->store, server->reloader.content);
    Edge *edge = edge_create(lobby, server->edge_def);
    TransportDef transport_def = {
        .bind = settings->bind,
        .port = (uint16_t)settings->port,
        .max_clients = (int)settings->max_clients,
        .context = server,
        .write_status = write_status,
    };

    if (!transports_open(edge, &transport_def)) {
        lobby_destroy(lobby);
        edge_destroy(edge);
        return false;
    }
    store_attach(server->store, lobby);
    lobby_open_standing_rooms(lobby);
    server->started_ns = uv_hrtime();
    tick_loop_start(&server->tick_loop, loop, edge, lobby);
    reloader_start(&server->reloader, loop, lobby);
    handle_signals(server, loop);
    bool has_started = services_start(&server->services, settings, &server->tick_loop,
                                      &server->reloader, server->store);
    if (has_started) {
        print_address(settings->bind, edge_transport(edge, 0)->port);
    } else {
        stop(server);
    }

    uv_run(loop, UV_RUN_DEFAULT);
    store_detach(server->store);
    lobby_destroy(lobby);
    tick_loop_finish(&server->tick_loop);
    services_close(&server->services);
    edge_destroy(edge);
    return has_started;
}

static bool open_store_and_serve(Server *server, uv_loop_t *loop)
{
    const ServerSettings *settings = &server->settings;

    server->store = store_open(&(StoreDef){
        .loop = loop,
        .folder = settings->data,
        .database = settings->database,
        .limit_bytes = settings->storage_mib << 20,
        .backup_interval_ms = (uint64_t)ceil(settings->backup_hours * 3600 * 1000),
        .backups_kept = settings->backup_keep,
        .is_folder_temporary = settings->agones_port != 0,
        .is_in_fleet = server_settings_join_fleet(settings),
    });
    if (server->store == NULL) {
        return false;
    }
    server->edge_def.min_protocol = (int)settings->min_protocol;
    bool has_key = server_key_load(settings->data, &server->services.key);
    server->edge_def.secret_key = server->services.key.secret;
    bool served = has_key && serve(server, loop);
    return store_close(server->store) && served;
}

/* Made now, so that a host sees where levels go, and so that it can be watched. */
static char *prepare_extra_levels(const char *data)
{
    if (data == NULL) {
        return NULL;
    }
    char *folder = places_join(data, "levels");
    if (!places_make_folder(folder)) {
        log_line(LOG_WARNING, "cannot make %s as user %u: %s", folder, getuid(), strerror(errno));
    }
    return folder;
}

static bool load_and_serve(Server *server)
{
    const ServerSettings *settings = &server->settings;
    char *extra_dir = prepare_extra_levels(settings->data);
    ReloaderDef def = {
        .sources = {settings->levels, extra_dir, settings->level},
        .mode = settings->mode,
        .restarts_runs = settings->watch,
    };
    uv_loop_t loop;
    int error = uv_loop_init(&loop);
    bool served = false;

    if (error != 0) {
        log_line(LOG_ERROR, "cannot start the event loop: %s", uv_strerror(error));
    } else {
        served = reloader_load(&server->reloader, &def) &&
                 room_settings_check(&settings->rooms, server->reloader.content) &&
                 open_store_and_serve(server, &loop);
        reloader_free(&server->reloader);
        uv_loop_close(&loop);
    }
    free(extra_dir);
    return served;
}

/* Otherwise a socket could take a closed stream's number, and receive the log. */
static void fill_standard_streams(void)
{
    int spare = 0;
    do {
        spare = open("/dev/null", O_RDWR);
    } while (spare >= 0 && spare <= STDERR_FILENO);
    (void)close(spare);
}

int main(int argc, char **argv)
{
    Server server = {0};

    fill_standard_streams();
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN); /* a limit on file size is a full disk like any other */
    log_writer_start();
    bool succeeded = server_settings_read(&server.settings, argc, argv) && load_and_serve(&server);
    services_finish(&server.services);
    server_settings_free(&server.settings);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
