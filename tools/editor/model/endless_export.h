/* endless_export.h: some of endless's waves, written down as a level to build on. */
#pragma once

#include "server/content/catalogue.h"

#include <cJSON.h>
#include <stdint.h>

enum { EXPORT_WAVES_MAX = 1000 };

typedef struct EndlessExportDef {
    uint64_t seed;
    uint64_t first_wave; /* 1 to WAVE_MAX */
    uint32_t count;      /* 1 to EXPORT_WAVES_MAX */
} EndlessExportDef;

/* Release it with cJSON_Delete(). */
cJSON *endless_export(const Catalogue *catalogue, EndlessExportDef def);
