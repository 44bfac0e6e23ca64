#include "proto/protocol.h"

const char *disconnect_sentence(uint32_t reason)
{
    static const char *const sentences[DISCONNECT_COUNT] = {
        [DISCONNECT_LOST] = "The connection to the server was lost.",
        [DISCONNECT_LEFT] = "You left the game.",
        [DISCONNECT_SERVER_STOPPING] = "The server is shutting down.",
        [DISCONNECT_WRONG_VERSION] =
            "The server speaks another protocol version; update the older of the two.",
        [DISCONNECT_SERVER_FULL] = "The server is full.",
        [DISCONNECT_ROOM_FULL] = "That room is full.",
        [DISCONNECT_BAD_PACKET] =
            "The server received a malformed packet and closed the connection.",
        [DISCONNECT_BAD_NAME] = ("A name is at most 16 characters of UTF-8, with something visible "
                                 "and no control characters."),
        [DISCONNECT_BLOCKED_WORD] =
            "The host does not allow a word in your name, or in the room's.",
        [DISCONNECT_UNKNOWN_MODE] = "The server has no such mode.",
        [DISCONNECT_UNKNOWN_LEVEL] = "The server has no such level.",
        [DISCONNECT_ROOM_PLAYS_OTHER] =
            "That room is playing another mode or level; join it without naming one.",
        [DISCONNECT_CLIENT_LACKS_FEATURE] = "That room needs a newer client.",
        [DISCONNECT_NO_HELLO] = "The server waited too long for this client to join.",
        [DISCONNECT_TOO_SLOW] = "This client could not keep up with the server.",
        [DISCONNECT_PASSWORD] = "The server's password is missing or wrong.",
        [DISCONNECT_ROOM_PASSWORD] = "That room's password is missing or wrong.",
        [DISCONNECT_TOO_MANY_TRIES] = "Too many wrong passwords. Wait a minute, then try again.",
        [DISCONNECT_BANNED] = "You are banned from this server.",
        [DISCONNECT_KICKED] = "The host removed you from the game.",
        [DISCONNECT_ROOM_CLOSED] = "The room was closed.",
        [DISCONNECT_REPLACED] = "You joined from somewhere else.",
        [DISCONNECT_NO_SUCH_ROOM] = "There is no such room to watch.",
        [DISCONNECT_DRAINING] = "The server is about to shut down, and opens no new rooms.",
        [DISCONNECT_KEY_CHANGED] = ("The server's key has changed. Its host may have set it up "
                                    "afresh, or somebody may be posing as it."),
        [DISCONNECT_KICKED_BY_OWNER] =
            "The room's owner removed you. You can return in ten minutes.",
        [DISCONNECT_VOTED_OUT] = "The other players voted you out of that room.",
        [DISCONNECT_ROOM_LOCKED] = "That room's owner has locked it.",
        [DISCONNECT_ROOM_IS_OPEN] = ("A room with that name is open to all. Choose another name, "
                                     "or join it without a password."),
        [DISCONNECT_REDIRECTED] = "The room is on another server, which could not be reached.",
    };
    return reason < DISCONNECT_COUNT ? sentences[reason]
                                     : "The server closed the connection, for a reason that only a "
                                       "newer client can show.";
}

bool disconnect_is_temporary(uint32_t reason)
{
    return reason == DISCONNECT_LOST || reason == DISCONNECT_SERVER_STOPPING ||
           reason == DISCONNECT_TOO_SLOW || reason == DISCONNECT_NO_HELLO ||
           reason == DISCONNECT_SERVER_FULL || reason == DISCONNECT_DRAINING ||
           reason == DISCONNECT_TOO_MANY_TRIES;
}
