/* Each kind of node and each bullet pattern, in an enemy that is announced in tick 60. */
#include "tests/support/world_fixture.h"

#define ASIDE ((Point){60, 10})
#define UNDER_FIRE ((Point){20, 25}) /* is hit in ticks 85, 109, 133 and so on */

enum { BORN = 60, APPEARS = BORN + LEAD_TICKS };

/* The tree may name these. The enemy is 5 by 3, has 100 hit points, and no speed of its own. */
static void start_tree(WorldFixture *sim, int crew, Point at, const char *tree)
{
    static const char *const parts = "'fire':{'type':'fire'},"
                                     "'fail':{'type':'health','atMost':0},"
                                     "'second':{'type':'wait','duration':1},"
                                     "'rest':{'type':'wait','duration':999},"
                                     "'shoot':{'type':'sequence','children':['second','fire']}";

    world_fixture_start_level(sim, crew, "{'behaviors':{%s,'tree':%s},'commands':[%s,%s]}", parts,
                              tree, enemy_at(sim, 1, "rock", at, "'behavior':'tree'"),
                              command_at(sim, 60, "SetTheme", "'theme':'dark'"));
}

/* These nodes in turn, and then no more. */
static void start_nodes(WorldFixture *sim, int crew, Point at, const char *nodes)
{
    start_tree(
        sim, crew, at,
        level_fixture_format(sim->files, "{'type':'sequence','children':[%s,'rest']}", nodes));
}

static const char *shots_by(WorldFixture *sim, Tick tick)
{
    world_fixture_run_to(sim, tick);
    return world_fixture_ticks(sim, EVENT_BULLET);
}

static Point place_at(WorldFixture *sim, Tick tick)
{
    world_fixture_run_to(sim, tick);
    return world_fixture_body_at(sim, 0);
}

static void assert_place(WorldFixture *sim, Tick tick, int x, int y)
{
    Point at = place_at(sim, tick);
    assert_at(at, x, y);
}

static void a_tree_that_ends_begins_again_in_the_next_tick(void **state)
{
    start_tree(*state, 0, ASIDE, "'shoot'");
    assert_string_equal(shots_by(*state, 250), "120 181 242 ");
}

static void a_sequence_runs_each_child_in_turn_until_one_fails(void **state)
{
    start_nodes(*state, 0, ASIDE, "'fire','second','fire','second','fail','fire'");
    assert_string_equal(shots_by(*state, 200), "60 120 181 ");
}

static void a_selector_runs_the_first_child_that_does_not_fail(void **state)
{
    start_nodes(*state, 0, ASIDE, "{'type':'selector','children':['fail','shoot','fire']}");
    assert_string_equal(shots_by(*state, 400), "120 ");
}

static void an_earlier_child_of_a_selector_interrupts_a_later_which_then_starts_afresh(void **state)
{
    start_tree(*state, 0, ASIDE,
               "{'type':'selector','children':[{'type':'cooldown','duration':99,"
               "'child':{'type':'time','after':0.5}},'shoot']}");
    assert_string_equal(shots_by(*state, 200), "151 ");
}

static void a_parallel_runs_its_children_at_once_until_all_are_done(void **state)
{
    start_nodes(
        *state, 0, ASIDE,
        "{'type':'parallel','children':['fire','shoot',{'type':'wait','duration':2}]},'fire'");
    assert_string_equal(shots_by(*state, 400), "60 120 180 ");
}

static void a_parallel_that_ends_early_cuts_its_other_children_short(void **state)
{
    start_tree(
        *state, 0, ASIDE,
        "{'type':'parallel','until':'any','children':['shoot',{'type':'wait','duration':0.9}]}");
    assert_string_equal(shots_by(*state, 400), "");
    start_nodes(*state, 0, ASIDE, "{'type':'parallel','children':['shoot','fail']},'fire'");
    assert_string_equal(shots_by(*state, 400), "");
}

static void a_repeat_runs_its_child_so_many_times_or_until_it_fails(void **state)
{
    start_nodes(*state, 0, ASIDE, "{'type':'repeat','count':3,'child':'fire'}");
    assert_string_equal(shots_by(*state, 400), "60 61 62 ");
    start_nodes(*state, 0, ASIDE,
                "{'type':'selector','children':[{'type':'repeat','child':'fail'},'fire']}");
    assert_string_equal(shots_by(*state, 400), "60 ");
}

