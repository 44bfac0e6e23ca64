#include "server/net/transports.h"

#include <assert.h>

#define LIST_OPENER(open) open,

static Transport *(*const openers[])(const TransportDef *def) = {TRANSPORT_OPENERS(LIST_OPENER)};

static_assert(COUNT_OF(openers) <= TRANSPORT_MAX, "the edge must have room for every transport");

bool transports_open(Edge *edge, const TransportDef *def)
{
    for (size_t i = 0; i < COUNT_OF(openers); i++) {
        Transport *transport = openers[i](def);
        if (transport == NULL) {
            return false;
        }
        edge_add_transport(edge, transport);
    }
    return true;
}
