/* commands.h: what each kind of timeline command does. */
#pragma once

#include "server/sim/timeline.h"

/* True when the command is complete. Until then it is run again each tick. */
bool command_run(const Command *command, CommandContext *context);
