/* large_level.h: a level whose assets are two megabytes of text. */
#pragma once

#include "tests/support/test.h"

#include <stdio.h>

enum { LARGE_LEVEL_TEXTS = 8000, LARGE_LEVEL_TEXT_BYTES = 250 };
enum { LARGE_LEVEL_BYTES = LARGE_LEVEL_TEXTS * LARGE_LEVEL_TEXT_BYTES };

/* Its texts are spread over `seconds`, and then it is won. */
static inline void large_level_write(const char *path, double seconds)
{
    FILE *level = fopen(path, "w");

    assert_non_null(level);
    (void)fputs("{\"version\":1,\"commands\":[", level);
    for (int i = 0; i < LARGE_LEVEL_TEXTS; i++) {
        (void)fprintf(level, "%s{\"type\":\"ShowMessage\",\"timestamp\":%.3f,\"text\":\"%0*d\"}",
                      i == 0 ? "" : ",", seconds * i / LARGE_LEVEL_TEXTS, LARGE_LEVEL_TEXT_BYTES,
                      i);
    }
    (void)fputs("]}", level);
    assert_int_equal(fclose(level), 0);
}
