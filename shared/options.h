/* options.h: every program's command line, parsed and explained from one table. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { EXIT_USAGE = 2, OPTION_MAX = 64, OPTION_PROBLEM_BYTES = 256, OPTION_VALUE_BYTES = 256 };

/* Each names the type of the field that it fills. */
typedef enum OptionType {
    OPTION_SWITCH,        /* bool; with no placeholder its flag needs no value */
    OPTION_TEXT,          /* const char *, borrowed and never empty */
    OPTION_PATH,          /* the same, naming a file or a folder */
    OPTION_WHOLE,         /* uint64_t, from `min` to `max` */
    OPTION_WHOLE_OR_WORD, /* WholeOrWord */
    OPTION_DECIMAL,       /* double, from `min` to `max`; with the `word` "off", that is 0 */
    OPTION_CHOICE,        /* int, or an enum: an index into `choices` */
    OPTION_MODE,          /* Mode */
} OptionType;

typedef struct WholeOrWord {
    uint64_t whole;
    bool is_word, is_second_word;
} WholeOrWord;

typedef struct Option {
    const char *name; /* without its dashes */
    OptionType type;
    size_t offset;           /* of its field in the program's own struct */
    const char *placeholder; /* for the value, in the help; NULL for most switches */
    const char *help;
    const char *preset; /* as a user would type it; with NULL the field is left as it was */
    uint64_t min, max;
    const char *word;           /* what OPTION_WHOLE_OR_WORD takes besides a number */
    const char *second_word;    /* another, or NULL */
    const char *const *choices; /* ends with NULL */
    bool is_secret;             /* a text that is never shown */
    bool is_address;            /* a text that quotes or spaces round it cannot be part of */
    char letter;                /* a short form, or 0 */
} Option;

typedef struct Usage {
    const char *program;  /* "crownfire-tool check" */
    const char *operands; /* "FILE...", or NULL */
    const char *summary;
    const char *epilogue; /* may be NULL */
    int operands_min, operands_max;
    const Option *options;
    size_t option_count; /* at most OPTION_MAX */
} Usage;

typedef struct Arguments {
    char **operands;
    int operand_count;
    uint64_t given; /* a bit for each row of the table */
} Arguments;

/*
 * Fills `values` from the presets, then from argv[1] on. Call it once. It does not return after
 * --help or --version (status 0), or after wrong usage, which it explains (EXIT_USAGE).
 */
Arguments options_parse(const Usage *usage, int argc, char **argv, void *values);

/* For wrong usage that the table cannot express. Exits with EXIT_USAGE. */
__attribute__((format(printf, 2, 3))) _Noreturn void options_fail(const Usage *usage,
                                                                  const char *format, ...);

/* For text from elsewhere. On false, `problem` continues a sentence: `must be ..., not "x"`. */
bool option_set(const Option *option, const char *text, void *values,
                char problem[static OPTION_PROBLEM_BYTES]);
/* Its value, for a log. Text is in quotes, and cut short if need be. False if it has none. */
bool option_show(const Option *option, const void *values, char text[static OPTION_VALUE_BYTES]);
/* "off", "no", "false" and so on, but not "0". */
bool option_means_off(const char *text);
/* Takes off what a file from Windows, or a careless `echo`, leaves at the end of a value. */
char *option_drop_line_end(char *text);

/* "crownfire 1.2.3", on standard output. */
void options_print_version(const char *program);
