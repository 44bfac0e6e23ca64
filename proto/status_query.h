/* status_query.h: one datagram each way on the game port, outside ENet. See docs/protocol.md. */
#pragma once

#include "proto/protocol.h"

#include <stdbool.h>

/* A request is padded to this size and no reply is larger, which prevents amplification. */
enum { STATUS_DATAGRAM_BYTES = 256 };

/* Whether a datagram is a status query: none of ENet's starts in the same way. */
bool status_query_claims(Bytes datagram);

/* The reply repeats `token`, so that the sender can match it to its request. */
void status_request_write(uint8_t datagram[static STATUS_DATAGRAM_BYTES], uint32_t token);
bool status_request_read(Bytes datagram, uint32_t *token);

/* `json` is one object, in printable ASCII. Returns the reply's size, or 0 if it does not fit. */
size_t status_reply_write(uint8_t datagram[static STATUS_DATAGRAM_BYTES], uint32_t token,
                          const char *json);
/* False unless this is the reply to `token`, and safe to print. */
bool status_reply_read(Bytes datagram, uint32_t token, char json[static STATUS_DATAGRAM_BYTES]);
