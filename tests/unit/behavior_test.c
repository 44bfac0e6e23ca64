/* Each kind of node and each bullet pattern, in an enemy that is announced in tick 60. */
#include "tests/support/flight.h"

#define ASIDE ((Point){60, 10})
#define UNDER_FIRE ((Point){20, 25}) /* is hit in ticks 85, 109, 133 and so on */

enum { BORN = 60, APPEARS = BORN + LEAD_TICKS };

/* The tree may name these. The enemy is 5 by 3, has 100 hit points, and no speed of its own. */
static void grow(Flight *flight, int crew, Point at, const char *tree)
{
    static const char *const parts = "'fire':{'type':'fire'},"
                                     "'fail':{'type':'health','atMost':0},"
                                     "'second':{'type':'wait','duration':1},"
                                     "'rest':{'type':'wait','duration':999},"
                                     "'shoot':{'type':'sequence','children':['second','fire']}";

    flight_start_level(flight, crew, "{'behaviors':{%s,'tree':%s},'commands':[%s,%s]}", parts, tree,
                       enemy_at(flight, 1, "rock", at, "'behavior':'tree'"),
                       command_at(flight, 60, "SetTheme", "'theme':'dark'"));
}

/* These nodes in turn, and then no more. */
static void grow_once(Flight *flight, int crew, Point at, const char *nodes)
{
    grow(flight, crew, at,
         desk_format(flight->desk, "{'type':'sequence','children':[%s,'rest']}", nodes));
}

static const char *shots_by(Flight *flight, Tick tick)
{
    flight_run_to(flight, tick);
    return flight_ticks(flight, EVENT_BULLET);
}

static Point place_at(Flight *flight, Tick tick)
{
    flight_run_to(flight, tick);
    return flight_body_at(flight, 0);
}

static void assert_place(Flight *flight, Tick tick, int x, int y)
{
    Point at = place_at(flight, tick);
    assert_at(at, x, y);
}

static void a_tree_that_ends_begins_again_in_the_next_tick(void **state)
{
    grow(*state, 0, ASIDE, "'shoot'");
    assert_string_equal(shots_by(*state, 250), "120 181 242 ");
}

static void a_sequence_runs_each_child_in_turn_until_one_fails(void **state)
{
    grow_once(*state, 0, ASIDE, "'fire','second','fire','second','fail','fire'");
    assert_string_equal(shots_by(*state, 200), "60 120 181 ");
}

static void a_selector_runs_the_first_child_that_does_not_fail(void **state)
{
    grow_once(*state, 0, ASIDE, "{'type':'selector','children':['fail','shoot','fire']}");
    assert_string_equal(shots_by(*state, 400), "120 ");
}

static void an_earlier_child_of_a_selector_interrupts_a_later_which_then_starts_afresh(void **state)
{
    grow(*state, 0, ASIDE,
         "{'type':'selector','children':[{'type':'cooldown','duration':99,"
         "'child':{'type':'time','after':0.5}},'shoot']}");
    assert_string_equal(shots_by(*state, 200), "151 ");
}

static void a_parallel_runs_its_children_at_once_until_all_are_done(void **state)
{
    grow_once(
        *state, 0, ASIDE,
        "{'type':'parallel','children':['fire','shoot',{'type':'wait','duration':2}]},'fire'");
    assert_string_equal(shots_by(*state, 400), "60 120 180 ");
}

static void a_parallel_that_ends_early_cuts_its_other_children_short(void **state)
{
    grow(*state, 0, ASIDE,
         "{'type':'parallel','until':'any','children':['shoot',{'type':'wait','duration':0.9}]}");
    assert_string_equal(shots_by(*state, 400), "");
    grow_once(*state, 0, ASIDE, "{'type':'parallel','children':['shoot','fail']},'fire'");
    assert_string_equal(shots_by(*state, 400), "");
}

static void a_repeat_runs_its_child_so_many_times_or_until_it_fails(void **state)
{
    grow_once(*state, 0, ASIDE, "{'type':'repeat','count':3,'child':'fire'}");
    assert_string_equal(shots_by(*state, 400), "60 61 62 ");
    grow_once(*state, 0, ASIDE,
              "{'type':'selector','children':[{'type':'repeat','child':'fail'},'fire']}");
    assert_string_equal(shots_by(*state, 400), "60 ");
}

static void a_cooldown_fails_for_its_duration_after_a_success(void **state)
{
    grow(*state, 0, ASIDE, "{'type':'cooldown','duration':1.5,'child':'fire'}");
    assert_string_equal(shots_by(*state, 300), "60 150 240 ");
}

