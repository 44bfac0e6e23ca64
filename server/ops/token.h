/* token.h: the secret that admin requests carry, kept in the data folder. */
#pragma once

#include <stdbool.h>

#define TOKEN_FILE "admin-token"

enum { TOKEN_LENGTH_MIN = 16, TOKEN_LENGTH_MAX = 256, TOKEN_SIZE = TOKEN_LENGTH_MAX + 1 };

/* Both are false after logging why. */
bool token_read(const char *path, char token[static TOKEN_SIZE]);
/* Makes the file if it is missing, and keeps it to its owner. */
bool token_prepare(const char *path, char token[static TOKEN_SIZE]);

/* `authorization` is a request's header, or NULL. Compares in constant time. */
bool token_matches(const char *token, const char *authorization);
