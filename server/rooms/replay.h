/* replay.h: plays a journal again, to check its score or to film it. Safe on any thread. */
#pragma once

#include "server/rooms/archive.h"

typedef enum VerdictKind {
    VERDICT_CONFIRMED,
    VERDICT_DIFFERS,     /* from what the server recorded */
    VERDICT_OTHER_RULES, /* only the rules version that made it can check it */
    VERDICT_DAMAGED,
} VerdictKind;

typedef struct Verdict {
    VerdictKind kind;
    Standing standing; /* where the replay stopped: for VERDICT_DIFFERS, at the first bad check */
} Verdict;

/* Takes any bytes. */
Verdict replay_verify(Bytes content, Bytes journal);
/* Verifies too. If that confirms the run, `file` is a whole replay file; free() its data. */
Verdict replay_film(Bytes content, Bytes journal, Bytes *file);
