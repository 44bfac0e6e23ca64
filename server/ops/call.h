/* call.h: one API request and its response, over HTTP or the game port. */
#pragma once

#include "proto/protocol.h"
#include "server/rooms/ip_address.h"
#include "server/store/viewer.h"
#include "shared/json/report.h"

#include <cJSON.h>
#include <stdbool.h>

typedef struct Api Api;

typedef enum HttpStatus {
    HTTP_SWITCHING_PROTOCOLS = 101,
    HTTP_OK = 200,
    HTTP_BAD_REQUEST = 400,
    HTTP_UNAUTHORIZED = 401,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_METHOD_NOT_ALLOWED = 405,
    HTTP_CONFLICT = 409,
    HTTP_CONTENT_TOO_LARGE = 413,
    HTTP_URI_TOO_LONG = 414,
    HTTP_UNPROCESSABLE = 422,
    HTTP_UNAVAILABLE = 503,
} HttpStatus;

/* Which way a request came. */
typedef enum ApiPort {
    API_PORT_HTTP = 1 << 0, /* the host's own, with admin and metrics */
    API_PORT_WEB = 1 << 1,  /* public HTTP */
    API_PORT_GAME = 1 << 2, /* a game connection, which has proved the server's password */
} ApiPort;

enum { TARGET_BYTES_MAX = 512, BODY_BYTES_MAX = 4096, PARAMETER_BYTES = TARGET_BYTES_MAX };

typedef struct Response {
    HttpStatus status;
    const char *type;
    const char *header, *header_value; /* one more, or NULL; these last only for the call */
    Bytes body;                        /* the receiver must free() its data */
    bool is_static;                    /* unless this is set, which only HTTP ports allow */
    const char *encoding;              /* of the body, or NULL */
} Response;

typedef struct Responder {
    void *context;
    uint64_t ticket;
    void (*respond)(void *context, uint64_t ticket, const Response *response);
} Responder;

typedef struct Call {
    Api *api;
    Responder responder;
    ApiPort port;
    IpAddress address;
    bool is_counted; /* among those that wait for the store */
    Viewer viewer;
    bool accepts_gzip;
    bool lacks_classic, stays_here; /* as in its Request */
    char path[TARGET_BYTES_MAX + 1];
    const char *query; /* what followed the '?' */
    const char *tail;  /* what the path has beyond its route */
    cJSON *body;       /* the object that came with a POST */
    Bytes file;        /* in its place, for a route that takes a file; the route must free() it */
    struct Call *next; /* in a list of calls that wait for a reload */
    void (*reloaded)(struct Call *call, bool is_valid, const Report *report);
} Call;

/* Each call ends with exactly one of these three, now or later, and is then gone. */
void call_respond(Call *call, Response response);
/* Takes `json` over. */
void call_succeed(Call *call, cJSON *json);
__attribute__((format(printf, 3, 4))) void call_fail(Call *call, HttpStatus status,
                                                     const char *format, ...);

void response_free(Response response);
/* Takes `json` over. */
Response json_response(HttpStatus status, cJSON *json);
Response error_response(HttpStatus status, const char *sentence);

/* False if the query has no value for `name`. The value is decoded, as a form's is. */
bool call_parameter(const Call *call, const char *name, char value[static PARAMETER_BYTES]);

/* Every digit, where cJSON would round. */
void json_add_integer(cJSON *object, const char *key, uint64_t value);
/* In quotes, since many readers of JSON would round it. */
void json_add_id(cJSON *object, const char *key, uint64_t id);
/* `unranked`: an array with a word for each UnrankedReason bit. */
void json_add_unranked_reasons(cJSON *object, unsigned reasons);
/* Returns the new, empty object. */
cJSON *json_append_object(cJSON *array);
