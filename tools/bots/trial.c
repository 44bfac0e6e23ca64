#include "tools/bots/trial.h"

#include "server/sim/world.h"

/* A fair home connection. */
static const LinkDef home_link = {.round_trip_ms = 60};

static Rig *open_rig(const TrialDef *def)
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
static bool take_stock(Trial *trial, const Scene *scene)
{
    trial->wave = scene->run.wave;
    trial->lost = scene->run.phase == PHASE_DEFEAT;
    trial->score = 0;
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        trial->score = saturating_add(trial->score, scene->seats[seat].score);
    }
    return !trial->lost && scene->run.phase != PHASE_VICTORY;
}

Trial trial_play(const TrialDef *def)
{
    Rig *rig = open_rig(def);
    RigPlayer *player = NULL;
    Trial trial = {0};

    for (int i = 0; i < def->crew_size; i++) {
        player = rig_join(rig, &(JoinDef){0}, def->skill, home_link);
        player->autopilot.favoured_items = def->favoured_items;
        player->autopilot.shunned_items = def->shunned_items;
    }
    for (bool playing = player != NULL; playing && trial.ticks < def->limit_ticks;) {
        rig_run(rig, TICKS_PER_SECOND);
        trial.ticks += TICKS_PER_SECOND;

        const View *view = client_view(player->client);
        playing = view == NULL || take_stock(&trial, view->scene);
    }
    rig_destroy(rig);
    return trial;
}
