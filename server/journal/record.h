/* record.h: a journal is a header, and then a record for each thing that a run was given. */
#pragma once

#include "proto/identity.h"
#include "server/sim/world.h"

typedef enum RecordKind {
    RECORD_INPUT,   /* seat, input: holds until the seat's next */
    RECORD_JOIN,    /* seat, identity, name, is_encrypted */
    RECORD_LEAVE,   /* seat */
    RECORD_CHECK,   /* check: what run_check() gave here */
    RECORD_BLIND,   /* seat: its player cannot see. Never in a run without that mechanic */
    RECORD_SIGHTED, /* seat: they can again */
} RecordKind;

typedef struct Record {
    RecordKind kind;
    uint32_t wait_ticks; /* steps since the record before; at most 255 */
    int seat;
    Input input;
    uint64_t check;
    bool is_encrypted; /* the seat was taken over protocol 2 */
    Key identity;
    char name[NAME_BYTES_MAX + 1];
} Record;

/* Opens journals, content and checkpoints alike. 0, failing the stream, for a later version. */
uint32_t wire_rules_version(Wire *wire);
/* The rest of the header. The def's stages are left out, and the hash stands for them. */
void wire_run_def(Wire *wire, RunDef *def, Key *content_hash);
/* Takes whole bytes, so that journals can be appended to. */
void wire_record(Wire *wire, Record *record);
