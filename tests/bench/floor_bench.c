/*
 * floor_bench.c: what it costs just to move a game's packets, with no game: through ENet,
 * or with --batched as bare UDP, many datagrams to a system call.
 *
 * A server and a load process are forked on 127.0.0.1. Each player has a socket of its own, and
 * sends 12 bytes 30 times a second, spread evenly. The server sleeps until each 60 Hz tick, reads
 * all that waits, and sends 32 bytes to half of the players. Measuring starts half a second after
 * the last has joined. The CPU figure is comparable only when `delivered` is close to 1.
 */
#include "shared/memory.h"
#include "shared/options.h"
#include "shared/tick.h"

#include <arpa/inet.h>
#include <enet/enet.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define NS_PER_SECOND INT64_C(1000000000)

enum {
    SENDS_PER_SECOND = TICKS_PER_SECOND / TICKS_PER_PACKET,
    INPUT_BYTES = 12,
    SNAPSHOT_BYTES = 32,
    SLICES = 128, /* groups of players in a send period */
    JOINS_PER_PERIOD = 100,
    JOIN_LIMIT_SECONDS = 20,
    WARM_UP_TICKS = 30,
    DRAIN_TICKS = 15,  /* for the last counted packets to arrive */
    CATCH_UP_MS = 200, /* work that is later than this is skipped */
    SOCKET_BUFFER_BYTES = 4 << 20,
    READS_PER_SERVICE = 256,
    DATAGRAMS_PER_CALL = 64,
};

/* In memory that the three processes share. */
typedef struct Floor {
    uint64_t players, seconds;
    bool is_batched;
    int64_t epoch_ns;
    atomic_int port;       /* 0 until the server listens */
    atomic_int start_tick; /* 0 until every player has joined */
    uint64_t joined, inputs, snapshots, late_ticks;
    int64_t cpu_ns;
} Floor;

/* In bare UDP. An input is the first INPUT_BYTES of it. */
typedef struct Message {
    uint32_t player, is_counted;
    uint8_t padding[SNAPSHOT_BYTES - 2 * sizeof(uint32_t)];
} Message;

/* Either process's end of a connection. */
typedef struct Endpoint {
    ENetHost *host;              /* NULL for bare UDP */
    ENetSocket socket;           /* 0 until it is open */
    struct sockaddr_in *players; /* for a bare server: where each one's inputs come from */
} Endpoint;

static void require(bool holds, const char *action)
{
    if (!holds) {
        perror(action);
        _exit(1);
    }
}

static int64_t time_ns(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * NS_PER_SECOND + now.tv_nsec;
}

/* Returns how late it is. */
static int64_t sleep_until(int64_t due_ns)
{
    struct timespec due = {due_ns / NS_PER_SECOND, due_ns % NS_PER_SECOND};

    while (time_ns(CLOCK_MONOTONIC) < due_ns) {
        clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &due, NULL);
    }
    return time_ns(CLOCK_MONOTONIC) - due_ns;
}

static bool is_too_late(int64_t late_ns)
{
    return late_ns > CATCH_UP_MS * (NS_PER_SECOND / 1000);
}

static bool is_past(const Floor *floor, int64_t tick, int64_t offset_ticks)
{
    return floor->start_tick != 0 && tick >= floor->start_tick + offset_ticks;
}

static bool is_counted(const Floor *floor, int64_t tick)
{
    return is_past(floor, tick, 0) &&
           !is_past(floor, tick, (int64_t)floor->seconds * TICKS_PER_SECOND);
}

static bool is_finished(const Floor *floor, int64_t tick)
{
    return is_past(floor, tick - DRAIN_TICKS, (int64_t)floor->seconds * TICKS_PER_SECOND);
}

static ENetHost *open_host(size_t peers)
{
    ENetHost *host = enet_host_create(&(ENetAddress){htonl(INADDR_LOOPBACK), 0}, peers, 1, 0, 0);
    require(host != NULL, "enet_host_create");
    return host;
}

static void queue(ENetPeer *peer, size_t size, bool counted)
{
    if (peer->state == ENET_PEER_STATE_CONNECTED) {
        ENetPacket *packet = enet_packet_create((uint8_t[SNAPSHOT_BYTES]){counted}, size, 0);
        require(packet != NULL && enet_peer_send(peer, 0, packet) == 0, "enet_peer_send");
    }
}

/* Returns how many packets of the measured span have arrived. */
static uint64_t take_events(ENetHost *host, uint64_t *joined)
{
    uint64_t counted = 0;

    for (ENetEvent event; enet_host_check_events(host, &event) > 0;) {
        if (event.type == ENET_EVENT_TYPE_RECEIVE) {
            counted += event.packet->data[0];
            enet_packet_destroy(event.packet);
        } else if (event.type == ENET_EVENT_TYPE_CONNECT && joined != NULL) {
            enet_peer_throttle_configure(event.peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                         ENET_PEER_PACKET_THROTTLE_SCALE, 0);
            ++*joined;
        }
    }
    return counted;
}