static void a_cooldown_fails_for_its_duration_after_a_success(void **state)
{
    start_tree(*state, 0, ASIDE, "{'type':'cooldown','duration':1.5,'child':'fire'}");
    assert_string_equal(shots_by(*state, 300), "60 150 240 ");
}

static void a_random_node_chooses_evenly_and_sees_its_choice_through(void **state)
{
    WorldFixture *sim = *state;
    int downward = 0;

    start_tree(sim, 0, ASIDE,
               "{'type':'random','children':["
               "{'type':'fire','gun':{'type':'single','angle':90,'bursts':2,'interval':0.05}},"
               "{'type':'fire','gun':{'type':'single','angle':180,'bursts':2,'interval':0.05}},"
               "{'type':'fire','gun':{'type':'single','angle':270,'bursts':2,'interval':0.05}}]}");
    world_fixture_run_to(sim, BORN + 300 * 4);
    for (int i = 0; i < 300; i++) {
        Angle angle = world_fixture_nth(sim, EVENT_BULLET, 2 * i).event.motion.angle;
        assert_int_equal(world_fixture_nth(sim, EVENT_BULLET, 2 * i + 1).event.motion.angle, angle);
        downward += angle == ANGLE_DOWN;
    }
    assert_in_range(downward, 75, 125);
}

/* The ticks in which a condition holds, as "first-last count". */
static const char *holds(WorldFixture *sim, int crew, Point at, const char *condition)
{
    start_tree(sim, crew, at,
               level_fixture_format(
                   sim->files,
                   "{'type':'sequence','children':[%s,{'type':'fire','gun':{'type':'single',"
                   "'angle':0,'speed':1000,'sprite':'speck'}}]}",
                   condition));
    world_fixture_run_to(sim, 140);

    int count = world_fixture_count(sim, EVENT_BULLET);
    return count == 0
               ? "never"
               : level_fixture_format(sim->files, "%u-%u %d",
                                      world_fixture_nth(sim, EVENT_BULLET, 0).tick,
                                      world_fixture_nth(sim, EVENT_BULLET, count - 1).tick, count);
}

static void the_health_condition_compares_the_fraction_left(void **state)
{
    assert_string_equal(holds(*state, 1, UNDER_FIRE, "{'type':'health','atMost':0.98}"),
                        "110-140 31");
    assert_string_equal(holds(*state, 1, UNDER_FIRE, "{'type':'health','above':0.98}"),
                        "60-109 50");
}

static void the_damaged_condition_holds_for_a_while_after_each_hit(void **state)
{
    assert_string_equal(holds(*state, 1, UNDER_FIRE, "{'type':'damaged','within':0.1}"),
                        "86-139 18");
    assert_string_equal(holds(*state, 1, ASIDE, "{'type':'damaged','within':99}"), "never");
}

static void the_time_condition_counts_from_the_enemys_arrival(void **state)
{
    assert_string_equal(holds(*state, 0, ASIDE, "{'type':'time','after':1}"), "120-140 21");
}

static void the_ship_condition_measures_to_the_nearest_ship(void **state)
{
    /* From centre to centre, seat 0 is 20 across and 15 down, and seat 1 is 5 down. */
    Point at = {26, 10};

    assert_string_equal(holds(*state, 1, at, "{'type':'ship','within':25}"), "60-140 81");
    assert_string_equal(holds(*state, 1, at, "{'type':'ship','within':24}"), "never");
    assert_string_equal(holds(*state, 2, at, "{'type':'ship','within':24}"), "60-140 81");
    assert_string_equal(holds(*state, 0, at, "{'type':'ship','within':80}"), "never");
    assert_string_equal(holds(*state, 1, at, "{'type':'ship','within':15,'vertically':true}"),
                        "60-140 81");
    assert_string_equal(holds(*state, 1, at, "{'type':'ship','within':14,'vertically':true}"),
                        "never");
}

static void move_flies_to_a_place_or_by_an_offset_and_stops(void **state)
{
    start_nodes(*state, 0, ASIDE,
                "{'type':'move','to':{'x':20,'y':40},'speed':25},"
                "{'type':'move','by':{'x':10,'y':0},'speed':10}");
    assert_place(*state, APPEARS + 60, 40, 25);
    assert_place(*state, APPEARS + 120, 20, 40);
    assert_place(*state, APPEARS + 150, 25, 40);
    assert_place(*state, APPEARS + 400, 30, 40);
}

