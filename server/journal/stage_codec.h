/* stage_codec.h: a compiled stage as bytes. Its `is_rules_1` is set beforehand, and decides the
 * form. */
#pragma once

#include "proto/wire.h"
#include "server/sim/definitions.h"
#include "shared/memory.h"

/* Reading takes any bytes, and fails unless they give a stage that the simulation can trust. */
void wire_stage(Wire *wire, Stage *stage, Arena *arena);
