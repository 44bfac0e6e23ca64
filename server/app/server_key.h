/* server_key.h: the secret key that clients know this server by. */
#pragma once

#include "server/fleet/fleet_db.h"

/* From server.key in `folder`, which it makes if need be. False after logging why not. */
bool server_key_load(const char *folder, ServerKey *key);
/* With the fleet's. The file that it replaces is kept, as server.key.old. */
void server_key_replace(const char *folder, const Key *secret_key);
