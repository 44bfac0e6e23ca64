/* guest.h: what the server keeps for one connection, and how it sends to it. */
#pragma once

#include "proto/control.h"
#include "server/rooms/input_queue.h"
#include "server/rooms/lobby.h"

#include <sys/queue.h>

typedef struct Room Room;

struct Guest {
    const Transport *transport;
    void *peer;
    Room *room; /* NULL until its hello */
    int seat;
    size_t snapshot_bytes;
    uint32_t next_batch;  /* the first that it has not acknowledged */
    uint32_t state_batch; /* where its last state left off */
    Tick state_tick;
    bool needs_assets, needs_state;
    InputQueue inputs;

    uint64_t capabilities;
    char name[NAME_BYTES_MAX + 1];
    uint64_t connected_at_ticks;
    LIST_ENTRY(Guest) arrivals;
};

void guest_send(const Guest *guest, Channel channel, Bytes packet);
/* Sends a control message of any size. `write` is called twice, and must write the same. */
void guest_send_message(const Guest *guest, MessageKind kind,
                        void (*write)(Wire *wire, const void *subject), const void *subject);
