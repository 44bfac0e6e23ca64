/* blocked_words.h: what the host does not want in names. */
#pragma once

#include <stdbool.h>

/* `words` has commas between them, and may be NULL. Case, width and invisible characters differ
 * as little as for name_digest(). */
bool blocked_words_match(const char *words, const char *name);
