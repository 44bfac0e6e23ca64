/* spelling.h: whether a text is fit to show, and which known word a mistyped one is nearest to. */
#pragma once

#include "shared/json/value.h"

enum { WORD_BYTES_MAX = 64, KNOWN_WORDS_BYTES = 256 };

/* Valid UTF-8 with no control characters. */
bool text_is_printable(const char *text);
bool text_is_ascii(const char *text);

/* Starts as {.typed = ...}. */
typedef struct Guess {
    const char *typed;
    const char *nearest;
    int likeness;
    char known[KNOWN_WORDS_BYTES]; /* "a, b, c", for when none of them is near */
    size_t known_length;           /* as if all had fitted */
} Guess;

void guess_consider(Guess *guess, const Report *report, const char *known);
/* The known word that was probably meant, or NULL. */
const char *guess_meant(const Guess *guess);
/* `what` is "key", "enemy" and so on. */
void guess_report(const Guess *guess, Report *report, const Value *place, const char *what);
