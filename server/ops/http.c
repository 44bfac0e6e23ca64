#include "server/ops/http.h"

#include "server/ops/http_connections.h"
#include "server/ops/http_upgrade.h"
#include "server/ops/tcp_listener.h"
#include "shared/log.h"
#include "shared/memory.h"

#include <errno.h>
#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>
#include <unistd.h>

enum {

    /* Past this much waiting for slow readers, only small answers are given. */
    HELD_BYTES_MAX = 64 << 20,
    SMALL_BYTES = 64 << 10,
    /* Requests past this wait for the next turn of the loop, so that a tick can come between. */
    RUN_BUDGET_NS = 2000000,

};

/* One request, from its first line until its response has gone. */
typedef struct HttpExchange {
    Http *http;
    struct MHD_Connection *connection;
    char target[TARGET_BYTES_MAX + 2]; /* with room to show that it was too long */
    uint8_t *body;                     /* NULL until some has come */
    size_t body_size, body_bytes_max;
    bool has_begun, is_suspended;
    HttpStatus status;
    struct MHD_Response *response;
    size_t held_bytes;
    LIST_ENTRY(HttpExchange) link;
} HttpExchange;

struct Http {
    HttpDef def;
    HttpConnections connections;
    uint64_t run_start_ns;

    struct MHD_Daemon *daemon;
    uv_poll_t poll;
    uv_timer_t timer;
    bool has_more_to_do;
    bool has_dispatched; /* in this run */
    size_t held_bytes;
    LIST_HEAD(, HttpExchange) exchanges;
};

static const char *const standard_headers[][2] = {
    {"Cache-Control", "no-store"},
    {"X-Content-Type-Options", "nosniff"},
    {"Content-Security-Policy", "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; "
                                "connect-src 'self' ws: wss:; img-src 'self' data: blob:; "
                                "base-uri 'none'; form-action 'none'"},
};

static void on_timer(uv_timer_t *timer);

static void run_daemon(Http *http)
{
    MHD_UNSIGNED_LONG_LONG wait_ms = 0;

    http->has_more_to_do = http->has_dispatched = false;
    http->run_start_ns = uv_hrtime();
    (void)MHD_run(http->daemon);
    if (http->has_more_to_do || MHD_get_timeout(http->daemon, &wait_ms) == MHD_YES) {
        uv_timer_start(&http->timer, on_timer, wait_ms + 1, 0); /* 0 would starve the game */
    } else {
        uv_timer_stop(&http->timer);
    }
}

static void on_timer(uv_timer_t *timer)
{
    run_daemon(timer->data);
}

static void on_ready(uv_poll_t *poll, int status, int events)
{
    (void)status, (void)events;
    run_daemon(poll->data);
}

static void prepare_response(HttpExchange *exchange, Response response)
{
    if (!response.is_static && response.body.size > SMALL_BYTES &&
        exchange->http->held_bytes > HELD_BYTES_MAX) {
        response_free(response);
        response = error_response(HTTP_UNAVAILABLE, "Too many downloads at once. Try again soon.");
    }
    exchange->status = response.status;
    exchange->held_bytes = response.is_static ? 0 : response.body.size;
    exchange->http->held_bytes += exchange->held_bytes;
    exchange->response = MHD_create_response_from_buffer(
        response.body.size, (void *)response.body.data,
        response.is_static ? MHD_RESPMEM_PERSISTENT : MHD_RESPMEM_MUST_FREE);

    (void)MHD_add_response_header(exchange->response, "Content-Type", response.type);
    if (response.encoding != NULL) {
        (void)MHD_add_response_header(exchange->response, "Content-Encoding", response.encoding);
        (void)MHD_add_response_header(exchange->response, "Vary", "Accept-Encoding");
    }
    if (response.header != NULL) {
        (void)MHD_add_response_header(exchange->response, response.header, response.header_value);
    }
    for (size_t i = 0; i < COUNT_OF(standard_headers); i++) {
        (void)MHD_add_response_header(exchange->response, standard_headers[i][0],
                                      standard_headers[i][1]);
    }
}

static void respond(void *context, uint64_t ticket, const Response *response)
{
    HttpExchange *exchange = context;

    (void)ticket;
    prepare_response(exchange, *response);
    if (exchange->is_suspended) {
        exchange->is_suspended = false;

        MHD_resume_connection(exchange->connection);
        uv_timer_start(&exchange->http->timer, on_timer, 1, 0);
    }
}

