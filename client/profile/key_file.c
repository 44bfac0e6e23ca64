#include "client/profile/key_file.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

#define HEADING "crownfire-key 1"

enum { TEXT_SIZE = 128 };

typedef enum Claim { CLAIM_WON, CLAIM_TAKEN, CLAIM_DAMAGED, CLAIM_FAILED } Claim;

static Claim write_new_key(LockedFile file, Key *seed)
{
    char digits[KEY_TEXT_SIZE];
    char text[TEXT_SIZE];

    *seed = key_random();
    key_to_text(seed, digits);
    int size = snprintf(text, sizeof text, HEADING "\n%s\n", digits);
    /* All or nothing: half a key would count as damage, and take this number for good. */
    return locked_file_fill(file, (Bytes){(const uint8_t *)text, (size_t)size}) ? CLAIM_WON
                                                                                : CLAIM_FAILED;
}

static Claim read_or_make_key(LockedFile file, Key *seed)
{
    char text[TEXT_SIZE] = "";
    char digits[TEXT_SIZE];

    int size = locked_file_read(file, text, sizeof text - 1);
    if (size <= 0) {
        return size == 0 ? write_new_key(file, seed) : CLAIM_FAILED;
    }
    bool sound = sscanf(text, HEADING "%*[\r\n]%127s", digits) == 1 &&
                 key_from_text(digits, seed) && key_is_set(seed);
    return sound ? CLAIM_WON : CLAIM_DAMAGED;
}

KeyFile key_file_claim(const char *folder, char problem[static SENTENCE_BYTES])
{
    Claim outcome = CLAIM_TAKEN;

    problem[0] = '\0';
    for (int n = 1; folder != NULL && n <= KEY_FILE_MAX && outcome != CLAIM_FAILED; n++) {
        char path[PATH_MAX];
        (void)snprintf(path, sizeof path, "%s/player-%d.key", folder, n);
        KeyFile key = {.number = n};
        LockOutcome lock = locked_file_open(&key.file, path);

        if (lock == LOCK_BUSY) {
            continue;
        }
        outcome = lock == LOCK_ACQUIRED ? read_or_make_key(key.file, &key.seed) : CLAIM_FAILED;
        if (outcome == CLAIM_WON) {
            return key;
        }
        if (outcome == CLAIM_DAMAGED) {
            (void)snprintf(problem, SENTENCE_BYTES,
                           "%.300s is damaged, or from a later version. It is kept, and you play "
                           "under another key.",
                           path);
        } else {
            (void)snprintf(problem, SENTENCE_BYTES,
                           "Cannot keep a key in %.300s: %s. Servers will not know you next time.",
                           path, strerror(errno));
        }
        if (lock == LOCK_ACQUIRED) {
            locked_file_close(key.file);
        }
    }
    return (KeyFile){.seed = key_random()};
}

void key_file_release(KeyFile *key)
{
    if (key->number != 0) {
        locked_file_close(key->file);
    }
    *key = (KeyFile){0};
}
