/* client_transport.h: how a session's packets reach a server. A transport only moves them. */
#pragma once

#include "client/session/address.h"
#include "client/session/server_trust.h"
#include "proto/encryption.h"
#include "shared/bytes.h"

typedef enum ClientEventKind {
    CLIENT_EVENT_CONNECTED, /* once, before any packet */
    CLIENT_EVENT_PACKET,
    CLIENT_EVENT_DISCONNECTED, /* the last event */
} ClientEventKind;

typedef struct ClientEvent {
    ClientEventKind kind;
    unsigned channel;
    Bytes packet;    /* valid until the next receive() or close() */
    uint32_t reason; /* the server's DisconnectReason, or DISCONNECT_LOST if it gave none */
} ClientEvent;

/* No call waits. A `connection` is what dial() returned, and lasts until its close(). */
typedef struct ClientTransport {
    void *context;
    /*
     * Starts a new connection. On NULL, `problem` is a sentence for the player. A transport that
     * can reach only one server asks it to relay to an address that `is_redirect`.
     */
    void *(*dial)(void *context, const Address *address, uint32_t connect_data,
                  char problem[static SENTENCE_BYTES]);
    /* Gives the server the DisconnectReason, if it is still connected. */
    void (*close)(void *connection, uint32_t reason);
    /* False once nothing more has arrived. */
    bool (*receive)(void *connection, ClientEvent *event);
    /* Copies the bytes. CHANNEL_CONTROL is reliable and ordered; others may lose packets. */
    void (*send)(void *connection, Channel channel, Bytes packet);
    /* Ends each update. Packets may be held back until then. */
    void (*flush)(void *connection);
    int (*round_trip_ms)(const void *connection);
    /* What the player should check when a dial gets no answer. */
    void (*explain_silence)(const Address *address, char sentence[static SENTENCE_BYTES]);

    /* These three may be NULL. Each address has a dialler, which dial() gets as its `context`. */
    void *(*open_dialler)(const Address *address);
    void (*close_dialler)(void *dialler);
    /* A join has stalled. True if large datagrams may be why: the next dial then avoids them. */
    bool (*shrink_datagrams)(void *connection);
    /* May be NULL. Lends it protocol 2's, so that it can tell forged commands of its own. */
    void (*use_ciphers)(void *connection, const PacketCipher *sending,
                        const PacketCipher *receiving);
    const KnownServers *known_servers; /* NULL to keep no key past its session */
} ClientTransport;
