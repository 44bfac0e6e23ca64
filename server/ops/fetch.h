/* fetch.h: asks an HTTP server something through libcurl, and waits. Never call it on the tick. */
#pragma once

#include "shared/bytes.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct Fetch {
    const char *method; /* NULL for GET */
    const char *url;
    const char *json;  /* the body, or NULL */
    const char *token; /* a bearer token, or NULL */
    long timeout_ms;
    Bytes zip; /* a body in place of `json`, if it has data */
} Fetch;

typedef struct Fetched {
    int status;          /* 0 if no answer came */
    const char *problem; /* why none came */
    char *body;          /* followed by a NUL, and never NULL. free() it */
    size_t size;
} Fetched;

/* Goes straight to the server: through no proxy, and following no redirection. */
Fetched fetch(const Fetch *request);
