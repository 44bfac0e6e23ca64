/* postgres_fixture.h: one server's fixture with an empty PostgreSQL, for RUN_WITH_POSTGRES. */
#pragma once

#include "tests/support/postgres.h"
#include "tests/support/server_fixture.h"

#include <stdlib.h>

typedef struct PostgresFixture {
    Postgres *postgres;
    ServerFixture *fixture;
} PostgresFixture;

static inline int postgres_fixture_set_up(void **state)
{
    PostgresFixture *both = allocate(1, sizeof *both);

    both->postgres = *state;
    *state = both;
    postgres_reset(both->postgres);
    return server_fixture_set_up((void **)&both->fixture);
}

static inline int postgres_fixture_tear_down(void **state)
{
    int result = server_fixture_tear_down((void **)&((PostgresFixture *)*state)->fixture);

    free(*state);
    return result;
}

#define POSTGRES_FIXTURE_TEST(name) \
    cmocka_unit_test_setup_teardown(name, postgres_fixture_set_up, postgres_fixture_tear_down)
