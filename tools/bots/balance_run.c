#include "tools/bots/balance_run.h"

#include "server/sim/endless.h"
#include "server/sim/world.h"

enum { SAMPLE_TICKS = TICKS_PER_SECOND / 10 };

typedef struct SeatWatch {
    uint32_t lives, out_ticks;
} SeatWatch;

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

static bool shows_enemy(const View *view)
{
    for (int i = 0; i < view->figure_count; i++) {
        if (view->figures[i].kind == BODY_ENEMY && !view->figures[i].arriving) {
            return true;
        }
    }
    return false;
}

static void sample_seats(BalanceRun *result, const Scene *scene, SeatWatch watches[SEAT_MAX])
{
    result->score = 0;
    result->rescues = 0;
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        const SeatStatus *status = &scene->seats[seat];
        SeatWatch *watch = &watches[seat];
        result->score = saturating_add(result->score, status->score);
        result->rescues += status->rescues;
        if (result->first_loss_ticks == 0 && status->lives < watch->lives) {
            result->first_loss_ticks = result->ticks;
        }
        *watch = (SeatWatch){status->lives,
                             status->state == SEAT_OUT ? watch->out_ticks + SAMPLE_TICKS : 0};
        result->longest_out_ticks =
            (uint32_t)max_int((int)result->longest_out_ticks, (int)watch->out_ticks);
    }
}

/* False once the run is over. */
static bool sample(BalanceRun *result, const View *view, SeatWatch watches[SEAT_MAX])
{
    const RunStatus *run = &view->scene->run;
    bool fights = run->phase == PHASE_PLAYING && run->beat != BEAT_REST && run->cutscene == 0;

    sample_seats(result, view->scene, watches);
    result->wave = run->wave;
    result->lost = run->phase == PHASE_DEFEAT;
    result->score_at_boss = run->wave < WAVES_PER_BOSS ? result->score : result->score_at_boss;
    result->fight_ticks += fights ? SAMPLE_TICKS : 0;
    result->empty_ticks += fights && !shows_enemy(view) ? SAMPLE_TICKS : 0;
    return !result->lost && run->phase != PHASE_VICTORY;
}

BalanceRun balance_run_play(const BalanceRunDef *def)
{
    Rig *rig = open_rig(def);
    RigPlayer *player = NULL;
    BalanceRun result = {0};
    SeatWatch watches[SEAT_MAX] = {0};

    for (int i = 0; i < def->crew_size; i++) {
        player = rig_join(rig, &(JoinDef){0}, def->skill, home_link);
        player->autopilot.favoured_items = def->favoured_items;
        player->autopilot.shunned_items = def->shunned_items;
        player->autopilot.avoids_beacons = def->avoids_beacons;
    }
    for (bool playing = player != NULL; playing && result.ticks < def->limit_ticks;) {
        rig_run(rig, SAMPLE_TICKS);
        result.ticks += SAMPLE_TICKS;

        const View *view = client_view(player->client);
        playing = view == NULL || sample(&result, view, watches);
    }
    result.first_loss_ticks = result.first_loss_ticks == 0 ? result.ticks : result.first_loss_ticks;
    rig_destroy(rig);
    return result;
}
