#include "server/rooms/blocked_words.h"

#include "proto/names.h"

#include <stdlib.h>
#include <string.h>

#define SPACES " \t\r"

static bool contains(const char *name, const char *word)
{
    word += strspn(word, SPACES);
    size_t length = strlen(word);

    while (length > 0 && strchr(SPACES, word[length - 1]) != NULL) {
        length--;
    }
    return length > 0 && memmem(name, strlen(name), word, length) != NULL;
}

bool blocked_words_match(const char *words, const char *name)
{
    if (words == NULL) {
        return false;
    }
    char *folded_words = name_fold(words);
    char *folded_name = name_fold(name);
    bool matches = false;

    for (char *rest = folded_words; rest != NULL && folded_name != NULL && !matches;) {
        matches = contains(folded_name, strsep(&rest, ",\n"));
    }
    free(folded_words);
    free(folded_name);
    return matches;
}
