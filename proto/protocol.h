/* protocol.h: what both ends must agree on before the first message. See docs/protocol.md. */
#pragma once

#include "shared/bytes.h"

#include <stdbool.h>

enum {
    DEFAULT_PORT = 8448,
    PROTOCOL_PLAIN = 1,
    PROTOCOL_ENCRYPTED = 2,
    PROTOCOL_NEWEST = PROTOCOL_ENCRYPTED,
    PROTOCOL_MAGIC = 0x4346, /* "CF" */
    CONNECT_DATA_V1 = PROTOCOL_MAGIC << 16 | PROTOCOL_PLAIN,
    CONNECT_DATA_V2 = PROTOCOL_MAGIC << 16 | PROTOCOL_ENCRYPTED,

    /* These two are as a transport sees them. A snapshot's size is before encryption. */
    CLIENT_PACKET_MAX = 1024,
    SERVER_PACKET_MAX = 16384,
    SNAPSHOT_BYTES_MAX = 1150,
    SNAPSHOT_BYTES_MIN = 480, /* once encrypted, it still fits an IP datagram of 576 */
    /* ENet's own 500 would add one datagram to every eight. */
    PING_INTERVAL_MS = 2000,

    NAME_CHARACTERS_MAX = 16,
    NAME_BYTES_MAX = 4 * NAME_CHARACTERS_MAX,
    LEVEL_NAME_BYTES_MAX = 255,
    ANNOUNCEMENT_BYTES_MAX = 255,
};

/* Apart, because unreliable packets would wait behind a lost reliable one on the same channel. */
typedef enum Channel {
    CHANNEL_CONTROL, /* reliable */
    CHANNEL_PLAY,    /* unreliable: inputs one way, snapshots the other */
    CHANNEL_COUNT,
} Channel;

/* What either end can do. Only a room that needs one refuses a client without it. */
typedef enum Capability {
    CAPABILITY_SHOP = 1 << 0,
    CAPABILITY_TERRAIN = 1 << 1,
    CAPABILITY_FREE_AIM = 1 << 2,
    CAPABILITY_SIGNALS = 1 << 3,
    CAPABILITY_CLASSIC_AND_DAILY = 1 << 4, /* without it, both pass for endless */
    CAPABILITY_MODERATION = 1 << 5,
    CAPABILITY_REDIRECT = 1 << 6, /* counts only in protocol 2 */
    CAPABILITY_ALL = (1 << 7) - 1,
    CAPABILITY_IS_BOT = 1 << 20,         /* in a hello: its runs belong on the bots' boards */
    CAPABILITY_WAS_REDIRECTED = 1 << 21, /* in a hello: another server has just sent it here */
    CAPABILITY_IS_RETURNING = 1 << 22,   /* in a hello: it was in the room that it names */
} Capability;

/* Whether the player who holds a seat is connected and active. */
typedef enum Presence {
    PRESENCE_HERE,
    PRESENCE_IDLE,    /* will be benched soon, unless they touch a control */
    PRESENCE_BENCHED, /* out of the run until they do */
    PRESENCE_AWAY,    /* the link is down, and the seat is held */
    PRESENCE_COUNT,
} Presence;

/* What one player can say to the room. The numbers never change. */
typedef enum Signal {
    SIGNAL_NONE,
    SIGNAL_HELP,
    SIGNAL_HERE,
    SIGNAL_THANKS,
    SIGNAL_AGAIN,
    SIGNAL_COUNT,
} Signal;

/* Why a connection ended: ENet's disconnect data. The numbers never change. */
typedef enum DisconnectReason {
    DISCONNECT_LOST = 0, /* what ENet reports for a timeout */
    DISCONNECT_LEFT = 1,
    DISCONNECT_SERVER_STOPPING = 2,
    DISCONNECT_WRONG_VERSION = 3,
    DISCONNECT_SERVER_FULL = 4,
    DISCONNECT_ROOM_FULL = 5,
    DISCONNECT_BAD_PACKET = 6,
    DISCONNECT_BAD_NAME = 7,
    DISCONNECT_UNKNOWN_MODE = 8,
    DISCONNECT_UNKNOWN_LEVEL = 9,
    DISCONNECT_ROOM_PLAYS_OTHER = 10,
    DISCONNECT_CLIENT_LACKS_FEATURE = 11,
    DISCONNECT_NO_HELLO = 12,
    DISCONNECT_TOO_SLOW = 13,
    DISCONNECT_PASSWORD = 14,
    DISCONNECT_ROOM_PASSWORD = 15,
    DISCONNECT_TOO_MANY_TRIES = 16,
    DISCONNECT_BANNED = 17,
    DISCONNECT_KICKED = 18,
    DISCONNECT_ROOM_CLOSED = 19,
    DISCONNECT_REPLACED = 20,
    DISCONNECT_NO_SUCH_ROOM = 21,
    DISCONNECT_DRAINING = 22,
    DISCONNECT_KEY_CHANGED = 23, /* given by a client */
    DISCONNECT_KICKED_BY_OWNER = 24,
    DISCONNECT_VOTED_OUT = 25,
    DISCONNECT_ROOM_LOCKED = 26,
    DISCONNECT_ROOM_IS_OPEN = 27, /* and a password was given for it */
    DISCONNECT_BLOCKED_WORD = 28,
    DISCONNECT_REDIRECTED = 29, /* follows a redirect */
    DISCONNECT_COUNT,
} DisconnectReason;

/* A sentence for the player, also for a number that only a later server knows. */
const char *disconnect_sentence(uint32_t reason);
/* Whether a client that was playing dials again. */
bool disconnect_is_temporary(uint32_t reason);
