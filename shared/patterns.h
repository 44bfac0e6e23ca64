/* patterns.h: the ten shapes in which a wave can cross the field. */
#pragma once

#include "shared/grid.h"

#include <stdint.h>

/* No pattern doubles back after flying this many pixels. */
enum { PATTERN_LAST_TURN = 102 };

/*
 * The offset from the start after `flown`, in 1/256 of a pixel. Its y stays between 0 and
 * `swing`, which is negative for an upward swing.
 */
Point pattern_offset(uint32_t pattern, int64_t flown, int swing);
