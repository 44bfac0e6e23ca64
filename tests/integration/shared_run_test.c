#include "tests/support/server_fixture.h"

enum { HISTORY_TICKS = 4096, AGREEMENTS_WANTED = 40 };

/* The first view of each tick that any player had, to compare the others' with. */
typedef struct FirstViews {
    uint64_t hashes[HISTORY_TICKS];
    Tick ticks[HISTORY_TICKS];
    uint32_t trackers[HISTORY_TICKS]; /* a bit for each player */
} FirstViews;

/* The scene as of the newest snapshot, with each body where it will be once all is in effect. */
static uint64_t hash_of_scene(const View *view, Tick tick)
{
    const Scene *scene = view->scene;
    uint64_t hash = hash_add(hash_add(scene->run.wave, scene->run.phase), scene->run.boss_health);

    for (const SeatStatus *seat = scene->seats; seat < scene->seats + SEAT_MAX; seat++) {
        hash = hash_add(hash_add(hash_add(hash, seat->state), seat->score), seat->lives);
    }
    for (BodyKind kind = 0; kind < BODY_KIND_COUNT; kind++) {
        FOR_EACH_BODY (id, scene, kind) {
            Box box = body_box(&scene->bodies[id], view->assets, tick + LEAD_TICKS);
            hash = hash_add(hash_add(hash, id), scene->bodies[id].sprite);
            hash = hash_add(hash_add(hash, (uint64_t)box.x), (uint64_t)box.y);
        }
    }
    return hash;
}

/* Returns how many ticks every player now in the game has seen, and seen alike. */
static int compare_scenes(const ServerFixture *fixture, FirstViews *record)
{
    uint32_t everybody = 0;
    int agreements = 0;

    for (int i = 0; i < fixture->player_count; i++) {
        const Player *player = &fixture->players[i];
        if (player->session == NULL) {
            continue;
        }
        assert_true(player_is_playing(player));
        Tick tick = player_view(player)->tick - (Tick)player_stats(player).ticks_ahead;
        uint64_t hash = hash_of_scene(player_view(player), tick);
        size_t at = tick % HISTORY_TICKS;

        if (record->trackers[at] == 0 || record->ticks[at] != tick) {
            record->trackers[at] = 0;
            record->ticks[at] = tick;
            record->hashes[at] = hash;
        }
        assert_int_equal(hash, record->hashes[at]);
        record->trackers[at] |= 1U << i;
        everybody |= 1U << i;
    }
    for (size_t at = 0; at < HISTORY_TICKS; at++) {
        agreements += (record->trackers[at] & everybody) == everybody;
    }
    return agreements;
}

static void assert_all_see_the_same(ServerFixture *fixture)
{
    FirstViews *record = arena_allocate(&fixture->arena, 1, sizeof *record);
    AWAIT(fixture, compare_scenes(fixture, record) >= AGREEMENTS_WANTED);
}

static int count_crew(const Player *player)
{
    int crew = 0;
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        crew += player_view(player)->scene->seats[seat].state != SEAT_EMPTY;
    }
    return crew;
}

static bool sees_name(const Player *player, const char *name)
{
    const View *view = player_view(player);
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        if (view->scene->seats[seat].state != SEAT_EMPTY &&
            strcmp(view->ships[seat].name, name) == 0) {
            return true;
        }
    }
    return false;
}

static void four_players_see_one_world_as_one_joins_a_boss_fight_and_another_leaves(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, WORDS("--start-wave", "30", "--lives", "0"));
    Player *first = server_fixture_join(fixture, (JoinDef){.name = "first"});
    Player *leaver = server_fixture_join(fixture, (JoinDef){.name = "leaver"});
    server_fixture_join(fixture, (JoinDef){.name = "third"});
    server_fixture_join(fixture, (JoinDef){.name = "fourth"});

    AWAIT(fixture, count_crew(first) == 4 && player_view(first)->scene->run.boss_health > 0);
    assert_all_see_the_same(fixture);

    player_leave(leaver);
    Player *newcomer = server_fixture_join(fixture, (JoinDef){.name = "newcomer"});
    AWAIT(fixture, sees_name(first, "newcomer") && sees_name(newcomer, "first"));
    assert_int_equal(player_view(newcomer)->scene->run.wave, 30);
    assert_true(player_view(newcomer)->scene->run.boss_health > 0);
    AWAIT(fixture, !sees_name(first, "leaver") && count_crew(newcomer) == 4);

    assert_all_see_the_same(fixture);
    AWAIT(fixture, player_view(newcomer)->scene->run.boss_health < BOSS_HEALTH_FULL);
    assert_all_see_the_same(fixture);
    for (int i = 0; i < fixture->player_count; i++) {
        if (&fixture->players[i] != leaver) {
            server_fixture_assert_undisturbed(fixture, &fixture->players[i]);
        }
    }
    assert_int_equal(server_fixture_status(fixture, "rooms"), 1);
}

static void players_in_different_rooms_do_not_meet(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, NULL);
    Player *players[] = {
        server_fixture_join(fixture, (JoinDef){.room = "north"}),
        server_fixture_join(fixture, (JoinDef){.room = "south", .mode = "survival"}),
    };

    for (size_t i = 0; i < COUNT_OF(players); i++) {
        server_fixture_assert_undisturbed(fixture, players[i]);
        assert_int_equal(count_crew(players[i]), 1);
    }
    assert_int_equal(player_view(players[0])->scene->run.mode, MODE_ENDLESS);
    assert_int_equal(player_view(players[1])->scene->run.mode, MODE_SURVIVAL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_FIXTURE_TEST(
            four_players_see_one_world_as_one_joins_a_boss_fight_and_another_leaves),
        SERVER_FIXTURE_TEST(players_in_different_rooms_do_not_meet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
