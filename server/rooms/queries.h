/* queries.h: connections that come only to ask the public API something. */
#pragma once

#include "server/rooms/admission.h"

enum {
    QUERY_MAX = 16, /* that wait for an answer, or have not yet received all of it */
    QUERY_KEPT_TICKS = 2 * TICKS_PER_SECOND, /* before one may be dropped for its own address */
};

/* Past QUERY_MAX, the address that has the most loses its oldest. */
DisconnectReason query_start(Lobby *lobby, Connection *connection, const Hello *hello);
