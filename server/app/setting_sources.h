/* setting_sources.h: a flag beats the environment, which beats the file. */
#pragma once

#include "shared/memory.h"
#include "shared/options.h"

typedef enum SettingSource {
    SOURCE_FLAG,
    SOURCE_ENVIRONMENT,
    SOURCE_FILE,
    SOURCE_DEFAULT,
    SOURCE_COUNT
} SettingSource;

/* A program's settings while they are being read. */
typedef struct SettingSources {
    const Usage *usage;
    void *values;
    Arena *texts;
    uint64_t rows[SOURCE_DEFAULT]; /* a bit for each row that each source has filled */
} SettingSources;

SettingSource setting_source(const SettingSources *sources, size_t row);
/*
 * After all sources: fills in each secret NAME from the file that the option NAME-file gives,
 * unless NAME itself has the stronger source. False after logging why not.
 */
bool setting_sources_read_secrets(SettingSources *sources);
/* Every setting that has a value, by source. Of a secret it says only that it is set. */
void setting_sources_log(const SettingSources *sources);