static const char *header_of(const HttpExchange *exchange, const char *name)
{
    return MHD_lookup_connection_value(exchange->connection, MHD_HEADER_KIND, name);
}

static enum MHD_Result take_upload(HttpExchange *exchange, const char *upload, size_t *size)
{
    if (*size > exchange->body_bytes_max - exchange->body_size) {
        return MHD_NO;
    }
    if (exchange->body == NULL) {
        /* Pages that the body does not reach are never touched. */
        exchange->body = reallocate(NULL, exchange->body_bytes_max + 1, 1);
    }
    memcpy(exchange->body + exchange->body_size, upload, *size);
    exchange->body_size += *size;
    exchange->body[exchange->body_size] = '\0';
    *size = 0;
    return MHD_YES;
}

static const char *without_base_path(const char *target, const char *base_path)
{
    static const char api_path[] = "/api/v1/"; /* which a base path of "/api/" must not take */

    if (base_path == NULL || strncmp(target, base_path, strlen(base_path)) != 0 ||
        strncmp(target, api_path, strlen(api_path)) == 0 || strlen(target) > TARGET_BYTES_MAX) {
        return target;
    }
    return target + strlen(base_path) - 1;
}

static void upgrade(HttpExchange *exchange, const char *method, const char *version)
{
    const char *problem = http_upgrade_problem(exchange->connection, method, version);

    if (problem != NULL) {
        prepare_response(exchange, error_response(HTTP_BAD_REQUEST, problem));
        return;
    }
    if (http_upgrade_is_forged(exchange->connection, &exchange->http->def)) {
        prepare_response(exchange,
                         error_response(HTTP_FORBIDDEN, "Only this fleet's servers may relay."));
        return;
    }
    exchange->status = HTTP_SWITCHING_PROTOCOLS;
    exchange->response = http_upgrade_response(exchange->connection, &exchange->http->def);
    exchange->http->has_more_to_do = true; /* the library lets go of the socket in a later run */
}

static Request request_of(HttpExchange *exchange, const char *method)
{
    const Http *http = exchange->http;
    const char *encodings = header_of(exchange, "Accept-Encoding");

    return (Request){
        .method = strcmp(method, "HEAD") == 0 ? "GET" : method,
        .target = without_base_path(exchange->target, http->def.base_path),
        .authorization = header_of(exchange, "Authorization"),
        .body = {exchange->body, exchange->body_size},
        .body_owner = &exchange->body,
        .port = http->def.port,
        .accepts_gzip = encodings != NULL && strstr(encodings, "gzip") != NULL,
        .address = http_visitor_of(exchange->connection, http->def.proxies),
    };
}

static void dispatch(HttpExchange *exchange, const char *method, const char *version)
{
    Request request = request_of(exchange, method);

    if (http_upgrade_is_wanted(request.target)) {
        upgrade(exchange, method, version);
    } else {
        api_handle(exchange->http->def.api, &request, (Responder){exchange, .respond = respond});
    }
}

/* A response can be given before a body or after it, but not within it. */
static enum MHD_Result check_announced_size(HttpExchange *exchange, const char *method,
                                            const char *version)
{
    const char *length = header_of(exchange, "Content-Length");
    Request request = request_of(exchange, method);
    BodyLimit limit = api_body_limit(exchange->http->def.api, &request);

    exchange->body_bytes_max = limit.bytes;
    if (length == NULL || strtoull(length, NULL, 10) <= limit.bytes) {
        return MHD_YES;
    }
    if (limit.refusal == NULL) {
        dispatch(exchange, method, version);
    } else {
        prepare_response(exchange, error_response(HTTP_CONTENT_TOO_LARGE, limit.refusal));
    }
    return MHD_queue_response(exchange->connection, exchange->status, exchange->response);
}

static enum MHD_Result postpone(HttpExchange *exchange)
{
    MHD_suspend_connection(exchange->connection);
    MHD_resume_connection(exchange->connection);
    exchange->http->has_more_to_do = true;
    return MHD_YES;
}

