/* api.h: finds the route for a request, and checks the caller's access. It uses no socket. */
#pragma once

#include "server/edge/edge.h"
#include "server/fleet/handover.h"
#include "server/ops/call.h"
#include "server/ops/relay.h"
#include "server/ops/room_list_cache.h"
#include "server/ops/tick_times.h"
#include "server/rooms/address_counts.h"
#include "server/store/store.h"

#include <uv.h>

/* What players are told, so that they can invite others. */
typedef struct Invitation {
    const char *url, *address; /* each NULL unless the host gave it */
    uint16_t port, web_port;   /* the second is 0 if it is off */
    char lan_url[96];          /* the public port, by this machine's own address; "" if it is off */
    bool is_web_local;         /* only this machine can reach it */
} Invitation;

/* Of public calls that wait for the store. The last places are for addresses that have few. */
enum { WAITING_CALLS_MAX = 48, WAITING_CALLS_SHARED = 16, WAITING_CALLS_FEW = 4 };

/* Borrows everything. Use it on the loop's thread, between ticks. */
struct Api {
    Lobby *lobby;
    Store *store;
    Directory *directory;     /* NULL outside a fleet */
    const Handover *handover; /* likewise */
    Relays relays;            /* started only in a fleet */
    const Edge *edge;
    const TickTimes *tick_times;
    int max_clients;
    bool has_password;
    const char *name, *motd; /* each may be NULL */
    Invitation invitation;
    const char *admin_token; /* NULL switches admin off */
    uv_loop_t *loop;
    const ContentSources *sources;
    void *context;
    /* Begins to read the levels again, and later calls api_reloaded(). */
    void (*reload)(void *context);

    AddressCounts waiting; /* public calls that wait for the store */
    int waiting_count;
    RoomListCache room_lists;
    Call *awaiting_reload;
    bool is_stopped;
};

typedef struct Request {
    const char *method;
    const char *target;        /* the path, with its query */
    const char *authorization; /* the header, or NULL */
    Bytes body;                /* followed by a NUL */
    uint8_t **body_owner;      /* if given, a route may take the body over, and clear this */
    ApiPort port;
    bool accepts_gzip;
    IpAddress address;
    Key identity;       /* that a game connection has proved */
    bool lacks_classic; /* from a 0.1.0 client, which could not ask for that mode by name */
    bool stays_here;    /* from a client that cannot be sent on to another server */
} Request;

/* What a request's headers allow its body to be. */
typedef struct BodyLimit {
    size_t bytes;
    const char *refusal; /* of a larger one; NULL if api_handle() refuses it whatever its body */
} BodyLimit;

BodyLimit api_body_limit(const Api *api, const Request *request);
/* Takes any request. The responder is called once, now or later, unless the API stops first. */
void api_handle(Api *api, const Request *request, Responder responder);
/* For the lobby, whose players' menus ask too. */
QueryHandler api_query_handler(Api *api);
void api_reloaded(Api *api, bool is_valid, const Report *report);
/* No responder is called from now on. The Api must stay in place until the store has closed. */
void api_stop(Api *api);
