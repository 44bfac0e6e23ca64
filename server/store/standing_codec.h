/*
 * standing_codec.h: a Standing as the databases hold it. Their schemas' versions cover this format.
 */
#pragma once

#include "server/rooms/archive.h"

enum { STANDING_BYTES_MAX = 64 + STANDING_PLAYER_MAX * (KEY_BYTES + NAME_BYTES_MAX + 16) };

Bytes standing_encode(const Standing *standing, uint8_t buffer[static STANDING_BYTES_MAX]);
/* Takes any bytes. Invalid ones give a run that never began. */
Standing standing_decode(Bytes bytes);
