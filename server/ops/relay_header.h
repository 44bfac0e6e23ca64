/* relay_header.h: how a server tells another of its fleet whose WebSocket it is relaying. */
#pragma once

#include "proto/identity.h"
#include "server/rooms/ip_address.h"

#define RELAY_HEADER "Crownfire-Relay"

enum {
    RELAY_HEADER_BYTES = 160,
    /* Allows for clocks that differ, and limits the use of one that was overheard. */
    RELAY_HEADER_SECONDS = 5 * 60,
};

/* The visitor's address and the time, with a code that takes the fleet's secret key to make. */
void relay_header_write(const Key *secret, IpAddress visitor, int64_t unix_seconds,
                        char value[static RELAY_HEADER_BYTES]);
/* Takes any text. False unless it was written with this key, at about this time. */
bool relay_header_read(const Key *secret, const char *value, int64_t unix_seconds,
                       IpAddress *visitor);