static void serve_enet(Floor *floor, ENetHost *host, int tick)
{
    /* A service call walks every peer twice, so it is repeated only if it read all that it may. */
    for (uint32_t read = READS_PER_SERVICE; read >= READS_PER_SERVICE;) {
        host->totalReceivedPackets = 0;
        enet_host_service(host, NULL, 0);
        read = host->totalReceivedPackets;
    }
    floor->inputs += take_events(host, &floor->joined);
    for (size_t i = (size_t)tick % TICKS_PER_PACKET; i < floor->players; i += TICKS_PER_PACKET) {
        queue(&host->peers[i], SNAPSHOT_BYTES, is_counted(floor, tick));
    }
    enet_host_flush(host);
}

static ENetSocket open_socket(void)
{
    ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);

    require(enet_socket_bind(socket, &(ENetAddress){htonl(INADDR_LOOPBACK), 0}) == 0 &&
                enet_socket_set_option(socket, ENET_SOCKOPT_NONBLOCK, 1) == 0,
            "opening a socket");
    return socket;
}

static struct mmsghdr header_for(struct sockaddr_in *address, struct iovec *span)
{
    return (struct mmsghdr){
        .msg_hdr = {
            .msg_name = address, .msg_namelen = sizeof *address, .msg_iov = span, .msg_iovlen = 1}};
}

static void receive_batched(Floor *floor, const Endpoint *server)
{
    Message inputs[DATAGRAMS_PER_CALL];
    struct sockaddr_in senders[DATAGRAMS_PER_CALL];
    struct iovec spans[DATAGRAMS_PER_CALL];
    struct mmsghdr headers[DATAGRAMS_PER_CALL];

    for (int i = 0; i < DATAGRAMS_PER_CALL; i++) {
        spans[i] = (struct iovec){&inputs[i], sizeof inputs[i]};
        headers[i] = header_for(&senders[i], &spans[i]);
    }
    for (int count = DATAGRAMS_PER_CALL; count == DATAGRAMS_PER_CALL;) {
        count = recvmmsg(server->socket, headers, DATAGRAMS_PER_CALL, 0, NULL);
        for (int i = 0; i < count; i++) {
            if (headers[i].msg_len == INPUT_BYTES && inputs[i].player < floor->players) {
                floor->joined += server->players[inputs[i].player].sin_port == 0;
                server->players[inputs[i].player] = senders[i];
                floor->inputs += inputs[i].is_counted;
            }
        }
    }
}

static void send_batched(const Floor *floor, const Endpoint *server, int tick)
{
    Message snapshot = {.is_counted = is_counted(floor, tick)};
    struct iovec span = {&snapshot, SNAPSHOT_BYTES};
    struct mmsghdr headers[DATAGRAMS_PER_CALL];
    unsigned count = 0;

    for (size_t i = (size_t)tick % TICKS_PER_PACKET; i < floor->players; i += TICKS_PER_PACKET) {
        if (server->players[i].sin_port != 0) {
            headers[count++] = header_for(&server->players[i], &span);
        }
        if (count == DATAGRAMS_PER_CALL || i + TICKS_PER_PACKET >= floor->players) {
            (void)sendmmsg(server->socket, headers, count, 0); /* a loss shows in `delivered` */
            count = 0;
        }
    }
}

static void serve_tick(Floor *floor, const Endpoint *server, int tick)
{
    if (server->host != NULL) {
        serve_enet(floor, server->host, tick);
    } else {
        receive_batched(floor, server);
        send_batched(floor, server, tick);
    }
    if (floor->start_tick == 0 && floor->joined >= floor->players) {
        floor->start_tick = tick + WARM_UP_TICKS;
    }
}

static void serve(Floor *floor)
{
    Endpoint server = {.host = floor->is_batched ? NULL : open_host(floor->players),
                       .players = allocate(floor->players, sizeof *server.players)};
    ENetAddress local = {0};

    server.socket = server.host != NULL ? server.host->socket : open_socket();
    enet_socket_set_option(server.socket, ENET_SOCKOPT_RCVBUF, SOCKET_BUFFER_BYTES);
    enet_socket_set_option(server.socket, ENET_SOCKOPT_SNDBUF, SOCKET_BUFFER_BYTES);
    require(enet_socket_get_address(server.socket, &local) == 0, "getsockname");
    floor->port = local.port;
    for (int tick = 0; !is_finished(floor, tick); tick++) {
        int64_t late_ns = sleep_until(floor->epoch_ns + tick * NS_PER_SECOND / TICKS_PER_SECOND);

        if (is_counted(floor, tick) != is_counted(floor, tick - 1)) {
            floor->cpu_ns = time_ns(CLOCK_PROCESS_CPUTIME_ID) - floor->cpu_ns;
        }
        floor->late_ticks += is_counted(floor, tick) && late_ns > NS_PER_SECOND / TICKS_PER_SECOND;
        if (!is_too_late(late_ns)) {
            serve_tick(floor, &server, tick);
        }
    }
    free(server.players);
}

