/* web.h: the HTTP side of a fixture's server. What these return lasts as long as the fixture. */
#pragma once

#include "server/ops/fetch.h"
#include "tests/support/server_fixture.h"

#include <cJSON.h>

uint16_t web_port(ServerFixture *fixture);
/* 0 if it is off. */
uint16_t web_public_port(ServerFixture *fixture);
const char *web_url(ServerFixture *fixture, const char *path);
/* `request.url` is a path. Asserts that some answer came. */
Fetched web_ask(ServerFixture *fixture, Fetch request);
/* Asserts that a GET succeeds. */
const char *web_get(ServerFixture *fixture, const char *path);
/* The value on the line of /metrics that begins with `series`. */
double web_metric(ServerFixture *fixture, const char *series);
/* Runs `crownfire-tool admin` against the server. */
Process *web_admin(ServerFixture *fixture, const char *const *words);

/* In a JSON text. `path` is like "0.players.1.name". "" for none, and JSON unless it is text. */
const char *json_at(ServerFixture *fixture, const char *json, const char *path);

/* Plays a ranked run until it has scored, closes its room, and gives its id once it is on a board.
 */
const char *web_record_a_run(ServerFixture *fixture, JoinDef join);
