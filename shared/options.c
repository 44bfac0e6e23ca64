#include "shared/options.h"

#include "shared/printable.h"
#include "shared/status.h"

#include <assert.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HELP_COLUMN = 24, HELP_WIDTH = 80, PHRASE_BYTES = 160 };
/* What getopt_long() returns for a long option: above every letter. */
enum { CODE_HELP = 256, CODE_VERSION, CODE_FIRST_ROW };

/* NULL past the last one. */
static const char *choice_name(const Option *option, int index)
{
    if (option->type == OPTION_MODE) {
        return index < MODE_COUNT ? mode_name((Mode)index) : NULL;
    }
    return option->choices[index];
}

static void list_choices(const Option *option, char phrase[static PHRASE_BYTES])
{
    phrase[0] = '\0';
    for (int i = 0; choice_name(option, i) != NULL; i++) {
        const char *joint = choice_name(option, i + 1) == NULL ? " or " : ", ";
        size_t used = strlen(phrase);
        (void)snprintf(phrase + used, PHRASE_BYTES - used, "%s%s", i == 0 ? "" : joint,
                       choice_name(option, i));
    }
}

static void describe_values(const Option *option, char phrase[static PHRASE_BYTES])
{
    switch (option->type) {
    case OPTION_SWITCH:
        (void)snprintf(phrase, PHRASE_BYTES, "on or off (or true, false, yes, no, 1, 0)");
        break;
    case OPTION_TEXT:
        (void)snprintf(phrase, PHRASE_BYTES, "some text");
        break;
    case OPTION_PATH:
        (void)snprintf(phrase, PHRASE_BYTES, "a path");
        break;
    case OPTION_WHOLE:
    case OPTION_WHOLE_OR_WORD:
    case OPTION_DECIMAL:
        (void)snprintf(phrase, PHRASE_BYTES, "a %snumber from %" PRIu64 " to %" PRIu64 "%s%s%s%s",
                       option->type == OPTION_DECIMAL ? "" : "whole ", option->min, option->max,
                       option->word == NULL ? "" : ", or ",
                       option->word == NULL ? "" : option->word,
                       option->second_word == NULL ? "" : ", or ",
                       option->second_word == NULL ? "" : option->second_word);
        break;
    case OPTION_CHOICE:
    case OPTION_MODE:
        list_choices(option, phrase);
        break;
    }
}

static bool is_one_of(const char *text, const char *const *words)
{
    while (*words != NULL && strcasecmp(text, *words) != 0) {
        words++;
    }
    return *words != NULL;
}

bool option_means_off(const char *text)
{
    return is_one_of(
        text, (const char *const[]){"off", "false", "f", "no", "n", "disable", "disabled", NULL});
}

static bool parse_switch(const char *text, bool *value)
{
    *value = is_one_of(
        text, (const char *const[]){"on", "true", "t", "yes", "y", "enable", "enabled", "1", NULL});
    return *value || option_means_off(text) || strcmp(text, "0") == 0;
}

/* The C library alone would also take spaces, signs, hexadecimal and "nan". */
static bool consists_of(const char *text, const char *characters)
{
    return text[0] != '\0' && text[strspn(text, characters)] == '\0';
}

static bool parse_whole(const Option *option, const char *text, uint64_t *value)
{
    errno = 0;
    *value = strtoull(text, NULL, 10);
    return consists_of(text, "0123456789") && errno == 0 && *value >= option->min &&
           *value <= option->max;
}

static bool parse_whole_or_word(const Option *option, const char *text, WholeOrWord *value)
{
    *value = (WholeOrWord){.is_word = option_means_off(option->word)
                                          ? option_means_off(text)
                                          : strcasecmp(text, option->word) == 0};
    value->is_second_word =
        option->second_word != NULL && strcasecmp(text, option->second_word) == 0;
    return value->is_word || value->is_second_word || parse_whole(option, text, &value->whole);
}

static bool parse_decimal(const Option *option, const char *text, double *value)
{
    char *end = NULL;

    if (option->word != NULL && option_means_off(text)) {
        *value = 0;
        return true;
    }
    *value = strtod(text, &end);
    return consists_of(text, "0123456789.") && *end == '\0' && *value >= (double)option->min &&
           *value <= (double)option->max;
}

static bool parse_choice(const Option *option, const char *text, int *value)
{
    for (int i = 0; choice_name(option, i) != NULL; i++) {
        if (strcasecmp(text, choice_name(option, i)) == 0) {
            *value = i;
            return true;
        }
    }
    return false;
}

