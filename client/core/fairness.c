#include "client/core/fairness.h"

#include <stdlib.h>

/* What was shown and what happened are the same event if they are this close. */
enum { SLACK_TICKS = 2 };

void fairness_reset(Fairness *fairness, Tick tick)
{
    fairness->open_strike_count = 0;
    fairness->judged_tick = tick;
}

static HullTouch *touch_at(Fairness *fairness, Tick tick)
{
    ShownTouch *shown = &fairness->touches[tick % TOUCH_HISTORY_TICKS];

    if (shown->tick != tick) {
        *shown = (ShownTouch){.tick = tick};
    }
    return &shown->touch;
}

void fairness_show_frame(Fairness *fairness, Tick tick, HullTouch touch)
{
    /* A frame also stands for a tick that was skipped just before it. */
    if (ticks_since(fairness->displayed_tick, tick) > 1) {
        *touch_at(fairness, tick - 1) = touch;
    }
    *touch_at(fairness, tick) = touch;
    fairness->displayed_tick = tick;
}

void fairness_show_strike(Fairness *fairness, BodyId enemy, Tick tick)
{
    if (fairness->open_strike_count < OPEN_STRIKE_MAX) {
        fairness->open_strikes[fairness->open_strike_count++] = (OpenStrike){enemy, tick};
    }
}

void fairness_note_hit(Fairness *fairness, Tick tick)
{
    HullTouch touch = *touch_at(fairness, tick);
    int since_ticks =
        clamp_int(ticks_since(tick, fairness->displayed_tick), 0, TOUCH_HISTORY_TICKS / 2);

    fairness->counts.hits++;
    fairness->counts.unseen_hits += !touch.by_rule;
    fairness->counts.unlit_hits += touch.by_box && !touch.by_pixel;
    fairness->counts.collisions += touch.is_collision;
    /* Whatever the ship touched while the news was on its way ends in the same explosion. */
    for (int i = -SLACK_TICKS; i <= since_ticks; i++) {
        touch_at(fairness, tick + (Tick)i)->is_collision = false;
    }
}

static void close_strike(Fairness *fairness, int index, bool is_void)
{
    fairness->counts.strikes++;
    fairness->counts.void_strikes += is_void;
    fairness->open_strikes[index] = fairness->open_strikes[--fairness->open_strike_count];
}

void fairness_note_damage(Fairness *fairness, BodyId enemy, Tick batch_tick)
{
    for (int i = 0; i < fairness->open_strike_count; i++) {
        OpenStrike strike = fairness->open_strikes[i];
        if (strike.enemy == enemy &&
            llabs(ticks_since(batch_tick, strike.tick)) <= SLACK_TICKS + 1) {
            close_strike(fairness, i, false);
            return;
        }
    }
}

void fairness_note_kill(Fairness *fairness, int delay_ticks, bool lacked_news)
{
    fairness->counts.kills++;
    if (delay_ticks > 1) {
        fairness->counts.late_kills++;
        fairness->counts.late_crew_kills += lacked_news;
        fairness->counts.kill_delay_ticks += (uint64_t)delay_ticks;
    }
}

void fairness_note_special(Fairness *fairness, int delay_ticks)
{
    fairness->counts.specials++;
    if (delay_ticks > 0) {
        fairness->counts.late_specials++;
        fairness->counts.special_delay_ticks += (uint64_t)delay_ticks;
    }
}

void fairness_judge(Fairness *fairness, Tick tick)
{
    Tick last = tick - SLACK_TICKS - 1;

    for (int i = fairness->open_strike_count - 1; i >= 0; i--) {
        if (tick_reached(fairness->open_strikes[i].tick, last)) {
            close_strike(fairness, i, true);
        }
    }
    if (ticks_since(fairness->judged_tick, last) > TOUCH_HISTORY_TICKS / 2) {
        fairness->judged_tick = last;
    }
    while (!tick_reached(last, fairness->judged_tick)) {
        Tick next = ++fairness->judged_tick;
        if (touch_at(fairness, next)->is_collision) {
            bool is_new = next - fairness->void_collision_tick > SLACK_TICKS;
            fairness->counts.collisions += is_new;
            fairness->counts.void_collisions += is_new;
            fairness->void_collision_tick = next;
        }
    }
}
