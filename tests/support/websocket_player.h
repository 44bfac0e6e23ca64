/* websocket_player.h: a fixture's players that come as browsers do. */
#pragma once

#include "tests/support/server_fixture.h"

/* Of the fixture's server. */
const char *websocket_link(ServerFixture *fixture);
/* Waits until the player is in the game or has been turned away. */
Player *websocket_try_to_join(ServerFixture *fixture, const char *link, JoinDef join);
Player *websocket_join(ServerFixture *fixture, JoinDef def);
