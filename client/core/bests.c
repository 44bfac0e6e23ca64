#include "client/core/bests.h"

#include "shared/daily.h"

const char *game_name(int game)
{
    return game == GAME_DAILY ? DAILY_NAME : mode_name((Mode)game);
}

RunStats bests_of(const Bests *bests, int game, uint32_t today)
{
    return game == GAME_DAILY && bests->daily_day != today ? (RunStats){0} : bests->games[game];
}

/* Returns a bit for each stat that rose. */
static unsigned raise_stats(RunStats *best, const RunStats *run)
{
    unsigned beaten = 0;

    for (RunStat stat = 0; stat < STAT_COUNT; stat++) {
        if (run->values[stat] > best->values[stat]) {
            best->values[stat] = run->values[stat];
            beaten |= 1U << stat;
        }
    }
    return beaten;
}

void bests_merge(Bests *bests, const Bests *other)
{
    if (other->daily_day > bests->daily_day) {
        bests->daily_day = other->daily_day;
        bests->games[GAME_DAILY] = (RunStats){0};
    }
    for (int game = 0; game < GAME_COUNT; game++) {
        RunStats theirs = bests_of(other, game, bests->daily_day);
        raise_stats(&bests->games[game], &theirs);
    }
    if (other->campaign_level > bests->campaign_level) {
        bests->campaign_level = other->campaign_level;
    }
}

void bests_end_run(BestsTracker *tracker, Bests *bests)
{
    BestsResult *result = &tracker->result;

    tracker->has_result = tracker->in_run && tracker->counts;
    tracker->in_run = false;
    if (!tracker->has_result) {
        return;
    }
    Bests news = {.daily_day = tracker->daily_day};
    RunStats *counted = &news.games[tracker->game];
    RunStats best = bests_of(bests, tracker->game, tracker->daily_day);

    *counted = tracker->saw_start ? result->run : (RunStats){{result->run.values[STAT_SCORE]}};
    result->best = best;
    result->beaten = raise_stats(&best, counted);
    bests_merge(bests, &news);
}

static RunStats stats_of(const RunStatus *run, const SeatStatus *own)
{
    RunStats taken = {{
        [STAT_SCORE] = own->score,
        [STAT_WAVE] = run->wave,
        [STAT_KILLS] = run->kills,
        [STAT_CHAIN] = run->best_chain,
        [STAT_TICKS] = run->played_ticks,
    }};

    for (uint64_t *stat = taken.values; stat < taken.values + STAT_COUNT; stat++) {
        *stat = *stat < STAT_VALUE_MAX ? *stat : STAT_VALUE_MAX;
    }
    return taken;
}

static void begin_run(BestsTracker *tracker, const RunStatus *run, BestsRules rules)
{
    *tracker = (BestsTracker){
        .in_run = true,
        .saw_start = run->wave <= 1,
        .game = rules.daily_day != 0 ? GAME_DAILY : (int)run_mode(run),
        .daily_day = rules.daily_day,
    };
}

void bests_follow(BestsTracker *tracker, Bests *bests, const View *view, BestsRules rules)
{
    const RunStatus *run = &view->scene->run;
    bool is_over = run->phase == PHASE_DEFEAT || run->phase == PHASE_VICTORY;

    if (view->spectating || view->seat < 0 || view->seat >= SEAT_MAX ||
        run_mode(run) >= MODE_COUNT) {
        return;
    }
    /* A run can end unseen: while the link is down, or when the host restarts it. */
    if (tracker->in_run && run->wave < tracker->result.run.values[STAT_WAVE]) {
        bests_end_run(tracker, bests);
    }
    if (!tracker->in_run && !is_over) {
        begin_run(tracker, run, rules);
    }
    if (!tracker->in_run) {
        return;
    }
    /* A server may begin its runs at a later wave, which shows only after the countdown. */
    if (tracker->result.run.values[STAT_WAVE] == 0 && run->wave > 1) {
        tracker->saw_start = false;
    }
    /* A single level is played as a campaign that never reaches a second. */
    bool is_campaign = run->mode == MODE_CAMPAIGN && (rules.is_whole_campaign || run->wave > 1);

    tracker->counts =
        !rules.has_wingmen && !run->unlimited_lives && (is_campaign || run->mode != MODE_CAMPAIGN);
    if (view->scene->seats[view->seat].state != SEAT_EMPTY) {
        tracker->result.run = stats_of(run, &view->scene->seats[view->seat]);
    }
    if (is_campaign && rules.tracks_campaign) {
        bests_merge(bests, &(Bests){.campaign_level = (uint32_t)run->wave});
    }
    if (is_over) {
        bests_end_run(tracker, bests);
    }
}

const BestsResult *bests_result(const BestsTracker *tracker)
{
    return tracker->has_result ? &tracker->result : NULL;
}
