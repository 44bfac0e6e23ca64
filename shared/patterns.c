#include "shared/patterns.h"

#include "shared/motion.h"

/* `depth` is the share of the swing, from 0 to SINE_ONE. */
typedef struct PatternStep {
    Fix across;
    int depth;
} PatternStep;

/* Far past any grid, and small enough for the arithmetic below. */
enum { FLOWN_MAX = 2 * COORDINATE_MAX * FIX_ONE };

/* Rises from 0 to SINE_ONE between two distances, given in pixels. */
static int ramp(Fix flown, int from, int to)
{
    return clamp_int((flown - from * FIX_ONE) * (SINE_ONE / FIX_ONE) / (to - from), 0, SINE_ONE);
}

/* From 0 to SINE_ONE and back in one turn. */
static int swell(int angle)
{
    return (SINE_ONE - cosine((Angle)angle)) / 2;
}

static PatternStep straight(Fix flown)
{
    return (PatternStep){flown, 0};
}

static PatternStep ripple(Fix flown)
{
    return (PatternStep){flown, swell(flown / 28) / 3};
}

static PatternStep zigzag(Fix flown)
{
    Fix within = flown % (40 * FIX_ONE);
    return (PatternStep){flown, (ramp(within, 0, 20) - ramp(within, 20, 40)) * 2 / 3};
}

static PatternStep slant(Fix flown)
{
    return (PatternStep){flown, ramp(flown, 0, 90)};
}

static PatternStep swoop(Fix flown)
{
    return (PatternStep){flown, swell(flown / 92)};
}

static PatternStep sidestep(Fix flown)
{
    int depth = ramp(flown, 34, 58);
    return (PatternStep){flown - depth * 24 / (SINE_ONE / FIX_ONE), depth * 3 / 4};
}

static PatternStep loop(Fix flown)
{
    int turned = ramp(flown, PATTERN_LAST_TURN - 60, PATTERN_LAST_TURN);
    int angle = turned * ANGLE_TURN / SINE_ONE;
    Fix across = flown + (sine((Angle)angle) * 10 - turned * 60) / (SINE_ONE / FIX_ONE);
    return (PatternStep){across, swell(angle) * 2 / 3};
}

static PatternStep bounce(Fix flown)
{
    return (PatternStep){flown, sine((Angle)(flown / 60 % ANGLE_LEFT)) / 2};
}

static PatternStep stairs(Fix flown)
{
    return (PatternStep){flown,
                         (ramp(flown, 16, 22) + ramp(flown, 36, 42) + ramp(flown, 56, 62)) / 3};
}

static PatternStep feint(Fix flown)
{
    int depth = ramp(flown, 48, 78);
    return (PatternStep){flown - depth * 56 / (SINE_ONE / FIX_ONE), depth};
}

Point pattern_offset(uint32_t pattern, int64_t flown, int swing)
{
    static PatternStep (*const shapes[PATTERN_COUNT])(Fix) = {
        straight, ripple, zigzag, slant, swoop, sidestep, loop, bounce, stairs, feint,
    };
    PatternStep progress = shapes[pattern]((Fix)(flown < FLOWN_MAX ? flown : FLOWN_MAX));
    return (Point){(int)-divide_nearest(progress.across, FIX_ONE),
                   (int)divide_nearest((int64_t)progress.depth * swing, SINE_ONE)};
}
