/* client_encryption.h: the client's end of protocol 2, between a Client and its transport. */
#pragma once

#include "client/core/client.h"
#include "proto/encryption.h"
#include "proto/redirect.h"

/* For one connection. */
typedef struct ClientEncryption {
    Uplink transport;
    bool is_on, is_established;
    NoiseHandshake handshake;
    Key server_key, handshake_hash;
    PacketCipher receiving, sending;
    uint32_t goodbye;
    Redirect redirect;
} ClientEncryption;

typedef enum Receipt {
    RECEIPT_TAKEN,
    RECEIPT_REJECTED,  /* repeated, altered or forged: nothing has changed */
    RECEIPT_MALFORMED, /* from the server itself */
    /* Whoever trusts `server_key` calls client_send_hello() with `handshake_hash`. */
    RECEIPT_HANDSHAKE,
    RECEIPT_GOODBYE,  /* the server has ended the connection, and `goodbye` is its reason */
    RECEIPT_REDIRECT, /* likewise, and `redirect` says where to go on */
    RECEIPT_NEW_KEY,  /* the server vouches for the `server_key` that it shows from now on */
    RECEIPT_GAP, /* a reliable packet was replaced on its way, so the connection is of no use */
} Receipt;

/* Once the transport is connected. In protocol 1 packets pass through as they are. */
void client_encryption_start(ClientEncryption *encryption, int protocol, Uplink transport);
/* For client_create(). `encryption` has to stay where it is. */
Uplink client_encryption_uplink(ClientEncryption *encryption);
/* Before a disconnect that gives up the seat. */
void client_encryption_leave(ClientEncryption *encryption);
/* Takes any bytes, and passes what is meant for it on to `client`. */
Receipt client_encryption_receive(ClientEncryption *encryption, Client *client, unsigned channel,
                                  Bytes packet, Microseconds now);
