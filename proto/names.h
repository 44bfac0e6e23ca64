/* names.h: validation and normalisation of player and room names. */
#pragma once

#include "proto/identity.h"

/* Valid UTF-8 of at most NAME_CHARACTERS_MAX characters, none of them a control. May be empty. */
bool name_is_valid(const char *name);
/* Composes accents and trims spaces. False unless `typed` is "", or the result is valid and
 * visible. */
bool name_normalise(const char *typed, char name[static NAME_BYTES_MAX + 1]);
/* Equal for names that differ only in case, width, accents' form or invisible characters. */
Key name_digest(const char *name);
/* The text that name_digest() hashes, to free(). NULL unless `name` is UTF-8. */
char *name_fold(const char *name);
/* "Ann 2", shortened if need be. `name` is valid. */
void name_with_suffix(const char *name, int number, char result[static NAME_BYTES_MAX + 1]);
