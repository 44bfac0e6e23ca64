/* dodge.h: chooses a move by flying each candidate a little way into the announced future. */
#pragma once

#include "client/core/view.h"
#include "shared/input.h"

/* Direction and shift buttons. `held` is the move now in use, which wins a tie. */
uint8_t dodge_choose(const View *view, uint8_t held);
/* True when a boss or a crowd is on the field. */
bool dodge_wants_special(const View *view);