static void a_random_node_chooses_evenly_and_sees_its_choice_through(void **state)
{
    Flight *flight = *state;
    int downward = 0;

    grow(flight, 0, ASIDE,
         "{'type':'random','children':["
         "{'type':'fire','gun':{'type':'single','angle':90,'bursts':2,'interval':0.05}},"
         "{'type':'fire','gun':{'type':'single','angle':180,'bursts':2,'interval':0.05}},"
         "{'type':'fire','gun':{'type':'single','angle':270,'bursts':2,'interval':0.05}}]}");
    flight_run_to(flight, BORN + 300 * 4);
    for (int i = 0; i < 300; i++) {
        Angle angle = flight_nth(flight, EVENT_BULLET, 2 * i).event.motion.angle;
        assert_int_equal(flight_nth(flight, EVENT_BULLET, 2 * i + 1).event.motion.angle, angle);
        downward += angle == ANGLE_DOWN;
    }
    assert_in_range(downward, 75, 125);
}

/* The ticks in which a condition holds, as "first-last count". */
static const char *holds(Flight *flight, int crew, Point at, const char *condition)
{
    grow(flight, crew, at,
         desk_format(flight->desk,
                     "{'type':'sequence','children':[%s,{'type':'fire','gun':{'type':'single',"
                     "'angle':0,'speed':1000,'sprite':'speck'}}]}",
                     condition));
    flight_run_to(flight, 140);

    int count = flight_count(flight, EVENT_BULLET);
    return count == 0
               ? "never"
               : desk_format(flight->desk, "%u-%u %d", flight_nth(flight, EVENT_BULLET, 0).tick,
                             flight_nth(flight, EVENT_BULLET, count - 1).tick, count);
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
    grow_once(*state, 0, ASIDE,
              "{'type':'move','to':{'x':20,'y':40},'speed':25},"
              "{'type':'move','by':{'x':10,'y':0},'speed':10}");
    assert_place(*state, APPEARS + 60, 40, 25);
    assert_place(*state, APPEARS + 120, 20, 40);
    assert_place(*state, APPEARS + 150, 25, 40);
    assert_place(*state, APPEARS + 400, 30, 40);
}

static void fly_sets_off_at_once_and_for_good(void **state)
{
    grow(*state, 0, ASIDE, "{'type':'fly','angle':90,'speed':10}");
    assert_place(*state, APPEARS + 120, 60, 30);
    flight_await(*state, EVENT_ESCAPE);
    assert_int_equal(flight_count(*state, EVENT_COURSE), 1);
}

static void orbit_flies_one_clockwise_lap_of_an_ellipse(void **state)
{
    Flight *flight = *state;

    FLIGHT_START(flight, 0,
                 enemy_at(flight, 1, "basic", (Point){60, 20},
                          "'behavior':{'type':'sequence','children':[{'type':'orbit',"
                          "'radius':{'x':10,'y':5},'duration':4},{'type':'fire'}]}"));
    assert_place(flight, APPEARS + 60, 50, 25);
    assert_place(flight, APPEARS + 120, 40, 20);
    assert_place(flight, APPEARS + 180, 50, 15);
    assert_place(flight, APPEARS + 240, 60, 20);
    assert_string_equal(flight_ticks(flight, EVENT_BULLET), "300 ");
}

static void chase_follows_a_ship_that_moves_away(void **state)
{
    Flight *flight = *state;

    grow(flight, 1, ASIDE, "{'type':'chase','speed':20}");
    flight_run_to(flight, 120);
    flight->inputs[0].crown = 1 + 43;
    assert_in_range(flight_await(flight, EVENT_KILL).at.y, 42, 47);
    assert_int_equal(flight_count(flight, EVENT_SHIP_HIT), 1);
}

static void chase_ends_after_its_duration_and_flies_off_with_no_ship(void **state)
{
    grow_once(*state, 1, ASIDE, "{'type':'chase','speed':20,'duration':1},'fire'");
    assert_string_equal(shots_by(*state, 200), "120 ");
    grow(*state, 0, ASIDE, "{'type':'chase','speed':20}");
    flight_await(*state, EVENT_ESCAPE);
}

static void even_the_slowest_chase_gets_somewhere(void **state)
{
    grow(*state, 1, ASIDE, "{'type':'chase','speed':1}");
    assert_in_range(place_at(*state, APPEARS + 600).x, 49, 51);
}