static bool parse_value(const Option *option, const char *text, void *field)
{
    switch (option->type) {
    case OPTION_SWITCH:
        return parse_switch(text, field);
    case OPTION_TEXT:
    case OPTION_PATH:
        *(const char **)field = text;
        return text[0] != '\0';
    case OPTION_WHOLE:
        return parse_whole(option, text, field);
    case OPTION_WHOLE_OR_WORD:
        return parse_whole_or_word(option, text, field);
    case OPTION_DECIMAL:
        return parse_decimal(option, text, field);
    case OPTION_CHOICE:
    case OPTION_MODE:
        return parse_choice(option, text, field);
    }
    return false;
}

bool option_set(const Option *option, const char *text, void *values,
                char problem[static OPTION_PROBLEM_BYTES])
{
    if (parse_value(option, text, (char *)values + option->offset)) {
        return true;
    }
    char expected[PHRASE_BYTES];
    describe_values(option, expected);
    (void)snprintf(problem, OPTION_PROBLEM_BYTES, "must be %s, not \"%.60s\"", expected, text);
    make_printable(problem);
    return false;
}

char *option_drop_line_end(char *text)
{
    for (char *end = strchr(text, '\0'); end > text && (end[-1] == '\r' || end[-1] == '\n');) {
        *--end = '\0';
    }
    return text;
}

static void show_whole_or_word(const Option *option, const WholeOrWord *value,
                               char text[static OPTION_VALUE_BYTES])
{
    if (value->is_word || value->is_second_word) {
        (void)snprintf(text, OPTION_VALUE_BYTES, "%s",
                       value->is_word ? option->word : option->second_word);
    } else if (value->whole <= option->max) {
        (void)snprintf(text, OPTION_VALUE_BYTES, "%" PRIu64, value->whole);
    }
}

static void show_text(const Option *option, const char *value, char text[static OPTION_VALUE_BYTES])
{
    enum { SHOWN_BYTES = OPTION_VALUE_BYTES - sizeof "\"...\"" };

    if (value != NULL && option->is_secret) {
        (void)snprintf(text, OPTION_VALUE_BYTES, "(hidden)");
    } else if (value != NULL) {
        (void)snprintf(text, OPTION_VALUE_BYTES, "\"%.*s%s\"", SHOWN_BYTES, value,
                       strlen(value) > SHOWN_BYTES ? "..." : "");
    }
}

bool option_show(const Option *option, const void *values, char text[static OPTION_VALUE_BYTES])
{
    const void *field = (const char *)values + option->offset;

    text[0] = '\0';
    switch (option->type) {
    case OPTION_SWITCH:
        (void)snprintf(text, OPTION_VALUE_BYTES, "%s", *(const bool *)field ? "on" : "off");
        break;
    case OPTION_TEXT:
    case OPTION_PATH:
        show_text(option, *(const char *const *)field, text);
        break;
    case OPTION_WHOLE:
        (void)snprintf(text, OPTION_VALUE_BYTES, "%" PRIu64, *(const uint64_t *)field);
        break;
    case OPTION_WHOLE_OR_WORD:
        show_whole_or_word(option, field, text);
        break;
    case OPTION_DECIMAL:
        (void)snprintf(text, OPTION_VALUE_BYTES, "%g", *(const double *)field);
        break;
    case OPTION_CHOICE:
    case OPTION_MODE:
        (void)snprintf(text, OPTION_VALUE_BYTES, "%s", choice_name(option, *(const int *)field));
        break;
    }
    return text[0] != '\0';
}

static void print_help_row(const char *flag, const char *text)
{
    int column = printf("  %-*s ", HELP_COLUMN - 4, flag); /* help2man needs a gap of two */
    while (*text != '\0') {
        int length = (int)strcspn(text, " ");
        if (column + 1 + length > HELP_WIDTH) {
            column = printf("\n%*s", HELP_COLUMN - 1, "") - 1;
        }
        column += printf(" %.*s", length, text);
        text += length;
        text += strspn(text, " ");
    }
    putchar('\n');
}

static void print_option_help(const Option *option)
{
    char letter[] = {'-', option->letter, ',', ' ', '\0'};
    char flag[PHRASE_BYTES];
    char choices[PHRASE_BYTES] = "";
    char text[4 * PHRASE_BYTES];

    (void)snprintf(flag, sizeof flag, "%s--%s %s", option->letter == 0 ? "" : letter, option->name,
                   option->placeholder == NULL ? "" : option->placeholder);
    if (option->type == OPTION_CHOICE || option->type == OPTION_MODE) {
        list_choices(option, choices);
    }
    (void)snprintf(text, sizeof text, "%s%s%s", option->help, choices[0] == '\0' ? "" : ": ",
                   choices);
    if (option->preset != NULL) {
        size_t used = strlen(text);
        (void)snprintf(text + used, sizeof text - used, " (default: %s)", option->preset);
    }
    print_help_row(flag, text);
}

