/* Signals, skipping the results and coming off the bench, from gestures to a teammate's frame. */
#include "client/controls/controls.h"
#include "client/render/renderer.h"
#include "server/rooms/lobby_admin.h"
#include "server/rooms/signal_relay.h"
#include "shared/places.h"
#include "tests/support/frame_checks.h"
#include "tests/support/rig_fixture.h"
#include "tests/support/scratch.h"

#include <stdlib.h>

typedef struct Person {
    Rig *rig;
    RigPlayer *player;
    Controls controls;
} Person;

static void sit_down(Person *person, Rig *rig, const char *name)
{
    *person = (Person){rig, rig_arrive(rig, (JoinDef){.name = name}), {.settings.sensitivity = 1}};
    person->player->pilot = controls_pilot(&person->controls);
}

static void make(Person *person, Gesture gesture)
{
    controls_apply(&person->controls, gesture);
    rig_run(person->rig, 2);
    client_signal(person->player->client, controls_take_signal(&person->controls));
    rig_run(person->rig, 10);
}

#define PRESS ((Gesture){.kind = GESTURE_ACT})
#define HOLD ((Gesture){.kind = GESTURE_HOLD})
#define TURN(count) ((Gesture){.kind = GESTURE_TURN, .steps = (count)})
#define RUN_UNTIL(rig, condition)                  \
    for (int waited = 0; !(condition); waited++) { \
        assert_true(waited < MINUTES(20));         \
        rig_run(rig, 1);                           \
    }

/* Classic, whose rules never change. */
static Rig *rig_with_lives(uint32_t lives)
{
    LobbyDef def = default_lobby();
    def.mode = MODE_CLASSIC;
    def.lives = lives;
    return shipped_rig(def);
}

static uint32_t phase_of(const Person *person)
{
    return view_of(person->player)->scene->run.phase;
}

static const ShipView *ship_of(const Person *person)
{
    return &view_of(person->player)->ships[view_of(person->player)->seat];
}

static Input weave(void *context, const View *view)
{
    (void)context;
    return (Input){.crown = (uint8_t)(1 + view->tick / 4 % GRID_HEIGHT)};
}

static void lose_every_life(Person *person)
{
    person->player->pilot = (Pilot){NULL, weave};
    RUN_UNTIL(person->rig, status_of(person->player).state == SEAT_OUT);
    person->player->pilot = controls_pilot(&person->controls);
}

static void lose_together(Person *first, Person *second)
{
    second->player->pilot = (Pilot){NULL, weave};
    lose_every_life(first);
    lose_every_life(second);
    RUN_UNTIL(first->rig, phase_of(first) == PHASE_DEFEAT);
}

static bool sees(const RigPlayer *player, const char *text)
{
    Renderer renderer = {0};
    Frame frame;

    render_view(&renderer, view_of(player), (Overlay){0}, &frame);
    return frame_shows_in(&frame, text, TONE_PAPER);
}

static int signals_heard(const RigPlayer *player, uint32_t first_cue)
{
    const View *view = view_of(player);
    int count = 0;

    for (uint32_t n = first_cue; n < view->cue_total; n++) {
        count += view->cues[n % CUE_MAX].kind == CUE_SIGNAL_HELP;
    }
    return count;
}

TEST(holding_turning_and_letting_go_signals_to_the_room_and_fires_nothing)
{
    Rig *rig = rig_with_lives(0);
    Person ann;

    sit_down(&ann, rig, "Ann");
    RigPlayer *spectator = rig_arrive(rig, (JoinDef){.spectate = true});
    RigPlayer *elsewhere = rig_arrive(rig, (JoinDef){.room = "den"});
    rig_run(rig, SECONDS(1));
    SeatStatus before = status_of(ann.player);
    int y = ship_of(&ann)->pose.position.y;

    make(&ann, HOLD);
    make(&ann, TURN(2));
    make(&ann, PRESS);
    assert_true(sees(ann.player, "Here!") && sees(spectator, "Here!"));
    assert_int_equal(view_of(elsewhere)->ships[0].signal, SIGNAL_NONE);
    assert_int_equal(ship_of(&ann)->pose.position.y, y);
    assert_int_equal(status_of(ann.player).special_count, before.special_count);
    rig_run(rig, SECONDS(3));
    assert_false(sees(spectator, "Here!"));

    make(&ann, HOLD);
    make(&ann, PRESS);
    assert_int_equal(ship_of(&ann)->signal, SIGNAL_NONE);
    assert_int_equal(status_of(ann.player).special_count, before.special_count - 1);
    rig_destroy(rig);
}

