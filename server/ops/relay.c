#include "server/ops/relay.h"

#include "proto/websocket.h"
#include "server/edge/transport.h"
#include "server/ops/relay_header.h"
#include "shared/log.h"
#include "shared/memory.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>
#include <unistd.h>

enum {
    READ_BYTES = 16 << 10,
    HEAD_BYTES = 1024,
    OPENING_MS = 2000, /* as long as a client waits for a server that it was sent to */
    WARNING_INTERVAL_MS = 60000,
};

/* One of a relay's two connections. */
typedef struct RelayEnd {
    uv_tcp_t tcp;
    Relay *relay;
    struct RelayEnd *other;
    uv_write_t write; /* under way only while the other end is not being read */
    uv_shutdown_t shutdown;
    bool has_ended;
} RelayEnd;

struct Relay {
    Relays *owner;
    LIST_ENTRY(Relay) link;
    RelayEnd browser, server;
    IpAddress visitor;
    uint16_t version;
    char address[DIRECTORY_ADDRESS_BYTES];
    uv_getaddrinfo_t lookup;
    uv_connect_t connect;
    int references; /* each handle, and the lookup */
    bool is_upgraded, is_closed;
    uint64_t deadline_ms;
    size_t head_size;
    char head[HEAD_BYTES]; /* of the server's response */
};

static void release(Relay *relay)
{
    if (--relay->references == 0) {
        free(relay);
    }
}

static void on_closed(uv_handle_t *handle)
{
    release(((RelayEnd *)handle)->relay);
}

static void close_relay(Relay *relay)
{
    if (relay->is_closed) {
        return;
    }
    relay->is_closed = true;
    relay->owner->count--;
    address_counts_add(&relay->owner->visitors, relay->visitor, -1);
    LIST_REMOVE(relay, link);
    (void)uv_cancel((uv_req_t *)&relay->lookup);
    uv_close((uv_handle_t *)&relay->browser.tcp, on_closed);
    uv_close((uv_handle_t *)&relay->server.tcp, on_closed);
}

static void fail(Relay *relay, const char *cause)
{
    Relays *relays = relay->owner;

    if (!relay->is_closed && !relay->is_upgraded) {
        relays->failures++;
        if (uv_now(relays->loop) >= relays->next_warning_ms) {
            relays->next_warning_ms = uv_now(relays->loop) + WARNING_INTERVAL_MS;
            log_line(LOG_WARNING, "cannot relay a browser to TCP %s: %s", relay->address, cause);
        }
    }
    close_relay(relay);
}

static void start_reading(RelayEnd *end);

static void on_written(uv_write_t *write, int status)
{
    RelayEnd *end = (RelayEnd *)write->handle;

    free(write->data);
    if (status < 0) {
        fail(end->relay, uv_strerror(status));
    } else if (!end->relay->is_closed) {
        start_reading(end->other);
    }
}

/* What does not fit stops its sender, so that the far ends see a slow link for what it is. */
static void send_to(RelayEnd *end, char *data, size_t size)
{
    uv_stream_t *stream = (uv_stream_t *)&end->tcp;
    int result = uv_try_write(stream, &(uv_buf_t){data, size}, 1);
    size_t sent = result > 0 ? (size_t)result : 0;

    if (sent < size) {
        uv_buf_t rest = {memcpy(allocate(size - sent, 1), data + sent, size - sent), size - sent};

        end->write.data = rest.base;
        (void)uv_read_stop((uv_stream_t *)&end->other->tcp);
        result = uv_write(&end->write, stream, &rest, 1, on_written);
        if (result < 0) {
            free(rest.base);
            fail(end->relay, uv_strerror(result));
        }
    }
}

static void take_head(Relay *relay, size_t size)
{
    static const char accepted[] = "HTTP/1.1 101 ", head_end[] = "\r\n\r\n";

    relay->head_size += size;
    char *frames = strstr(relay->head, head_end);
    if (frames == NULL) {
        return;
    }
    if (strncmp(relay->head, accepted, strlen(accepted)) != 0) {
        fail(relay, "it refused; check that it has the fleet's key, and that the clocks agree");
        return;
    }
    frames += strlen(head_end);
    relay->is_upgraded = true;
    start_reading(&relay->browser);
    send_to(&relay->browser, frames, (size_t)(relay->head + relay->head_size - frames));
}

static void on_buffer_wanted(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    static char shared[READ_BYTES];
    Relay *relay = ((RelayEnd *)handle)->relay;

    (void)suggested;
    *buffer = relay->is_upgraded ? (uv_buf_t){shared, sizeof shared}
                                 : (uv_buf_t){relay->head + relay->head_size,
                                              sizeof relay->head - 1 - relay->head_size};
}

/* An end of stream is passed on as one: a reset could cost the other end its last frames. */
static void pass_on_ending(RelayEnd *end)
{
    RelayEnd *other = end->other;

    end->has_ended = true;
    if (other->has_ended || uv_shutdown(&other->shutdown, (uv_stream_t *)&other->tcp, NULL) != 0) {
        close_relay(end->relay);
    }
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer)
{
    RelayEnd *end = (RelayEnd *)stream;
    Relay *relay = end->relay;

    if (size == UV_EOF && relay->is_upgraded) {
        pass_on_ending(end);
    } else if (size < 0) {
        fail(relay, uv_strerror((int)size));
    } else if (size > 0 && relay->is_upgraded) {
        send_to(end->other, buffer->base, (size_t)size);
    } else if (size > 0) {
        take_head(relay, (size_t)size);
    }
    /* The server pings, and itself drops a browser that does not answer. */
    if (size > 0 && relay->is_upgraded && end == &relay->server) {
        relay->deadline_ms = uv_now(stream->loop) + SILENCE_MAX_MS;
    }
}

