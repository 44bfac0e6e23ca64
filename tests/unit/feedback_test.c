#include "client/feedback/feedback.h"
#include "tests/support/staged_view.h"
#include "tests/support/test.h"

typedef struct Listener {
    StagedView staged;
    FeedbackTracker tracker;
    uint64_t heard; /* a bit for each FeedbackKind */
    Music music;
} Listener;

static void hear(void *context, FeedbackKind feedback_kind)
{
    ((Listener *)context)->heard |= (uint64_t)1 << feedback_kind;
}

static void hear_music(void *context, Music music)
{
    ((Listener *)context)->music = music;
}

/* Passes a tick. */
static uint64_t listen_to(Listener *listener)
{
    Feedback feedback = {{{listener, hear, hear_music}}, 1};

    listener->heard = 0;
    listener->staged.view.tick++;
    feedback_follow(&feedback, &listener->tracker, &listener->staged.view);
    return listener->heard;
}

static void assert_hears_once(Listener *listener, FeedbackKind feedback_kind)
{
    assert_int_equal(listen_to(listener), (uint64_t)1 << feedback_kind);
    assert_int_equal(listen_to(listener), 0);
}

static void add_cue(Listener *listener, CueKind kind, int seat)
{
    View *view = &listener->staged.view;
    view->cues[view->cue_total++] = (Cue){.kind = kind, .seat = seat};
}

static int set_up(void **state)
{
    Listener *listener = test_calloc(1, sizeof *listener);

    stage_view(&listener->staged);
    listener->staged.scene.seats[1].state = SEAT_FLYING;
    listen_to(listener);
    *state = listener;
    return 0;
}

static int tear_down(void **state)
{
    test_free(*state);
    return 0;
}

static void each_special_has_its_own_sound_whoever_fires_it(void **state)
{
    static const FeedbackKind sounds[] = {[PICKUP_LINE] = FEEDBACK_LINE,
                                          [PICKUP_MISSILE] = FEEDBACK_MISSILE,
                                          [PICKUP_LASER] = FEEDBACK_LASER};
    Listener *listener = *state;
    SeatStatus *teammate = &listener->staged.scene.seats[1];

    for (teammate->special = 0; teammate->special < COUNT_OF(sounds); teammate->special++) {
        teammate->special_count = 1;
        listen_to(listener);
        teammate->special_count = 0;
        add_cue(listener, CUE_SPECIAL, NO_SEAT);
        assert_hears_once(listener, sounds[teammate->special]);
    }
}

static void bullets_and_beacons_sound_as_they_appear_and_not_as_they_are_announced(void **state)
{
    Listener *listener = *state;
    Scene *scene = &listener->staged.scene;

    scene_add(scene, FIRST_BULLET, STAGED_BULLET,
              &(Motion){.start = listener->staged.view.tick + 2});
    scene_add(scene, FIRST_PICKUP, STAGED_BULLET,
              &(Motion){.start = listener->staged.view.tick + 4});
    scene->seats[1] = (SeatStatus){.state = SEAT_OUT, .beacon = 1 + FIRST_PICKUP};
    assert_int_equal(listen_to(listener), 0);
    assert_hears_once(listener, FEEDBACK_ENEMY_SHOT);
    assert_hears_once(listener, FEEDBACK_BEACON);
}

static void the_chain_bonuses_the_gun_and_rescues_are_heard(void **state)
{
    Listener *listener = *state;
    Scene *scene = &listener->staged.scene;

    scene->run.multiplier = 1;
    assert_int_equal(listen_to(listener), 0);
    scene->run.multiplier = 2;
    assert_hears_once(listener, FEEDBACK_MULTIPLIER_UP);
    scene->run.multiplier = 1;
    assert_hears_once(listener, FEEDBACK_CHAIN_LOST);
    scene->run.bonus = BONUS_FORMATION;
    scene->run.bonus_at = 900;
    assert_hears_once(listener, FEEDBACK_BONUS);
    scene->seats[0].gun_step = 1;
    add_cue(listener, CUE_PICKUP, 0);
    assert_hears_once(listener, FEEDBACK_GUN_UP);
    scene->seats[0].gun_damage = 2;
    add_cue(listener, CUE_SHOT, 0);
    assert_hears_once(listener, FEEDBACK_HEAVY_SHOT);
    scene->seats[1].rescues = 1;
    scene->run.bonus = BONUS_RESCUE;
    scene->run.bonus_at = 950;
    assert_hears_once(listener, FEEDBACK_RESCUE);
}

static void assert_plays(Listener *listener, RunStatus run, SongId song, Beat beat)
{
    listener->staged.scene.run = run;
    listen_to(listener);
    assert_int_equal(listener->music.song, song);
    assert_int_equal(listener->music.beat, beat);
}

static void the_music_follows_the_mode_the_beat_and_bosses(void **state)
{
    assert_plays(*state, (RunStatus){.mode = MODE_CAMPAIGN, .phase = PHASE_PLAYING}, SONG_CAMPAIGN,
                 BEAT_NONE);
    assert_plays(*state, (RunStatus){.phase = PHASE_PLAYING, .classic = 1}, SONG_CLASSIC,
                 BEAT_NONE);
    assert_plays(*state, (RunStatus){.mode = MODE_SURVIVAL, .phase = PHASE_SHOP}, SONG_SURVIVAL,
                 BEAT_REST);
    assert_plays(*state,
                 (RunStatus){.mode = MODE_RHYTHM, .phase = PHASE_PLAYING, .beat = BEAT_PEAK},
                 SONG_RHYTHM, BEAT_PEAK);
    assert_plays(*state, (RunStatus){.mode = MODE_RHYTHM, .phase = PHASE_PLAYING, .beat = 99},
                 SONG_RHYTHM, BEAT_NONE);
    assert_plays(*state, (RunStatus){.mode = 99, .phase = PHASE_PLAYING}, SONG_ENDLESS, BEAT_NONE);
    assert_plays(*state, (RunStatus){.phase = PHASE_PLAYING, .boss_health = 9}, SONG_BOSS,
                 BEAT_NONE);
    assert_plays(*state, (RunStatus){.phase = PHASE_DEFEAT}, NO_SONG, BEAT_NONE);
}

#define LISTENER_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        LISTENER_TEST(each_special_has_its_own_sound_whoever_fires_it),
        LISTENER_TEST(bullets_and_beacons_sound_as_they_appear_and_not_as_they_are_announced),
        LISTENER_TEST(the_chain_bonuses_the_gun_and_rescues_are_heard),
        LISTENER_TEST(the_music_follows_the_mode_the_beat_and_bosses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
