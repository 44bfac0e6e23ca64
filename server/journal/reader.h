/* reader.h: gives a run the records of its journal again. */
#pragma once

#include "server/journal/run.h"

typedef enum Reading {
    READING_STEPPED,
    READING_APPLIED, /* the reader's record */
    READING_ENDED,   /* on a check that held */
    READING_DIFFERS,
    READING_DAMAGED,
} Reading;

/* Starts with only its wire set, at a record. */
typedef struct JournalReader {
    Wire wire;
    Record record;
    bool is_pending;   /* the record has been read, and waits for its tick */
    bool is_unchecked; /* the last that was applied is no check */
} JournalReader;

/* Makes one step, or applies one record. Takes any bytes. */
Reading journal_advance(JournalReader *reader, Run *run);
/* Advances until it cannot. */
Reading journal_play(JournalReader *reader, Run *run);
