/* test.h: cmocka, with the headers that it expects before it. */
#pragma once

#define CMOCKA_DISABLE_DEPRECATION_WARNINGS

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* Opens a test that needs no fixture. */
#define TEST(name) static void name(__attribute__((unused)) void **state)
