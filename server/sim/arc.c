#include "server/sim/arc.h"

#include "server/sim/wave_script.h"

enum {
    TICKS_PER_MINUTE = 60 * TICKS_PER_SECOND,
    MICROSECONDS_PER_SECOND = 1000000,
    /* Gentle while a lone ship lasts, and then steep enough to stop eight. */
    HEALTH_PERCENT_PER_BLOCK_SQUARED = 10,
    HARDEST_BLOCK = 10,
    FULL_SHARE_SHIPS = 4, /* each further one brings a third as many, since the grid is small */
    PEAK_PERCENT = 130,
    FIRST_MINI_BOSS_WAVE = 8, /* of each block */
    SECOND_MINI_BOSS_WAVE = 19,
    WAVES_PER_ELITE = 4,
    WAVES_PER_SHAPE = 3, /* after which escorts have one more formation, and one more pattern */
    FORMATION_SIZE_MIN = 3,
    ESCORT_SIZE = 4,
    ESCORT_GROUP_MAX = 10,
    GUNNER_MAX = 10,
    PIXELS_APART = 10, /* in a line */
};
_Static_assert(ESCORT_GROUP_MAX + GUNNER_MAX + 8 <= WAVE_COMMAND_MAX, "a wave's commands fit");

typedef struct Composer {
    World *world;
    const ArcRules *rules;
    Wave wave;
    Random random;
    uint32_t from_ticks, end_ticks; /* the span in which additions enter */
} Composer;

static bool has_arc(const World *world)
{
    return world_mechanics(world)->arc.escorts.count != 0;
}

/* Waves since the first, up to where nothing gets harder. */
static uint32_t progress_of(uint64_t number)
{
    const uint32_t most = HARDEST_BLOCK * WAVES_PER_BOSS;
    return number == 0 ? 0 : number > most ? most : (uint32_t)number - 1;
}

static uint32_t block_health_percent(const Wave *wave)
{
    uint32_t block = progress_of(wave->number) / WAVES_PER_BOSS;
    return block * block * HEALTH_PERCENT_PER_BLOCK_SQUARED;
}

static void add_enemies(const Composer *composer, CommandKind kind, uint32_t at_ticks, Spawn spawn)
{
    Waves *waves = &composer->world->waves;
    uint32_t crew_percent = 100 + (waves->crew - 1) * composer->rules->health_percent_per_ship;
    uint32_t late_waves =
        (uint32_t)max_int((int)progress_of(composer->wave.number) - WAVES_PER_BOSS, 0);
    uint32_t wave_percent = 100 + block_health_percent(&composer->wave) +
                            composer->rules->health_percent_per_block * late_waves / WAVES_PER_BOSS;

    spawn.extra_health_percent = wave_percent * crew_percent / 100 - 100;
    wave_script_add(waves, (Command){kind, at_ticks, .spawn = spawn});
}

static void add_boss(const Composer *composer, uint32_t at_ticks, Index kind, bool is_mini)
{
    Spawn boss = wave_script_boss(composer->world, kind);

    boss.extra_health_percent = block_health_percent(&composer->wave);
    boss.is_mini_boss = is_mini;
    if (has_arc(composer->world)) {
        boss.formation = FORMATION_LINE;
        /* A life early on is for newcomers. Later ones would only pile up. */
        boss.reward =
            1 + (composer->wave.number == FIRST_MINI_BOSS_WAVE ? PICKUP_LIFE : PICKUP_GUN);
    }
    wave_script_add_boss(&composer->world->waves, at_ticks, boss);
}

static void add_table_enemies(const Composer *composer)
{
    const Wave *wave = &composer->wave;
    Index kind = composer->world->stage->rules.endless.enemies.kinds[wave->sprite];
    Spawn spawn = wave_script_enemy(composer->world, kind, wave->height);

    spawn.speed = (Speed)(wave->speed * SPEED_ONE);
    spawn.pattern = (int8_t)wave->pattern;
    if (!has_arc(composer->world) || wave->ships < FORMATION_SIZE_MIN) {
        for (int i = 0; i < wave->ships; i++) {
            add_enemies(composer, COMMAND_SPAWN_ENEMY,
                        (uint32_t)(wave->pause_ticks + i * TICKS_PER_SECOND), spawn);
        }
        return;
    }
    spawn.formation = FORMATION_LINE;
    spawn.count = (uint32_t)wave->ships;
    spawn.interval_us = MICROSECONDS_PER_SECOND;
    add_enemies(composer, COMMAND_SPAWN_ENEMY, (uint32_t)wave->pause_ticks, spawn);
    /* The next wave's pause counts from the last of them. */
    wave_script_add(&composer->world->waves,
                    (Command){.kind = COMMAND_WAIT_TIME, composer->end_ticks});
}

