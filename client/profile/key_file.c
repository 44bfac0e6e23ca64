#include "client/profile/key_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define HEADING "crownfire-key 1"

enum { TEXT_SIZE = 128 };

typedef enum Claim { CLAIM_WON, CLAIM_TAKEN, CLAIM_DAMAGED, CLAIM_FAILED } Claim;

static Claim write_new_key(int file, Key *seed)
{
    char digits[KEY_TEXT_SIZE];

    *seed = key_random();
    key_to_text(seed, digits);
    if (dprintf(file, HEADING "\n%s\n", digits) > 0 && fsync(file) == 0) {
        return CLAIM_WON;
    }
    /* Half a key would count as damage, and take this number for good. */
    int cause = errno;
    errno = ftruncate(file, 0) == 0 ? cause : errno;
    return CLAIM_FAILED;
}

static Claim claim(int file, Key *seed)
{
    char text[TEXT_SIZE] = "";
    char digits[TEXT_SIZE];

    if (flock(file, LOCK_EX | LOCK_NB) != 0) {
        return errno == EWOULDBLOCK ? CLAIM_TAKEN : CLAIM_FAILED;
    }
    ssize_t size = read(file, text, sizeof text - 1);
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
        KeyFile key = {.number = n, .lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600)};

        outcome = key.lock < 0 ? CLAIM_FAILED : claim(key.lock, &key.seed);
        if (outcome == CLAIM_WON) {
            return key;
        }
        if (outcome == CLAIM_DAMAGED) {
            (void)snprintf(problem, SENTENCE_BYTES,
                           "%.300s is damaged, or from a later version. It is kept, and you play "
                           "under another key.",
                           path);
        } else if (outcome == CLAIM_FAILED) {
            (void)snprintf(problem, SENTENCE_BYTES,
                           "Cannot keep a key in %.300s: %s. Servers will not know you next time.",
                           path, strerror(errno));
        }
        if (key.lock >= 0) {
            (void)close(key.lock);
        }
    }
    return (KeyFile){.seed = key_random()};
}

void key_file_release(KeyFile *key)
{
    if (key->number != 0) {
        (void)close(key->lock);
    }
    *key = (KeyFile){0};
}
