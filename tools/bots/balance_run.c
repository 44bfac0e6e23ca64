#include "tools/bots/balance_run.h"

#include "server/sim/world.h"

/* A fair home connection. */
static const LinkDef home_link = {.round_trip_ms = 60};

static Rig *open_rig(const BalanceRunDef *def)
{
    LobbyDef lobby = {
        .content = def->content,
        .mode = def->mode,
        .seed = def->seed,
        .start_wave = 1,
        .lives = DEFAULT_LIVES,
        .room_size = def->crew_size,
        .max_clients = def->crew_size,
    };
    return rig_create(lobby, def->seed);
}

/* False once the run is over. */
static bool take_stock(BalanceRun *result, const Scene *scene)
{
    result->wave = scene->run.wave;
    result->lost = scene->run.phase == PHASE_DEFEAT;
    result->score = 0;
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        result->score = saturating_add(result->score, scene->seats[seat].score);
    }
    return !result->lost && scene->run.phase != PHASE_VICTORY;
}

BalanceRun balance_run_play(const BalanceRunDef *def)
{
    Rig *rig = open_rig(def);
    RigPlayer *player = NULL;
    BalanceRun result = {0};

    for (int i = 0; i < def->crew_size; i++) {
        player = rig_join(rig, &(JoinDef){0}, def->skill, home_link);
        player->autopilot.favoured_items = def->favoured_items;
        player->autopilot.shunned_items = def->shunned_items;
    }
    for (bool playing = player != NULL; playing && result.ticks < def->limit_ticks;) {
        rig_run(rig, TICKS_PER_SECOND);
        result.ticks += TICKS_PER_SECOND;

        const View *view = client_view(player->client);
        playing = view == NULL || take_stock(&result, view->scene);
    }
    rig_destroy(rig);
    return result;
}
