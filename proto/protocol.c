#include "proto/protocol.h"

const char *farewell_sentence(uint32_t farewell)
{
    static const char *const sentences[FAREWELL_COUNT] = {
        [FAREWELL_LOST] = "The connection to the server was lost.",
        [FAREWELL_LEFT] = "You left the game.",
        [FAREWELL_SERVER_STOPPING] = "The server is shutting down.",
        [FAREWELL_WRONG_VERSION] =
            "The server speaks another protocol version; update the older of the two.",
        [FAREWELL_SERVER_FULL] = "The server is full.",
        [FAREWELL_ROOM_FULL] = "That room is full.",
        [FAREWELL_BAD_PACKET] = "The server received a malformed packet and closed the connection.",
        [FAREWELL_BAD_NAME] =
            "A name is at most 16 characters of UTF-8, with no control characters.",
        [FAREWELL_UNKNOWN_MODE] = "The server has no such mode.",
        [FAREWELL_UNKNOWN_LEVEL] = "The server has no such level.",
        [FAREWELL_ROOM_PLAYS_OTHER] =
            "That room is playing another mode or level; join it without naming one.",
        [FAREWELL_CLIENT_LACKS_FEATURE] = "That room needs a newer client.",
        [FAREWELL_NO_HELLO] = "The server waited too long for this client to join.",
        [FAREWELL_TOO_SLOW] = "This client could not keep up with the server.",
        [FAREWELL_PASSWORD] = "The server's password is missing or wrong.",
        [FAREWELL_ROOM_PASSWORD] = "That room's password is missing or wrong.",
        [FAREWELL_TOO_MANY_TRIES] = "Too many wrong passwords. Wait a minute, then try again.",
        [FAREWELL_BANNED] = "You are banned from this server.",
        [FAREWELL_KICKED] = "The host removed you from the game.",
        [FAREWELL_ROOM_CLOSED] = "The room was closed.",
        [FAREWELL_REPLACED] = "You joined from somewhere else.",
        [FAREWELL_NO_SUCH_ROOM] = "There is no such room to watch.",
        [FAREWELL_DRAINING] = "The server is about to shut down, and opens no new rooms.",
    };
    return farewell < FAREWELL_COUNT ? sentences[farewell]
                                     : "The server closed the connection, for a reason that only a "
                                       "newer client can show.";
}
