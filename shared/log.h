/* log.h: lines for whoever runs the program, on standard error. */
#pragma once

typedef enum LogLevel { LOG_INFO, LOG_WARNING, LOG_ERROR } LogLevel;

typedef enum LogFormat {
    LOG_FORMAT_TEXT, /* time, level and message */
    LOG_FORMAT_JSON,
    LOG_FORMAT_BRIEF, /* without the time: how every program starts */
} LogFormat;

/* For the whole process, like standard error itself. Call it before any thread starts. */
void log_set_format(LogFormat format);
/* Likewise. `write` then gets each line, with its line feed, in place of standard error. */
void log_set_writer(void (*write)(const char *line));

/* Always one line of UTF-8, whoever supplied its parts. Any thread may call it. */
__attribute__((format(printf, 2, 3))) void log_line(LogLevel level, const char *format, ...);
/* An error that goes straight to standard error, and then abort(). */
__attribute__((format(printf, 1, 2))) _Noreturn void log_abort(const char *format, ...);
