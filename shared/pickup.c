#include "shared/pickup.h"

#include <stddef.h>

#define NAME(kind, name, ...) name,
const char *const pickup_names[PICKUP_KIND_COUNT + 1] = {PICKUP_KINDS(NAME) NULL};

#define TYPE(kind, name, ...) {.icon = __VA_ARGS__},
static const SpecialType types[PICKUP_KIND_COUNT] = {PICKUP_KINDS(TYPE)};

const SpecialType *special_type(uint32_t kind)
{
    return kind < PICKUP_KIND_COUNT && types[kind].icon != NULL ? &types[kind] : NULL;
}
