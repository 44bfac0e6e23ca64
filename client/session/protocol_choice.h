/* protocol_choice.h: which version of the protocol a session speaks, and when it tries the other.
 */
#pragma once

#include <stdbool.h>

typedef struct ProtocolChoice {
    int version;
    bool is_fixed;    /* by the player */
    bool has_changed; /* since the session last played */
} ProtocolChoice;

/* With 0, the newest, until a server refuses that. */
ProtocolChoice protocol_choice_start(int fixed_version);
/*
 * The server has refused the version in use. Changes to the other and gives NULL, or else gives the
 * player a sentence. `was_encrypted` if that server has shown a key before.
 */
const char *protocol_choice_change(ProtocolChoice *choice, bool was_encrypted);
