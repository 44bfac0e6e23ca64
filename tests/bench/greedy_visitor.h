/* greedy_visitor.h: one address that takes all that it can of the benchmark's own server. */
#pragma once

#include "client/session/session.h"

#define LONG_LEVEL "long-large"
#define BRIEF_LEVEL "brief-large"

typedef enum Role {
    ROLE_ROOM_OPENER, /* leaves each room at once */
    ROLE_PLACE_TAKER,
    ROLE_LINGERING_ASKER,
    ROLE_ROOM_LISTER,
    ROLE_SCORE_LISTER,
    ROLE_DOWNLOADER, /* joins LONG_LEVEL again and again */
    ROLE_BRIEF_RUNNER,
    ROLE_SILENT,
    ROLE_COUNT,
} Role;

typedef struct Way {
    const ClientTransport *transport;
    Address address;
} Way;

enum { WAY_COUNT = 2 };

typedef struct GreedyVisitorDef {
    Way ways[WAY_COUNT];                /* each role's connections take them in turn */
    int places;                         /* how many it takes and keeps */
    Microseconds all_roles_at, ends_at; /* until the first, it only opens rooms and takes places */
} GreedyVisitorDef;

/* Adds up how often each role got what it came for. */
void greedy_visitor_run(const GreedyVisitorDef *def, int successes[static ROLE_COUNT]);
const char *role_name(Role role);
