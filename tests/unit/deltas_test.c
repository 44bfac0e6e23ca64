#include "client/core/replica.h"
#include "proto/asset_codec.h"
#include "server/rooms/broadcast.h"
#include "tests/support/rig_fixture.h"

#include <stdlib.h>

/* Clients that last acknowledged at different moments, each fed straight from the room's log. */
enum { REPLICA_COUNT = 6, PLAYED_TICKS = MINUTES(3) };

typedef struct Follower {
    Replica replica;
    uint32_t acknowledged; /* as the server knows it, which may be older than the replica's own */
} Follower;

static void send_state(const Room *room, Follower *follower)
{
    Assets assets = world_stage(room->run.world)->assets;
    Wire out = wire_growing();

    wire_assets(&out, &assets, NULL);
    Wire in = wire_reader(wire_written(&out));
    assert_true(replica_read_assets(&follower->replica, &in));

    out.used = 0;
    changes_write_state(&out, room_scene(room), &room->pause, &room->facts, room->tick);
    in = wire_reader(wire_written(&out));
    assert_true(replica_read_state(&follower->replica, &in, room->tick, (uint16_t)room->log.next));
    follower->acknowledged = room->log.next;
    wire_free(&out);
}

static void send_deltas(const Room *room, Follower *follower, bool acknowledges)
{
    uint8_t packet[SNAPSHOT_BYTES_MIN];

    for (uint32_t next = follower->acknowledged; next != room->log.next;) {
        uint16_t first = (uint16_t)next;
        bool is_dense = change_log_is_dense(&room->log, next);
        Bytes batches = {packet, change_log_copy(&room->log, &next, packet, sizeof packet)};

        assert_true(replica_follows(&follower->replica, first));
        assert_true(replica_read_batches(&follower->replica, batches, first, is_dense, room->tick,
                                         (ChangeListener){0}));
    }
    follower->acknowledged = acknowledges ? room->log.next : follower->acknowledged;
}

static void assert_same_scene(const Room *room, const Replica *replica)
{
    const Scene *scene = room_scene(room);
    const Assets *assets = &replica->current.assets;

    assert_false(replica->is_desynced);
    assert_memory_equal(&replica->scene.run, &scene->run, sizeof scene->run);
    assert_memory_equal(replica->scene.seats, scene->seats, sizeof scene->seats);
    assert_memory_equal(replica->scene.live, scene->live, sizeof scene->live);
    for (BodyKind kind = 0; kind < BODY_KIND_COUNT; kind++) {
        FOR_EACH_BODY (id, scene, kind) {
            for (Tick tick = room->tick; tick != room->tick + 3 * LEAD_TICKS; tick += LEAD_TICKS) {
                Box theirs = body_box(&replica->scene.bodies[id], assets, tick);
                Box ours = body_box(&scene->bodies[id], assets, tick);
                assert_memory_equal(&theirs, &ours, sizeof ours);
            }
        }
    }
}

static void step(Room *room, Random *random)
{
    const Events *events = room->context->events;

    for (int seat = 0; seat < 2; seat++) {
        if (random_below(random, 20) == 0) {
            Input input = {.buttons = (uint8_t)random_below(random, BUTTON_PAUSE)};
            recorder_apply(room, (Record){RECORD_INPUT, .seat = seat, .input = input});
        }
    }
    room->tick++;
    run_step(&room->run);
    for (int i = 0; i < events->count; i++) {
        broadcast_event(room, &events->items[i]);
    }
}

static int follow_a_run(Content *content, Mode mode, uint64_t start_wave, uint64_t seed)
{
    LobbyContext context = {.events = allocate(1, sizeof(Events))};
    Follower *followers = allocate(REPLICA_COUNT, sizeof *followers);
    Random random = {.seed = seed};
    int deltas = 0;

    context.def = (LobbyDef){.content = content, .seed = seed, .start_wave = start_wave};
    Room *room = room_create(&context, &(RoomConfig){.is_public = true, .selection.mode = mode});
    /* Both the 16 bits on the wire and the 32 of the log wrap on the way. */
    room->log.oldest = room->log.next = UINT32_MAX - 100;
    room_begin_run(room);
    recorder_apply(room, (Record){RECORD_JOIN, .seat = 0, .identity = {{1}}});
    recorder_apply(room, (Record){RECORD_JOIN, .seat = 1, .identity = {{2}}});

    for (int tick = 0; tick < PLAYED_TICKS; tick += TICKS_PER_PACKET) {
        step(room, &random);
        step(room, &random);
        room->work_tick += TICKS_PER_PACKET;
        broadcast_snapshots(room);
        for (int i = 0; i < REPLICA_COUNT; i++) {
            Follower *follower = &followers[i];
            if (random_below(&random, 2 << i) != 0) {
                continue;
            }
            if (follower->replica.has_state &&
                change_log_holds(&room->log, follower->acknowledged)) {
                send_deltas(room, follower, random_below(&random, 2) == 0);
                deltas++;
            } else {
                send_state(room, follower);
            }
            assert_same_scene(room, &follower->replica);
        }
    }
    for (int i = 0; i < REPLICA_COUNT; i++) {
        replica_free(&followers[i].replica);
    }
    free(followers);
    room_destroy(room);
    content_cache_clear(&context.content_cache);
    free(context.events);
    return deltas;
}

TEST(a_delta_from_any_acknowledged_baseline_gives_the_servers_scene)
{
    Content *content = load_shipped(NULL);

    for (uint64_t seed = 1; seed <= 6; seed++) {
        assert_true(follow_a_run(content, MODE_ENDLESS, 30 * seed - 5, seed) > 1000);
        assert_true(follow_a_run(content, MODE_SURVIVAL, 5 * seed, seed) > 1000);
        assert_true(follow_a_run(content, MODE_CAMPAIGN, seed, seed) > 1000);
    }
    content_release(content);
}

TEST(a_server_that_has_run_for_a_week_plays_like_a_new_one)
{
    enum { WEEK_TICKS = MINUTES(7 * 24 * 60), VISITS = 28 };
    LobbyDef def = default_lobby();
    def.lives = 0;
    Rig *rig = shipped_rig(def);
    uint64_t first_score = 0;

    for (int visit = 0; visit < VISITS; visit++) {
        RigPlayer *player = rig_join(rig, &(JoinDef){0}, SKILL_RANDOM, PERFECT_LINK);

        fly_by_hand(player, &(Input){.crown = GRID_HEIGHT / 2});
        rig_run(rig, SECONDS(40));
        first_score = visit == 0 ? status_of(player).score : first_score;
        assert_true(first_score > 0);
        assert_int_equal(status_of(player).score, first_score);
        assert_int_equal(client_stats(player->client).desyncs, 0);
        rig_leave(rig, player);
        lobby_skip_ticks(rig_lobby(rig), WEEK_TICKS / VISITS);
        assert_int_equal(lobby_status(rig_lobby(rig)).rooms, 0);
    }
    rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_delta_from_any_acknowledged_baseline_gives_the_servers_scene),
        cmocka_unit_test(a_server_that_has_run_for_a_week_plays_like_a_new_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
