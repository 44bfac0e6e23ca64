/* playback.h: shows a replay file's stream through a spectating client. */
#pragma once

#include "client/core/view.h"
#include "proto/replay_file.h"

typedef struct Playback Playback;

/* Borrows the file's bytes. */
Playback *playback_create(const ReplayFile *file);
void playback_destroy(Playback *playback);

/* Goes to a tick from 0 to the file's `ticks`; going back plays again from the start. False if the
 * stream is damaged before there. */
bool playback_seek(Playback *playback, uint32_t tick);
/* NULL for the first few ticks. Valid until the next seek. */
const View *playback_view(const Playback *playback);
