#include "client/net/dialler.h"

#include "shared/memory.h"

#include <stdlib.h>
#include <string.h>

Dialler *dialler_open(const Address *address)
{
    Dialler *dialler = allocate(1, sizeof *dialler);

    dialler->address = *address;
    if (address->is_redirect) {
        dialler->lookup = lookup_start(address);
    }
    return dialler;
}

void dialler_close(Dialler *dialler)
{
    if (dialler->lookup != NULL) {
        lookup_release(dialler->lookup);
    }
    free(dialler);
}

void dialler_note_answer(Dialler *dialler, uint32_t ip)
{
    Address *address = &dialler->address;

    dialler->answered_ip = ip;
    for (int i = 0; i < address->other_ip_count; i++) {
        if (address->other_ips[i] == ip) {
            address->other_ips[i] = address->ip;
            address->ip = ip;
        }
    }
}

static void take_lookup(Dialler *dialler)
{
    const LookupResult *result = dialler->lookup == NULL ? NULL : lookup_result(dialler->lookup);

    if (result != NULL) {
        if (result->found) {
            dialler->address = result->address;
            dialler_note_answer(dialler, dialler->answered_ip);
        }
        lookup_release(dialler->lookup);
        dialler->lookup = NULL;
    }
}

bool dialler_is_resolved(Dialler *dialler)
{
    if (!dialler->address.is_redirect || dialler->address.ip != 0) {
        return true;
    }
    take_lookup(dialler);
    return dialler->address.ip != 0;
}

static bool is_numeric(const char *host)
{
    return host[strspn(host, "0123456789.")] == '\0';
}

void dialler_refresh(Dialler *dialler)
{
    take_lookup(dialler);
    if (dialler->was_dialled && dialler->lookup == NULL && !is_numeric(dialler->address.host)) {
        dialler->lookup = lookup_start(&dialler->address);
    }
    dialler->was_dialled = true;
}