static void play_bare(Floor *floor, ENetSocket *socket, uint32_t player, bool counted)
{
    Message message;

    if (*socket == 0) {
        ENetAddress server = {htonl(INADDR_LOOPBACK), (uint16_t)floor->port};
        *socket = open_socket();
        require(enet_socket_connect(*socket, &server) == 0, "connect");
    }
    while (recv(*socket, &message, sizeof message, 0) == SNAPSHOT_BYTES) {
        floor->snapshots += message.is_counted;
    }
    message = (Message){.player = player, .is_counted = counted};
    (void)send(*socket, &message, INPUT_BYTES, 0);
}

static void play_enet(Floor *floor, ENetHost **host, bool counted)
{
    if (*host == NULL) {
        ENetAddress server = {htonl(INADDR_LOOPBACK), (uint16_t)floor->port};
        *host = open_host(1);
        require(enet_host_connect(*host, &server, 1, 0) != NULL, "enet_host_connect");
    }
    queue((*host)->peers, INPUT_BYTES, counted);
    enet_host_service(*host, NULL, 0);
    floor->snapshots += take_events(*host, NULL);
}

static void load(Floor *floor)
{
    Endpoint *ends = allocate(floor->players, sizeof *ends);
    int64_t players = (int64_t)floor->players;

    while (floor->port == 0) {
        usleep(1000);
    }
    for (int64_t period = 0; !is_finished(floor, period * TICKS_PER_PACKET); period++) {
        bool counted = is_counted(floor, period * TICKS_PER_PACKET);
        for (int64_t slice = 0; slice < SLICES && slice < players; slice++) {
            int64_t step = period * SLICES + (players < SLICES ? slice * SLICES / players : slice);
            if (is_too_late(sleep_until(floor->epoch_ns +
                                        step * NS_PER_SECOND / SENDS_PER_SECOND / SLICES))) {
                continue;
            }
            for (int64_t i = slice; i < players && i < (period + 1) * JOINS_PER_PERIOD;
                 i += SLICES) {
                if (floor->is_batched) {
                    play_bare(floor, &ends[i].socket, (uint32_t)i, counted);
                } else {
                    play_enet(floor, &ends[i].host, counted);
                }
            }
        }
    }
    free(ends);
}

/* The child dies with its parent, or when its time is up. */
static void spawn(void (*body)(Floor *), Floor *floor)
{
    pid_t child = fork();

    require(child >= 0, "fork");
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        alarm((unsigned)floor->seconds + JOIN_LIMIT_SECONDS);
        body(floor);
        _exit(0);
    }
}

static const Option options[] = {
    {"players", OPTION_WHOLE, offsetof(Floor, players), "N", "how many", .preset = "2000", .min = 1,
     .max = ENET_PROTOCOL_MAXIMUM_PEER_ID},
    {"seconds", OPTION_WHOLE, offsetof(Floor, seconds), "S", "to measure for", .preset = "10",
     .min = 1, .max = 600},
    {"batched", OPTION_SWITCH, offsetof(Floor, is_batched),
     .help = "bare UDP with recvmmsg and sendmmsg, in place of ENet"},
};

int main(int argc, char **argv)
{
    Usage usage = {.program = "floor_bench",
                   .summary = "Measures a server that only moves packets.",
                   .options = options,
                   .option_count = sizeof options / sizeof *options};
    Floor *floor =
        mmap(NULL, sizeof *floor, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    struct rlimit files;

    require(floor != MAP_FAILED && enet_initialize() == 0 && getrlimit(RLIMIT_NOFILE, &files) == 0,
            "starting");
    options_parse(&usage, argc, argv, floor);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
    floor->epoch_ns = time_ns(CLOCK_MONOTONIC);
    spawn(serve, floor);
    spawn(load, floor);
    for (int status = 0; wait(&status) > 0;) {
        if (status != 0) {
            fputs("The server or the load failed, or ran out of time.\n", stderr);
            return 1;
        }
    }
    double player_seconds = (double)(floor->players * floor->seconds);
    uint64_t delivered = floor->inputs < floor->snapshots ? floor->inputs : floor->snapshots;
    printf("{\"cpu_us_per_player_second\":%.1f,\"delivered\":%.4f,\"late_ticks\":%.4f}\n",
           (double)floor->cpu_ns / 1000 / player_seconds,
           (double)delivered / player_seconds / SENDS_PER_SECOND,
           (double)floor->late_ticks / (double)floor->seconds / TICKS_PER_SECOND);
    return 0;
}
