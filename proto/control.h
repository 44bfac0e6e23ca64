/* control.h: the reliable channel's messages, for joining and for other rare things. */
#pragma once

#include "proto/wire.h"
#include "shared/status.h"

/* The first byte of a message. A client skips kinds that it does not know. */
typedef enum MessageKind {
    MESSAGE_HELLO = 1,  /* to the server, first */
    MESSAGE_RESYNC = 2, /* to the server: asks for a state */
    MESSAGE_WELCOME = 64,
    MESSAGE_ASSETS = 65, /* take effect with the next state */
    MESSAGE_STATE = 66,
    MESSAGE_NAME = 67,
} MessageKind;

/* A server's message goes in parts, each a packet that opens with one of these bytes. */
typedef enum PartMark { PART_LAST, PART_MORE } PartMark;

enum { MESSAGE_BYTES_MAX = 64 << 20, HELLO_TEXT_SIZE = 256 };

/* An empty text leaves the choice to the server. */
typedef struct Hello {
    uint64_t capabilities;
    char name[HELLO_TEXT_SIZE];
    char room[HELLO_TEXT_SIZE];
    char mode[HELLO_TEXT_SIZE];
    char level[HELLO_TEXT_SIZE];
} Hello;

typedef struct Welcome {
    uint64_t capabilities;
    int seat;
    char room[NAME_BYTES_MAX + 1];
} Welcome;

/* The changes that build the scene from nothing follow. */
typedef struct StateHeader {
    Tick room_tick;
    Tick world_tick;
    uint16_t next_batch;
} StateHeader;

typedef struct SeatName {
    int seat;
    char name[NAME_BYTES_MAX + 1];
} SeatName;

/* Later versions may append to any message, so readers ignore what follows. */
uint32_t wire_message_kind(Wire *wire, MessageKind kind);
void wire_hello(Wire *wire, Hello *hello);
void wire_welcome(Wire *wire, Welcome *welcome);
void wire_state_header(Wire *wire, StateHeader *header);
void wire_seat_name(Wire *wire, SeatName *name);
