#include "client/session/protocol_choice.h"

#include "proto/protocol.h"

#include <stddef.h>

ProtocolChoice protocol_choice_start(int fixed_version)
{
    return (ProtocolChoice){fixed_version != 0 ? fixed_version : PROTOCOL_NEWEST,
                            .is_fixed = fixed_version != 0};
}

const char *protocol_choice_change(ProtocolChoice *choice, bool was_encrypted)
{
    bool is_plain = choice->version == PROTOCOL_PLAIN;

    if (was_encrypted && !is_plain) {
        return "The server spoke protocol version 2 before, and now only 1, which is not "
               "encrypted. Update the server, or beware of an impostor.";
    }
    if (choice->is_fixed && is_plain) {
        return "The server needs protocol version 2, and this client speaks 1. Update the client.";
    }
    if (choice->is_fixed) {
        return "The server speaks protocol version 1, and this client 2. Update the server.";
    }
    if (choice->has_changed) {
        return "The server needs protocol version 3 or later, and this client speaks 2. Update "
               "the client.";
    }
    /* An old server may also come back from a restart as a new one. */
    choice->version = is_plain ? PROTOCOL_ENCRYPTED : PROTOCOL_PLAIN;
    choice->has_changed = true;
    return NULL;
}
