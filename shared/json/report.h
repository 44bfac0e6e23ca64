/* report.h: the errors and warnings found in some files, each with its place and cause. */
#pragma once

#include "shared/memory.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>

typedef enum Severity { SEVERITY_WARNING, SEVERITY_ERROR, SEVERITY_COUNT } Severity;

/* Of each severity. Any more are only counted. */
enum { REPORT_LISTED_MAX = 1000 };
enum { PROBLEM_TIMES_BYTES = 64 };

/* Each text is one line of valid UTF-8, whatever the file held. */
typedef struct Problem {
    Severity severity;
    const char *file;
    const char *place; /* "$.commands[2].position", "line 3, column 1", or "" for the whole file */
    const char *cause;
} Problem;

/* Starts as {0}, and owns its problems. */
typedef struct Report {
    Problem *problems; /* in the order found, until sorted */
    size_t count;
    size_t found[SEVERITY_COUNT];
    Arena arena;
} Report;

__attribute__((format(printf, 5, 6))) void report_add(Report *report, Severity severity,
                                                      const char *file, const char *place,
                                                      const char *format, ...);
__attribute__((format(printf, 5, 0))) void report_add_list(Report *report, Severity severity,
                                                           const char *file, const char *place,
                                                           const char *format, va_list arguments);
/* True once more problems of this severity would not be listed, and so are not worth wording. */
bool report_is_full(const Report *report, Severity severity);
/* Puts the problems from index `first` on in the order of their places: [2] ahead of [10]. */
void report_sort(Report *report, size_t first);
/* How often the mistake at `index` was made, if that is its first place; otherwise 0. */
size_t report_count_alike(const Report *report, size_t index);
/* What follows a cause: " (3 times; this is the first)", or "" for a count of 1. */
const char *problem_times(size_t count, char words[static PROBLEM_TIMES_BYTES]);
/* How many problems were found after the report was full. */
size_t report_unlisted(const Report *report);
/* A line a mistake: "FILE: PLACE: error: CAUSE", with its count if it was made more than once. */
void report_print(const Report *report, FILE *stream);
/* The same, through log_line(). */
void report_log(const Report *report);
/* Leaves the report empty and ready for use. */
void report_free(Report *report);
