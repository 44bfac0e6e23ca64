#include "shared/log.h"

#include "shared/printable.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { MESSAGE_BYTES = 2048, TIME_BYTES = 32, LINE_BYTES = 2 * MESSAGE_BYTES + 128 };

static void write_to_stderr(const char *line)
{
    (void)fputs(line, stderr);
}

static LogFormat chosen_format = LOG_FORMAT_BRIEF;
static void (*chosen_writer)(const char *line) = write_to_stderr;

void log_set_writer(void (*write)(const char *line))
{
    chosen_writer = write;
}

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

__attribute__((format(printf, 3, 0))) static void
format_line(char line[static LINE_BYTES], LogLevel level, const char *format, va_list arguments)
{
    static const char *const names[] = {"info", "warning", "error"};
    char message[MESSAGE_BYTES];
    char escaped[2 * MESSAGE_BYTES];
    char when[TIME_BYTES];

    (void)vsnprintf(message, sizeof message, format, arguments);
    make_printable(message);
    write_time(when);

    switch (chosen_format) {
    case LOG_FORMAT_TEXT:
        (void)snprintf(line, LINE_BYTES, "%s %s: %s\n", when, names[level], message);
        break;
    case LOG_FORMAT_JSON:
        escape(message, escaped);
        (void)snprintf(line, LINE_BYTES, "{\"time\":\"%s\",\"level\":\"%s\",\"message\":\"%s\"}\n",
                       when, names[level], escaped);
        break;
    case LOG_FORMAT_BRIEF:
        (void)snprintf(line, LINE_BYTES, "%s: %s\n", names[level], message);
        break;
    }
}

void log_line(LogLevel level, const char *format, ...)
{
    char line[LINE_BYTES];
    va_list arguments;

    va_start(arguments, format);
    format_line(line, level, format, arguments);
    va_end(arguments);
    chosen_writer(line);
}

void log_abort(const char *format, ...)
{
    char line[LINE_BYTES];
    va_list arguments;

    va_start(arguments, format);
    format_line(line, LOG_ERROR, format, arguments);
    va_end(arguments);
    write_to_stderr(line);
    abort();
}
