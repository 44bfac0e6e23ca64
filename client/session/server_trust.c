#include "client/session/server_trust.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static bool is_loopback(const char *host, uint32_t ip)
{
    enum { LOOPBACK_NETWORK = 127 };
    uint8_t octets[sizeof ip];

    memcpy(octets, &ip, sizeof ip);
    return octets[0] == LOOPBACK_NETWORK || strcmp(host, "localhost") == 0 ||
           strcmp(host, "[::1]") == 0 ||
           (strncmp(host, "127.", strlen("127.")) == 0 &&
            host[strspn(host, "0123456789.")] == '\0');
}

ServerTrust server_trust_load(const KnownServers *known, const Address *address)
{
    char host[sizeof address->host] = "";
    size_t length = strlen(address->host);

    /* A name means the same with a dot at its end. */
    length -= length > 0 && address->host[length - 1] == '.';
    for (size_t i = 0; i < length; i++) {
        host[i] = (char)tolower((unsigned char)address->host[i]);
    }
    ServerTrust trust = {.is_loopback = is_loopback(host, address->ip)};

    trust.known = trust.is_loopback ? NULL : known;
    (void)snprintf(trust.name, sizeof trust.name, "%s:%u", host, address->port);
    if (trust.known != NULL && !known->find(known->context, trust.name, &trust.key)) {
        trust.key = (Key){0};
    }
    return trust;
}

bool server_trust_check(ServerTrust *trust, const Key *key)
{
    if (trust->is_loopback || !key_is_set(&trust->key)) {
        server_trust_replace(trust, key);
    }
    return key_equal(&trust->key, key);
}

void server_trust_replace(ServerTrust *trust, const Key *key)
{
    trust->key = *key;
    if (trust->known != NULL) {
        trust->known->remember(trust->known->context, trust->name, key);
    }
}
