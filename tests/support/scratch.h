/* scratch.h: temporary folders, and the files and SQLite databases that tests look into. */
#pragma once

#include "proto/protocol.h"
#include "tests/support/test.h"

/* A new, empty folder. */
char *scratch_make(void);
/* With all that is in it. Frees the path too. */
void scratch_remove(char *folder);

/* Followed by a 0. free() its data. */
Bytes scratch_read(const char *path);
void scratch_write(const char *path, Bytes bytes);
void scratch_copy(const char *from, const char *to);

/* Runs one statement on an SQLite file, and gives the first value of its result, or 0. */
int64_t sqlite_number(const char *path, const char *statement);