TEST(a_player_who_is_out_calls_for_help_with_one_press_and_is_named)
{
    Rig *rig = rig_with_lives(1);
    RigPlayer *bob = rig_arrive(rig, (JoinDef){0});
    Person ann;

    sit_down(&ann, rig, "Ann");
    lose_every_life(&ann);
    make(&ann, PRESS);
    assert_int_equal(ship_of(&ann)->signal, SIGNAL_NONE);
    rig_run(rig, SECONDS(1));
    make(&ann, PRESS);
    assert_int_equal(view_of(bob)->ships[1].signal, SIGNAL_HELP);
    make(&ann, TURN(-2));
    make(&ann, PRESS);
    assert_int_equal(view_of(bob)->ships[1].signal, SIGNAL_THANKS);
    assert_true(sees(bob, "Ann:"));
    rig_destroy(rig);
}

TEST(the_server_passes_a_burst_and_then_one_signal_every_two_seconds)
{
    Rig *rig = rig_with_lives(0);
    RigPlayer *noisy = rig_arrive(rig, (JoinDef){0});
    RigPlayer *listener = rig_arrive(rig, (JoinDef){0});
    int heard = 0;

    for (int tick = 0; tick < SECONDS(9); tick++) {
        uint32_t first_cue = view_of(listener)->cue_total;
        client_signal(noisy->client, SIGNAL_HELP);
        rig_run(rig, 1);
        heard += signals_heard(listener, first_cue);
    }
    assert_int_equal(heard, SIGNAL_BURST + 4);
    client_signal(listener->client, SIGNAL_HERE);
    rig_run(rig, 2);
    assert_true(noisy->connected);
    assert_int_equal(view_of(noisy)->ships[1].signal, SIGNAL_HERE);
    rig_destroy(rig);
}

TEST(unknown_signals_and_spectators_are_ignored_and_a_cut_one_is_a_bad_packet)
{
    Rig *rig = rig_with_lives(0);
    RigPlayer *player = rig_arrive(rig, (JoinDef){0});
    RigPlayer *spectator = rig_arrive(rig, (JoinDef){.spectate = true});

    rig_send(player, CHANNEL_CONTROL, (Bytes){(uint8_t[]){MESSAGE_SIGNAL, SIGNAL_COUNT}, 2});
    rig_send(spectator, CHANNEL_CONTROL, (Bytes){(uint8_t[]){MESSAGE_SIGNAL, SIGNAL_HELP}, 2});
    rig_run(rig, 5);
    assert_true(player->connected && spectator->connected);
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        assert_int_equal(view_of(player)->ships[seat].signal, SIGNAL_NONE);
    }
    rig_send(player, CHANNEL_CONTROL, (Bytes){(uint8_t[]){MESSAGE_SIGNAL}, 1});
    rig_run(rig, 5);
    assert_int_equal(player->reason, DISCONNECT_BAD_PACKET);
    rig_destroy(rig);
}

TEST(a_client_sends_no_signal_to_a_server_without_the_capability)
{
    Rig *rig = rig_with_lives(0);
    RigPlayer *player = rig_arrive(rig, (JoinDef){0});
    View *view = (View *)view_of(player);
    uint64_t sent = player->packets_sent;

    assert_true(view->can_signal);
    view->can_signal = false;
    client_signal(player->client, SIGNAL_HELP);
    assert_int_equal(player->packets_sent, sent);
    rig_destroy(rig);
}

TEST(alone_one_press_skips_the_results_but_not_at_once)
{
    Rig *rig = rig_with_lives(1);
    Person ann;

    sit_down(&ann, rig, "Ann");
    lose_every_life(&ann);
    RUN_UNTIL(rig, phase_of(&ann) == PHASE_DEFEAT);
    make(&ann, PRESS);
    rig_run(rig, SECONDS(3));
    assert_int_equal(phase_of(&ann), PHASE_DEFEAT);
    make(&ann, PRESS);
    assert_int_equal(phase_of(&ann), PHASE_PLAYING);
    assert_int_equal(lobby_counters(rig_lobby(rig)).runs, 2);

    ann.player->pilot = (Pilot){NULL, weave};
    RUN_UNTIL(rig, phase_of(&ann) == PHASE_DEFEAT);
    fly_by_hand(ann.player, &(Input){.buttons = BUTTON_READY});
    rig_run(rig, SECONDS(1));
    assert_int_equal(phase_of(&ann), PHASE_DEFEAT);
    rig_run(rig, SECONDS(1));
    assert_int_equal(phase_of(&ann), PHASE_PLAYING);
    rig_destroy(rig);
}

