/* timeline_warnings.c: warnings that a level's timeline gives away without being played. */
#include "server/content/sections.h"

#include "server/sim/formation_shape.h"
#include "server/sim/tree_opening.h"
#include "shared/motion.h"

enum { LANE_WIDTH = GRID_WIDTH / 5 };

/* What the commands so far have set going. */
typedef struct TimelineChecker {
    const Stage *stage;
    Report *report;

    uint64_t enemies;         /* that may be left; UINT64_MAX if there is no telling */
    uint32_t last_boss_phase; /* 0 with no boss */
    bool unreachable_enemy;
} TimelineChecker;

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

/* Power-ups drift straight to the left. */
static void check_power_up(const TimelineChecker *checker, const Command *command,
                           const Value *source)
{
    const Stage *stage = checker->stage;
    PickupKind kind = command->power_up.kind == PICKUP_ANY_SPECIAL ? 0 : command->power_up.kind;
    Box box = sprite_box(&stage->assets, stage->rules.pickup_sprites[kind],
                         (Point){min_int(command->power_up.x, 0), command->power_up.y});

    if (!boxes_overlap(box, GRID_BOX)) {
        value_warn(checker->report, source,
                   "this power-up is never seen: it passes off the screen");
    }
}

static Box box_at_age(const Stage *stage, const Spawn *spawn, const Motion *course, Tick age)
{
    return sprite_box(&stage->assets, stage->enemies[spawn->enemy].sprite,
                      motion_at(course, &stage->assets, age));
}

static bool has_left_by(const Stage *stage, const Spawn *spawn, const Motion *course, Tick age)
{
    return motion_has_left(course, &stage->assets, age, box_at_age(stage, spawn, course, age));
}

/* An enemy acts only while it is on screen. With no tree, its spawn tells when that is. */
static void check_times(const TimelineChecker *checker, const Spawn *spawn, const Value *source)
{
    static const char *const habits[] = {"charge", "spawner"};
    const Stage *stage = checker->stage;
    Motion course = formation_course(spawn, 0, (Point){spawn->x, spawn->y});

    if (value_has(source, "behavior") || stage->enemies[spawn->enemy].behavior != NO_INDEX ||
        spawn->formation >= FORMATION_COLUMN || spawn->speed == 0 ||
        has_left_by(stage, spawn, &course, 0)) {
        return;
    }
    for (size_t i = 0; i < COUNT_OF(habits); i++) {
        const Value *habit = value_get(source, habits[i]);
        if (habit != NULL &&
            has_left_by(stage, spawn, &course, units_ticks(habit, "interval", 0))) {
            value_warn(
                checker->report, habit,
                "this never happens: the enemy has left before its first \"interval\" is up");
        } else if (habit != NULL && i == 0) {
            return; /* its charges hold it up */
        }
    }
    if (spawn->shot_count == 0) {
        return;
    }
    const uint32_t *shots = &stage->shot_ticks[spawn->shots];
    if (box_at_age(stage, spawn, &course, shots[0]).x >= GRID_WIDTH) {
        value_warn(checker->report, value_get(source, "shots"),
                   "the first shot is never fired: the enemy is not on screen yet");
    } else if (has_left_by(stage, spawn, &course, shots[spawn->shot_count - 1])) {
        value_warn(checker->report, value_get(source, "shots"),
                   "the last shot is never fired: the enemy has left by then; these are seconds "
                   "after it appears");
    }
}

static void check_spawn(TimelineChecker *checker, const Command *command, const Value *source)
{
    const Spawn *spawn = &command->spawn;
    const Assets *assets = &checker->stage->assets;
    Box box = sprite_box(assets, checker->stage->enemies[spawn->enemy].sprite,
                         (Point){spawn->x, spawn->y});
    Box lane = playfield(assets);

    lane.width = LANE_WIDTH;
    if (boxes_overlap(box, lane)) {
        value_warn(checker->report, source,
                   "this enemy appears in the ships' lane, the left fifth of the field");
    }
    if (spawn->pattern != NO_PATTERN && tree_steers_at_once(checker->stage, spawn->behavior)) {
        value_warn(checker->report, source,
                   "\"pattern\" has no effect, as the enemy's behaviour steers it from the start; "
                   "a \"path\" would outrank the behaviour");
    }
    if (spawn->speed == 0 && (spawn->path != NO_INDEX || spawn->pattern != NO_PATTERN)) {
        value_warn(checker->report, source,
                   "at a speed of 0, the enemy never flies its path or pattern");
    }
    if (spawn->speed == 0 && spawn->behavior == NO_INDEX &&
        !boxes_overlap(box, playfield(assets))) {
        checker->unreachable_enemy = true;
    }
    check_times(checker, spawn, source);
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
    } else if (command->kind == COMMAND_SPAWN_POWER_UP) {
        check_power_up(checker, command, source);
    } else if (command->kind == COMMAND_WAIT_UNTIL_CLEAR && command->timeout_ticks == 0) {
        checker->enemies = enemies_at_first(checker->stage);
        checker->last_boss_phase = 0;
        checker->unreachable_enemy = false;
    }
}

static bool hides_message(const Command *command, const Command *next)
{
    return command->kind == COMMAND_SHOW_MESSAGE && next->at_ticks == command->at_ticks &&
           next->branch == command->branch &&
           (next->kind == COMMAND_SHOW_MESSAGE || next->kind == COMMAND_CUTSCENE);
}

void timeline_warn(const Stage *stage, const Value *const *sources, Report *report)
{
    TimelineChecker checker = {.stage = stage,
                               .report = report,

                               .enemies = enemies_at_first(stage)};

    for (uint32_t i = 0; i < stage->command_count; i++) {
        check_command(&checker, &stage->commands[i], sources[i]);
        if (i > 0 && hides_message(&stage->commands[i - 1], &stage->commands[i])) {
            value_warn(report, sources[i - 1],
                       "this message is never seen: the next one takes its place at once");
        }
    }
}
