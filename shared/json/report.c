#include "shared/json/report.h"

#include "shared/log.h"
#include "shared/printable.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { CAUSE_BYTES_MAX = 512 };

/* A file's own words end up in a terminal, so they may not steer it. */
static const char *copy_printable(Arena *arena, const char *text)
{
    return make_printable(arena_copy_text(arena, text));
}

void report_add_list(Report *report, Severity severity, const char *file, const char *place,
                     const char *format, va_list arguments)
{
    if (report->found[severity]++ >= REPORT_LISTED_MAX) {
        return;
    }
    if (report->problems == NULL) {
        report->problems = allocate((size_t)SEVERITY_COUNT * REPORT_LISTED_MAX, sizeof(Problem));
    }
    char cause[CAUSE_BYTES_MAX];
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    report->problems[report->count++] = (Problem){.severity = severity,
                                                  .file = copy_printable(&report->arena, file),
                                                  .place = copy_printable(&report->arena, place),
                                                  .cause = copy_printable(&report->arena, cause)};
}

void report_add(Report *report, Severity severity, const char *file, const char *place,
                const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_add_list(report, severity, file, place, format, arguments);
    va_end(arguments);
}

bool report_is_full(const Report *report, Severity severity)
{
    return report->found[severity] >= REPORT_LISTED_MAX;
}

static int compare_problems(const void *a, const void *b)
{
    const Problem *first = a;
    const Problem *second = b;
    int order = strcmp(first->file, second->file);

    order = order != 0 ? order : strverscmp(first->place, second->place);
    return order != 0 ? order : strcmp(first->cause, second->cause);
}

void report_sort(Report *report, size_t first)
{
    if (first < report->count) {
        qsort(report->problems + first, report->count - first, sizeof(Problem), compare_problems);
    }
}

size_t report_unlisted(const Report *report)
{
    return report->found[SEVERITY_WARNING] + report->found[SEVERITY_ERROR] - report->count;
}

static const char *before_place(const Problem *problem)
{
    return problem->place[0] == '\0' ? "" : ": ";
}

/* Past a number that stands by itself. The digits in a name such as "wasp2" count. */
static const char *skip_number(const char *text, const char *start)
{
    bool is_in_word = text > start && (isalnum((unsigned char)text[-1]) || text[-1] == '_');

    return !is_in_word && isdigit((unsigned char)text[text[0] == '-'])
               ? text + strspn(text, "-0123456789.")
               : text;
}

static bool differ_only_in_numbers(const char *first, const char *second)
{
    for (const char *a = first, *b = second;; a++, b++) {
        a = skip_number(a, first);
        b = skip_number(b, second);
        if (*a != *b || *a == '\0') {
            return *a == *b;
        }
    }
}

static const char *last_key(const char *place)
{
    const char *dot = strrchr(place, '.');
    return dot == NULL ? place : dot;
}

static bool are_alike(const Problem *a, const Problem *b)
{
    return a->severity == b->severity &&
           differ_only_in_numbers(last_key(a->place), last_key(b->place)) &&
           differ_only_in_numbers(a->cause, b->cause) && strcmp(a->file, b->file) == 0;
}

size_t report_count_alike(const Report *report, size_t index)
{
    size_t count = 0;

    for (size_t i = 0; i < report->count; i++) {
        if (are_alike(&report->problems[i], &report->problems[index])) {
            if (i < index) {
                return 0;
            }
            count++;
        }
    }
    return count;
}

const char *problem_times(size_t count, char words[static PROBLEM_TIMES_BYTES])
{
    (void)snprintf(words, PROBLEM_TIMES_BYTES, " (%zu times; this is the first)", count);
    return count > 1 ? words : "";
}

void report_print(const Report *report, FILE *stream)
{
    for (size_t i = 0; i < report->count; i++) {
        const Problem *problem = &report->problems[i];
        size_t count = report_count_alike(report, i);
        char times[PROBLEM_TIMES_BYTES];
        if (count != 0) {
            (void)fprintf(stream, "%s%s%s: %s: %s%s\n", problem->file, before_place(problem),
                          problem->place, problem->severity == SEVERITY_ERROR ? "error" : "warning",
                          problem->cause, problem_times(count, times));
        }
    }
    if (report_unlisted(report) != 0) {
        (void)fprintf(stream, "and %zu more problems\n", report_unlisted(report));
    }
}

void report_log(const Report *report)
{
    for (size_t i = 0; i < report->count; i++) {
        const Problem *problem = &report->problems[i];
        size_t count = report_count_alike(report, i);
        char times[PROBLEM_TIMES_BYTES];
        if (count != 0) {
            log_line(problem->severity == SEVERITY_ERROR ? LOG_ERROR : LOG_WARNING, "%s%s%s: %s%s",
                     problem->file, before_place(problem), problem->place, problem->cause,
                     problem_times(count, times));
        }
    }
    if (report_unlisted(report) != 0) {
        log_line(LOG_WARNING, "and %zu more problems", report_unlisted(report));
    }
}

void report_free(Report *report)
{
    free(report->problems);
    arena_free(&report->arena);
    *report = (Report){0};
}
