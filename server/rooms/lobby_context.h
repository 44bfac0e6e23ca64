/* lobby_context.h: what all of a lobby's rooms share. */
#pragma once

#include "server/rooms/content_cache.h"
#include "server/rooms/lobby_fleet.h"
#include "server/rooms/outbox.h"
#include "server/rooms/room_index.h"
#include "server/sim/events.h"
#include "shared/daily.h"

typedef struct LobbyContext {
    LobbyDef def;
    Events *events;
    ContentCache content_cache;
    OutboxQueue outboxes;
    RoomIndex rooms_by_holder; /* the identity of each held seat */
    uint64_t ticks;            /* the lobby's clock, which counts sleep too */
    LobbyCounters counters;
    Visitors *visitors;     /* may be NULL */
    const FleetLink *fleet; /* NULL outside a fleet */
} LobbyContext;

static inline int64_t lobby_context_unix_seconds(const LobbyContext *context)
{
    return context->def.unix_seconds != NULL ? context->def.unix_seconds() : 0;
}

static inline FleetContact lobby_context_fleet_contact(const LobbyContext *context)
{
    return context->fleet != NULL ? context->fleet->contact(context->fleet->context) : FLEET_ALONE;
}

static inline void lobby_context_tell_fleet(const LobbyContext *context)
{
    if (context->fleet != NULL) {
        context->fleet->changed(context->fleet->context);
    }
}

static inline uint64_t lobby_context_daily_seed(const LobbyContext *context)
{
    return daily_seed(lobby_context_unix_seconds(context));
}
