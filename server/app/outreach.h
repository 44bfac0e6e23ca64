/* outreach.h: the parts that face the host and the fleet: the API, HTTP and Agones. */
#pragma once

#include "server/app/engine.h"
#include "server/app/reloader.h"
#include "server/app/settings.h"
#include "server/ops/agones.h"
#include "server/ops/http.h"
#include "server/ops/token.h"

/* Starts zeroed, and must stay in place until outreach_finish(). */
typedef struct Outreach {
    Api api;
    Http *http;     /* NULL if it is off */
    Agones *agones; /* NULL outside a fleet */
    char token[TOKEN_SIZE];
} Outreach;

/* Once the engine has started. False after logging why; stop and finish it either way. */
bool outreach_start(Outreach *outreach, const Settings *settings, const Engine *engine,
                    Reloader *reloader, Store *store);
/* Lets the loop end. */
void outreach_stop(Outreach *outreach);
/* Last of all, when everything is saved. */
void outreach_finish(Outreach *outreach);
