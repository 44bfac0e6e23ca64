#include "server/ops/token.h"

#include "shared/log.h"

#include <errno.h>
#include <fcntl.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { RANDOM_BYTES = 32, OWNER_ONLY = 0600 };

static const char blanks[] = " \t\r\n";
static const char byte_order_mark[] = "\xEF\xBB\xBF";

/* Finds the token in a file's text, which a host may have written in any editor. */
static bool extract(const char *text, char token[static TOKEN_SIZE])
{
    size_t length = 0;

    text += strspn(text, byte_order_mark);
    text += strspn(text, blanks);
    while (text[length] > ' ' && text[length] <= '~') {
        length++;
    }
    (void)snprintf(token, TOKEN_SIZE, "%.*s", (int)length, text);
    return length >= TOKEN_LENGTH_MIN && length <= TOKEN_LENGTH_MAX &&
           text[length + strspn(text + length, blanks)] == '\0';
}

bool token_read(const char *path, char token[static TOKEN_SIZE])
{
    char text[2 * TOKEN_SIZE];
    FILE *file = fopen(path, "re");

    if (file == NULL) {
        log_line(LOG_ERROR, "cannot read the admin token in %s as user %u: %s", path, getuid(),
                 strerror(errno));
        return false;
    }
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    (void)fclose(file);
    if (!extract(text, token)) {
        log_line(LOG_ERROR,
                 "%s must hold one word of %d to %d ASCII characters; remove it, and the server "
                 "makes a new one when it starts",
                 path, TOKEN_LENGTH_MIN, TOKEN_LENGTH_MAX);
        return false;
    }
    return true;
}

static bool write_new(const char *path)
{
    unsigned char secret[RANDOM_BYTES];
    char text[2 * RANDOM_BYTES + 1];
    int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, OWNER_ONLY);

    randombytes_buf(secret, sizeof secret);
    sodium_bin2hex(text, sizeof text, secret, sizeof secret);
    if (file < 0 || dprintf(file, "%s\n", text) < 0 || fsync(file) != 0) {
        log_line(LOG_ERROR, "cannot write %s as user %u: %s; mend that, or use --admin off", path,
                 getuid(), strerror(errno));
        (void)close(file);
        return false;
    }
    log_line(LOG_INFO, "made an admin token in %s", path);
    return close(file) == 0;
}

bool token_prepare(const char *path, char token[static TOKEN_SIZE])
{
    struct stat status;
    bool exists = stat(path, &status) == 0;

    if (exists && (status.st_mode & (S_IRWXG | S_IRWXO)) != 0) {
        log_line(LOG_WARNING, "%s was open to other users, and %s", path,
                 chmod(path, OWNER_ONLY) == 0 ? "is now its owner's alone" : "cannot be closed");
    }
    /* An empty one is what a crash or a full disk leaves of a first start. */
    return sodium_init() >= 0 && ((exists && status.st_size > 0) || write_new(path)) &&
           token_read(path, token);
}

bool token_matches(const char *token, const char *authorization)
{
    static const char scheme[] = "Bearer ";

    if (authorization == NULL || strncasecmp(authorization, scheme, strlen(scheme)) != 0) {
        return false;
    }
    const char *offered = authorization + strlen(scheme);
    return strlen(offered) == strlen(token) && sodium_memcmp(offered, token, strlen(token)) == 0;
}
