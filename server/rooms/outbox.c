#include "server/rooms/outbox.h"

#include "server/rooms/address_counts.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

struct SharedMessage {
    int references;
    size_t size;
    uint8_t bytes[];
};

typedef struct WaitingMessage {
    STAILQ_ENTRY(WaitingMessage) link;
    SharedMessage *message;
    size_t sent;
} WaitingMessage;

struct Outbox {
    OutboxQueue *queue; /* it is in that unless it is empty */
    TAILQ_ENTRY(Outbox) link;
    Connection *connection;
    STAILQ_HEAD(, WaitingMessage) messages;
    size_t bytes;
};

/* Without the mark of its first part. */
static Bytes body_of(Wire *message)
{
    Bytes written = wire_written(message);

    assert(!message->failed);
    return (Bytes){written.data + 1, written.size - 1};
}

SharedMessage *shared_message_create(Wire *message)
{
    Bytes body = body_of(message);
    SharedMessage *shared = reallocate(NULL, 1, sizeof *shared + body.size);

    shared->references = 1;
    shared->size = body.size;
    memcpy(shared->bytes, body.data, body.size);
    return shared;
}

void shared_message_release(SharedMessage *message)
{
    if (--message->references == 0) {
        free(message);
    }
}

Outbox *outbox_create(OutboxQueue *queue, Connection *connection)
{
    Outbox *outbox = allocate(1, sizeof *outbox);

    *outbox = (Outbox){.queue = queue, .connection = connection};
    STAILQ_INIT(&outbox->messages);
    return outbox;
}

bool outbox_is_empty(const Outbox *outbox)
{
    return STAILQ_EMPTY(&outbox->messages);
}

static void remove_first(Outbox *outbox)
{
    WaitingMessage *first = STAILQ_FIRST(&outbox->messages);

    STAILQ_REMOVE_HEAD(&outbox->messages, link);
    outbox->bytes -= first->message->size;
    shared_message_release(first->message);
    free(first);
}

void outbox_destroy(Outbox *outbox)
{
    if (!outbox_is_empty(outbox)) {
        TAILQ_REMOVE(outbox->queue, outbox, link);
    }
    while (!outbox_is_empty(outbox)) {
        remove_first(outbox);
    }
    free(outbox);
}

/* Gives how much of the body has gone after this part. */
static size_t send_part(const Connection *connection, Bytes body, size_t sent)
{
    size_t size_max = connection->part_bytes - 1;
    bool has_more = body.size - sent > size_max;
    size_t size = has_more ? size_max : body.size - sent;
    uint8_t part[SERVER_PACKET_MAX];

    part[0] = has_more ? PART_MORE : PART_LAST;
    memcpy(part + 1, body.data + sent, size);
    connection_send(connection, CHANNEL_CONTROL, (Bytes){part, 1 + size});
    return sent + size;
}

static bool send_directly(const Connection *connection, Bytes body)
{
    if (connection->outbox != NULL &&
        (body.size > OUTBOX_DIRECT_BYTES_MAX || !outbox_is_empty(connection->outbox))) {
        return false;
    }
    for (size_t sent = 0; sent < body.size;) {
        sent = send_part(connection, body, sent);
    }
    return true;
}

/* Takes one reference over. */
static void append(Outbox *outbox, SharedMessage *message)
{
    WaitingMessage *waiting = allocate(1, sizeof *waiting);

    if (outbox_is_empty(outbox)) {
        TAILQ_INSERT_TAIL(outbox->queue, outbox, link);
    }
    waiting->message = message;
    outbox->bytes += message->size;
    STAILQ_INSERT_TAIL(&outbox->messages, waiting, link);
}

void connection_send_message(const Connection *connection, Wire *message)
{
    if (!send_directly(connection, body_of(message))) {
        append(connection->outbox, shared_message_create(message));
    }
}

void connection_send_shared(const Connection *connection, SharedMessage *message)
{
    if (!send_directly(connection, (Bytes){message->bytes, message->size})) {
        message->references++;
        append(connection->outbox, message);
    }
}

/* A turn is about as much as the largest part, and any small messages that waited for it. */
static void take_turn(Outbox *outbox)
{
    size_t bytes = 0;

    while (!outbox_is_empty(outbox) && bytes < SERVER_PACKET_MAX * 15 / 16) {
        WaitingMessage *first = STAILQ_FIRST(&outbox->messages);
        Bytes body = {first->message->bytes, first->message->size};
        size_t before = first->sent;

        first->sent = send_part(outbox->connection, body, before);
        bytes += first->sent - before;
        if (first->sent == body.size) {
            remove_first(outbox);
        }
    }
    TAILQ_REMOVE(outbox->queue, outbox, link);
    if (!outbox_is_empty(outbox)) {
        TAILQ_INSERT_TAIL(outbox->queue, outbox, link);
    }
}

void outbox_send_parts(OutboxQueue *queue)
{
    AddressCounts sent = {0};
    Outbox *passed = NULL; /* the last of those at the front that get no more in this tick */

    for (int parts = 0; parts < OUTBOX_PARTS_IN_ALL;) {
        Outbox *outbox = passed == NULL ? TAILQ_FIRST(queue) : TAILQ_NEXT(passed, link);
        if (outbox == NULL) {
            break;
        }
        const Connection *connection = outbox->connection;
        if (address_counts_of(&sent, connection->address) == OUTBOX_PARTS_PER_ADDRESS ||
            connection_peer_info(connection).backlog_bytes >= OUTBOX_WINDOW_BYTES) {
            passed = outbox;
        } else {
            address_counts_add(&sent, connection->address, 1);
            take_turn(outbox);
            parts++;
        }
    }
    address_counts_clear(&sent);
}

Connection *outbox_find_overflow(const OutboxQueue *queue)
{
    const Outbox *outbox = TAILQ_FIRST(queue);

    while (outbox != NULL && outbox->bytes <= BACKLOG_BYTES_MAX) {
        outbox = TAILQ_NEXT(outbox, link);
    }
    return outbox == NULL ? NULL : outbox->connection;
}
