/* balance.c: plays a mode with crews of bots, and prints how far they get. */
#include "shared/log.h"
#include "shared/memory.h"
#include "tools/bots/balance_run.h"
#include "tools/commands/level_input.h"
#include "tools/commands/subcommands.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { TICKS_PER_MINUTE = 60 * TICKS_PER_SECOND, BAR_WIDTH = 30, RUNS_MAX = 100000 };

typedef struct BalanceOptions {
    Mode mode;
    uint64_t runs, crew, seed;
    Skill skill;
    double minutes;
    bool no_rescue;
    ShopItem prefer, shun, only; /* SHOP_ITEM_COUNT for none */
    const char *levels;
} BalanceOptions;

typedef struct Progress {
    uint64_t done, total;
} Progress;

/* Of one figure, over a crew's runs. */
typedef struct Spread {
    double least, median, mean, most;
} Spread;

/* In the order in which measures_of() gives them. */
static const char *const measure_names[] = {
    "minutes",
    "wave",
    "score",
    "score_at_first_boss",
    "first_loss_seconds",
    "empty_percent",
    "longest_out_seconds",
    "rescues",
};
enum { MEASURE_COUNT = COUNT_OF(measure_names) };

typedef struct Summary {
    int crew_size;
    uint64_t lost;
    Spread figures[MEASURE_COUNT];
} Summary;

#define FIELD(name) offsetof(BalanceOptions, name)

static const Option options[] = {
    {"mode", OPTION_MODE, FIELD(mode), "M", "what to play", .preset = "endless"},
    {"runs", OPTION_WHOLE, FIELD(runs), "N", "for each crew", .preset = "5", .min = 1,
     .max = RUNS_MAX},
    {"crew", OPTION_WHOLE, FIELD(crew), "N", "one size of crew, in place of 1, 2, 4 and 8",
     .min = 1, .max = SEAT_MAX},
    {"seed", OPTION_WHOLE, FIELD(seed), "S", "of the first run; the others count on from it",
     .preset = "555", .max = UINT64_MAX},
    {"skill", OPTION_CHOICE, FIELD(skill), "SKILL", "how the bots fly", .preset = "dodge",
     .choices = skill_names},
    {"minutes", OPTION_DECIMAL, FIELD(minutes), "M", "stop a run that lasts this long",
     .preset = "60", .max = 24 * 60},
    {"no-rescue", OPTION_SWITCH, FIELD(no_rescue), .help = "steer clear of teammates' beacons"},
    {"prefer", OPTION_CHOICE, FIELD(prefer), "ITEM", "buy every level of this first",
     .choices = shop_item_names},
    {"shun", OPTION_CHOICE, FIELD(shun), "ITEM", "never buy this", .choices = shop_item_names},
    {"only", OPTION_CHOICE, FIELD(only), "ITEM", "buy nothing else", .choices = shop_item_names},
    LEVELS_OPTION(BalanceOptions),
};

static const Usage usage = {
    .program = "crownfire-tool balance",
    .summary = "Plays a mode with crews of bots and no network, and prints a JSON line a crew.",
    .epilogue = "Unless told otherwise, a bot buys the cheapest thing in the shop.",
    .options = options,
    .option_count = COUNT_OF(options),
};

static void draw_progress(Progress progress)
{
    char bar[BAR_WIDTH + 1] = "";

    for (uint64_t i = 0; i < BAR_WIDTH; i++) {
        bar[i] = i < progress.done * BAR_WIDTH / progress.total ? '#' : '-';
    }
    fprintf(stderr, "\r[%s] %" PRIu64 "/%" PRIu64 " runs%s", bar, progress.done, progress.total,
            progress.done == progress.total ? "\n" : "");
}

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Sorts the values. */
static Spread spread_of(double *values, size_t count)
{
    double sum = 0;

    qsort(values, count, sizeof *values, compare_doubles);
    for (size_t i = 0; i < count; i++) {
        sum += values[i];
    }
    return (Spread){values[0], (values[(count - 1) / 2] + values[count / 2]) / 2,
                    sum / (double)count, values[count - 1]};
}

