#include "shared/log.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>

void log_line(LogLevel level, const char *format, ...)
{
    static const char *const names[] = {"info", "warning", "error"};
    char line[2048];
    va_list arguments;

    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    for (char *c = line; *c != '\0'; c++) {
        if (iscntrl((unsigned char)*c)) {
            *c = '?';
        }
    }
    (void)fprintf(stderr, "%s: %s\n", names[level], line);
}
