/* link_bench.c: fairness and snapshot sizes over simulated links, in ten minutes of each case. */
#include "proto/encryption.h"
#include "tests/support/fairness_run.h"

#include <inttypes.h>
#include <stdio.h>

enum { ENET_HEADER_BYTES = 10 };

static void measure(const char *name, FairnessRun run)
{
    run.ticks = MINUTES(10);
    run.link = run.link.jitter_ms == 0 ? BAD_LINK : run.link;
    run.start_wave = run.start_wave == 0 ? 121 : run.start_wave;
    ClientStats total = play_fairness_run(run);

    printf("{\"case\":\"%s\",\"skill\":\"%s\",\"crew\":%d,\"round_trip_ms\":%d,\"loss_percent\":%d,"
           "\"snapshot_bytes\":%.1f,\"desyncs\":%" PRIu64 ",\"input_delay_ticks\":%d",
           name, skill_names[run.skill], run.crew, run.link.round_trip_ms, run.link.loss_percent,
           (double)total.snapshot_bytes / (double)total.snapshots + ENCRYPTION_OVERHEAD_BYTES +
               ENET_HEADER_BYTES,
           total.desyncs, total.input_delay_ticks);
#define PRINT(count) printf(",\"" #count "\":%" PRIu64, total.count);
    FAIRNESS_COUNTS(PRINT)
    puts("}");
}

int main(void)
{
    static const Skill skills[] = {SKILL_DODGE, SKILL_RANDOM};

    for (size_t i = 0; i < COUNT_OF(skills); i++) {
        for (int crew = 1; crew <= 4; crew += 3) {
            measure("endless", (FairnessRun){.skill = skills[i], .crew = crew});
            measure("endless from wave 1",
                    (FairnessRun){.skill = skills[i], .crew = crew, .start_wave = 1});
            measure("outages",
                    (FairnessRun){.skill = skills[i], .crew = crew, .has_outages = true});
        }
    }
    FairnessRun crew = {.skill = SKILL_DODGE, .crew = 4};
    crew.join = (JoinDef){.mode = "classic"};
    measure("classic", crew);
    crew.join = (JoinDef){.waits_for_kills = true};
    measure("unpredicted", crew);
    crew.join = (JoinDef){.draw_late = true};
    measure("drawn late", crew);
    crew.join = (JoinDef){0};
    crew.link = (LinkDef){400, 20, 5};
    measure("far", crew);
    measure(
        "survival",
        (FairnessRun){.join.mode = "survival", .skill = SKILL_DODGE, .crew = 4, .start_wave = 12});
    return 0;
}
