/*
 * link_bench.c: fairness and snapshot sizes over simulated links.
 *
 *     link_bench [MINUTES [WORDS]]    # by default 10 of each case; WORDS such as "4 dodge
 * survival"
 */
#include "tests/support/fairness_run.h"
#include "tests/support/udp_payload.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int minutes = 10;
static const char *wanted = "";

static void measure(const char *name, FairnessRun run)
{
    char title[80];

    (void)snprintf(title, sizeof title, "%d %s %s.", run.crew, skill_names[run.skill], name);
    if (strstr(title, wanted) == NULL) {
        return;
    }
    run.ticks = MINUTES(minutes);
    run.link = run.link.jitter_ms == 0 ? BAD_LINK : run.link;
    run.start_wave = run.start_wave == 0 ? 121 : run.start_wave;
    ClientStats total = play_fairness_run(run);

    printf("{\"case\":\"%s\",\"skill\":\"%s\",\"crew\":%d,\"round_trip_ms\":%d,\"loss_percent\":%d,"
           "\"snapshot_bytes\":%.1f,\"desyncs\":%" PRIu64 ",\"input_delay_ticks\":%d",
           name, skill_names[run.skill], run.crew, run.link.round_trip_ms, run.link.loss_percent,
           udp_payload_bytes(total), total.desyncs, total.input_delay_ticks);
#define PRINT(count) printf(",\"" #count "\":%" PRIu64, total.count);
    FAIRNESS_COUNTS(PRINT)
    puts("}");
}

int main(int argc, char **argv)
{
    static const Skill skills[] = {SKILL_DODGE, SKILL_RANDOM};

    minutes = argc > 1 ? (int)strtol(argv[1], NULL, 10) : minutes;
    wanted = argc > 2 ? argv[2] : wanted;
    if (minutes < 1 || minutes > 24 * 60) {
        (void)fputs("usage: link_bench [MINUTES [WORDS]], with 1 to 1440 minutes\n", stderr);
        return 2;
    }
    for (size_t i = 0; i < COUNT_OF(skills); i++) {
        for (int crew = 1; crew <= 4; crew += 3) {
            measure("endless", (FairnessRun){.skill = skills[i], .crew = crew});
            measure("endless from wave 1",
                    (FairnessRun){.skill = skills[i], .crew = crew, .start_wave = 1});
            measure("parts and homing", (FairnessRun){.level_file = SET_PIECES_LEVEL,
                                                      .skill = skills[i],
                                                      .crew = crew,
                                                      .start_wave = 1});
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