static void fly_sets_off_at_once_and_for_good(void **state)
{
    start_tree(*state, 0, ASIDE, "{'type':'fly','angle':90,'speed':10}");
    assert_place(*state, APPEARS + 120, 60, 30);
    world_fixture_await(*state, EVENT_ESCAPE);
    assert_int_equal(world_fixture_count(*state, EVENT_COURSE), 1);
}

static void orbit_flies_one_clockwise_lap_of_an_ellipse(void **state)
{
    WorldFixture *sim = *state;

    WORLD_FIXTURE_START(sim, 0,
                        enemy_at(sim, 1, "basic", (Point){60, 20},
                                 "'behavior':{'type':'sequence','children':[{'type':'orbit',"
                                 "'radius':{'x':10,'y':5},'duration':4},{'type':'fire'}]}"));
    assert_place(sim, APPEARS + 60, 50, 25);
    assert_place(sim, APPEARS + 120, 40, 20);
    assert_place(sim, APPEARS + 180, 50, 15);
    assert_place(sim, APPEARS + 240, 60, 20);
    assert_string_equal(world_fixture_ticks(sim, EVENT_BULLET), "300 ");
}

static void chase_follows_a_ship_that_moves_away(void **state)
{
    WorldFixture *sim = *state;

    start_tree(sim, 1, ASIDE, "{'type':'chase','speed':20}");
    world_fixture_run_to(sim, 120);
    sim->inputs[0].crown = 1 + 43;
    assert_in_range(world_fixture_await(sim, EVENT_KILL).at.y, 42, 47);
    assert_int_equal(world_fixture_count(sim, EVENT_SHIP_HIT), 1);
}

static void chase_ends_after_its_duration_and_flies_off_with_no_ship(void **state)
{
    start_nodes(*state, 1, ASIDE, "{'type':'chase','speed':20,'duration':1},'fire'");
    assert_string_equal(shots_by(*state, 200), "120 ");
    start_tree(*state, 0, ASIDE, "{'type':'chase','speed':20}");
    world_fixture_await(*state, EVENT_ESCAPE);
}

static void even_the_slowest_chase_gets_somewhere(void **state)
{
    start_tree(*state, 1, ASIDE, "{'type':'chase','speed':1}");
    assert_in_range(place_at(*state, APPEARS + 600).x, 49, 51);
}

static void a_charge_rushes_where_the_ship_was_and_resumes_its_course(void **state)
{
    WorldFixture *sim = *state;

    start_nodes(sim, 1, ASIDE,
                "{'type':'fly','speed':6},'second',{'type':'charge','speed':60},'fire'");
    world_fixture_await(sim, EVENT_WIND_UP);
    Motion out = sim->scene->bodies[0].course;
    sim->inputs[0].crown = 1 + 43;
    assert_place(sim, APPEARS + 60, 54, 10);
    assert_place(sim, out.start + out.period_ticks, 6, 25);

    world_fixture_await(sim, EVENT_BULLET);
    assert_place(sim, world_fixture_tick(sim) + LEAD_TICKS, 54, 10);
    assert_place(sim, world_fixture_tick(sim) + 60, 48, 10);
}

static void a_move_that_a_charge_interrupts_still_arrives(void **state)
{
    WorldFixture *sim = *state;

    start_nodes(
        sim, 0, ASIDE,
        "{'type':'parallel','children':["
        "{'type':'sequence','children':[{'type':'move','by':{'x':0,'y':30},'speed':10},'fire']},"
        "{'type':'sequence','children':['second',{'type':'charge','speed':99}]}]}");
    world_fixture_await(sim, EVENT_BULLET);
    assert_true(place_at(sim, world_fixture_tick(sim) + LEAD_TICKS - 4).y < 40);
    assert_place(sim, world_fixture_tick(sim) + 4, 60, 40);
}

static void teleport_winds_up_and_then_jumps(void **state)
{
    start_nodes(*state, 0, ASIDE, "'second',{'type':'teleport','to':{'x':30,'y':40}}");
    assert_place(*state, APPEARS + 59, 60, 10);
    assert_place(*state, APPEARS + 60, 30, 40);
    assert_string_equal(world_fixture_ticks(*state, EVENT_WIND_UP), "120 ");
}

