#include "client/net/route.h"

#include "shared/memory.h"

#include <stdlib.h>
#include <string.h>

Route *route_open(const Address *address)
{
    Route *route = allocate(1, sizeof *route);

    route->address = *address;
    return route;
}

void route_close(Route *route)
{
    if (route->lookup != NULL) {
        lookup_release(route->lookup);
    }
    free(route);
}

void route_note_answer(Route *route, uint32_t ip)
{
    Address *address = &route->address;

    route->answered_ip = ip;
    for (int i = 0; i < address->other_ip_count; i++) {
        if (address->other_ips[i] == ip) {
            address->other_ips[i] = address->ip;
            address->ip = ip;
        }
    }
}

static bool is_numeric(const char *host)
{
    return host[strspn(host, "0123456789.")] == '\0';
}

void route_refresh(Route *route)
{
    const LookupResult *result = route->lookup == NULL ? NULL : lookup_result(route->lookup);

    if (result != NULL) {
        if (result->found) {
            route->address = result->address;
            route_note_answer(route, route->answered_ip);
        }
        lookup_release(route->lookup);
        route->lookup = NULL;
    }
    if (route->was_dialled && route->lookup == NULL && !is_numeric(route->address.host)) {
        route->lookup = lookup_start(&route->address);
    }
    route->was_dialled = true;
}