static void start_reading(RelayEnd *end)
{
    /* Nothing may be sent to the server before its answer. */
    if (end == &end->relay->server || end->relay->is_upgraded) {
        (void)uv_read_start((uv_stream_t *)&end->tcp, on_buffer_wanted, on_read);
    }
}

static void on_connected(uv_connect_t *connect, int status)
{
    Relay *relay = ((RelayEnd *)connect->handle)->relay;
    char header[RELAY_HEADER_BYTES];
    char request[HEAD_BYTES];

    if (status < 0) {
        fail(relay, uv_strerror(status));
        return;
    }
    Key secret = directory_secret_key(relay->owner->directory);
    relay_header_write(&secret, relay->visitor, time(NULL), header);
    /* The key is there to foil caches, and none is between two servers. */
    int size = snprintf(request, sizeof request,
                        "GET /" WEBSOCKET_PATH "?version=%u HTTP/1.1\r\nHost: %s\r\n" RELAY_HEADER
                        ": %s\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
                        "Sec-WebSocket-Version: 13\r\n"
                        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n",
                        relay->version, relay->address, header);
    start_reading(&relay->server);
    send_to(&relay->server, request, (size_t)size);
}

static void on_found(uv_getaddrinfo_t *lookup, int status, struct addrinfo *found)
{
    Relay *relay = lookup->data;

    if (status == 0 && !relay->is_closed) {
        status = uv_tcp_connect(&relay->connect, &relay->server.tcp, found->ai_addr, on_connected);
    }
    if (status < 0) {
        fail(relay, uv_strerror(status));
    }
    uv_freeaddrinfo(found);
    release(relay);
}

static int look_up(Relay *relay)
{
    struct addrinfo hints = {
        .ai_family = AF_INET, .ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    char host[sizeof relay->address];
    char *port = memcpy(host, relay->address, sizeof host);

    (void)strsep(&port, ":");
    relay->lookup.data = relay;
    int status = uv_getaddrinfo(relay->owner->loop, &relay->lookup, on_found, host, port, &hints);
    relay->references += status == 0;
    return status;
}

static void on_sweep(uv_timer_t *timer)
{
    Relays *relays = timer->data;

    for (Relay *relay = LIST_FIRST(&relays->open), *next; relay != NULL; relay = next) {
        next = LIST_NEXT(relay, link);
        if (uv_now(timer->loop) >= relay->deadline_ms) {
            fail(relay, "no answer");
        }
    }
    if (relays->count == 0) {
        uv_timer_stop(timer);
    }
}

static void init_end(Relay *relay, RelayEnd *end, RelayEnd *other)
{
    *end = (RelayEnd){.relay = relay, .other = other};
    (void)uv_tcp_init(relay->owner->loop, &end->tcp);
    (void)uv_tcp_nodelay(&end->tcp, true);
    relay->references++;
}

static void open_relay(Relays *relays, const RelayRequest *request, const char *address)
{
    Relay *relay = allocate(1, sizeof *relay);

    relay->owner = relays;
    relay->visitor = request->visitor;
    relay->version = request->version;
    relay->deadline_ms = uv_now(relays->loop) + OPENING_MS;
    (void)snprintf(relay->address, sizeof relay->address, "%s", address);
    init_end(relay, &relay->browser, &relay->server);
    init_end(relay, &relay->server, &relay->browser);
    LIST_INSERT_HEAD(&relays->open, relay, link);
    address_counts_add(&relays->visitors, relay->visitor, 1);
    if (relays->count++ == 0) {
        uv_timer_start(&relays->timer, on_sweep, SWEEP_INTERVAL_MS, SWEEP_INTERVAL_MS);
    }

    /* The kernel would otherwise hold megabytes for a slow browser, ahead of any goodbye. */
    (void)setsockopt(request->socket, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &(int){READ_BYTES},
                     sizeof(int));
    int status = uv_tcp_open(&relay->browser.tcp, request->socket);
    if (status < 0) {
        (void)close(request->socket);
    } else {
        status = look_up(relay);
    }
    if (status < 0) {
        fail(relay, uv_strerror(status));
    }
}

/* As with places in rooms, an address that has at least two more gives up its newest. */
static bool make_place(Relays *relays, IpAddress newcomer)
{
    if (relays->count < relays->count_max) {
        return true;
    }
    int most = address_counts_max(&relays->visitors);
    if (most <= address_counts_of(&relays->visitors, newcomer) + 1) {
        return false;
    }
    Relay *relay = LIST_FIRST(&relays->open);
    while (address_counts_of(&relays->visitors, relay->visitor) != most) {
        relay = LIST_NEXT(relay, link);
    }
    close_relay(relay);
    return true;
}

bool relays_take(Relays *relays, const RelayRequest *request)
{
    if (relays->directory == NULL || request->server == NULL) {
        return false;
    }
    const char *address = directory_relay_address(relays->directory, request->server);

    if (address == NULL || strcasecmp(request->server, directory_address(relays->directory)) == 0) {
        return false;
    }
    if (edge_admit(relays->edge, request->visitor) && make_place(relays, request->visitor)) {
        open_relay(relays, request, address);
    } else {
        (void)close(request->socket);
    }
    return true;
}

void relays_start(Relays *relays)
{
    uv_timer_init(relays->loop, &relays->timer);
    relays->timer.data = relays;
}

void relays_stop(Relays *relays)
{
    if (relays->directory == NULL) {
        return;
    }
    while (!LIST_EMPTY(&relays->open)) {
        close_relay(LIST_FIRST(&relays->open));
    }
    address_counts_clear(&relays->visitors);
    uv_close((uv_handle_t *)&relays->timer, NULL);
}
