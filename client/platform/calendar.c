/* calendar.c: the date. */
#include "client/platform/platform.h"

#include <time.h>

int64_t clock_unix_seconds(void)
{
    return time(NULL);
}
