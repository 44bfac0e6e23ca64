/* config_file.h: fills in settings from a JSON object whose keys are the names of options. */
#pragma once

#include "server/app/room_settings.h"
#include "shared/memory.h"
#include "shared/options.h"

typedef struct ConfigTarget {
    const Usage *usage;
    uint64_t given; /* a bit for each row that the file must leave alone */
    void *values;
    void *overruled; /* a scratch struct like `values`, so that those rows are still checked */
    Arena *texts;
    RoomSettings *rooms; /* the one key that is no option */
} ConfigTarget;

/* Relative paths start at the file's folder. False after logging every fault. */
bool config_file_read(const char *path, const ConfigTarget *target);