static void add_table_wave(const Composer *composer)
{
    World *world = composer->world;
    const Wave *wave = &composer->wave;
    const Roster *bosses =
        has_arc(world) ? &composer->rules->bosses : &world->stage->rules.endless.bosses;
    uint32_t at = (uint32_t)wave->pause_ticks;

    wave_script_add(&world->waves, (Command){COMMAND_START_WAVE, at, .wave = wave->number});
    if (wave->kind == WAVE_POWER_UP) {
        int16_t y =
            wave_script_row(world, world->stage->rules.pickup_sprites[PICKUP_LINE], wave->height);
        wave_script_add(&world->waves, (Command){COMMAND_SPAWN_POWER_UP, at,
                                                 .power_up = {GRID_WIDTH, y, PICKUP_ANY_SPECIAL}});
    } else if (wave->kind == WAVE_BOSS) {
        add_boss(composer, at, bosses->kinds[(wave->number - 1) / WAVES_PER_BOSS % bosses->count],
                 false);
    } else {
        add_table_enemies(composer);
    }
}

/* How many a rate brings in this wave. The fraction is left to chance, so that it adds up. */
static int count_at(Composer *composer, Rate rate)
{
    int ships = (int)composer->world->waves.crew;
    int thirds = 3 * (min_int(ships, FULL_SHARE_SHIPS) - 1) + max_int(ships - FULL_SHARE_SHIPS, 0);
    int64_t percent = 100 + (int64_t)composer->rules->enemies_percent_per_ship * thirds / 3;
    int64_t per_minute = min_int(
        (int)(rate.first + rate.per_block * progress_of(composer->wave.number) / WAVES_PER_BOSS),
        (int)rate.most);

    percent = composer->wave.beat == BEAT_PEAK ? percent * PEAK_PERCENT / 100 : percent;
    int64_t share = per_minute * percent * (composer->end_ticks - composer->from_ticks) / 100;
    return (int)((share + random_below(&composer->random, TICKS_PER_MINUTE)) / TICKS_PER_MINUTE);
}

static Index pick(Composer *composer, const Roster *roster)
{
    int open = 1 + (int)(progress_of(composer->wave.number) / composer->rules->waves_per_kind);
    return roster->kinds[random_below(&composer->random, min_int(open, (int)roster->count))];
}

/* Near the top or the bottom, so that a ship has to leave the middle to answer it. */
static Spawn make_gunner(Composer *composer)
{
    static const int heights[] = {0, 1, 2, 7, 8, 9};
    Index kind = pick(composer, &composer->rules->gunner_kinds);

    return wave_script_enemy(composer->world, kind,
                             heights[random_below(&composer->random, COUNT_OF(heights))]);
}

/* It carries a drop, as a formation of one. */
static Spawn make_elite(Composer *composer)
{
    Index kind = pick(composer, &composer->rules->elites);
    Spawn spawn = wave_script_enemy(composer->world, kind,
                                    1 + random_below(&composer->random, HEIGHT_STEPS - 1));

    spawn.formation = FORMATION_LINE;
    return spawn;
}

static Spawn make_escorts(Composer *composer, int count)
{
    static const Formation formations[] = {FORMATION_LINE,     FORMATION_LINE,   FORMATION_V,
                                           FORMATION_MIRRORED, FORMATION_COLUMN, FORMATION_V,
                                           FORMATION_RING};
    Random *random = &composer->random;
    Index kind = pick(composer, &composer->rules->escorts);
    Spawn spawn = wave_script_enemy(composer->world, kind, random_below(random, HEIGHT_STEPS + 1));
    /* The first are plain lines, which the first gun can finish for its first drop. */
    int variety = 1 + (int)progress_of(composer->wave.number) / WAVES_PER_SHAPE;
    Formation formation = formations[random_below(random, min_int(variety, COUNT_OF(formations)))];

    spawn.count = (uint32_t)count;
    spawn.formation = (uint8_t)(count < FORMATION_SIZE_MIN ? FORMATION_NONE : formation);
    spawn.pattern = (int8_t)random_below(random, min_int(variety, PATTERN_COUNT));
    if (spawn.formation < FORMATION_COLUMN) {
        spawn.interval_us = (uint64_t)PIXELS_APART * SPEED_ONE * MICROSECONDS_PER_SECOND /
                            (uint64_t)max_int(spawn.speed, SPEED_ONE);
    }
    return spawn;
}

