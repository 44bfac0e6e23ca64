/* services.h: the parts that face the host and the fleet: the API, HTTP, the directory and Agones.
 */
#pragma once

#include "server/app/listeners.h"
#include "server/app/membership.h"
#include "server/app/reloader.h"
#include "server/app/server_settings.h"
#include "server/app/tick_loop.h"
#include "server/ops/agones.h"
#include "server/ops/token.h"

/* Starts zeroed, and must stay in place until services_finish(). */
typedef struct Services {
    Api api;
    Listeners listeners;
    ServerKey key; /* its own; set before the start */
    Membership membership;
    Agones *agones; /* NULL without a sidecar */
    char token[TOKEN_SIZE];
} Services;

/* Once the tick loop has started. False after logging why; stop and finish it either way. */
bool services_start(Services *services, const ServerSettings *settings, const TickLoop *tick_loop,
                    Reloader *reloader, Store *store);
/* Lets the loop end. */
void services_stop(Services *services);
/* Once the loop has ended, and before the store closes. */
void services_close(Services *services);
/* Last of all, when everything is saved. */
void services_finish(Services *services);
