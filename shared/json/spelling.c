#include "shared/json/spelling.h"

#include "shared/numbers.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

/* Below this, the word is hardly a slip of the fingers. */
enum { LIKENESS_OF_A_TYPO = 600 };

bool text_is_printable(const char *text)
{
    while (*text != '\0') {
        utf8proc_int32_t code = 0;
        utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &code);
        /* The last two are not characters, and XML cannot hold them. */
        if (length < 0 || utf8proc_category(code) == UTF8PROC_CATEGORY_CC || code == 0xFFFE ||
            code == 0xFFFF) {
            return false;
        }
        text += length;
    }
    return true;
}

bool text_is_ascii(const char *text)
{
    while (*text != '\0' && isascii(*text)) {
        text++;
    }
    return *text == '\0';
}

/* The letters that both have in the same order, ignoring case, per 1000 of their length. */
static int likeness_of(const char *a, int a_length, const char *b, int b_length)
{
    int shared[WORD_BYTES_MAX + 1] = {0};

    for (int i = 0; i < a_length; i++) {
        int diagonal = 0;
        for (int j = 1; j <= b_length; j++) {
            int above = shared[j];
            bool same = tolower((unsigned char)a[i]) == tolower((unsigned char)b[j - 1]);
            shared[j] = same ? diagonal + 1 : max_int(above, shared[j - 1]);
            diagonal = above;
        }
    }
    return 2000 * shared[b_length] / (a_length + b_length);
}

void guess_consider(Guess *guess, const Report *report, const char *known)
{
    if (guess->nearest != NULL && report_is_full(report, SEVERITY_ERROR)) {
        return;
    }
    int likeness = likeness_of(guess->typed, (int)strnlen(guess->typed, WORD_BYTES_MAX), known,
                               (int)strnlen(known, WORD_BYTES_MAX));
    if (guess->nearest == NULL || likeness > guess->likeness) {
        guess->nearest = known;
        guess->likeness = likeness;
    }
    size_t length = guess->known_length;
    if (length < sizeof guess->known) {
        guess->known_length += (size_t)snprintf(guess->known + length, sizeof guess->known - length,
                                                "%s%s", length == 0 ? "" : ", ", known);
    }
}

void guess_report(const Guess *guess, Report *report, const Value *place, const char *what)
{
    if (guess->nearest == NULL) {
        value_error(report, place, "unknown %s \"%.64s\"", what, guess->typed);
    } else {
        bool lists =
            guess->likeness < LIKENESS_OF_A_TYPO && guess->known_length < sizeof guess->known;
        value_error(report, place, "unknown %s \"%.64s\"; the nearest is \"%s\"%s%s", what,
                    guess->typed, guess->nearest, lists ? ", out of " : "",
                    lists ? guess->known : "");
    }
}
