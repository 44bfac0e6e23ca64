/* listeners.h: opens the two TCP ports: the host's own, and the public one for browsers. */
#pragma once

#include "server/app/server_settings.h"
#include "server/ops/http.h"

/* Starts zeroed. A port is NULL if it is off. */
typedef struct Listeners {
    Http *http, *web;
    char public_address[DIRECTORY_ADDRESS_BYTES]; /* for the invitation */
} Listeners;

/* Also fills in `api->invitation`. False after logging why; close them either way. */
bool listeners_open(Listeners *listeners, const ServerSettings *settings, uv_loop_t *loop,
                    Api *api);
void listeners_close(Listeners *listeners);
