/* server_location.h: where the server on this machine keeps its data and answers, by its settings.
 */
#pragma once

#include "shared/memory.h"
#include "shared/options.h"

/* Starts as {0}, but for a `config` or `data` that a flag gave. */
typedef struct ServerLocation {
    const char *config;
    const char *data;
    const char *http_bind;
    WholeOrWord http_port;                /* the word is "off" */
    const char *database, *database_file; /* each may be NULL */
    Arena texts;                          /* the caller frees it */
} ServerLocation;

typedef enum LocationScope { LOCATION_WITHOUT_DATABASE, LOCATION_WITH_DATABASE } LocationScope;

/* Reads the environment and the settings file as the server does. False after logging why not. */
bool server_location_read(ServerLocation *location, const char *program, LocationScope scope);
