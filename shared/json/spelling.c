#include "shared/json/spelling.h"

#include "shared/numbers.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

/* Below this, the word is hardly a slip of the fingers. */
enum { LIKENESS_OF_A_TYPO = 700, LIKENESS_OF_A_SYNONYM = 999 };

/* What other games' files call things: in lower case, without _ and -, and each between spaces. */
static const struct {
    const char *known, *others;
} synonyms[] = {
    {"health", " hp hitpoints life lives maxhealth maxhp "},
    {"speed", " velocity vel spd movespeed "},
    {"score", " points value reward "},
    {"contactDamage", " damage dmg "},
    {"shotInterval", " firerate fireinterval cooldown reload "},
    {"gun", " weapon bullet bullets "},
    {"sprite", " image texture graphic picture "},
    {"behavior", " ai tree script "},
    {"timestamp", " time t at when start starttime "},
    {"startTime", " time t at when start timestamp "},
    {"delayAfterPrevious", " delay "},
    {"duration", " time seconds length "},
    {"enemyId", " enemy id kind enemytype "},
    {"type", " kind enemy enemyid enemytype "},
    {"position", " pos at location x y "},
    {"x", " spawnx posx startx "},
    {"y", " spawny posy starty "},
    {"count", " amount number num n quantity "},
    {"interval", " delay spacing every period "},
    {"path", " waypoints points route "},
    {"commands", " events timeline actions "},
    {"name", " title "},
    {"text", " message "},
};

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

static bool is_synonym(const char *typed, const char *known)
{
    for (size_t i = 0; i < sizeof synonyms / sizeof *synonyms; i++) {
        if (strcmp(synonyms[i].known, known) != 0) {
            continue;
        }
        char word[WORD_BYTES_MAX + 3] = " ";
        size_t length = 1;
        for (; *typed != '\0' && length <= WORD_BYTES_MAX; typed++) {
            if (*typed != '_' && *typed != '-') {
                word[length++] = (char)tolower((unsigned char)*typed);
            }
        }
        word[length] = ' ';
        return strstr(synonyms[i].others, word) != NULL;
    }
    return false;
}

/* In a short word, two letters the wrong way round leave too few in order. */
static bool is_swap(const char *typed, const char *known)
{
    while (*typed != '\0' && tolower((unsigned char)*typed) == tolower((unsigned char)*known)) {
        typed++;
        known++;
    }
    return strnlen(typed, 2) == 2 && typed[0] == known[known[0] != '\0'] && typed[1] == known[0] &&
           strcmp(typed + 2, known + 2) == 0;
}

void guess_consider(Guess *guess, const Report *report, const char *known)
{
    if (guess->nearest != NULL && report_is_full(report, SEVERITY_ERROR)) {
        return;
    }
    int likeness = is_synonym(guess->typed, known)
                       ? LIKENESS_OF_A_SYNONYM
                       : likeness_of(guess->typed, (int)strnlen(guess->typed, WORD_BYTES_MAX),
                                     known, (int)strnlen(known, WORD_BYTES_MAX));
    if (is_swap(guess->typed, known)) {
        likeness = max_int(likeness, LIKENESS_OF_A_TYPO);
    }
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

const char *guess_meant(const Guess *guess)
{
    return guess->likeness >= LIKENESS_OF_A_TYPO ? guess->nearest : NULL;
}

void guess_report(const Guess *guess, Report *report, const Value *place, const char *what)
{
    if (guess_meant(guess) != NULL) {
        value_error(report, place, "unknown %s \"%.64s\"; the nearest is \"%s\"", what,
                    guess->typed, guess->nearest);
    } else if (guess->nearest != NULL && guess->known_length < sizeof guess->known) {
        value_error(report, place, "unknown %s \"%.64s\"; the choices are %s", what, guess->typed,
                    guess->known);
    } else {
        value_error(report, place, "unknown %s \"%.64s\"", what, guess->typed);
    }
}
