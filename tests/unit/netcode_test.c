#include "proto/scene_changes.h"
#include "server/rooms/connection.h"
#include "tests/support/rig_fixture.h"

enum { CREW = 4 };

typedef struct Game {
    Rig *rig;
    RigPlayer *players[CREW];
} Game;

static Game start_game(LobbyDef def, JoinDef join, Skill skill, LinkDef link)
{
    Game game = {.rig = shipped_rig(def)};
    for (int i = 0; i < CREW; i++) {
        game.players[i] = rig_join(game.rig, &join, skill, link);
    }
    return game;
}

static LobbyDef hard_endless(void)
{
    LobbyDef def = default_lobby();
    def.lives = 0;
    def.start_wave = 121;
    return def;
}

static ClientStats finish_game(Game *game)
{
    ClientStats total = {0};

    for (int i = 0; i < CREW; i++) {
        assert_true(game->players[i]->connected);
        client_stats_add(&total, (ClientStats){0}, client_stats(game->players[i]->client));
    }
    print_message("%llu hits, %llu unseen, %.1f bytes a snapshot\n", (unsigned long long)total.hits,
                  (unsigned long long)total.unseen_hits,
                  (double)total.snapshot_bytes / (double)total.snapshots);
    rig_destroy(game->rig);
    return total;
}

static void assert_fair(ClientStats total)
{
    assert_true(total.hits >= 100);
    assert_true(total.unseen_hits * 100 <= total.hits);
    assert_int_equal(total.desyncs, 0);
}

static Point own_position(const RigPlayer *player)
{
    return view_of(player)->ships[view_of(player)->seat].pose.position;
}

TEST(on_a_bad_link_hits_are_seen_and_delay_does_not_grow_in_ten_minutes)
{
    Game game = start_game(hard_endless(), (JoinDef){0}, SKILL_RANDOM, BAD_LINK);
    int ahead_by_minute[10] = {0};

    rig_run(game.rig, SECONDS(5));
    for (int second = 0; second < 600; second++) {
        rig_run(game.rig, SECONDS(1));
        ClientStats stats = client_stats(game.players[0]->client);
        ahead_by_minute[second / 60] += stats.ticks_ahead;
        assert_int_equal(stats.input_delay_ticks, 0);
    }
    print_message("%.1f ticks ahead in the first minute, %.1f in the last\n",
                  ahead_by_minute[0] / 60.0, ahead_by_minute[9] / 60.0);
    assert_true(ahead_by_minute[9] < ahead_by_minute[0] + 60);
    assert_true(ahead_by_minute[9] <= LEAD_TICKS * 60);
    assert_fair(finish_game(&game));
}

TEST(drawing_late_makes_many_hits_unseen)
{
    Game game = start_game(hard_endless(), (JoinDef){.draw_late = true}, SKILL_RANDOM, BAD_LINK);

    rig_run(game.rig, MINUTES(10));
    ClientStats total = finish_game(&game);
    assert_true(total.hits >= 100);
    assert_true(total.unseen_hits * 2 > total.hits);
}

TEST(survival_is_fair_on_a_bad_link)
{
    LobbyDef def = hard_endless();
    def.start_wave = 12;
    Game game = start_game(def, (JoinDef){.mode = "survival"}, SKILL_RANDOM, BAD_LINK);

    rig_run(game.rig, MINUTES(40));
    assert_fair(finish_game(&game));
}

TEST(the_own_ship_answers_in_the_next_frame)
{
    Rig *rig = shipped_rig(default_lobby());
    RigPlayer *player = rig_join(rig, &(JoinDef){.room = "calm"}, SKILL_RANDOM, BAD_LINK);
    Input input = {0};

    fly_by_hand(player, &input);
    rig_run(rig, SECONDS(5));
    for (int press = 0; press < 100; press++) {
        int before = own_position(player).y;
        input.buttons = press % 2 == 0 ? BUTTON_UP : BUTTON_DOWN;
        rig_run(rig, 1);
        assert_true(press % 2 == 0 ? own_position(player).y < before
                                   : own_position(player).y > before);
        rig_run(rig, 5);
        input.buttons = 0;
        rig_run(rig, SECONDS(1));
    }
    rig_destroy(rig);
}

TEST(latency_past_the_lead_turns_into_input_delay)
{
    Game game = start_game(hard_endless(), (JoinDef){0}, SKILL_RANDOM, (LinkDef){400, 10, 2});

    rig_run(game.rig, MINUTES(10));
    assert_in_range(client_stats(game.players[0]->client).input_delay_ticks, 9, 15);
    assert_fair(finish_game(&game));
}

TEST(the_clock_follows_a_link_that_worsens_and_recovers)
{
    Game game = start_game(hard_endless(), (JoinDef){0}, SKILL_RANDOM, PERFECT_LINK);
    RigPlayer *player = game.players[0];

    rig_run(game.rig, SECONDS(10));
    int calm = client_stats(player->client).ticks_ahead;
    player->link = (LinkDef){.round_trip_ms = 600};
    rig_run(game.rig, SECONDS(10));
    assert_true(client_stats(player->client).input_delay_ticks > LEAD_TICKS);
    player->link = PERFECT_LINK;
    rig_run(game.rig, SECONDS(10));
    assert_in_range(client_stats(player->client).ticks_ahead, calm - 1, calm + 1);
    assert_int_equal(client_stats(player->client).input_delay_ticks, 0);
    assert_int_equal(finish_game(&game).desyncs, 0);
}

