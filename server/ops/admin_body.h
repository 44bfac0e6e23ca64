/* admin_body.h: reads what an admin request asks for. Each ends the call when it returns false. */
#pragma once

#include "server/ops/api.h"

/* A key that a body may have. Its value is text. */
typedef struct BodyProperty {
    const char *key;
    bool is_required;
    const char *text; /* NULL if it was left out */
} BodyProperty;

/* A misspelt key must not go unnoticed. */
bool admin_read_properties(Call *call, BodyProperty *properties, size_t count);
bool admin_read_identity(Call *call, const char *text, Key *identity);

/* Decides among whom a name, or the start of an identity, is looked for. */
typedef enum BanAction { ACTION_KICK, ACTION_BAN, ACTION_UNBAN } BanAction;

typedef struct BanTarget {
    Ban who;
    char text[KEY_TEXT_SIZE]; /* the whole identity, or the address or range */
    const char *reason;
} BanTarget;

bool admin_read_target(Call *call, BanAction action, BanTarget *target);
/* As BanTarget.text. Returns `text`. */
const char *ban_format(const Ban *who, char text[static KEY_TEXT_SIZE]);
