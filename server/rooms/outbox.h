/* outbox.h: sends large messages a few parts in each tick, so that no download holds up a game. */
#pragma once

#include "server/rooms/connection.h"

enum {
    OUTBOX_DIRECT_BYTES_MAX =
        64 << 10,                    /* a message up to this goes at once, if none is before it */
    OUTBOX_WINDOW_BYTES = 128 << 10, /* undelivered to one peer, past which its next part waits */
    /* In one tick. A part is up to SERVER_PACKET_MAX. */
    OUTBOX_PARTS_PER_ADDRESS = 16,
    OUTBOX_PARTS_IN_ALL = 64,
};

/* Immutable, so that any number of connections can be sent one copy. */
typedef struct SharedMessage SharedMessage;

/* Copies a message that began with message_begin(). */
SharedMessage *shared_message_create(Wire *message);
void shared_message_release(SharedMessage *message);

/* The outboxes that have something to send, next in turn first. */
typedef TAILQ_HEAD(OutboxQueue, Outbox) OutboxQueue;

Outbox *outbox_create(OutboxQueue *queue, Connection *connection);
/* What it has not sent is lost. */
void outbox_destroy(Outbox *outbox);
bool outbox_is_empty(const Outbox *outbox);

/* Like connection_send_message(), but retains the message if it must wait. */
void connection_send_shared(const Connection *connection, SharedMessage *message);

/* Once a tick. */
void outbox_send_parts(OutboxQueue *queue);
/* A connection with more than BACKLOG_BYTES_MAX waiting, or NULL. */
Connection *outbox_find_overflow(const OutboxQueue *queue);
