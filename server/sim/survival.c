#include "server/sim/survival.h"

enum { GROWTH_ONE = 10000, GROWTH_MAX = 1000 * GROWTH_ONE };

/* wave / waves_per_tank, with halves rounded to even. */
static uint64_t tanks_in(uint64_t wave, uint64_t waves_per_tank)
{
    uint64_t whole = wave / waves_per_tank;
    uint64_t twice_rest = wave % waves_per_tank * 2;
    return whole +
           (twice_rest > waves_per_tank || (twice_rest == waves_per_tank && whole % 2 == 1));
}

/* 1 + 2 + ... + n */
static uint64_t triangle(uint64_t n)
{
    return n % 2 == 0 ? saturating_multiply(n / 2, n + 1) : saturating_multiply(n, n / 2 + 1);
}

/* Every 2H waves the rounding repeats itself, two tanks higher, so whole periods sum at once. */
static uint64_t tanks_up_to(uint64_t wave, uint64_t waves_per_tank)
{
    uint64_t period = 2 * waves_per_tank;
    uint64_t periods = wave / period;
    uint64_t rest = wave % period;
    uint64_t first_period = 0;
    uint64_t last_part = 2 * periods * rest;

    for (uint64_t w = 1; w <= period; w++) {
        first_period += tanks_in(w, waves_per_tank);
        last_part += w <= rest ? tanks_in(w, waves_per_tank) : 0;
    }
    uint64_t rise = periods == 0 ? 0 : saturating_multiply(2 * period, triangle(periods - 1));
    return saturating_add(saturating_add(saturating_multiply(periods, first_period), rise),
                          last_part);
}

Horde survival_wave(const SurvivalRules *rules, uint64_t wave)
{
    uint64_t per_wave = (uint64_t)rules->basic_per_wave + rules->fast_per_wave;
    return (Horde){
        .counts[HORDE_BASIC] = saturating_multiply(wave, rules->basic_per_wave),
        .counts[HORDE_FAST] = saturating_multiply(wave, rules->fast_per_wave),
        .counts[HORDE_TANK] = tanks_in(wave, rules->waves_per_tank),
        .threshold = saturating_add(saturating_multiply(per_wave, triangle(wave)),
                                    tanks_up_to(wave, rules->waves_per_tank)),
    };
}

uint32_t survival_extra_health_percent(const SurvivalRules *rules, uint64_t wave, int ships)
{
    uint64_t crew_percent = 100 + (uint64_t)max_int(ships - 1, 0) * rules->health_percent_per_ship;
    uint64_t growth = GROWTH_ONE;

    for (; wave > 1 && rules->health_percent_per_wave != 0 && growth < GROWTH_MAX; wave--) {
        growth += growth * rules->health_percent_per_wave / 100;
    }
    return (uint32_t)((growth < GROWTH_MAX ? growth : GROWTH_MAX) * crew_percent / GROWTH_ONE -
                      100);
}

uint32_t survival_spawn_interval_ticks(const SurvivalRules *rules, uint32_t live_enemies)
{
    uint32_t over =
        live_enemies > rules->active_threshold ? live_enemies - rules->active_threshold : 0;
    return (uint32_t)divide_nearest((int64_t)rules->spawn_interval_ticks * (10 + over), 10);
}
