/* names.h: what may be called a player or a room. */
#pragma once

#include <stdbool.h>

/* Valid UTF-8 of at most NAME_CHARACTERS_MAX characters, none of them a control. May be empty. */
bool name_is_valid(const char *name);
