/* status_probe.h: asks a server for its status, without joining. */
#pragma once

#include "client/session/address.h"
#include "proto/status_query.h"

/* Waits for up to 2.5 s. `address` is resolved. On false, `problem` is a sentence. */
bool status_probe(const Address *address, char json[static STATUS_DATAGRAM_BYTES],
                  char problem[static SENTENCE_BYTES]);
