/* known_servers_file.h: the keys of the servers that the player has visited, a line for each. */
#pragma once

#include "client/session/server_trust.h"

/* Borrows `path`. The file is read at each use, since other clients may write it too. */
KnownServers known_servers_file(const char *path);
