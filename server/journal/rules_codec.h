/* rules_codec.h: the part of a stored stage that comes from rules.json. */
#pragma once

#include "proto/wire.h"
#include "server/sim/definitions.h"

/* The stage's lists have been read already. */
void wire_rules(Wire *wire, Rules *rules, const Stage *stage);
