/* rig_fixture.h: the shipped content, and a lobby on it, for tests that play whole games. */
#pragma once

#include "server/sim/world.h"
#include "tests/support/test.h"
#include "tools/bots/rig.h"

#define SECONDS(count) ((count)*TICKS_PER_SECOND)
#define MINUTES(count) SECONDS((count)*60)
#define PERFECT_LINK ((LinkDef){0})
#define BAD_LINK ((LinkDef){.round_trip_ms = 150, .jitter_ms = 20, .loss_percent = 5})

/* `level_file` may be NULL. */
static inline Content *load_shipped(const char *level_file)
{
    Report report = {0};
    Content *content =
        content_load(&(ContentSources){SOURCE_DIR "/levels", NULL, level_file}, NULL, &report);

    assert_non_null(content);
    report_free(&report);
    return content;
}

static inline LobbyDef default_lobby(void)
{
    return (LobbyDef){.seed = 555,
                      .start_wave = 1,
                      .lives = DEFAULT_LIVES,
                      .room_size = SEAT_MAX,
                      .max_clients = 256};
}

static inline Rig *shipped_rig(LobbyDef def)
{
    def.content = load_shipped(NULL);
    Rig *rig = rig_create(def, 1);
    content_release(def.content);
    return rig;
}

static inline const View *view_of(const RigPlayer *player)
{
    const View *view = client_view(player->client);
    assert_non_null(view);
    return view;
}

static inline Input hold_input(void *input, const View *view)
{
    (void)view;
    return *(const Input *)input;
}

/* From now on the player gives whatever is in `input`. */
static inline void fly_by_hand(RigPlayer *player, Input *input)
{
    player->pilot = (Pilot){input, hold_input};
}

static inline SeatStatus status_of(const RigPlayer *player)
{
    return view_of(player)->scene->seats[view_of(player)->seat];
}

/* Waits until the player has the world, or has been turned away. */
static inline RigPlayer *rig_arrive(Rig *rig, JoinDef join)
{
    RigPlayer *player = rig_join(rig, &join, SKILL_DODGE, PERFECT_LINK);

    rig_run(rig, SECONDS(1) / 4);
    return player;
}
