/* stretch.h: some of endless's waves, written down as a level to build on. */
#pragma once

#include "server/content/catalogue.h"

#include <cJSON.h>
#include <stdint.h>

enum { STRETCH_WAVES_MAX = 1000 };

typedef struct StretchDef {
    uint64_t seed;
    uint64_t first_wave; /* 1 to WAVE_MAX */
    uint32_t count;      /* 1 to STRETCH_WAVES_MAX */
} StretchDef;

/* Release it with cJSON_Delete(). */
cJSON *stretch_write(const Catalogue *catalogue, StretchDef def);
