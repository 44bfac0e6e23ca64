#include "tools/bots/websocket_client.h"

#include "client/session/websocket_url.h"
#include "proto/identity.h"
#include "proto/websocket.h"
#include "server/net/websocket_stream.h"
#include "shared/memory.h"

#include <errno.h>
#include <netdb.h>
#include <nettle/base64.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>
#include <unistd.h>

enum { HEAD_BYTES = 2048, NONCE_BYTES = 16, READS_PER_UPDATE = 256, HTTP_PORT = 80 };

typedef enum LinkState { LINK_DIALLING, LINK_UPGRADING, LINK_OPEN, LINK_ENDED } LinkState;

typedef struct Received {
    STAILQ_ENTRY(Received) link;
    unsigned channel;
    size_t size;
    uint8_t bytes[];
} Received;

typedef struct Link {
    const WebSocketClient *client;
    LinkState state;
    int socket;
    char url[WEBSOCKET_URL_BYTES];
    WebSocketStream *stream; /* NULL until it is open */
    bool has_read_socket;    /* for the events that are being handed out */
    int round_trip_ms;
    STAILQ_HEAD(, Received) inbox;
    Received *lent; /* in the last event, or NULL */
} Link;

static void *dial(void *context, const Address *address, uint32_t connect_data,
                  char problem[static SENTENCE_BYTES])
{
    const WebSocketClient *client = context;
    int fd = socket(client->remote.ss_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);

    if (fd < 0) {
        (void)snprintf(problem, SENTENCE_BYTES, "Cannot open a TCP socket: %s.", strerror(errno));
        return NULL;
    }
    /* A failure shows when the request is sent. */
    (void)connect(fd, (const struct sockaddr *)&client->remote, client->remote_size);
    Link *link = allocate(1, sizeof *link);
    *link = (Link){.client = client, .socket = fd};
    websocket_url_write(address, connect_data, link->url);
    STAILQ_INIT(&link->inbox);
    return link;
}

static void close_link(void *connection, uint32_t reason)
{
    Link *link = connection;

    if (link->stream == NULL) {
        (void)close(link->socket);
    } else {
        websocket_stream_close(link->stream, reason);
        (void)websocket_stream_write(link->stream);
        websocket_stream_destroy(link->stream);
    }
    for (Received *packet = STAILQ_FIRST(&link->inbox), *next; packet != NULL; packet = next) {
        next = STAILQ_NEXT(packet, link);
        free(packet);
    }
    free(link->lent);
    free(link);
}

static void on_packet(void *context, unsigned channel, Bytes packet)
{
    Link *link = context;

    if (channel == WEBSOCKET_CHANNEL_ROUND_TRIP && packet.size >= 2) {
        link->round_trip_ms = packet.data[0] | packet.data[1] << 8;
    } else if (channel < CHANNEL_COUNT) {
        Received *received = allocate(1, sizeof *received + packet.size);
        *received = (Received){.channel = channel, .size = packet.size};
        memcpy(received->bytes, packet.data, packet.size);
        STAILQ_INSERT_TAIL(&link->inbox, received, link);
    }
}

static LinkState send_request(const Link *link)
{
    const Address *address = &link->client->address;
    bool is_ipv6 = strchr(address->host, ':') != NULL;
    uint64_t nonce[] = {random_number(), random_number()};
    char key[BASE64_ENCODE_RAW_LENGTH(NONCE_BYTES) + 1] = "";
    char request[HEAD_BYTES];

    base64_encode_raw(key, NONCE_BYTES, (const uint8_t *)nonce);
    int size = snprintf(request, sizeof request,
                        "GET %s%s HTTP/1.1\r\nHost: %s%s%s:%u\r\n"
                        "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Key: %s\r\n"
                        "Sec-WebSocket-Version: 13\r\n\r\n",
                        link->client->base_path, link->url, is_ipv6 ? "[" : "", address->host,
                        is_ipv6 ? "]" : "", address->port, key);
    ssize_t sent = send(link->socket, request, (size_t)size, MSG_NOSIGNAL);

    if (sent < 0 && errno == EAGAIN) {
        return LINK_DIALLING;
    }
    return sent == size ? LINK_UPGRADING : LINK_ENDED;
}

/* Peeks first, to leave the frames that follow the head in the socket. */
static LinkState read_response(Link *link)
{
    static const char accepted[] = "HTTP/1.1 101 ", head_end[] = "\r\n\r\n";
    char head[HEAD_BYTES] = "";
    ssize_t size = recv(link->socket, head, sizeof head - 1, MSG_PEEK);
    const char *end = strstr(head, head_end);

    if (end == NULL) {
        return size > 0 || (size < 0 && errno == EAGAIN) ? LINK_UPGRADING : LINK_ENDED;
    }
    if (strncmp(head, accepted, strlen(accepted)) != 0) {
        return LINK_ENDED;
    }
    (void)recv(link->socket, head, (size_t)(end - head) + strlen(head_end), 0);
    WebSocketStreamDef def = {link->socket, .is_client = true,
                              .packet_bytes_max = SERVER_PACKET_MAX, .context = link,
                              .on_packet = on_packet};
    link->stream = websocket_stream_create(&def, NULL);
    return LINK_OPEN;
}