TEST(a_client_cut_off_for_longer_than_the_log_reaches_gets_a_new_state)
{
    Game game = start_game(hard_endless(), (JoinDef){0}, SKILL_DODGE, PERFECT_LINK);
    RigPlayer *player = game.players[0];

    rig_run(game.rig, SECONDS(5));
    player->link.loss_percent = 100;
    rig_run(game.rig, MINUTES(2));
    assert_true(view_of(player)->stalled);
    player->link.loss_percent = 0;
    rig_run(game.rig, SECONDS(5));
    assert_false(view_of(player)->stalled);
    assert_int_equal(scene_checksum(view_of(player)->scene),
                     scene_checksum(view_of(game.players[1])->scene));
    assert_int_equal(finish_game(&game).desyncs, 0);
}

TEST(a_wrong_picture_is_noticed_and_replaced)
{
    Game game = start_game(hard_endless(), (JoinDef){0}, SKILL_DODGE, PERFECT_LINK);

    rig_run(game.rig, SECONDS(5));
    ((Scene *)view_of(game.players[0])->scene)->run.dark ^= 1;
    rig_run(game.rig, SECONDS(3));
    assert_int_equal(scene_checksum(view_of(game.players[0])->scene),
                     scene_checksum(view_of(game.players[1])->scene));
    assert_int_equal(finish_game(&game).desyncs, 1);
}

TEST(play_goes_on_as_ticks_wrap)
{
    LobbyDef def = hard_endless();
    def.first_tick = UINT32_MAX - MINUTES(5);
    Game game = start_game(def, (JoinDef){0}, SKILL_RANDOM, BAD_LINK);

    rig_run(game.rig, MINUTES(20)); /* longer than 16 bits of ticks, too */
    assert_in_range(view_of(game.players[0])->tick, MINUTES(15), MINUTES(15) + LEAD_TICKS);
    assert_fair(finish_game(&game));
}

TEST(a_crew_of_dodging_bots_reaches_the_first_boss)
{
    Game game = start_game(default_lobby(), (JoinDef){0}, SKILL_DODGE, BAD_LINK);

    /* The table takes 130 s, and two mini-bosses stop it for a while. */
    rig_run(game.rig, SECONDS(130));
    for (int second = 0; second < 60 && view_of(game.players[0])->scene->run.wave < 30; second++) {
        rig_run(game.rig, SECONDS(1));
    }
    assert_int_equal(view_of(game.players[0])->scene->run.wave, 30);
    assert_true(view_of(game.players[0])->scene->run.boss_health > 0);
    assert_int_equal(finish_game(&game).desyncs, 0);
}

TEST(a_room_pauses_only_while_all_of_its_players_ask)
{
    Game game = start_game(hard_endless(), (JoinDef){0}, SKILL_RANDOM, BAD_LINK);
    Input pause = {.buttons = BUTTON_PAUSE};
    const RigPlayer *player = game.players[0];

    for (int i = 0; i < CREW; i++) {
        rig_run(game.rig, SECONDS(3));
        assert_false(view_of(player)->paused);
        fly_by_hand(game.players[i], &pause);
    }
    rig_run(game.rig, SECONDS(2));
    Tick paused_at = view_of(player)->tick;
    uint32_t checksum = scene_checksum(view_of(player)->scene);
    rig_run(game.rig, SECONDS(30));
    assert_true(view_of(player)->paused);
    assert_int_equal(view_of(player)->tick, paused_at);
    assert_int_equal(scene_checksum(view_of(player)->scene), checksum);

    pause.buttons = 0;
    rig_run(game.rig, SECONDS(3));
    assert_false(view_of(player)->paused);
    assert_in_range(view_of(player)->tick - paused_at, SECONDS(1), SECONDS(3));
    assert_int_equal(finish_game(&game).desyncs, 0);
}

static bool takes_state_from(const RigPlayer *player, int ticks_ahead)
{
    const View *view = view_of(player);
    StateHeader header = {.room_tick = view->tick + (Tick)ticks_ahead, .world_tick = view->tick};
    Wire message = message_begin(MESSAGE_STATE);

    wire_state_header(&message, &header);
    changes_write_state(&message, view->scene, &(Pause){0}, &(CombatFacts){0}, header.world_tick);
    bool is_taken = client_receive(player->client, CHANNEL_CONTROL, wire_written(&message), 0);
    wire_free(&message);
    return is_taken;
}

/* Two such leaps would put the server's clock months behind, for prediction to replay. */
TEST(a_state_from_the_far_future_is_malformed)
{
    Rig *rig = shipped_rig(default_lobby());
    RigPlayer *player = rig_arrive(rig, (JoinDef){0});

    assert_true(takes_state_from(player, MINUTES(5)));
    assert_false(takes_state_from(player, INT32_MAX - SECONDS(1)));
    rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_a_bad_link_hits_are_seen_and_delay_does_not_grow_in_ten_minutes),
        cmocka_unit_test(drawing_late_makes_many_hits_unseen),
        cmocka_unit_test(survival_is_fair_on_a_bad_link),
        cmocka_unit_test(the_own_ship_answers_in_the_next_frame),
        cmocka_unit_test(latency_past_the_lead_turns_into_input_delay),
        cmocka_unit_test(the_clock_follows_a_link_that_worsens_and_recovers),
        cmocka_unit_test(a_client_cut_off_for_longer_than_the_log_reaches_gets_a_new_state),
        cmocka_unit_test(a_wrong_picture_is_noticed_and_replaced),
        cmocka_unit_test(play_goes_on_as_ticks_wrap),
        cmocka_unit_test(a_crew_of_dodging_bots_reaches_the_first_boss),
        cmocka_unit_test(a_room_pauses_only_while_all_of_its_players_ask),
        cmocka_unit_test(a_state_from_the_far_future_is_malformed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
