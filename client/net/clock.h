/* clock.h: the steady clock that connections run on. */
#pragma once

#include "client/core/client.h"

#include <time.h>

static inline Microseconds clock_now(void)
{
    struct timespec now;
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (Microseconds)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}
