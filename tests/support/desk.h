/* desk.h: an author's temporary folder, with the shipped catalogue to load levels against. */
#pragma once

#include "server/content/level.h"
#include "tests/support/test.h"

/* JSON given to a desk is written with ' for ", to keep tests readable. */
#define AT_84_20 "'position':{'x':84,'y':20}"
#define ENEMY(keys) "{'type':'SpawnEnemy','timestamp':1,'enemyId':'basic'," keys "}"
#define ONE_SPAWN "'commands':[" ENEMY(AT_84_20) "]"

typedef struct Desk {
    const char *folder;
    Catalogue *catalogue;
    Report report; /* these two of the last load */
    Level *level;
    Arena arena;
} Desk;

/* A level that must draw exactly one problem, at `place`, whose cause mentions `cause`. */
typedef struct Complaint {
    const char *json, *place, *cause;
} Complaint;

int desk_set_up(void **state);
int desk_set_up_with(void **state, const char *catalogue_dir);
int desk_tear_down(void **state);
#define DESK_TEST(name) cmocka_unit_test_setup_teardown(name, desk_set_up, desk_tear_down)

/* Texts last as long as the desk. Names are of files in its folder. */
__attribute__((format(printf, 2, 3))) const char *desk_format(Desk *desk, const char *format, ...);
const char *desk_repeat(Desk *desk, const char *text, int times);
const char *desk_path(Desk *desk, const char *name);
const char *desk_read(Desk *desk, const char *path);
const char *desk_json(Desk *desk, const char *json);
const char *desk_write(Desk *desk, const char *name, const char *json);
/* Rows as `crownfire-tool map` prints them, each ending in \n. A ? is a pixel of no known colour.
 */
const char *desk_draw(Desk *desk, const char *name, const char *rows);

/* NULL if the level has an error. */
const Stage *desk_try(Desk *desk, const char *json);
/* Fails the test on an error. */
const Stage *desk_load(Desk *desk, const char *json);

void assert_contains(const char *text, const char *part);
/* The report must hold this problem, and no other. */
void assert_only_problem(const Report *report, Severity severity, const char *place,
                         const char *cause);
void assert_complaints(Desk *desk, Severity severity, const Complaint *complaints, size_t count);
#define ASSERT_ERRORS(desk, table) assert_complaints(desk, SEVERITY_ERROR, table, COUNT_OF(table))
void assert_error(Desk *desk, const char *json, const char *place, const char *cause);
