#include "server/rooms/lobby_admin.h"
#include "server/rooms/ranking.h"
#include "shared/daily.h"
#include "tests/support/rig_fixture.h"

enum { LAST_SECOND_OF_2028_02_29 = 1835481599 };

static int64_t now;
static RunFacts last_opened;

static int64_t read_now(void)
{
    return now;
}

static void note_open(void *context, const RunFacts *facts)
{
    (void)context;
    last_opened = *facts;
}

static void skip_append(void *context, RunId id, Bytes journal, const Standing *standing)
{
    (void)context, (void)id, (void)journal, (void)standing;
}

static void skip_checkpoint(void *context, RunId id, Bytes checkpoint)
{
    (void)context, (void)id, (void)checkpoint;
}

static void skip_close(void *context, RunId id)
{
    (void)context, (void)id;
}

static Rig *rig_before_midnight(LobbyDef def)
{
    now = LAST_SECOND_OF_2028_02_29;
    def.unix_seconds = read_now;
    def.archive = (Archive){NULL, note_open, skip_append, skip_checkpoint, skip_close, skip_close};
    return shipped_rig(def);
}

TEST(a_days_seed_lasts_from_midnight_to_midnight_and_tells_its_date)
{
    uint64_t seed = daily_seed(LAST_SECOND_OF_2028_02_29);

    assert_int_equal(seed, 8448000020280229);
    assert_int_equal(daily_seed(LAST_SECOND_OF_2028_02_29 - 86399), seed);
    assert_string_equal(daily_date(seed).text, "2028-02-29");
    assert_string_equal(daily_date(daily_seed(LAST_SECOND_OF_2028_02_29 + 1)).text, "2028-03-01");
    assert_string_equal(daily_date(20280229).text, "");
    assert_string_equal(daily_date(UINT64_MAX).text, "");
}

TEST(the_day_turns_over_for_a_rooms_next_run)
{
    LobbyDef def = default_lobby();
    def.daily_seeds = true;
    def.mode = MODE_RHYTHM;
    Rig *rig = rig_before_midnight(def);
    RigPlayer *player = rig_join(rig, &(JoinDef){0}, SKILL_RANDOM, PERFECT_LINK);
    RoomReport room;

    rig_run(rig, SECONDS(1));
    assert_true(view_of(player)->is_daily && last_opened.ranked);
    now++;
    rig_run(rig, SECONDS(1));
    lobby_report_room(rig_lobby(rig), 0, &room);
    assert_string_equal(daily_date(room.seed).text, "2028-02-29");

    for (int second = 0; lobby_counters(rig_lobby(rig)).runs == 1; second++) {
        assert_true(second < 1200);
        rig_run(rig, SECONDS(1));
    }
    assert_string_equal(daily_date(last_opened.seed).text, "2028-03-01");
    assert_true(last_opened.ranked && last_opened.mode == MODE_RHYTHM);
    rig_destroy(rig);
}

TEST(any_server_opens_a_ranked_daily_room_apart_from_its_own)
{
    LobbyDef def = default_lobby();
    def.random_seeds = true;
    Rig *rig = rig_before_midnight(def);

    assert_false(view_of(rig_arrive(rig, (JoinDef){0}))->is_daily);
    assert_false(last_opened.ranked);
    assert_true(view_of(rig_arrive(rig, (JoinDef){.mode = "daily"}))->is_daily);
    assert_true(last_opened.ranked && last_opened.mode == MODE_ENDLESS);
    assert_int_equal(last_opened.seed, daily_seed(now));

    assert_string_equal(view_of(rig_arrive(rig, (JoinDef){.mode = "Daily"}))->room, "public-2");
    assert_string_equal(view_of(rig_arrive(rig, (JoinDef){.mode = "endless"}))->room, "public-1");
    assert_int_equal(rig_arrive(rig, (JoinDef){.room = "public-2"})->connected, true);
    assert_non_null(join_problem(&(JoinDef){.mode = "daily", .level = "dawn"}));
    rig_destroy(rig);
}

TEST(random_seeds_can_share_a_board_which_daily_runs_stay_off)
{
    LobbyDef def = default_lobby();
    def.random_seeds = def.ranks_random_seeds = true;
    Rig *rig = rig_before_midnight(def);

    rig_arrive(rig, (JoinDef){0});
    assert_true(last_opened.ranked && last_opened.seed == RANKING_ANY_SEED);
    rig_arrive(rig, (JoinDef){.mode = "daily"});
    assert_true(last_opened.ranked && last_opened.seed == daily_seed(now));
    rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_days_seed_lasts_from_midnight_to_midnight_and_tells_its_date),
        cmocka_unit_test(the_day_turns_over_for_a_rooms_next_run),
        cmocka_unit_test(random_seeds_can_share_a_board_which_daily_runs_stay_off),
        cmocka_unit_test(any_server_opens_a_ranked_daily_room_apart_from_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