static void a_charge_rushes_where_the_ship_was_and_resumes_its_course(void **state)
{
    Flight *flight = *state;

    grow_once(flight, 1, ASIDE,
              "{'type':'fly','speed':6},'second',{'type':'charge','speed':60},'fire'");
    flight_await(flight, EVENT_WIND_UP);
    Motion out = flight->scene->bodies[0].course;
    flight->inputs[0].crown = 1 + 43;
    assert_place(flight, APPEARS + 60, 54, 10);
    assert_place(flight, out.start + out.period_ticks, 6, 25);

    flight_await(flight, EVENT_BULLET);
    assert_place(flight, flight_tick(flight) + LEAD_TICKS, 54, 10);
    assert_place(flight, flight_tick(flight) + 60, 48, 10);
}

static void a_move_that_a_charge_interrupts_still_arrives(void **state)
{
    Flight *flight = *state;

    grow_once(
        flight, 0, ASIDE,
        "{'type':'parallel','children':["
        "{'type':'sequence','children':[{'type':'move','by':{'x':0,'y':30},'speed':10},'fire']},"
        "{'type':'sequence','children':['second',{'type':'charge','speed':99}]}]}");
    flight_await(flight, EVENT_BULLET);
    assert_true(place_at(flight, flight_tick(flight) + LEAD_TICKS - 4).y < 40);
    assert_place(flight, flight_tick(flight) + 4, 60, 40);
}

static void teleport_winds_up_and_then_jumps(void **state)
{
    grow_once(*state, 0, ASIDE, "'second',{'type':'teleport','to':{'x':30,'y':40}}");
    assert_place(*state, APPEARS + 59, 60, 10);
    assert_place(*state, APPEARS + 60, 30, 40);
    assert_string_equal(flight_ticks(*state, EVENT_WIND_UP), "120 ");
}

static void teleport_with_no_place_gets_out_of_the_line_of_fire(void **state)
{
    Flight *flight = *state;

    for (flight->def.seed = 0; flight->def.seed < 20; flight->def.seed++) {
        grow_once(flight, 1, UNDER_FIRE, "{'type':'damaged','within':1},{'type':'teleport'}");
        Point at = place_at(flight, 200);
        assert_in_range(at.x, GRID_WIDTH / 3, GRID_WIDTH - 5);
        assert_in_range(at.y, HUD_HEIGHT, GRID_HEIGHT - 3);
        assert_int_equal(flight_count(flight, EVENT_ENEMY_HIT), 1);
    }
}

static void spawn_releases_minions_that_outlive_a_common_parent(void **state)
{
    Flight *flight = *state;

    grow_once(flight, 0, ASIDE, "{'type':'spawn','enemyId':'tank','count':3}");
    flight_run_to(flight, APPEARS);
    assert_true(flight_nth(flight, EVENT_SPAWN, 3).event.minion);
    assert_int_equal(world_enemies_left(flight->world), 4);
    world_doom_enemy(flight->world, 0);
    flight_step(flight);
    assert_int_equal(world_enemies_left(flight->world), 3);
}

static void a_boss_takes_its_minions_with_it(void **state)
{
    Flight *flight = *state;

    FLIGHT_START(flight, 0,
                 enemy_at(flight, 1, "boss", ASIDE,
                          "'behavior':{'type':'cooldown','duration':0.5,'child':"
                          "{'type':'spawn','enemyId':'rock'}}"));
    flight_run_to(flight, 125);
    world_doom_enemy(flight->world, 0);
    flight_step(flight);
    assert_int_equal(world_enemies_left(flight->world), 0);
    /* The third had only been announced, so it is cancelled and not killed. */
    assert_int_equal(flight_count(flight, EVENT_KILL), 1 + 2);
    assert_int_equal(flight_count(flight, EVENT_GONE), 1);
}

static void phase_tells_of_a_change_once(void **state)
{
    grow(*state, 0, ASIDE, "{'type':'phase','phase':2}");
    assert_int_equal(flight_await(*state, EVENT_BOSS_PHASE).value, 2);
    flight_run_to(*state, 200);
    assert_int_equal(flight_count(*state, EVENT_BOSS_PHASE), 1);
}

static void an_enemy_off_screen_neither_fires_nor_spawns_nor_charges(void **state)
{
    grow(*state, 1, (Point){84, 10},
         "{'type':'sequence','children':['fire',{'type':'spawn','enemyId':'basic'},"
         "{'type':'charge','speed':50}]}");
    flight_run_to(*state, 300);
    assert_int_equal(flight_count(*state, EVENT_WIND_UP), 0);
    assert_int_equal(flight_count(*state, EVENT_BULLET), 0);
    assert_int_equal(flight_count(*state, EVENT_SPAWN), 1);
}

