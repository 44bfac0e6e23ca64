#include "client/controls/crown.h"

#include "shared/numbers.h"

#include <math.h>

enum { THOUSAND = 1000, STEPS_MAX = 100 };

void crown_turn(Crown *crown, float steps)
{
    int turn = (int)lroundf(fminf(fmaxf(steps, -STEPS_MAX), STEPS_MAX) * THOUSAND);
    if (turn == 0) {
        return;
    }
    int direction = turn > 0 ? 1 : -1;
    if (direction != crown->direction) {
        *crown = (Crown){.direction = direction};
    }
    crown->turned = clamp_int(crown->turned + turn, -STEPS_MAX * THOUSAND, STEPS_MAX * THOUSAND);
}

int crown_target(Crown *crown, int ship_y, int top, int bottom)
{
    if (!crown->has_target && crown->turned == 0) {
        return -1;
    }
    int from = crown->has_target ? crown->target : ship_y * THOUSAND;

    crown->target = clamp_int(from + crown->turned * CROWN_PIXELS_PER_STEP,
                              max_int(ship_y - CROWN_LEAD_MAX, top) * THOUSAND,
                              min_int(ship_y + CROWN_LEAD_MAX, bottom) * THOUSAND);
    crown->has_target = true;
    crown->turned = 0;
    return (int)divide_nearest(crown->target, THOUSAND);
}

int crown_take_rows(Crown *crown)
{
    int rows = crown->turned / THOUSAND;
    crown->turned -= rows * THOUSAND;
    return rows;
}
