#include "client/profile/bests_file.h"

enum { VERSION = 1 };

static const Shape stat_shape = {.kind = SHAPE_WHOLE, .max = (double)STAT_VALUE_MAX};
static const Property stat_keys[STAT_COUNT + 1] = {
    [STAT_SCORE] = {.name = "score", &stat_shape}, [STAT_WAVE] = {.name = "wave", &stat_shape},
    [STAT_KILLS] = {.name = "kills", &stat_shape}, [STAT_CHAIN] = {.name = "chain", &stat_shape},
    [STAT_TICKS] = {.name = "ticks", &stat_shape},
};
static const Shape stats_shape = {.kind = SHAPE_OBJECT, .keys = stat_keys};

typedef struct BestsSync {
    const Bests *own;
    Bests merged;
} BestsSync;

static void read_bests(void *context, const Value *root, Report *report)
{
    BestsSync *sync = context;

    (void)report;
    sync->merged.daily_day = value_whole(root, "daily_day", 0);
    sync->merged.campaign_level = value_whole(root, "campaign_level", 0);
    for (int game = 0; game < GAME_COUNT; game++) {
        const Value *stats = value_get(root, game_name(game));
        for (RunStat stat = 0; stat < STAT_COUNT; stat++) {
            sync->merged.games[game].values[stat] =
                (uint64_t)value_number(stats, stat_keys[stat].name, 0);
        }
    }
    bests_merge(&sync->merged, sync->own);
}

static void write_bests(void *context, cJSON *object)
{
    const Bests *bests = &((BestsSync *)context)->merged;

    json_file_set(object, "version", cJSON_CreateNumber(VERSION));
    json_file_set(object, "campaign_level", cJSON_CreateNumber(bests->campaign_level));
    json_file_set(object, "daily_day", cJSON_CreateNumber(bests->daily_day));
    for (int game = 0; game < GAME_COUNT; game++) {
        cJSON *stats = cJSON_GetObjectItemCaseSensitive(object, game_name(game));
        stats = stats != NULL ? stats : cJSON_AddObjectToObject(object, game_name(game));
        for (RunStat stat = 0; stat < STAT_COUNT; stat++) {
            json_file_set(stats, stat_keys[stat].name,
                          cJSON_CreateNumber((double)bests->games[game].values[stat]));
        }
    }
}

SyncOutcome bests_sync(const char *path, Bests *bests, bool saves,
                       char problem[static SENTENCE_BYTES])
{
    Property games[GAME_COUNT + 1] = {0};
    const Shape shape = {.kind = SHAPE_OBJECT,
                         .keys = PROPERTIES({.name = "version", WHOLE(VERSION, VERSION)},
                                            {.name = "campaign_level", WHOLE(0, UINT32_MAX)},
                                            {.name = "daily_day", WHOLE(0, UINT32_MAX)},
                                            {.more = games})};
    BestsSync sync = {.own = bests};

    for (int game = 0; game < GAME_COUNT; game++) {
        games[game] = (Property){.name = game_name(game), &stats_shape};
    }
    SyncOutcome outcome = json_file_sync(
        &(JsonFile){path, &shape, &sync, read_bests, saves ? write_bests : NULL}, problem);
    if (outcome != SYNC_DAMAGED) {
        *bests = sync.merged;
    }
    return outcome;
}
