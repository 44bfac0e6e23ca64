/* timeline_warnings.c: warnings that a level's timeline gives away without being played. */
#include "server/content/sections.h"

#include "shared/motion.h"

enum { QUIET_TICKS_MAX = 60 * TICKS_PER_SECOND, LANE_WIDTH = GRID_WIDTH / 5 };

/* What the commands so far have set going. */
typedef struct TimelineChecker {
    const Stage *stage;
    Report *report;
    uint64_t busy_until_ticks;
    uint64_t enemies;         /* that may be left; UINT64_MAX if there is no telling */
    uint32_t last_boss_phase; /* 0 with no boss */
    bool unreachable_enemy;
} TimelineChecker;

static void check_quiet(const TimelineChecker *checker, uint64_t ticks, const Value *source)
{
    if (ticks > QUIET_TICKS_MAX) {
        value_warn(checker->report, source, "nothing happens for %.10g s; times are in seconds",
                   (double)divide_nearest((int64_t)ticks, TICKS_PER_SECOND));
    }
}

static void note_tree(TimelineChecker *checker, const Spawn *spawn)
{
    const Node *nodes = checker->stage->nodes;
    uint32_t last_phase = 1;

    for (int i = 0; spawn->behavior != NO_INDEX && i < nodes[spawn->behavior].size; i++) {
        const Node *node = &nodes[spawn->behavior + i];
        if (node->kind == NODE_SPAWN) {
            checker->enemies = UINT64_MAX;
        } else if (node->kind == NODE_PHASE && node->count > last_phase) {
            last_phase = node->count;
        }
    }
    if (spawn->boss && last_phase > checker->last_boss_phase) {
        checker->last_boss_phase = last_phase;
    }
}

static void check_spawn(TimelineChecker *checker, const Command *command, const Value *source)
{
    const Spawn *spawn = &command->spawn;
    const Assets *assets = &checker->stage->assets;
    Box box = sprite_box(assets, checker->stage->enemies[spawn->enemy].sprite,
                         (Point){spawn->x, spawn->y});
    Box lane = playfield(assets);
    uint64_t interval_ticks = units_ticks_of((double)spawn->interval_us / 1e6);
    uint64_t last_ticks = command->at_ticks + interval_ticks * (spawn->count - 1);

    lane.width = LANE_WIDTH;
    if (boxes_overlap(box, lane)) {
        value_warn(checker->report, source,
                   "this enemy appears in the ships' lane, the left fifth of the field");
    }
    if (spawn->count > 1) {
        check_quiet(checker, interval_ticks, source);
    }
    if (last_ticks > checker->busy_until_ticks) {
        checker->busy_until_ticks = last_ticks;
    }
    if (spawn->speed == 0 && spawn->behavior == NO_INDEX &&
        !boxes_overlap(box, playfield(assets))) {
        checker->unreachable_enemy = true;
    }
    checker->enemies = saturating_add(checker->enemies, spawn->count);
    note_tree(checker, spawn);
}

static const char *why_it_cannot_end(const TimelineChecker *checker, const Command *wait)
{
    if (wait->kind == COMMAND_WAIT_UNTIL_CLEAR && checker->unreachable_enemy &&
        wait->timeout_ticks == 0) {
        return "an enemy stands still outside the playfield, where no ship can reach it";
    }
    if (wait->kind == COMMAND_WAIT_FOR_KILLS && wait->kills > checker->enemies) {
        return "fewer enemies come before it than it needs kills, so it ends when none is left";
    }
    if (wait->kind == COMMAND_WAIT_FOR_BOSS_PHASE && checker->last_boss_phase == 0) {
        return "no boss comes before it, so it is skipped";
    }
    if (wait->kind == COMMAND_WAIT_FOR_BOSS_PHASE && wait->boss.phase > checker->last_boss_phase) {
        return "the boss has no such phase, so it ends when the boss dies";
    }
    return NULL;
}

/* Map enemies come whatever the timeline does, and cannot be counted against it. */
static uint64_t enemies_at_first(const Stage *stage)
{
    return stage->assets.map_count == 0 ? 0 : UINT64_MAX;
}

static void check_command(TimelineChecker *checker, const Command *command, const Value *source)
{
    const char *why = why_it_cannot_end(checker, command);
    if (why != NULL) {
        value_warn(checker->report, source, "this wait cannot end as written: %s", why);
    }
    if (command->kind == COMMAND_SPAWN_ENEMY || command->kind == COMMAND_SPAWN_BOSS) {
        check_spawn(checker, command, source);
    } else if (command->kind == COMMAND_WAIT_TIME) {
        check_quiet(checker, command->duration_ticks, source);
    } else if (command->kind == COMMAND_CUTSCENE) {
        check_quiet(checker, command->message.duration_ticks, source);
    } else if (command->kind == COMMAND_WAIT_UNTIL_CLEAR && command->timeout_ticks == 0) {
        checker->enemies = enemies_at_first(checker->stage);
        checker->last_boss_phase = 0;
        checker->unreachable_enemy = false;
    }
}

static uint64_t scrolling_ticks(const Assets *assets)
{
    uint64_t ticks = 0;
    for (uint32_t i = 0; i < assets->map_count; i++) {
        const Map *map = &assets->maps[i];
        ticks +=
            (uint64_t)map->columns * map->cell_size * SPEED_ONE * TICKS_PER_SECOND / map->speed;
    }
    return ticks;
}

void timeline_warn(const Stage *stage, const Value *const *sources, Report *report)
{
    TimelineChecker checker = {.stage = stage,
                               .report = report,
                               .busy_until_ticks = scrolling_ticks(&stage->assets),
                               .enemies = enemies_at_first(stage)};

    for (uint32_t i = 0; i < stage->command_count; i++) {
        const Command *command = &stage->commands[i];
        if (command->at_ticks > checker.busy_until_ticks) {
            check_quiet(&checker, command->at_ticks - checker.busy_until_ticks, sources[i]);
            checker.busy_until_ticks = command->at_ticks;
        }
        check_command(&checker, command, sources[i]);
    }
}