static void teleport_with_no_place_gets_out_of_the_line_of_fire(void **state)
{
    WorldFixture *sim = *state;

    for (sim->def.seed = 0; sim->def.seed < 20; sim->def.seed++) {
        start_nodes(sim, 1, UNDER_FIRE, "{'type':'damaged','within':1},{'type':'teleport'}");
        Point at = place_at(sim, 200);
        assert_in_range(at.x, GRID_WIDTH / 3, GRID_WIDTH - 5);
        assert_in_range(at.y, HUD_HEIGHT, GRID_HEIGHT - 3);
        assert_int_equal(world_fixture_count(sim, EVENT_ENEMY_HIT), 1);
    }
}

static void spawn_releases_minions_that_outlive_a_common_parent(void **state)
{
    WorldFixture *sim = *state;

    start_nodes(sim, 0, ASIDE, "{'type':'spawn','enemyId':'tank','count':3}");
    world_fixture_run_to(sim, APPEARS);
    assert_true(world_fixture_nth(sim, EVENT_SPAWN, 3).event.minion);
    assert_int_equal(world_enemies_left(sim->world), 4);
    world_doom_enemy(sim->world, 0);
    world_fixture_step(sim);
    assert_int_equal(world_enemies_left(sim->world), 3);
}

static void a_boss_takes_its_minions_with_it(void **state)
{
    WorldFixture *sim = *state;

    WORLD_FIXTURE_START(sim, 0,
                        enemy_at(sim, 1, "boss", ASIDE,
                                 "'behavior':{'type':'cooldown','duration':0.5,'child':"
                                 "{'type':'spawn','enemyId':'rock'}}"));
    world_fixture_run_to(sim, 125);
    world_doom_enemy(sim->world, 0);
    world_fixture_step(sim);
    assert_int_equal(world_enemies_left(sim->world), 0);
    /* The third had only been announced, so it is cancelled and not killed. */
    assert_int_equal(world_fixture_count(sim, EVENT_KILL), 1 + 2);
    assert_int_equal(world_fixture_count(sim, EVENT_GONE), 1);
}

static void phase_tells_of_a_change_once(void **state)
{
    start_tree(*state, 0, ASIDE, "{'type':'phase','phase':2}");
    assert_int_equal(world_fixture_await(*state, EVENT_BOSS_PHASE).value, 2);
    world_fixture_run_to(*state, 200);
    assert_int_equal(world_fixture_count(*state, EVENT_BOSS_PHASE), 1);
}

static void an_enemy_off_screen_neither_fires_nor_spawns_nor_charges(void **state)
{
    start_tree(*state, 1, (Point){84, 10},
               "{'type':'sequence','children':['fire',{'type':'spawn','enemyId':'basic'},"
               "{'type':'charge','speed':50}]}");
    world_fixture_run_to(*state, 300);
    assert_int_equal(world_fixture_count(*state, EVENT_WIND_UP), 0);
    assert_int_equal(world_fixture_count(*state, EVENT_BULLET), 0);
    assert_int_equal(world_fixture_count(*state, EVENT_SPAWN), 1);
}

/* From straight above the ship, as "tick:Angle". */
static const char *bullets_of(WorldFixture *sim, const char *gun)
{
    const char *list = "";

    start_nodes(sim, 1, (Point){6, 6},
                level_fixture_format(sim->files, "{'type':'fire','gun':%s}", gun));
    world_fixture_run_to(sim, 200);
    for (int i = 0; i < world_fixture_count(sim, EVENT_BULLET); i++) {
        Logged bullet = world_fixture_nth(sim, EVENT_BULLET, i);
        list = level_fixture_format(sim->files, "%s%u:%u ", list, bullet.tick,
                                    bullet.event.motion.angle);
    }
    return list;
}

static void each_pattern_fires_its_bursts_on_time_and_may_centre_on_the_ship(void **state)
{
    static const char *const cases[][2] = {
        {"{'type':'single','bursts':2,'interval':0.5}", "60:128 90:128 "},
        {"{'type':'aimed'}", "60:64 "},
        {"{'type':'fan','spread':45,'aimed':true}", "60:48 60:64 60:80 "},
        {"{'type':'fan','spread':45,'count':2,'angle':0}", "60:240 60:16 "},
        {"{'type':'ring','count':3,'aimed':true}", "60:235 60:64 60:149 "},
        {"{'type':'spiral','count':1,'bursts':3,'turn':-90}", "60:128 72:64 84:0 "},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(bullets_of(*state, cases[i][0]), cases[i][1]);
    }
}