/* Evenly through the wave, so that the field is seldom empty. */
static void add_extra_enemies(Composer *composer)
{
    const Wave *wave = &composer->wave;
    int gunners =
        clamp_int(count_at(composer, composer->rules->gunners), wave->number == 1, GUNNER_MAX);
    int elites = wave->number > FIRST_MINI_BOSS_WAVE && wave->kind == WAVE_ENEMY &&
                 wave->number % WAVES_PER_ELITE == 0;
    int from_table = wave->kind == WAVE_ENEMY ? wave->ships : 0;
    int escorts =
        clamp_int(count_at(composer, composer->rules->enemies) - from_table - gunners - elites, 0,
                  ESCORT_GROUP_MAX * ESCORT_SIZE);
    int groups = escorts == 0 ? 0 : max_int((escorts + 1) / ESCORT_SIZE, 1);
    int entries = groups + gunners + elites;
    /* A few go in the table's pause, where the field would be empty. */
    bool fit_in_pause = entries <= 2 && composer->from_ticks == 0;
    uint32_t span_ticks =
        fit_in_pause ? (uint32_t)wave->pause_ticks : composer->end_ticks - composer->from_ticks;

    for (int i = 0; i < entries; i++) {
        uint32_t at =
            composer->from_ticks + span_ticks * (uint32_t)(2 * i + 1) / (uint32_t)(2 * entries + 1);
        if (groups > 0 && (i == 0 || random_below(&composer->random, entries - i) < groups)) {
            int count = escorts / groups--;
            escorts -= count;
            add_enemies(composer, COMMAND_SPAWN_UNLESS_CROWDED, at, make_escorts(composer, count));
        } else if (gunners-- > 0) {
            add_enemies(composer, COMMAND_SPAWN_UNLESS_CROWDED, at, make_gunner(composer));
        } else {
            add_enemies(composer, COMMAND_SPAWN_UNLESS_CROWDED, at, make_elite(composer));
        }
    }
}

/* It follows its wave's last enemy. */
static void add_mini_boss(const Composer *composer)
{
    const Roster *kinds = &composer->rules->mini_bosses;
    uint64_t block = (composer->wave.number - 1) / WAVES_PER_BOSS;
    uint64_t within = composer->wave.number % WAVES_PER_BOSS;

    if (within == FIRST_MINI_BOSS_WAVE || within == SECOND_MINI_BOSS_WAVE) {
        uint64_t turn = 2 * block + (within == SECOND_MINI_BOSS_WAVE);
        add_boss(composer, composer->end_ticks, kinds->kinds[turn % kinds->count], true);
    }
}

void arc_compose(World *world, Wave wave)
{
    bool rests = wave.beat == BEAT_REST || (wave.beat != BEAT_NONE && wave.kind == WAVE_BOSS);
    int length_ticks = wave.kind == WAVE_ENEMY ? (wave.ships - 1) * TICKS_PER_SECOND : 0;
    Composer composer = {
        .world = world,
        .rules = &world_mechanics(world)->arc,
        .wave = wave,
        .random.seed = wave_spare_digits(&wave),
        .from_ticks = rests || wave.number == 1 ? (uint32_t)wave.pause_ticks : 0,
        .end_ticks = (uint32_t)(wave.pause_ticks + length_ticks),
    };

    world->waves.beat = rests ? BEAT_REST : wave.beat;
    world->waves.pause_ticks = (uint32_t)wave.pause_ticks;
    add_table_wave(&composer);
    if (has_arc(world) && wave.kind != WAVE_BOSS) {
        add_extra_enemies(&composer);
        add_mini_boss(&composer);
    }
}

Speed arc_bullet_speed(const World *world, Speed speed)
{
    uint32_t extra_percent = world_mechanics(world)->arc.bullet_speed_percent_per_block *
                             progress_of(world->scene.run.wave) / WAVES_PER_BOSS;
    return (Speed)min_int((int)(speed * (100 + extra_percent) / 100), SPEED_MAX);
}