/* Stores them `stride` apart. */
static void measures_of(const BalanceRun *run, double *values, size_t stride)
{
    const double figures[] = {
        (double)run->ticks / TICKS_PER_MINUTE,
        (double)run->wave,
        (double)run->score,
        (double)run->score_at_boss,
        (double)run->first_loss_ticks / TICKS_PER_SECOND,
        run->fight_ticks == 0 ? 0 : 100.0 * run->empty_ticks / run->fight_ticks,
        (double)run->longest_out_ticks / TICKS_PER_SECOND,
        run->rescues,
    };

    _Static_assert(COUNT_OF(figures) == MEASURE_COUNT, "each figure has a name");
    for (size_t i = 0; i < MEASURE_COUNT; i++) {
        values[i * stride] = figures[i];
    }
}

static Summary play_runs(BalanceRunDef def, size_t runs, Progress *progress)
{
    Summary summary = {.crew_size = def.crew_size};
    double *values = allocate(MEASURE_COUNT * runs, sizeof(double));

    for (size_t run = 0; run < runs; run++, def.seed++) {
        BalanceRun result = balance_run_play(&def);
        measures_of(&result, values + run, runs);
        summary.lost += result.lost;
        progress->done++;
        draw_progress(*progress);
    }
    for (size_t i = 0; i < MEASURE_COUNT; i++) {
        summary.figures[i] = spread_of(values + i * runs, runs);
    }
    free(values);
    return summary;
}

static void print_spread(const char *name, Spread spread)
{
    printf(",\"%s\":{\"least\":%.1f,\"median\":%.1f,\"mean\":%.1f,\"most\":%.1f}", name,
           spread.least, spread.median, spread.mean, spread.most);
}

static void print_summary(const BalanceOptions *request, const Summary *summary)
{
    printf("{\"mode\":\"%s\",\"crew\":%d,\"runs\":%" PRIu64 ",\"lost\":%" PRIu64,
           mode_name(request->mode), summary->crew_size, request->runs, summary->lost);
    for (size_t i = 0; i < MEASURE_COUNT; i++) {
        print_spread(measure_names[i], summary->figures[i]);
    }
    puts("}");
}

static uint32_t item_bit(ShopItem item)
{
    return item == SHOP_ITEM_COUNT ? 0 : 1U << item;
}

static void play_crews(const BalanceOptions *request, Content *content)
{
    static const int usual_crews[] = {1, 2, 4, 8};
    size_t crew_count = request->crew == 0 ? COUNT_OF(usual_crews) : 1;
    Summary summaries[COUNT_OF(usual_crews)];
    Progress progress = {.total = crew_count * request->runs};
    BalanceRunDef def = {
        .content = content,
        .mode = request->mode,
        .seed = request->seed,
        .skill = request->skill,
        .favoured_items = item_bit(request->prefer),
        .shunned_items =
            request->only == SHOP_ITEM_COUNT ? item_bit(request->shun) : ~item_bit(request->only),
        .avoids_beacons = request->no_rescue,
        .limit_ticks = (uint32_t)lround(request->minutes * TICKS_PER_MINUTE),
    };

    draw_progress(progress);
    for (size_t i = 0; i < crew_count; i++) {
        def.crew_size = request->crew == 0 ? usual_crews[i] : (int)request->crew;
        summaries[i] = play_runs(def, request->runs, &progress);
    }
    for (size_t i = 0; i < crew_count; i++) {
        print_summary(request, &summaries[i]);
    }
}

int command_balance(int argc, char **argv)
{
    BalanceOptions request = {
        .prefer = SHOP_ITEM_COUNT, .shun = SHOP_ITEM_COUNT, .only = SHOP_ITEM_COUNT};

    options_parse(&usage, argc, argv, &request);
    int shop_flags = (request.prefer != SHOP_ITEM_COUNT) + (request.shun != SHOP_ITEM_COUNT) +
                     (request.only != SHOP_ITEM_COUNT);
    if (shop_flags > (request.mode == MODE_SURVIVAL)) {
        options_fail(&usage, "give one of --prefer, --shun and --only, with --mode survival");
    }
    Content *content = level_input_load(request.levels, NULL);
    bool playable = content != NULL && content_mode(content, request.mode).count != 0;

    if (playable) {
        play_crews(&request, content);
    } else if (content != NULL) {
        log_line(LOG_ERROR, "the campaign has no levels");
    }
    content_release(content);
    return playable ? EXIT_SUCCESS : EXIT_FAILURE;
}
