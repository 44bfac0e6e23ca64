/* control.h: the reliable channel's messages, for joining and for other rare things. */
#pragma once

#include "proto/identity.h"
#include "shared/status.h"

/* The first byte of a message. A client skips kinds that it does not know. */
typedef enum MessageKind {
    MESSAGE_HELLO = 1,        /* to the server, after the challenge or the handshake */
    MESSAGE_RESYNC = 2,       /* to the server: asks for a state */
    MESSAGE_SIGNAL = 3,       /* to a server with CAPABILITY_SIGNALS: a Signal, in one byte */
    MESSAGE_LEAVE = 4,        /* to the server, in protocol 2: vouches for a DISCONNECT_LEFT */
    MESSAGE_ROOM_COMMAND = 5, /* to a server with CAPABILITY_MODERATION */
    MESSAGE_WELCOME = 64,
    MESSAGE_ASSETS = 65, /* take effect with the next state */
    MESSAGE_STATE = 66,
    MESSAGE_SEAT = 67,
    MESSAGE_CHALLENGE = 68, /* first in protocol 1: a Key to sign */
    MESSAGE_ANNOUNCEMENT = 69,
    MESSAGE_ANSWER = 70,
    MESSAGE_SEAT_SIGNAL = 80, /* a seat and a Signal, in a byte each */
    MESSAGE_ROOM_NEWS = 81,
} MessageKind;

/* A server's message goes in parts, each a packet that opens with one of these bytes. */
typedef enum PartMark {
    PART_LAST,
    PART_MORE,
    PART_GOODBYE,  /* in protocol 2: no part, but a DisconnectReason as a byte */
    PART_REDIRECT, /* likewise no part: see redirect.h */
    PART_NEW_KEY,  /* likewise no part, but the Key that the server shows from now on */
} PartMark;

enum { MESSAGE_BYTES_MAX = 64 << 20, HELLO_TEXT_SIZE = 256 };

typedef enum Intent { INTENT_PLAY, INTENT_WATCH, INTENT_ASK, INTENT_COUNT } Intent;

/* An empty text leaves the choice to the server. */
typedef struct Hello {
    uint64_t capabilities;
    Intent intent;
    char name[HELLO_TEXT_SIZE];
    char room[HELLO_TEXT_SIZE];
    char mode[HELLO_TEXT_SIZE];
    char level[HELLO_TEXT_SIZE];
    char question[HELLO_TEXT_SIZE]; /* a path in the public API */
    Proof identity;
    Proof password, room_password; /* may have no key */
} Hello;

typedef struct Welcome {
    uint64_t capabilities;
    int seat; /* NO_SEAT for a spectator */
    char room[NAME_BYTES_MAX + 1];
    bool is_daily;
} Welcome;

/* The changes that build the scene from nothing follow. */
typedef struct StateHeader {
    Tick room_tick;
    Tick world_tick;
    uint16_t next_batch;
} StateHeader;

typedef struct SeatNews {
    int seat;
    Presence presence;
    int ping_ms;
    char name[NAME_BYTES_MAX + 1]; /* "" for a free seat */
    bool wants_again;              /* has agreed to skip the results */
    bool has_kept_status;
    SeatStatus kept_status; /* while benched or away: what they had, with the state SEAT_EMPTY */
} SeatNews;

typedef struct Answer {
    int status; /* HTTP's */
    Bytes body;
} Answer;

/* Later versions may append to any message, so readers ignore what follows. */
uint32_t wire_message_kind(Wire *wire, MessageKind kind);
void wire_hello(Wire *wire, Hello *hello);
/*
 * What a hello's proofs sign in protocol 2: the handshake's hash, and the hello without them.
 * `appended` is whatever follows the fields that this version knows.
 */
Challenge hello_challenge(const Key *handshake_hash, Hello hello, Bytes appended);
void wire_welcome(Wire *wire, Welcome *welcome);
void wire_state_header(Wire *wire, StateHeader *header);
void wire_seat_news(Wire *wire, SeatNews *news);
void wire_answer(Wire *wire, Answer *answer);
/* Fails the stream unless the name is valid. */
void wire_name(Wire *wire, char name[static NAME_BYTES_MAX + 1]);