static void print_help(const Usage *usage)
{
    printf("Usage: %s [OPTION...]%s%s\n%s\n\n", usage->program, usage->operands == NULL ? "" : " ",
           usage->operands == NULL ? "" : usage->operands, usage->summary);
    for (size_t i = 0; i < usage->option_count; i++) {
        print_option_help(&usage->options[i]);
    }
    print_help_row("-h, --help", "show this help");
    print_help_row("--version", "show the version");
    if (usage->epilogue != NULL) {
        printf("\n%s\n", usage->epilogue);
    }
}

void options_print_version(const char *program)
{
    printf("%.*s %s\n", (int)strcspn(program, " "), program, CROWNFIRE_VERSION);
}

void options_fail(const Usage *usage, const char *format, ...)
{
    va_list arguments;

    (void)fprintf(stderr, "%s: ", usage->program);
    va_start(arguments, format);
    (void)vfprintf(stderr, format, arguments);
    va_end(arguments);
    (void)fprintf(stderr, "\nTry '%s --help'.\n", usage->program);
    exit(EXIT_USAGE);
}

typedef struct GetoptTables {
    struct option names[OPTION_MAX + 3];
    char letters[2 * OPTION_MAX + 3];
} GetoptTables;

static GetoptTables getopt_tables(const Usage *usage)
{
    GetoptTables tables = {
        .names = {{"help", no_argument, NULL, CODE_HELP},
                  {"version", no_argument, NULL, CODE_VERSION}},
        .letters = ":h", /* the colon asks getopt_long() to leave the messages to us */
    };
    char *letter = strchr(tables.letters, '\0');

    assert(usage->option_count <= OPTION_MAX);
    for (size_t i = 0; i < usage->option_count; i++) {
        const Option *option = &usage->options[i];
        bool takes_value = option->type != OPTION_SWITCH || option->placeholder != NULL;
        tables.names[i + 2] =
            (struct option){option->name, takes_value ? required_argument : optional_argument, NULL,
                            CODE_FIRST_ROW + (int)i};
        if (option->letter != 0) {
            *letter++ = option->letter;
            if (takes_value) {
                *letter++ = ':';
            }
        }
    }
    return tables;
}

/* `option_count` if the code is not a row's. */
static size_t row_of(const Usage *usage, int code)
{
    size_t row = 0;
    while (row < usage->option_count && code != CODE_FIRST_ROW + (int)row &&
           code != usage->options[row].letter) {
        row++;
    }
    return row;
}

static void set_or_fail(const Usage *usage, const Option *option, const char *text, void *values)
{
    char problem[OPTION_PROBLEM_BYTES];
    if (!option_set(option, text, values, problem)) {
        options_fail(usage, "--%s %s", option->name, problem);
    }
}

/* Handles whatever getopt_long() returns that is not a row of the table. */
static _Noreturn void finish(const Usage *usage, int code, const char *argument)
{
    if (code == 'h' || code == CODE_HELP) {
        print_help(usage);
        exit(EXIT_SUCCESS);
    }
    if (code == CODE_VERSION) {
        options_print_version(usage->program);
        exit(EXIT_SUCCESS);
    }
    if (code == ':') {
        options_fail(usage, "%s needs a value", argument);
    }
    if (optopt >= CODE_HELP) {
        options_fail(usage, "%.*s takes no value", (int)strcspn(argument, "="), argument);
    }
    if (optopt != 0) {
        options_fail(usage, "unknown option -%c", optopt);
    }
    options_fail(usage, "unknown option %s", argument);
}

Arguments options_parse(const Usage *usage, int argc, char **argv, void *values)
{
    GetoptTables tables = getopt_tables(usage);
    uint64_t given = 0;

    for (size_t i = 0; i < usage->option_count; i++) {
        if (usage->options[i].preset != NULL) {
            set_or_fail(usage, &usage->options[i], usage->options[i].preset, values);
        }
    }
    for (int i = 1; i < argc; i++) {
        if (strchr(argv[i], '\r') != NULL) {
            option_drop_line_end(argv[i]);
        }
    }
    for (int code; (code = getopt_long(argc, argv, tables.letters, tables.names, NULL)) != -1;) {
        size_t row = row_of(usage, code);
        if (row == usage->option_count) {
            finish(usage, code, argv[optind - 1]);
        }
        const Option *option = &usage->options[row];
        set_or_fail(usage, option, optarg == NULL ? "on" : optarg, values);
        given |= UINT64_C(1) << row;
    }
    if (argc - optind < usage->operands_min) {
        options_fail(usage, "missing %s", usage->operands);
    }
    if (argc - optind > usage->operands_max) {
        options_fail(usage, "unexpected argument \"%s\"", argv[optind + usage->operands_max]);
    }
    return (Arguments){argv + optind, argc - optind, given};
}