/* Called for the headers, for each piece of a body, at its end, and again after a suspension. */
static enum MHD_Result on_request(void *http, struct MHD_Connection *connection, const char *path,
                                  const char *method, const char *version, const char *upload,
                                  size_t *upload_size, void **state)
{
    HttpExchange *exchange = *state;

    (void)http, (void)path;
    if (!exchange->has_begun) {
        exchange->has_begun = true;
        return check_announced_size(exchange, method, version);
    }
    if (*upload_size > 0) {
        return take_upload(exchange, upload, upload_size);
    }
    if (exchange->response == NULL) {
        if (exchange->http->has_dispatched &&
            uv_hrtime() - exchange->http->run_start_ns > RUN_BUDGET_NS) {
            return postpone(exchange);
        }
        exchange->http->has_dispatched = true;
        dispatch(exchange, method, version);
    }
    if (exchange->response == NULL) {
        exchange->is_suspended = true;

        MHD_suspend_connection(connection);
        return MHD_YES;
    }
    return MHD_queue_response(connection, exchange->status, exchange->response);
}

/* Only this callback gets the path with its query, which is the form that the API takes. */
static void *on_first_line(void *context, const char *target, struct MHD_Connection *connection)
{
    Http *http = context;
    HttpExchange *exchange = allocate(1, sizeof *exchange);

    *exchange = (HttpExchange){.http = http, .connection = connection};
    (void)snprintf(exchange->target, sizeof exchange->target, "%s", target == NULL ? "" : target);
    LIST_INSERT_HEAD(&http->exchanges, exchange, link);
    http_connections_touch(
        &http->connections,
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context);
    return exchange;
}

static void on_completed(void *http, struct MHD_Connection *connection, void **state,
                         enum MHD_RequestTerminationCode reason)
{
    HttpExchange *exchange = *state;

    (void)http, (void)connection, (void)reason;
    if (exchange->response != NULL) {
        MHD_destroy_response(exchange->response);
    }
    exchange->http->held_bytes -= exchange->held_bytes;
    LIST_REMOVE(exchange, link);
    free(exchange->body);
    free(exchange);
}

static void on_connection(void *context, struct MHD_Connection *connection, void **state,
                          enum MHD_ConnectionNotificationCode code)
{
    Http *http = context;

    if (code == MHD_CONNECTION_NOTIFY_STARTED) {
        IpAddress address = tcp_address_of(
            MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr);
        int socket =
            MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
        *state = http_connections_add(&http->connections, socket, address);
    } else {
        http_connections_remove(&http->connections, *state);
        /* A full daemon stops listening, and listens again only when it is next run. */
        http->has_more_to_do = true;
    }
}

Http *http_open(const HttpDef *def)
{
    int connections_max = def->port == API_PORT_WEB ? WEB_CONNECTIONS_MAX : HTTP_CONNECTIONS_MAX;
    Http *http = allocate(1, sizeof *http);

    http->def = *def;
    http_connections_start(&http->connections, connections_max);
    /* clang-format off */
    http->daemon = MHD_start_daemon(
        MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME | MHD_ALLOW_UPGRADE, 0, NULL, NULL, on_request, http,
        MHD_OPTION_LISTEN_SOCKET, def->listener,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)(connections_max + HTTP_CLOSING_MAX),
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)HTTP_SILENCE_SECONDS,
        MHD_OPTION_URI_LOG_CALLBACK, on_first_line, http,
        MHD_OPTION_NOTIFY_COMPLETED, on_completed, http,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, http,
        MHD_OPTION_END);
    /* clang-format on */
    if (http->daemon == NULL) {
        log_line(LOG_ERROR, "cannot start libmicrohttpd: %s", strerror(errno));
        free(http);
        return NULL;
    }
    uv_timer_init(def->loop, &http->timer);
    uv_poll_init(def->loop, &http->poll,
                 MHD_get_daemon_info(http->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd);
    http->timer.data = http->poll.data = http;
    uv_poll_start(&http->poll, UV_READABLE, on_ready);
    return http;
}

static void on_timer_closed(uv_handle_t *timer)
{
    free(timer->data);
}

static void on_poll_closed(uv_handle_t *poll)
{
    Http *http = poll->data;
    uv_close((uv_handle_t *)&http->timer, on_timer_closed);
}

void http_close(Http *http)
{
    if (http == NULL) {
        return;
    }
    /* The library will not stop with a connection suspended. */
    for (HttpExchange *exchange = LIST_FIRST(&http->exchanges); exchange != NULL;
         exchange = LIST_NEXT(exchange, link)) {
        if (exchange->is_suspended) {
            MHD_resume_connection(exchange->connection);
        }
    }
    uv_timer_stop(&http->timer);
    uv_close((uv_handle_t *)&http->poll, on_poll_closed);
    MHD_stop_daemon(http->daemon);
}
