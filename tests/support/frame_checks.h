/* frame_checks.h: reads the words in a frame, and compares a frame with the one that is pinned. */
#pragma once

#include "client/render/frame.h"

/* Anywhere, at the small size. */
bool frame_shows(const Frame *frame, const char *text);
bool frame_shows_in(const Frame *frame, const char *text, Tone tone);
/* Against tests/fixtures/frames/NAME.txt, which it writes instead if REPIN is set. */
void frame_assert_pinned(const Frame *frame, const char *name);
/* For a failure's message. Valid until the next call. */
const char *frame_as_text(const Frame *frame);
