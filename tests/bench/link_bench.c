/* link_bench.c: fairness and snapshot sizes over simulated links, in ten minutes of hard endless.
 */
#include "tests/support/rig_fixture.h"

#include <inttypes.h>
#include <stdio.h>

enum { CREW = 4, ENET_HEADER_BYTES = 10 };

static void measure(LinkDef link, bool draw_late)
{
    LobbyDef def = default_lobby();
    RigPlayer *players[CREW];
    ClientStats total = {0};

    def.lives = 0;
    def.start_wave = 121;
    Rig *rig = shipped_rig(def);
    for (int i = 0; i < CREW; i++) {
        players[i] = rig_join(rig, &(JoinDef){.draw_late = draw_late}, SKILL_RANDOM, link);
    }
    rig_run(rig, MINUTES(10));
    for (int i = 0; i < CREW; i++) {
        client_stats_add(&total, (ClientStats){0}, client_stats(players[i]->client));
    }
    printf("{\"round_trip_ms\":%d,\"jitter_ms\":%d,\"loss_percent\":%d,\"draw_late\":%s,"
           "\"snapshot_bytes\":%.1f,\"hits\":%" PRIu64 ",\"unseen_hits\":%" PRIu64
           ",\"desyncs\":%" PRIu64 ",\"input_delay_ticks\":%d}\n",
           link.round_trip_ms, link.jitter_ms, link.loss_percent, draw_late ? "true" : "false",
           (double)total.snapshot_bytes / (double)total.snapshots + ENET_HEADER_BYTES, total.hits,
           total.unseen_hits, total.desyncs, client_stats(players[0]->client).input_delay_ticks);
    rig_destroy(rig);
}

int main(void)
{
    measure(BAD_LINK, false);
    measure(BAD_LINK, true);
    measure((LinkDef){400, 20, 5}, false);
    return 0;
}
