#include "shared/daily.h"

#include <stdio.h>
#include <time.h>

uint64_t daily_seed(int64_t unix_seconds)
{
    time_t when = (time_t)unix_seconds;
    struct tm date = {0};

    (void)gmtime_r(&when, &date);
    return DAILY_SEED_BASE + (uint64_t)(date.tm_year + 1900) * 10000 +
           (uint64_t)(date.tm_mon + 1) * 100 + (uint64_t)date.tm_mday;
}

bool seed_is_daily(uint64_t seed)
{
    return seed > DAILY_SEED_BASE && seed <= DAILY_SEED_LAST;
}

DailyDate daily_date(uint64_t seed)
{
    unsigned digits = (unsigned)(seed - DAILY_SEED_BASE);
    DailyDate date = {""};

    if (seed_is_daily(seed)) {
        (void)snprintf(date.text, sizeof date.text, "%04u-%02u-%02u", digits / 10000 % 10000,
                       digits / 100 % 100, digits % 100);
    }
    return date;
}
