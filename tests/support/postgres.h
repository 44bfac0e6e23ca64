/* postgres.h: a real PostgreSQL on loopback, in a temporary folder, for root or any other user. */
#pragma once

#include "shared/numbers.h"
#include "tests/support/test.h"

#include <sys/types.h>

#define POSTGRES_PASSWORD "ember-and-ash"

typedef struct Postgres {
    char *programs, *folder;
    char *url; /* with the password */
    unsigned port;
    pid_t pid; /* 0 while it is stopped */
} Postgres;

/* Makes and starts one, which ends with this process at the latest. */
Postgres *postgres_create(void);
void postgres_destroy(Postgres *postgres);

/* Each test's state starts as one Postgres that they share. Skipped if it is not installed. */
#define RUN_WITH_POSTGRES(tests) postgres_run_tests(tests, COUNT_OF(tests))
int postgres_run_tests(const struct CMUnitTest *tests, size_t count);

/* As abruptly as a crash. */
void postgres_stop(Postgres *postgres);
/* Unless it runs already. Waits until it answers. */
void postgres_start(Postgres *postgres);
/* Starts it if need be, and empties its database. */
void postgres_reset(Postgres *postgres);
/* The first value of the result, or 0. */
int64_t postgres_number(const Postgres *postgres, const char *statement);
