/* key_file.h: who the player is. Each running client holds a key file of its own. */
#pragma once

#include "client/platform/platform.h"
#include "client/session/address.h"
#include "proto/identity.h"

enum { KEY_FILE_MAX = 64 };

typedef struct KeyFile {
    Key seed;
    int number; /* from 1; 0 if the key is only in memory */
    LockedFile file;
} KeyFile;

/*
 * Locks the first free player-N.key in `folder`, making it if need be, and passes over damaged
 * ones. Failing that, or with a NULL folder, the key is a fresh one. `problem` is "" or a sentence.
 */
KeyFile key_file_claim(const char *folder, char problem[static SENTENCE_BYTES]);
void key_file_release(KeyFile *key);
