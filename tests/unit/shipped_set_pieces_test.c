/* The shipped game shows every set piece: each is looked for in what is really spawned. */
#include "server/content/content.h"
#include "tests/support/level_fixture.h"

typedef struct Seen {
    int formations[FORMATION_COUNT], commands[COMMAND_KIND_COUNT], roles[PART_ROLE_COUNT];
    int curved_paths, patterns, rewards, legends, tails, bosses_of_parts;
    int death_splits, death_drops, death_guns;
    int muzzles, speeding, curving, homing, splitting;
} Seen;

/* A level writes a few corners; a curve is compiled to many. */
enum { CURVE_POINTS_MIN = 16 };

static void see_volley(Seen *seen, const Volley *volley)
{
    seen->muzzles += volley->muzzle_x != 0 || volley->muzzle_y != 0;
    seen->speeding += volley->speed_gain > 0;
    seen->curving += volley->curve != 0;
    seen->homing += volley->homing != 0;
    seen->splitting += volley->split_ticks != 0;
}

static void see_kind(Seen *seen, const Stage *stage, Index index)
{
    const EnemyKind *kind = &stage->enemies[index];

    seen->bosses_of_parts += kind->boss && kind->part_count != 0;
    seen->death_splits += kind->on_death.split_count != 0;
    seen->death_drops += kind->on_death.drop != 0;
    seen->death_guns += kind->on_death.fires;
    if (kind->shot_interval_ticks != 0) {
        see_volley(seen, &stage->volleys[kind->volley]);
    }
    for (int i = 0; kind->behavior != NO_INDEX && i < stage->nodes[kind->behavior].size; i++) {
        const Node *node = &stage->nodes[kind->behavior + i];
        if (node->kind == NODE_FIRE) {
            see_volley(seen, &stage->volleys[node->target]);
        }
    }
    for (uint32_t i = 0; i < kind->part_count; i++) {
        const Part *part = &stage->parts[kind->first_part + i];
        seen->tails += part->lag_ticks != 0;
        seen->roles[part->role] += part->lag_ticks == 0;
        see_kind(seen, stage, part->enemy);
    }
}

static void see_level(Seen *seen, const Stage *stage)
{
    seen->legends += stage->legend_enemy_count != 0;
    for (const Command *command = stage->commands; command < stage->commands + stage->command_count;
         command++) {
        const Spawn *spawn = &command->spawn;
        seen->commands[command->kind]++;
        if (command->kind == COMMAND_RETRY_POINT) { /* which shows nothing itself */
            assert_true(command + 1 < stage->commands + stage->command_count);
            assert_int_equal(command[1].kind, COMMAND_SHOW_MESSAGE);
        }
        if (command->kind == COMMAND_SPAWN_ENEMY || command->kind == COMMAND_SPAWN_BOSS) {
            seen->formations[spawn->formation]++;
            seen->patterns += spawn->pattern != NO_PATTERN;
            seen->rewards += spawn->reward != 0;
            seen->curved_paths += spawn->path != NO_INDEX &&
                                  stage->assets.paths[spawn->path].count >= CURVE_POINTS_MIN;
            see_kind(seen, stage, spawn->enemy);
        }
    }
}

static void assert_parts_and_bullets(const Seen *seen)
{
    for (int role = 0; role < PART_ROLE_COUNT; role++) {
        assert_true(seen->roles[role] > 0);
    }
    assert_true(seen->tails > 0);
    assert_true(seen->bosses_of_parts >= 2);
    assert_true(seen->muzzles > 0 && seen->speeding > 0 && seen->curving > 0);
    assert_true(seen->homing > 0 && seen->splitting > 0);
}

static Content *load(LevelFixture *files)
{
    return content_load(&(ContentSources){.shipped_dir = SOURCE_DIR "/levels"}, NULL,
                        &files->report);
}

static void the_campaign_has_every_set_piece(void **state)
{
    Content *content = load(*state);
    Playlist campaign = content_mode(content, MODE_CAMPAIGN);
    Seen seen = {0};

    for (uint32_t i = 0; i < campaign.count; i++) {
        see_level(&seen, &campaign.stages[i]);
    }
    assert_parts_and_bullets(&seen);
    for (int formation = 0; formation < FORMATION_COUNT; formation++) {
        assert_true(seen.formations[formation] > 0);
    }
    assert_true(seen.curved_paths > 0 && seen.patterns > 0 && seen.rewards > 0);
    assert_true(seen.death_splits > 0 && seen.death_drops > 0 && seen.death_guns > 0);
    assert_true(seen.commands[COMMAND_REPEAT] > 0 && seen.commands[COMMAND_RANDOM] > 0);
    assert_true(seen.commands[COMMAND_RETRY_POINT] > 0 && seen.legends > 0);
    content_release(content);
}

static void the_bosses_of_endless_have_every_kind_of_part_and_bullet(void **state)
{
    Content *content = load(*state);
    const Stage *endless = content_mode(content, MODE_ENDLESS).stages;
    const Roster *bosses = &endless->rules.mechanics.arc.bosses;
    Seen seen = {0};

    for (uint32_t i = 0; i < bosses->count; i++) {
        see_kind(&seen, endless, bosses->kinds[i]);
    }
    assert_parts_and_bullets(&seen);
    content_release(content);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LEVEL_FIXTURE_TEST(the_campaign_has_every_set_piece),
        LEVEL_FIXTURE_TEST(the_bosses_of_endless_have_every_kind_of_part_and_bullet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