TEST(a_crew_skips_the_results_when_all_who_are_present_agree)
{
    Rig *rig = rig_with_lives(1);
    Person ann;
    Person bob;

    sit_down(&ann, rig, "Ann");
    sit_down(&bob, rig, "Bob");
    rig_leave(rig, rig_arrive(rig, (JoinDef){.name = "Away"}));
    rig_arrive(rig, (JoinDef){.spectate = true});
    lose_together(&ann, &bob);
    rig_run(rig, SECONDS(2));
    make(&ann, PRESS);
    assert_true(view_of(bob.player)->ships[0].wants_again);
    assert_true(sees(bob.player, "Again?"));

    make(&bob, TURN(-1));
    make(&bob, PRESS);
    assert_int_equal(view_of(ann.player)->ships[1].signal, SIGNAL_THANKS);
    assert_int_equal(phase_of(&ann), PHASE_DEFEAT);
    make(&bob, PRESS);
    assert_int_equal(phase_of(&ann), PHASE_PLAYING);
    assert_false(view_of(bob.player)->ships[0].wants_again);
    rig_destroy(rig);
}

TEST(benched_alone_a_player_keeps_their_figures_and_returns_by_any_control)
{
    const Gesture touches[] = {TURN(0.1F), PRESS, {GESTURE_STEER, .directions = BUTTON_UP}};
    Rig *rig = rig_with_lives(99);
    RoomReport room;
    Person ann;

    sit_down(&ann, rig, "Ann");
    for (size_t i = 0; i < COUNT_OF(touches); i++) {
        RUN_UNTIL(rig, ship_of(&ann)->presence == PRESENCE_BENCHED);
        rig_run(rig, SECONDS(2));
        SeatStatus kept = *view_seat_status(view_of(ann.player), 0);
        assert_true(view_of(ann.player)->paused && kept.lives > 0 && kept.score > 0);
        lobby_report_room(rig_lobby(rig), 0, &room);
        assert_true(room.people[0].lives == kept.lives && room.people[0].score == kept.score);

        make(&ann, touches[i]);
        assert_int_equal(ship_of(&ann)->presence, PRESENCE_HERE);
        assert_int_equal(status_of(ann.player).lives, kept.lives);
        assert_int_equal(status_of(ann.player).score, kept.score);
        assert_int_equal(status_of(ann.player).special_count, kept.special_count);
    }
    rig_destroy(rig);
}

TEST(a_player_who_last_used_the_crown_stays_on_the_bench)
{
    LobbyDef def = default_lobby();
    char *folder = scratch_make();
    char *level = places_join(folder, "empty.json");
    static const char text[] = "[{\"type\":\"SpawnEnemy\",\"timestamp\":600,\"enemyId\":\"tank\","
                               "\"position\":{\"x\":84,\"y\":24}}]";

    scratch_write(level, (Bytes){(const uint8_t *)text, sizeof text - 1});
    def.content = load_shipped(level);
    Rig *rig = rig_create(def, 1);
    Person ann;

    sit_down(&ann, rig, "Ann");
    RUN_UNTIL(rig, ship_of(&ann)->visible);
    make(&ann, TURN(-20));
    RUN_UNTIL(rig, ship_of(&ann)->presence == PRESENCE_IDLE);
    rig_run(rig, SECONDS(20));
    assert_int_equal(ship_of(&ann)->presence, PRESENCE_BENCHED);
    rig_destroy(rig);
    content_release(def.content);
    free(level);
    scratch_remove(folder);
}

TEST(a_newcomer_sees_what_an_absent_player_has)
{
    Rig *rig = rig_with_lives(5);
    RigPlayer *absent = rig_arrive(rig, (JoinDef){0});

    RUN_UNTIL(rig, status_of(absent).score > 0);
    rig_leave(rig, absent);
    const View *view = view_of(rig_arrive(rig, (JoinDef){.room = "public-1"}));
    assert_int_equal(view->ships[0].presence, PRESENCE_AWAY);
    assert_int_equal(view_seat_status(view, 0)->lives, 5);
    assert_int_equal(view_seat_status(view, 0)->score, status_of(absent).score);
    rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(holding_turning_and_letting_go_signals_to_the_room_and_fires_nothing),
        cmocka_unit_test(a_player_who_is_out_calls_for_help_with_one_press_and_is_named),
        cmocka_unit_test(the_server_passes_a_burst_and_then_one_signal_every_two_seconds),
        cmocka_unit_test(unknown_signals_and_spectators_are_ignored_and_a_cut_one_is_a_bad_packet),
        cmocka_unit_test(a_client_sends_no_signal_to_a_server_without_the_capability),
        cmocka_unit_test(alone_one_press_skips_the_results_but_not_at_once),
        cmocka_unit_test(a_crew_skips_the_results_when_all_who_are_present_agree),
        cmocka_unit_test(benched_alone_a_player_keeps_their_figures_and_returns_by_any_control),
        cmocka_unit_test(a_player_who_last_used_the_crown_stays_on_the_bench),
        cmocka_unit_test(a_newcomer_sees_what_an_absent_player_has),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
