/* level_fixture.h: an author's temporary folder, with the shipped catalogue to load levels against.
 */
#pragma once

#include "server/content/level.h"
#include "tests/support/test.h"

/* JSON given to a fixture is written with ' for ", to keep tests readable. */
#define AT_84_20 "'position':{'x':84,'y':20}"
#define ENEMY(keys) "{'type':'SpawnEnemy','timestamp':1,'enemyId':'basic'," keys "}"
#define ONE_SPAWN "'commands':[" ENEMY(AT_84_20) "]"

typedef struct LevelFixture {
    const char *folder;
    Catalogue *catalogue;
    Report report; /* these two of the last load */
    Level *level;
    Arena arena;
} LevelFixture;

/* A level that must cause exactly one problem, at `place`, whose cause mentions `cause`. */
typedef struct ExpectedProblem {
    const char *json, *place, *cause;
} ExpectedProblem;

int level_fixture_set_up(void **state);
int level_fixture_set_up_with(void **state, const char *catalogue_dir);
int level_fixture_tear_down(void **state);
#define LEVEL_FIXTURE_TEST(name) \
    cmocka_unit_test_setup_teardown(name, level_fixture_set_up, level_fixture_tear_down)

/* Texts last as long as the fixture. Names are of files in its folder. */
__attribute__((format(printf, 2, 3))) const char *level_fixture_format(LevelFixture *files,
                                                                       const char *format, ...);
const char *level_fixture_repeat(LevelFixture *files, const char *text, int times);
const char *level_fixture_path(LevelFixture *files, const char *name);
const char *level_fixture_read(LevelFixture *files, const char *path);
const char *level_fixture_json(LevelFixture *files, const char *json);
const char *level_fixture_write(LevelFixture *files, const char *name, const char *json);
/* Rows as `crownfire-tool map` prints them, each ending in \n. A ? is a pixel of no known colour.
 */
const char *level_fixture_draw(LevelFixture *files, const char *name, const char *rows);

/* NULL if the level has an error. */
const Stage *level_fixture_try(LevelFixture *files, const char *json);
/* Fails the test on an error. */
const Stage *level_fixture_load(LevelFixture *files, const char *json);

void assert_contains(const char *text, const char *part);
/* The report must hold this problem, and no other. */
void assert_only_problem(const Report *report, Severity severity, const char *place,
                         const char *cause);
void assert_problems(LevelFixture *files, Severity severity, const ExpectedProblem *problems,
                     size_t count);
#define ASSERT_ERRORS(files, table) assert_problems(files, SEVERITY_ERROR, table, COUNT_OF(table))
void assert_error(LevelFixture *files, const char *json, const char *place, const char *cause);
