/* log.h: lines for whoever runs the program, on standard error. */
#pragma once

typedef enum LogLevel { LOG_INFO, LOG_WARNING, LOG_ERROR } LogLevel;

/* Always one line: control characters in the result are replaced, whoever supplied them. */
__attribute__((format(printf, 2, 3))) void log_line(LogLevel level, const char *format, ...);
