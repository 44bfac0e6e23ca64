/* lan.h: finds servers on this machine's networks, by broadcasting the status query. */
#pragma once

#include "client/platform/platform.h"
#include "client/session/address.h"
#include "proto/status_query.h"

enum { LAN_SERVER_MAX = 32, IP_TEXT_SIZE = sizeof "255.255.255.255" };

typedef struct LanServer {
    char host[IP_TEXT_SIZE];
    char status[STATUS_DATAGRAM_BYTES]; /* printable, but whatever the server chose to say */
    Microseconds heard;
} LanServer;

typedef struct LanFindings {
    bool has_network;
    int count;
    LanServer servers[LAN_SERVER_MAX]; /* in the order found; one that falls silent is dropped */
} LanFindings;

typedef struct LanSearch LanSearch;

/* Looks on the default port. */
LanSearch *lan_search_open(void);
void lan_search_close(LanSearch *search);
/* Asks once a second, and never waits. The result lasts until the close. */
const LanFindings *lan_search_update(LanSearch *search, Microseconds now);

/* Where others on the first such network find this machine. Sends nothing. False with none. */
bool lan_own_host(char host[static IP_TEXT_SIZE]);
