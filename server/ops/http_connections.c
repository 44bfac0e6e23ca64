#include "server/ops/http_connections.h"

#include "shared/memory.h"

#include <stdlib.h>
#include <sys/socket.h>

struct HttpConnection {
    int socket;
    IpAddress subscriber;
    int sharers; /* how many listed connections have that subscriber, this one included */
    bool is_listed;
    TAILQ_ENTRY(HttpConnection) link;
};

void http_connections_start(HttpConnections *connections, int count_max)
{
    *connections = (HttpConnections){.count_max = count_max};
    TAILQ_INIT(&connections->by_age);
}

/* Returns how many there are. */
static int change_sharers(HttpConnections *connections, IpAddress subscriber, int change)
{
    HttpConnection *other = NULL;
    int count = 0;

    TAILQ_FOREACH(other, &connections->by_age, link)
    {
        if (ip_address_equal(other->subscriber, subscriber)) {
            other->sharers += change;
            count++;
        }
    }
    return count;
}

static void unlist(HttpConnections *connections, HttpConnection *connection)
{
    TAILQ_REMOVE(&connections->by_age, connection, link);
    connection->is_listed = false;
    connections->count--;
    (void)change_sharers(connections, connection->subscriber, -1);
}

static void evict_one(HttpConnections *connections)
{
    HttpConnection *evicted = TAILQ_FIRST(&connections->by_age), *other = NULL;
    struct linger discard_unsent = {.l_onoff = 1};

    TAILQ_FOREACH(other, &connections->by_age, link)
    {
        evicted = other->sharers > evicted->sharers ? other : evicted;
    }
    /* The library owns the socket, and closes it on seeing that it has ended. */
    (void)setsockopt(evicted->socket, SOL_SOCKET, SO_LINGER, &discard_unsent,
                     sizeof discard_unsent);
    (void)shutdown(evicted->socket, SHUT_RDWR);
    unlist(connections, evicted);
}

HttpConnection *http_connections_add(HttpConnections *connections, int socket, IpAddress address)
{
    HttpConnection *connection = allocate(1, sizeof *connection);

    *connection = (HttpConnection){socket, ip_address_subscriber(address), .is_listed = true};
    connection->sharers = 1 + change_sharers(connections, connection->subscriber, 1);
    TAILQ_INSERT_TAIL(&connections->by_age, connection, link);
    if (++connections->count > connections->count_max) {
        evict_one(connections);
    }
    return connection;
}

void http_connections_touch(HttpConnections *connections, HttpConnection *connection)
{
    if (connection->is_listed) {
        TAILQ_REMOVE(&connections->by_age, connection, link);
        TAILQ_INSERT_TAIL(&connections->by_age, connection, link);
    }
}

void http_connections_remove(HttpConnections *connections, HttpConnection *connection)
{
    if (connection->is_listed) {
        unlist(connections, connection);
    }
    free(connection);
}