/* From straight above the ship, as "tick:Angle". */
static const char *bullets_of(Flight *flight, const char *gun)
{
    const char *list = "";

    grow_once(flight, 1, (Point){6, 6}, desk_format(flight->desk, "{'type':'fire','gun':%s}", gun));
    flight_run_to(flight, 200);
    for (int i = 0; i < flight_count(flight, EVENT_BULLET); i++) {
        Logged bullet = flight_nth(flight, EVENT_BULLET, i);
        list = desk_format(flight->desk, "%s%u:%u ", list, bullet.tick, bullet.event.motion.angle);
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
    Flight *flight = *state;

    for (int moves = 0; moves <= 1; moves++) {
        grow_once(
            flight, 1, (Point){6, 6},
            "{'type':'wait','duration':3},{'type':'fire','gun':{'type':'aimed','speed':900}}");
        flight_await(flight, EVENT_WIND_UP);
        flight->inputs[0].buttons = moves ? BUTTON_RIGHT : 0;
        flight_run_to(flight, 300);
        assert_int_equal(flight_count(flight, EVENT_SHIP_HIT), !moves);
    }
}

static void a_kill_cancels_announced_shots_and_leaves_those_in_flight(void **state)
{
    Flight *flight = *state;

    grow_once(flight, 0, ASIDE, "'fire','shoot'");
    flight_run_to(flight, APPEARS + 58);
    assert_int_equal(flight_bodies(flight, BODY_BULLET), 2);
    flight_kill_all(flight);
    assert_true(scene_has(flight->scene, flight_nth(flight, EVENT_BULLET, 0).event.body));
    assert_int_equal(flight_bodies(flight, BODY_BULLET), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FLIGHT_TEST(a_tree_that_ends_begins_again_in_the_next_tick),
        FLIGHT_TEST(a_sequence_runs_each_child_in_turn_until_one_fails),
        FLIGHT_TEST(a_selector_runs_the_first_child_that_does_not_fail),
        FLIGHT_TEST(an_earlier_child_of_a_selector_interrupts_a_later_which_then_starts_afresh),
        FLIGHT_TEST(a_parallel_runs_its_children_at_once_until_all_are_done),
        FLIGHT_TEST(a_parallel_that_ends_early_cuts_its_other_children_short),
        FLIGHT_TEST(a_repeat_runs_its_child_so_many_times_or_until_it_fails),
        FLIGHT_TEST(a_cooldown_fails_for_its_duration_after_a_success),
        FLIGHT_TEST(a_random_node_chooses_evenly_and_sees_its_choice_through),
        FLIGHT_TEST(the_health_condition_compares_the_fraction_left),
        FLIGHT_TEST(the_damaged_condition_holds_for_a_while_after_each_hit),
        FLIGHT_TEST(the_time_condition_counts_from_the_enemys_arrival),
        FLIGHT_TEST(the_ship_condition_measures_to_the_nearest_ship),
        FLIGHT_TEST(move_flies_to_a_place_or_by_an_offset_and_stops),
        FLIGHT_TEST(fly_sets_off_at_once_and_for_good),
        FLIGHT_TEST(orbit_flies_one_clockwise_lap_of_an_ellipse),
        FLIGHT_TEST(chase_follows_a_ship_that_moves_away),
        FLIGHT_TEST(chase_ends_after_its_duration_and_flies_off_with_no_ship),
        FLIGHT_TEST(even_the_slowest_chase_gets_somewhere),
        FLIGHT_TEST(a_charge_rushes_where_the_ship_was_and_resumes_its_course),
        FLIGHT_TEST(a_move_that_a_charge_interrupts_still_arrives),
        FLIGHT_TEST(teleport_winds_up_and_then_jumps),
        FLIGHT_TEST(teleport_with_no_place_gets_out_of_the_line_of_fire),
        FLIGHT_TEST(spawn_releases_minions_that_outlive_a_common_parent),
        FLIGHT_TEST(a_boss_takes_its_minions_with_it),
        FLIGHT_TEST(phase_tells_of_a_change_once),
        FLIGHT_TEST(an_enemy_off_screen_neither_fires_nor_spawns_nor_charges),
        FLIGHT_TEST(each_pattern_fires_its_bursts_on_time_and_may_centre_on_the_ship),
        FLIGHT_TEST(aim_locks_at_the_announcement_so_a_ship_that_moves_is_missed),
        FLIGHT_TEST(a_kill_cancels_announced_shots_and_leaves_those_in_flight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
