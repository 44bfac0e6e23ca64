/* server_key.h: the secret key that clients know this server by. */
#pragma once

#include "proto/identity.h"

/* From server.key in `folder`, which it makes if need be. False after logging why not. */
bool server_key_load(const char *folder, Key *secret_key);