static bool receive(void *connection, ClientEvent *event)
{
    Link *link = connection;

    free(link->lent);
    link->lent = NULL;
    if (link->state == LINK_DIALLING) {
        link->state = send_request(link);
    }
    if (link->state == LINK_UPGRADING && (link->state = read_response(link)) == LINK_OPEN) {
        *event = (ClientEvent){.kind = CLIENT_EVENT_CONNECTED};
        return true;
    }
    if (link->state == LINK_OPEN && !link->has_read_socket &&
        websocket_stream_read(link->stream, READS_PER_UPDATE) != WEBSOCKET_OPEN) {
        link->state = LINK_ENDED;
    }
    link->lent = STAILQ_FIRST(&link->inbox);
    link->has_read_socket = link->lent != NULL;
    if (link->lent != NULL) {
        STAILQ_REMOVE_HEAD(&link->inbox, link);
        *event = (ClientEvent){.kind = CLIENT_EVENT_PACKET,
                               .channel = link->lent->channel,
                               .packet = {link->lent->bytes, link->lent->size}};
        return true;
    }
    *event = (ClientEvent){.kind = CLIENT_EVENT_DISCONNECTED,
                           .reason = link->stream == NULL ? DISCONNECT_LOST
                                                          : websocket_stream_reason(link->stream)};
    return link->state == LINK_ENDED;
}

static void send_packet(void *connection, Channel channel, Bytes packet)
{
    Link *link = connection;

    if (channel == CHANNEL_CONTROL || !websocket_stream_is_behind(link->stream)) {
        websocket_stream_send(link->stream, channel, packet);
    }
}

static void flush(void *connection)
{
    (void)websocket_stream_write(((Link *)connection)->stream);
}

static int round_trip_ms(const void *connection)
{
    return ((const Link *)connection)->round_trip_ms;
}

static void explain_silence(const Address *address, char sentence[static SENTENCE_BYTES])
{
    (void)snprintf(sentence, SENTENCE_BYTES,
                   "No WebSocket opened at %s, TCP port %u. Check the link, and that the server's "
                   "--web-port is on.",
                   address->host, address->port);
}

/* The end of a sentence about the link, or NULL. */
static const char *split_url(WebSocketClient *client, const char *url)
{
    if (strncmp(url, "http://", strlen("http://")) != 0 &&
        strncmp(url, "ws://", strlen("ws://")) != 0) {
        return "must begin with http:// or ws://, as bots do not speak TLS";
    }
    const char *host = strstr(url, "://") + strlen("://");
    bool is_ipv6 = host[0] == '[';
    size_t host_length = strcspn(host += is_ipv6, is_ipv6 ? "]" : ":/");
    const char *path = host + host_length + (host[host_length] == ']');
    unsigned long port = HTTP_PORT;

    if (path[0] == ':') {
        port = strtoul(path + 1, NULL, 10);
        path += 1 + strspn(path + 1, "0123456789");
    }
    size_t path_length = strlen(path);
    if (host_length == 0 || host_length > HOST_BYTES_MAX || port < 1 || port > UINT16_MAX ||
        (path[0] != '\0' && path[0] != '/') ||
        path_length + sizeof "/" > sizeof client->base_path || strpbrk(url, "?# \r\n") != NULL) {
        return "must be the page's link, such as http://example.org:8448/";
    }
    memcpy(client->address.host, host, host_length);
    client->address.port = (uint16_t)port;
    memcpy(client->base_path, path, path_length);
    if (path_length == 0 || path[path_length - 1] != '/') {
        client->base_path[path_length] = '/';
    }
    return NULL;
}

bool websocket_client_parse(WebSocketClient *client, const char *url,
                            char problem[static SENTENCE_BYTES])
{
    *client = (WebSocketClient){.transport = {
                                    .context = client,
                                    .dial = dial,
                                    .close = close_link,
                                    .receive = receive,
                                    .send = send_packet,
                                    .flush = flush,
                                    .round_trip_ms = round_trip_ms,
                                    .explain_silence = explain_silence,
                                }};
    const char *fault = split_url(client, url);

    if (fault != NULL) {
        (void)snprintf(problem, SENTENCE_BYTES, "\"%.80s\" %s.", url, fault);
    }
    return fault == NULL;
}

bool websocket_client_resolve(WebSocketClient *client, char problem[static SENTENCE_BYTES])
{
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV}, *found = NULL;
    char port[sizeof "65535"];

    (void)snprintf(port, sizeof port, "%u", client->address.port);
    int error = getaddrinfo(client->address.host, port, &hints, &found);
    if (error != 0) {
        (void)snprintf(problem, SENTENCE_BYTES, "Cannot find %s: %s.", client->address.host,
                       gai_strerror(error));
        return false;
    }
    /* IPv4 if the name has it, since that is what a server listens on by default. */
    const struct addrinfo *chosen = found;
    while (chosen->ai_family != AF_INET && chosen->ai_next != NULL) {
        chosen = chosen->ai_next;
    }
    memcpy(&client->remote, chosen->ai_addr, chosen->ai_addrlen);
    client->remote_size = chosen->ai_addrlen;
    freeaddrinfo(found);
    return true;
}
