#include "client/profile/known_servers_file.h"

#include "shared/files.h"
#include "shared/log.h"
#include "shared/memory.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define HEADING "crownfire-known-servers 1\n"

enum { FILE_BYTES_MAX = 4 << 20, LINE_SIZE = SERVER_NAME_SIZE + KEY_TEXT_SIZE + 2 };

static const char blanks[] = " \t\r";

/* The start of the line that opens with `name`, or NULL. */
static const char *find_line(const char *text, const char *name)
{
    for (const char *line = text; *line != '\0'; line += strspn(line, "\n")) {
        const char *word = line + strspn(line, blanks);

        if (strcspn(word, " \t\r\n") == strlen(name) &&
            strncasecmp(word, name, strlen(name)) == 0) {
            return line;
        }
        line += strcspn(line, "\n");
    }
    return NULL;
}

static bool find(void *path, const char *name, Key *key)
{
    Bytes file = {0};
    char digits[KEY_TEXT_SIZE + 1] = "";

    if (!file_read(path, FILE_BYTES_MAX, &file)) {
        return false;
    }
    const char *line = find_line((const char *)file.data, name);
    bool is_known = line != NULL;

    /* A damaged key matches no server, so the player is asked. */
    if (is_known && (sscanf(line, "%*s %65s", digits) != 1 || !key_from_text(digits, key) ||
                     !key_is_set(key))) {
        *key = key_random();
    }
    free((void *)file.data);
    return is_known;
}

static bool replace_line(const char *path, const char *text, const char *name, const Key *key)
{
    const char *old = find_line(text, name);
    size_t size = strlen(text) + LINE_SIZE;
    int kept = (int)(old == NULL ? strlen(text) : (size_t)(old - text));
    char *changed = allocate(size, 1);
    char digits[KEY_TEXT_SIZE];

    key_to_text(key, digits);
    (void)snprintf(changed, size, "%.*s%s%s %s%s", kept, text,
                   kept > 0 && text[kept - 1] != '\n' ? "\n" : "", name, digits,
                   old == NULL ? "\n" : old + strcspn(old, "\n"));
    bool is_written = file_replace(path, (Bytes){(const uint8_t *)changed, strlen(changed)});
    free(changed);
    return is_written;
}

static void remember(void *path, const char *name, const Key *key)
{
    Bytes file = {0};
    bool exists = file_read(path, FILE_BYTES_MAX, &file);

    if ((!exists && errno != ENOENT) ||
        !replace_line(path, file.size > 0 ? (const char *)file.data : HEADING, name, key)) {
        log_line(LOG_WARNING, "cannot keep the server's key in %s: %s", (const char *)path,
                 strerror(errno));
    }
    free((void *)file.data);
}

KnownServers known_servers_file(const char *path)
{
    return (KnownServers){(void *)path, find, remember};
}
