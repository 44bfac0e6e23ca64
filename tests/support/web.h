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

/* Asserts that it succeeds, and gives its output. */
const char *web_admin_output(ServerFixture *fixture, const char *const *words);
void web_assert_admin_fails(ServerFixture *fixture, const char *const *words, int status,
                            const char *why);
/* The public key of a secret seed, as admin shows it. */
const char *web_identity_of(ServerFixture *fixture, const Key *seed);
Bytes web_download_replay(ServerFixture *fixture, const char *id);
/* Asserts that the run's replay verifies, and gives what `verify` prints. */
const char *web_verify_replay(ServerFixture *fixture, const char *id);

/* In a JSON text. `path` is like "0.players.1.name". "" for none, and JSON unless it is text. */
const char *json_at(ServerFixture *fixture, const char *json, const char *path);

/* Plays a ranked run until it has scored, closes its room, and gives its id once it is on a board.
 */
const char *web_record_a_run(ServerFixture *fixture, JoinDef join);
/* The database may be away meanwhile. */
void web_await_on_board(ServerFixture *fixture, const char *room);
