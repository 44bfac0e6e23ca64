#include "server/ops/http_upgrade.h"

#include "proto/websocket.h"
#include "server/ops/relay_header.h"
#include "server/ops/tcp_listener.h"
#include "shared/options.h"

#include <fcntl.h>
#include <nettle/base64.h>
#include <nettle/sha1.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <time.h>

#define KEY_SUFFIX "258EAFA5-E914-47DA-95CA-C5AB0DC85B11" /* RFC 6455, section 1.3 */

enum { KEY_CHARACTERS = 24, FORWARDED_BYTES = 1024 };

static const char *header_of(struct MHD_Connection *connection, const char *name)
{
    const char *value = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
    return value == NULL ? "" : value;
}

bool http_upgrade_is_wanted(const char *target)
{
    static const char path[] = "/" WEBSOCKET_PATH;
    return strcspn(target, "?") == strlen(path) && strncmp(target, path, strlen(path)) == 0;
}

const char *http_upgrade_problem(struct MHD_Connection *connection, const char *method,
                                 const char *http_version)
{
    if (strcmp(method, "GET") != 0 || strcmp(http_version, MHD_HTTP_VERSION_1_1) != 0 ||
        strcasecmp(header_of(connection, "Upgrade"), "websocket") != 0) {
        return "This path is a WebSocket. A proxy must use HTTP/1.1, and pass on the Upgrade and "
               "Connection headers.";
    }
    if (strcmp(header_of(connection, "Sec-WebSocket-Version"), "13") != 0 ||
        strlen(header_of(connection, "Sec-WebSocket-Key")) != KEY_CHARACTERS) {
        return "This needs a WebSocket key, and WebSocket version 13.";
    }
    return NULL;
}

/* 0, which no protocol has, unless the query gives one. */
static uint16_t protocol_version_of(struct MHD_Connection *connection)
{
    static const Option whole = {"version", OPTION_WHOLE, .max = UINT16_MAX};
    const char *text = MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, whole.name);
    char problem[OPTION_PROBLEM_BYTES];
    uint64_t version = 0;

    return text != NULL && option_set(&whole, text, &version, problem) ? (uint16_t)version : 0;
}

/* Several headers are one list. If it is too long its start goes, which the visitor wrote. */
static enum MHD_Result join_forwarded(void *list, enum MHD_ValueKind kind, const char *name,
                                      const char *value)
{
    char joined[2 * FORWARDED_BYTES];

    (void)kind;
    if (strcasecmp(name, "X-Forwarded-For") == 0 && value != NULL) {
        size_t length = strlen(value);
        value += length < FORWARDED_BYTES ? 0 : length - FORWARDED_BYTES + 1;
        length = (size_t)snprintf(joined, sizeof joined, "%s,%s", (char *)list, value);
        size_t excess = length < FORWARDED_BYTES ? 0 : length - FORWARDED_BYTES + 1;
        memcpy(list, joined + excess, length - excess + 1);
    }
    return MHD_YES;
}

IpAddress http_visitor_of(struct MHD_Connection *connection, const TrustedProxies *proxies)
{
    char forwarded[FORWARDED_BYTES] = "";
    IpAddress sender = tcp_address_of(
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr);

    (void)MHD_get_connection_values(connection, MHD_HEADER_KIND, join_forwarded, forwarded);
    return trusted_proxies_find_visitor(proxies, sender, forwarded);
}

/* False if it claims to be relayed, and cannot prove it. */
static bool find_player(struct MHD_Connection *connection, const HttpDef *def, IpAddress *player)
{
    const char *relayed = header_of(connection, RELAY_HEADER);

    if (relayed[0] == '\0') {
        *player = http_visitor_of(connection, def->proxies);
        return true;
    }
    if (def->api->directory == NULL) {
        return false;
    }
    Key secret = directory_secret_key(def->api->directory);
    return relay_header_read(&secret, relayed, time(NULL), player);
}

bool http_upgrade_is_forged(struct MHD_Connection *connection, const HttpDef *def)
{
    return !find_player(connection, def, &(IpAddress){0});
}

/* The transport gets a copy of the socket, so a player holds none of the library's slots. */
static void on_upgraded(void *context, struct MHD_Connection *connection, void *exchange,
                        const char *early_bytes, size_t early_size, MHD_socket socket,
                        struct MHD_UpgradeResponseHandle *handle)
{
    const HttpDef *def = context;
    RelayRequest request = {
        .socket = -1,
        .version = protocol_version_of(connection),
        .server =
            MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, WEBSOCKET_SERVER_KEY),
    };

    (void)exchange, (void)early_bytes;
    /* A client must wait for the answer before it sends. */
    if (early_size == 0 && find_player(connection, def, &request.visitor)) {
        request.socket = fcntl(socket, F_DUPFD_CLOEXEC, 0);
    }
    if (request.socket >= 0 && !relays_take(&def->api->relays, &request)) {
        def->adopt(def->transport, request.socket, request.visitor, request.version);
    }
    (void)MHD_upgrade_action(handle, MHD_UPGRADE_ACTION_CLOSE);
}

struct MHD_Response *http_upgrade_response(struct MHD_Connection *connection, const HttpDef *def)
{
    struct MHD_Response *response = MHD_create_response_for_upgrade(on_upgraded, (void *)def);
    struct sha1_ctx sha1;
    uint8_t digest[SHA1_DIGEST_SIZE];
    char accept[BASE64_ENCODE_RAW_LENGTH(SHA1_DIGEST_SIZE) + 1] = "";

    sha1_init(&sha1);
    sha1_update(&sha1, KEY_CHARACTERS, (const uint8_t *)header_of(connection, "Sec-WebSocket-Key"));
    sha1_update(&sha1, strlen(KEY_SUFFIX), (const uint8_t *)KEY_SUFFIX);
    sha1_digest(&sha1, sizeof digest, digest);
    base64_encode_raw(accept, sizeof digest, digest);
    (void)MHD_add_response_header(response, "Upgrade", "websocket");
    (void)MHD_add_response_header(response, "Sec-WebSocket-Accept", accept);
    return response;
}
