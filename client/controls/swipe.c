#include "client/controls/swipe.h"

#include "shared/tick.h"

#include <math.h>

enum { GAP_TICKS = 10, SCROLLING_TICKS = TICKS_PER_SECOND * 2 / 3, CERTAIN_STEPS = 3 };

void swipe_move(Swipe *swipe, float steps)
{
    swipe->steps += fabsf(steps);
    swipe->ticks_left = GAP_TICKS;
}

void swipe_note_turn(Swipe *swipe, float steps)
{
    swipe->steps = fmaxf(swipe->steps - 2 * fabsf(steps), 0);
    swipe->turn_ticks = SCROLLING_TICKS;
}

/* A short one, such as a wheel's tilt, counts only once it is over with no scrolling round it. */
bool swipe_step(Swipe *swipe)
{
    bool is_over = swipe->ticks_left == 0;
    bool acts = !swipe->has_acted && (swipe->steps >= CERTAIN_STEPS ||
                                      (is_over && swipe->steps >= 1 && swipe->turn_ticks == 0));

    swipe->has_acted = !is_over && (swipe->has_acted || acts);
    swipe->steps = is_over ? 0 : swipe->steps;
    swipe->ticks_left -= !is_over;
    swipe->turn_ticks -= swipe->turn_ticks > 0;
    return acts;
}
