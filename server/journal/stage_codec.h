/* stage_codec.h: a compiled stage as bytes. Its form belongs to the rules version. */
#pragma once

#include "proto/wire.h"
#include "server/sim/definitions.h"
#include "shared/memory.h"

/* Reading takes any bytes, and fails unless they give a stage that the simulation can trust. */
void wire_stage(Wire *wire, Stage *stage, Arena *arena);
