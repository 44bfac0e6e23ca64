#include "server/app/server_key.h"

#include "proto/noise.h"
#include "shared/files.h"
#include "shared/log.h"
#include "shared/places.h"
#include "shared/printable.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define KEY_FILE "server.key"
#define HEADING "crownfire-server-key 1"

enum { TEXT_SIZE = 256, OWNER_ONLY = 0600 };

static bool parse(const char *text, Key *key)
{
    char digits[TEXT_SIZE];
    char extra = 0;

    return sscanf(text + strspn(text, BYTE_ORDER_MARK), " " HEADING "%*[ \t\r\n]%255s %c", digits,
                  &extra) == 1 &&
           key_from_text(digits, key) && key_is_set(key);
}

/* A full disk does not keep the game from starting. */
static void save(const char *path, const Key *key)
{
    char digits[KEY_TEXT_SIZE];
    char text[TEXT_SIZE];

    key_to_text(key, digits);
    int size = snprintf(text, sizeof text, HEADING "\n%s\n", digits);
    if (!file_replace(path, (Bytes){(const uint8_t *)text, (size_t)size})) {
        log_line(LOG_WARNING,
                 "cannot write %s: %s; after a restart, players will be told that the key has "
                 "changed",
                 path, strerror(errno));
    }
}

static void close_to_others(const char *path)
{
    struct stat status;

    if (stat(path, &status) == 0 && (status.st_mode & (S_IRWXG | S_IRWXO)) != 0) {
        log_line(LOG_WARNING, "%s was open to other users, and %s", path,
                 chmod(path, OWNER_ONLY) == 0 ? "is now its owner's alone" : "cannot be closed");
    }
}

static bool read_or_make(const char *path, Key *key)
{
    Bytes text = {0};

    if (!file_read(path, TEXT_SIZE, &text)) {
        if (errno != ENOENT) {
            log_line(LOG_ERROR, "cannot read the server's key in %s: %s", path, strerror(errno));
            return false;
        }
        *key = key_random();
        save(path, key);
        return true;
    }
    bool is_sound = parse((const char *)text.data, key);

    free((void *)text.data);
    close_to_others(path);
    if (!is_sound) {
        log_line(LOG_ERROR,
                 "%s is damaged, or from a later version; restore it, or remove it to get a new "
                 "key, which players will be asked to trust",
                 path);
    }
    return is_sound;
}

static void log_public_key(const char *whose, const Key *secret_key)
{
    NoiseKeyPair pair = noise_key_pair(secret_key);
    char digits[KEY_TEXT_SIZE];

    key_to_text(&pair.public_key, digits);
    log_line(LOG_INFO, "the %s's public key is %s", whose, digits);
}

bool server_key_load(const char *folder, ServerKey *key)
{
    char *path = places_join(folder, KEY_FILE);
    struct stat status;

    key->is_new = stat(path, &status) != 0;
    bool is_loaded = read_or_make(path, &key->secret);
    key->made_at = stat(path, &status) == 0
                       ? status.st_mtim.tv_sec * 1000 + status.st_mtim.tv_nsec / 1000000
                       : sql_now();
    free(path);
    if (is_loaded) {
        log_public_key("server", &key->secret);
    }
    return is_loaded;
}

void server_key_replace(const char *folder, const Key *secret_key)
{
    char *path = places_join(folder, KEY_FILE);
    char *old_path = places_join(folder, KEY_FILE ".old");

    /* Never over an earlier one, which is the likeliest to be known to players. */
    (void)link(path, old_path);
    save(path, secret_key);
    log_line(
        LOG_INFO,
        "this server now shows the fleet's key, and keeps its own in %s; players who knew that "
        "one, and are not connected, will be asked to trust the new",
        old_path);
    log_public_key("fleet", secret_key);
    free(old_path);
    free(path);
}
