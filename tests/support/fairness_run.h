/* fairness_run.h: bots play over a simulated link, and what they saw is added up. */
#pragma once

#include "tests/support/rig_fixture.h"

#define SET_PIECES_LEVEL SOURCE_DIR "/tests/support/parts_and_homing.json"

typedef struct FairnessRun {
    JoinDef join;
    const char *level_file; /* NULL for the shipped content alone */
    Skill skill;
    int crew;
    uint64_t start_wave;
    int ticks;
    LinkDef link;
    bool has_outages; /* each link is silent for 1.0 to 1.4 s in every 5 */
} FairnessRun;

static inline bool is_in_outage(int tick, int player)
{
    int own_tick = tick + player * SECONDS(5) / 4;
    int length = SECONDS(1) + own_tick / SECONDS(5) % 5 * SECONDS(1) / 10;

    return tick > SECONDS(5) && own_tick % SECONDS(5) < length;
}

/* With endless lives, so the run is not ranked. */
static inline ClientStats play_fairness_run(FairnessRun run)
{
    LobbyDef def = default_lobby();
    RigPlayer *players[SEAT_MAX] = {0};
    ClientStats total = {0};

    def.lives = 0;
    def.start_wave = run.start_wave;
    def.content = load_shipped(run.level_file);
    Rig *rig = rig_create(def, 1);
    content_release(def.content);
    for (int i = 0; i < run.crew; i++) {
        players[i] = rig_join(rig, &run.join, run.skill, run.link);
    }
    for (int tick = 0; tick < run.ticks; tick++) {
        for (int i = 0; i < run.crew && run.has_outages; i++) {
            players[i]->link.loss_percent = is_in_outage(tick, i) ? 100 : run.link.loss_percent;
        }
        rig_run(rig, 1);
    }
    for (int i = 0; i < run.crew; i++) {
        ClientStats stats = client_stats(players[i]->client);
        client_stats_add(&total, (ClientStats){0}, stats);
        total.input_delay_ticks = stats.input_delay_ticks;
    }
    rig_destroy(rig);
    return total;
}
