#include "server/app/listeners.h"

#include "server/app/public_names.h"
#include "server/net/websocket_transport.h"
#include "server/ops/tcp_listener.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

enum { OTHER_FILES = 128 }; /* databases, watched folders and the rest */

/* The usual soft limit is 1,024 files. Each browser needs one, or two if it is relayed. */
static void raise_file_limit(const ServerSettings *settings)
{
    int max_clients = (int)settings->max_clients;
    int relay_files = settings->database != NULL ? 2 * max_clients : 0;
    int wanted = websocket_transport_capacity(max_clients) + relay_files + HTTP_CONNECTIONS_MAX +
                 WEB_CONNECTIONS_MAX + 2 * HTTP_CLOSING_MAX + OTHER_FILES;
    struct rlimit files;

    if (getrlimit(RLIMIT_NOFILE, &files) != 0 || files.rlim_cur >= (rlim_t)wanted) {
        return;
    }
    files.rlim_cur = files.rlim_max < (rlim_t)wanted ? files.rlim_max : (rlim_t)wanted;
    (void)setrlimit(RLIMIT_NOFILE, &files);
    if (files.rlim_cur < (rlim_t)wanted) {
        log_line(LOG_WARNING,
                 "only %d files may be open, and a server full of browsers needs %d; raise the "
                 "limit (ulimit -n), or lower --max-clients",
                 (int)files.rlim_cur, wanted);
    }
}

static IpAddress parsed(const char *text)
{
    IpAddress address;
    (void)ip_address_parse(text, &address); /* the settings have checked it */
    return address;
}

static bool open_http(Listeners *listeners, const ServerSettings *settings, HttpDef def,
                      uint16_t *port)
{
    IpAddress host = parsed(settings->http_bind);
    char endpoint[TCP_ENDPOINT_BYTES];

    *port = (uint16_t)settings->http_port.whole;
    def.port = API_PORT_HTTP;
    def.listener = tcp_listener_open(host, port);
    if (def.listener < 0) {
        const char *cause = strerror(errno);
        log_line(LOG_ERROR,
                 "cannot serve HTTP on %s: %s; choose another --http-bind or --http-port, or use "
                 "--http-port off",
                 tcp_endpoint_format(host, *port, endpoint), cause);
        return false;
    }
    log_line(LOG_INFO, "the page is at http://%s/", tcp_endpoint_format(host, *port, endpoint));
    listeners->http = http_open(&def);
    return listeners->http != NULL;
}

/* -1 after logging why. `http_port` is 0 if that is off. */
static int listen_for_browsers(const ServerSettings *settings, IpAddress host, uint16_t *port,
                               uint16_t http_port)
{
    bool is_http_port = http_port != 0 && *port == http_port;
    int listener = is_http_port ? -1 : tcp_listener_open(host, port);
    char endpoint[TCP_ENDPOINT_BYTES];

    if (listener < 0 && !settings->has_web_port && settings->port == 0) {
        *port = 0; /* the host asked for any port that is free */
        is_http_port = false;
        listener = tcp_listener_open(host, port);
    }
    if (listener < 0) {
        const char *cause = is_http_port ? "that is the --http-port" : strerror(errno);
        log_line(settings->has_web_port ? LOG_ERROR : LOG_WARNING,
                 "browsers cannot join on TCP %s: %s; choose another --web-bind or --web-port, or "
                 "use --web-port off",
                 tcp_endpoint_format(host, *port, endpoint), cause);
    }
    return listener;
}

/* This machine's first address on a network, or else its loopback. */
static IpAddress find_own_address(void)
{
    IpAddress found = parsed("127.0.0.1");
    uv_interface_address_t *interfaces = NULL;
    int count = 0;

    if (uv_interface_addresses(&interfaces, &count) != 0) {
        return found;
    }
    for (int i = count - 1; i >= 0; i--) {
        if (!interfaces[i].is_internal && interfaces[i].address.address4.sin_family == AF_INET) {
            found = tcp_address_of((const struct sockaddr *)&interfaces[i].address);
        }
    }
    uv_free_interface_addresses(interfaces, count);
    return found;
}

static void set_link(Invitation *invitation, IpAddress host, uint16_t port)
{
    bool is_any = !ip_address_is_set(host) || ip_address_equal(host, ip_address_from_v4(0));
    char endpoint[TCP_ENDPOINT_BYTES];

    log_line(LOG_INFO, "listening for browsers on TCP %s",
             tcp_endpoint_format(host, port, endpoint));
    (void)snprintf(invitation->lan_url, sizeof invitation->lan_url, "http://%s/",
                   tcp_endpoint_format(is_any ? find_own_address() : host, port, endpoint));
    log_line(LOG_INFO, "players can join at %s",
             invitation->url != NULL ? invitation->url : invitation->lan_url);
}

static bool open_web(Listeners *listeners, const ServerSettings *settings, HttpDef def,
                     uint16_t http_port)
{
    Invitation *invitation = &def.api->invitation;
    IpAddress host = parsed(settings->web_bind);
    uint16_t port = settings->has_web_port ? (uint16_t)settings->web_port.whole : invitation->port;

    def.port = API_PORT_WEB;
    def.listener = listen_for_browsers(settings, host, &port, http_port);
    if (def.listener < 0) {
        return !settings->has_web_port; /* nobody asked for the default, so the game goes on */
    }
    if (settings->public_url != NULL) {
        def.base_path = strchr(strstr(settings->public_url, "://") + strlen("://"), '/');
    }
    invitation->web_port = port;
    invitation->is_web_local = ip_address_is_loopback(host);
    set_link(invitation, host, port);
    listeners->web = http_open(&def);
    return listeners->web != NULL;
}

/* To a player, an address with no port means the default one. */
static const char *choose_address(Listeners *listeners, const ServerSettings *settings,
                                  uint16_t port)
{
    if (settings->fleet_address != NULL) {
        return settings->fleet_address;
    }
    if (settings->public_address == NULL || port == DEFAULT_PORT) {
        return settings->public_address;
    }
    public_address_add_port(settings->public_address, port, listeners->public_address,
                            sizeof listeners->public_address);
    return listeners->public_address;
}

bool listeners_open(Listeners *listeners, const ServerSettings *settings, uv_loop_t *loop, Api *api)
{
    HttpDef def = {
        .loop = loop,
        .api = api,
        .proxies = &settings->trusted_proxies,
        .transport = websocket_transport_of(api->edge),
        .adopt = websocket_transport_adopt,
    };
    uint16_t http_port = 0;
    uint16_t port = edge_transport(api->edge, 0)->port;

    api->invitation = (Invitation){
        .url = settings->public_url,
        .address = choose_address(listeners, settings, port),
        .port = port,
    };
    raise_file_limit(settings);
    return (settings->http_port.is_word || open_http(listeners, settings, def, &http_port)) &&
           (settings->web_port.is_word || open_web(listeners, settings, def, http_port));
}

void listeners_close(Listeners *listeners)
{
    http_close(listeners->web);
    http_close(listeners->http);
}
