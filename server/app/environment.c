#include "server/app/environment.h"

#include "shared/json/spelling.h"
#include "shared/log.h"
#include "shared/printable.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define PREFIX "CROWNFIRE_"

/* Without the prefix a name may be another program's, so it must be nearer than other typos. */
enum { LIKENESS_WITHOUT_PREFIX = 900 };

typedef struct Variable {
    char *name, *value;
} Variable;

/* An .env file from Windows leaves a mark before its first name, and a return after each value. */
static Variable split(const char *entry, Arena *texts)
{
    char *value = arena_copy_text(texts, entry + strspn(entry, BYTE_ORDER_MARK));
    char *name = strsep(&value, "=");

    return (Variable){name, value == NULL ? strchr(name, '\0') : option_drop_line_end(value)};
}

static const char *name_variable(const Option *option, Arena *texts)
{
    char *name = arena_allocate(texts, sizeof PREFIX + strlen(option->name), 1);
    char *end = stpcpy(name, PREFIX);

    for (const char *c = option->name; *c != '\0'; c++) {
        *end++ = *c == '-' ? '_' : (char)toupper((unsigned char)*c);
    }
    return name;
}

/* NULL if no option has that variable. */
static const Option *find_option(const Usage *usage, const char *name, Arena *texts)
{
    for (const Option *row = usage->options; row < usage->options + usage->option_count; row++) {
        if (strcmp(name, name_variable(row, texts)) == 0) {
            return row;
        }
    }
    return NULL;
}

/* Kubernetes describes each Service to every pod, in variables that begin with its name. */
static bool describes_a_service(Variable variable)
{
    return fnmatch("*_SERVICE_@(HOST|PORT*)", variable.name, FNM_EXTMATCH) == 0 ||
           fnmatch("*_PORT_+([0-9])_@(TCP|UDP|SCTP)*", variable.name, FNM_EXTMATCH) == 0 ||
           (fnmatch("*_PORT", variable.name, 0) == 0 &&
            fnmatch("@(tcp|udp|sctp)://*", variable.value, FNM_EXTMATCH) == 0);
}

/* A shell removes quotes, but `docker run --env-file` does not. */
static bool is_quoted(const char *value)
{
    return fnmatch("@(\"*\"|'*')", value, FNM_EXTMATCH) == 0;
}

static bool is_free_text(const Option *option)
{
    return (option->type == OPTION_TEXT && !option->is_address) || option->type == OPTION_PATH;
}

static char *drop_blanks_and_quotes(char *value)
{
    value += strspn(value, " \t");
    char *end = strchr(value, '\0');
    while (end > value && isblank((unsigned char)end[-1])) {
        *--end = '\0';
    }
    if (is_quoted(value)) {
        end[-1] = '\0';
        value++;
    }
    return value;
}

/* libpq reads PGPASSWORD and the like by itself. */
static void mend_libpq_variables(Arena *texts)
{
    for (size_t i = 0; environ[i] != NULL; i++) {
        Variable variable = split(environ[i], texts);
        if (strncmp(variable.name, "PG", 2) == 0 && strchr(environ[i], '\r') != NULL) {
            (void)setenv(variable.name, variable.value, true);
        }
    }
}

uint64_t environment_read(const Usage *usage, uint64_t given, void *values, Arena *texts)
{
    Arena scratch = {0};
    uint64_t filled = 0;

    mend_libpq_variables(&scratch);
    for (char **entry = environ; *entry != NULL; entry++) {
        Variable variable = split(*entry, &scratch);
        const Option *option = find_option(usage, variable.name, &scratch);
        char problem[OPTION_PROBLEM_BYTES];

        if (option == NULL || describes_a_service(variable)) {
            continue;
        }
        uint64_t bit = UINT64_C(1) << (option - usage->options);
        char *text = is_free_text(option) ? variable.value : drop_blanks_and_quotes(variable.value);
        if ((given & bit) != 0 || text[0] == '\0') {
            continue;
        }
        if (!option_set(option, arena_copy_text(texts, text), values, problem)) {
            options_fail(usage, "%s %s", variable.name, problem);
        }
        filled |= bit;
    }
    arena_free(&scratch);
    return filled;
}

/* Never with its value, which may be a password. */
static void log_unknown(const Usage *usage, const char *name, Arena *texts)
{
    bool has_prefix = strncasecmp(name, PREFIX, strlen(PREFIX)) == 0;
    size_t skipped = has_prefix ? strlen(PREFIX) : 0; /* it would make all names look alike */
    Guess guess = {.typed = name + skipped};

    for (size_t row = 0; row < usage->option_count; row++) {
        guess_consider(&guess, &(Report){0}, name_variable(&usage->options[row], texts) + skipped);
    }
    if (has_prefix || guess.likeness >= LIKENESS_WITHOUT_PREFIX) {
        log_line(LOG_WARNING, "%.64s is no setting, and is ignored; the nearest is %s", name,
                 guess.nearest - skipped);
    }
}

/* What a shell would have removed. It is kept, since a password may really have it. */
static const char *find_oddity(const char *text)
{
    if (is_quoted(text)) {
        return "begins and ends with a quote";
    }
    if (fnmatch("@([[:blank:]]*|*[[:blank:]])", text, FNM_EXTMATCH) == 0) {
        return "begins or ends with a space";
    }
    if (strstr(text, " # ") != NULL) {
        return "has what looks like a comment";
    }
    return strchr(text, '\r') != NULL ? "has a carriage return inside" : NULL;
}

void environment_log_mistakes(const Usage *usage)
{
    Arena scratch = {0};

    for (char **entry = environ; *entry != NULL; entry++) {
        Variable variable = split(*entry, &scratch);
        const Option *option = find_option(usage, variable.name, &scratch);

        if (option == NULL) {
            if (variable.value[0] != '\0' && !describes_a_service(variable)) {
                log_unknown(usage, variable.name, &scratch);
            }
        } else if (describes_a_service(variable)) {
            log_line(LOG_WARNING,
                     "%s=%.64s is ignored: Kubernetes sets it for a Service of that name, unless "
                     "the pod has enableServiceLinks: false",
                     variable.name, variable.value);
        } else if (is_free_text(option) && find_oddity(variable.value) != NULL) {
            log_line(LOG_WARNING, "%s %s, which is taken as part of it", variable.name,
                     find_oddity(variable.value));
        }
        arena_free(&scratch);
    }
}
