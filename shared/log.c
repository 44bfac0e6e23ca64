#include "shared/log.h"

#include "shared/printable.h"

#include <stdarg.h>
#include <stdio.h>
#include <time.h>

enum { MESSAGE_BYTES = 2048, TIME_BYTES = 32 };

static LogFormat chosen_format = LOG_FORMAT_BRIEF;

void log_set_format(LogFormat format)
{
    chosen_format = format;
}

/* RFC 3339, in UTC, to the millisecond. */
static void write_time(char text[static TIME_BYTES])
{
    struct timespec now;
    struct tm parts;

    (void)timespec_get(&now, TIME_UTC);
    size_t length = strftime(text, TIME_BYTES, "%FT%T", gmtime_r(&now.tv_sec, &parts));
    (void)snprintf(text + length, TIME_BYTES - length, ".%03dZ", (int)(now.tv_nsec / 1000000));
}

/* In printable text, only these two characters need escaping in JSON. */
static void escape(const char *message, char escaped[static 2 * MESSAGE_BYTES])
{
    for (; *message != '\0'; message++) {
        if (*message == '"' || *message == '\\') {
            *escaped++ = '\\';
        }
        *escaped++ = *message;
    }
    *escaped = '\0';
}

void log_line(LogLevel level, const char *format, ...)
{
    static const char *const names[] = {"info", "warning", "error"};
    char message[MESSAGE_BYTES];
    char escaped[2 * MESSAGE_BYTES];
    char when[TIME_BYTES];
    va_list arguments;

    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    make_printable(message);
    write_time(when);

    switch (chosen_format) {
    case LOG_FORMAT_TEXT:
        (void)fprintf(stderr, "%s %s: %s\n", when, names[level], message);
        break;
    case LOG_FORMAT_JSON:
        escape(message, escaped);
        (void)fprintf(stderr, "{\"time\":\"%s\",\"level\":\"%s\",\"message\":\"%s\"}\n", when,
                      names[level], escaped);
        break;
    case LOG_FORMAT_BRIEF:
        (void)fprintf(stderr, "%s: %s\n", names[level], message);
        break;
    }
}
