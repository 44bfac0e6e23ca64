/* daily.h: one seed for each UTC day, the same on every server. A seed tells its own date. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* In place of a mode's name, it asks for endless on today's seed. */
#define DAILY_NAME "daily"

typedef struct DailyDate {
    char text[sizeof "2026-12-31"];
} DailyDate;

/* For a time in seconds since 1970. */
uint64_t daily_seed(int64_t unix_seconds);
bool seed_is_daily(uint64_t seed);
/* "" unless the seed is a day's. */
DailyDate daily_date(uint64_t seed);

/* A day's seed is this plus the date as the number YYYYMMDD. */
#define DAILY_SEED_BASE UINT64_C(8448000000000000)
#define DAILY_SEED_LAST (DAILY_SEED_BASE + 99991231)
