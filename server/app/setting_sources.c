#include "server/app/setting_sources.h"

#include "shared/json/spelling.h"
#include "shared/log.h"
#include "shared/printable.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { SECRET_BYTES_MAX = 4096, LINE_BYTES = 1500 };

SettingSource setting_source(const SettingSources *sources, size_t row)
{
    SettingSource source = SOURCE_FLAG;

    while (source < SOURCE_DEFAULT && (sources->rows[source] >> row & 1) == 0) {
        source++;
    }
    return source;
}

static const char **text_field(const SettingSources *sources, size_t row)
{
    return (const char **)((char *)sources->values + sources->usage->options[row].offset);
}

/* Without what an editor or `echo` puts round it. */
static const char *trim(char *text)
{
    if (strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0) {
        text += strlen(BYTE_ORDER_MARK);
    }
    text += strspn(text, " \t\r\n");
    for (char *end = strchr(text, '\0'); end > text && isspace((unsigned char)end[-1]);) {
        *--end = '\0';
    }
    return text;
}

/* It may be a pipe, whose size is not known beforehand. Gives the cause of a failure, or NULL. */
static const char *read_secret(const char *path, Arena *texts, const char **secret)
{
    char text[SECRET_BYTES_MAX + 2] = "";
    FILE *file = fopen(path, "re");

    if (file == NULL) {
        return strerror(errno);
    }
    size_t size = fread(text, 1, SECRET_BYTES_MAX + 1, file);
    const char *failure = ferror(file) ? strerror(errno) : NULL;
    (void)fclose(file);
    if (failure != NULL || size > SECRET_BYTES_MAX) {
        return failure != NULL ? failure : "it is over the limit of 4 KiB";
    }
    *secret = trim(arena_copy_text(texts, text));
    if (strlen(text) != size || !text_is_printable(*secret)) {
        return "it must be one line of text, saved as UTF-8";
    }
    return **secret == '\0' ? "it is empty" : NULL;
}

/* `option_count` if there is none. */
static size_t find_file_row(const Usage *usage, const char *secret)
{
    char name[WORD_BYTES_MAX];
    size_t row = 0;

    (void)snprintf(name, sizeof name, "%s-file", secret);
    while (row < usage->option_count && strcmp(usage->options[row].name, name) != 0) {
        row++;
    }
    return row;
}

static bool fill_secret(SettingSources *sources, size_t row, size_t file_row)
{
    const char *name = sources->usage->options[row].name;
    const char **path = text_field(sources, file_row);
    SettingSource source = setting_source(sources, file_row);

    if (*path == NULL || source > setting_source(sources, row)) {
        *path = NULL;
        return true;
    }
    if (source == setting_source(sources, row)) {
        log_line(LOG_ERROR, "both %s and %s-file are set; remove one", name, name);
        return false;
    }
    const char *failure = read_secret(*path, sources->texts, text_field(sources, row));
    if (failure != NULL) {
        /* The commonest mistake is to give the secret itself. */
        log_line(LOG_ERROR, "cannot read the %s-file %s as user %u: %s", name,
                 access(*path, F_OK) == 0 ? *path : "that was named", geteuid(), failure);
        return false;
    }
    sources->rows[source] |= UINT64_C(1) << row;
    return true;
}

bool setting_sources_read_secrets(SettingSources *sources)
{
    const Usage *usage = sources->usage;

    for (size_t row = 0; row < usage->option_count; row++) {
        size_t file_row = find_file_row(usage, usage->options[row].name);
        if (usage->options[row].is_secret && file_row < usage->option_count &&
            !fill_secret(sources, row, file_row)) {
            return false;
        }
    }
    return true;
}

static void log_source(const SettingSources *sources, SettingSource source)
{
    static const char *const origins[SOURCE_COUNT] = {"from flags", "from the environment",
                                                      "from the file", "by default"};
    char line[LINE_BYTES + WORD_BYTES_MAX + OPTION_VALUE_BYTES];
    size_t length = 0;

    for (size_t row = 0; row < sources->usage->option_count; row++) {
        const Option *option = &sources->usage->options[row];
        char value[OPTION_VALUE_BYTES];

        if (setting_source(sources, row) == source && option_show(option, sources->values, value)) {
            length += (size_t)snprintf(line + length, sizeof line - length, " %s=%s", option->name,
                                       value);
        }
        if (length > LINE_BYTES || (length > 0 && row + 1 == sources->usage->option_count)) {
            log_line(LOG_INFO, "settings %s:%s", origins[source], line);
            length = 0;
        }
    }
}

void setting_sources_log(const SettingSources *sources)
{
    for (SettingSource source = SOURCE_FLAG; source < SOURCE_COUNT; source++) {
        log_source(sources, source);
    }
}