static void aim_locks_at_the_announcement_so_a_ship_that_moves_is_missed(void **state)
{
    WorldFixture *sim = *state;

    for (int moves = 0; moves <= 1; moves++) {
        start_nodes(
            sim, 1, (Point){6, 6},
            "{'type':'wait','duration':3},{'type':'fire','gun':{'type':'aimed','speed':900}}");
        world_fixture_await(sim, EVENT_WIND_UP);
        sim->inputs[0].buttons = moves ? BUTTON_RIGHT : 0;
        world_fixture_run_to(sim, 300);
        assert_int_equal(world_fixture_count(sim, EVENT_SHIP_HIT), !moves);
    }
}

static void a_kill_cancels_announced_shots_and_leaves_those_in_flight(void **state)
{
    WorldFixture *sim = *state;

    start_nodes(sim, 0, ASIDE, "'fire','shoot'");
    world_fixture_run_to(sim, APPEARS + 58);
    assert_int_equal(world_fixture_bodies(sim, BODY_BULLET), 2);
    world_fixture_kill_all(sim);
    assert_true(scene_has(sim->scene, world_fixture_nth(sim, EVENT_BULLET, 0).event.body));
    assert_int_equal(world_fixture_bodies(sim, BODY_BULLET), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_FIXTURE_TEST(a_tree_that_ends_begins_again_in_the_next_tick),
        WORLD_FIXTURE_TEST(a_sequence_runs_each_child_in_turn_until_one_fails),
        WORLD_FIXTURE_TEST(a_selector_runs_the_first_child_that_does_not_fail),
        WORLD_FIXTURE_TEST(
            an_earlier_child_of_a_selector_interrupts_a_later_which_then_starts_afresh),
        WORLD_FIXTURE_TEST(a_parallel_runs_its_children_at_once_until_all_are_done),
        WORLD_FIXTURE_TEST(a_parallel_that_ends_early_cuts_its_other_children_short),
        WORLD_FIXTURE_TEST(a_repeat_runs_its_child_so_many_times_or_until_it_fails),
        WORLD_FIXTURE_TEST(a_cooldown_fails_for_its_duration_after_a_success),
        WORLD_FIXTURE_TEST(a_random_node_chooses_evenly_and_sees_its_choice_through),
        WORLD_FIXTURE_TEST(the_health_condition_compares_the_fraction_left),
        WORLD_FIXTURE_TEST(the_damaged_condition_holds_for_a_while_after_each_hit),
        WORLD_FIXTURE_TEST(the_time_condition_counts_from_the_enemys_arrival),
        WORLD_FIXTURE_TEST(the_ship_condition_measures_to_the_nearest_ship),
        WORLD_FIXTURE_TEST(move_flies_to_a_place_or_by_an_offset_and_stops),
        WORLD_FIXTURE_TEST(fly_sets_off_at_once_and_for_good),
        WORLD_FIXTURE_TEST(orbit_flies_one_clockwise_lap_of_an_ellipse),
        WORLD_FIXTURE_TEST(chase_follows_a_ship_that_moves_away),
        WORLD_FIXTURE_TEST(chase_ends_after_its_duration_and_flies_off_with_no_ship),
        WORLD_FIXTURE_TEST(even_the_slowest_chase_gets_somewhere),
        WORLD_FIXTURE_TEST(a_charge_rushes_where_the_ship_was_and_resumes_its_course),
        WORLD_FIXTURE_TEST(a_move_that_a_charge_interrupts_still_arrives),
        WORLD_FIXTURE_TEST(teleport_winds_up_and_then_jumps),
        WORLD_FIXTURE_TEST(teleport_with_no_place_gets_out_of_the_line_of_fire),
        WORLD_FIXTURE_TEST(spawn_releases_minions_that_outlive_a_common_parent),
        WORLD_FIXTURE_TEST(a_boss_takes_its_minions_with_it),
        WORLD_FIXTURE_TEST(phase_tells_of_a_change_once),
        WORLD_FIXTURE_TEST(an_enemy_off_screen_neither_fires_nor_spawns_nor_charges),
        WORLD_FIXTURE_TEST(each_pattern_fires_its_bursts_on_time_and_may_centre_on_the_ship),
        WORLD_FIXTURE_TEST(aim_locks_at_the_announcement_so_a_ship_that_moves_is_missed),
        WORLD_FIXTURE_TEST(a_kill_cancels_announced_shots_and_leaves_those_in_flight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
