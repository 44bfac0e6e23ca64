#include "server/journal/run.h"

#include <string.h>

_Static_assert(STANDING_PLAYER_MAX == SEAT_MAX + DEPARTED_MAX, "a standing holds every member");

void run_begin(Run *run, RunDef def, ContentBundle *bundle, Events *events)
{
    ContentBundle *old = run->bundle;
    World *world = run->world;

    def.stages = bundle->stages;
    def.stage_count = bundle->stage_count;
    if (world == NULL) {
        world = world_create(&def, events);
    } else {
        world_restart(world, &def);
    }
    *run = (Run){.world = world, .bundle = content_bundle_retain(bundle), .def = def};
    content_bundle_release(old);
}

void run_free(Run *run)
{
    world_destroy(run->world);
    content_bundle_release(run->bundle);
}

bool run_has_seat(const Run *run, int seat)
{
    return world_scene(run->world)->seats[seat].state != SEAT_EMPTY;
}

static void forget_departed(Run *run, int index)
{
    run->departed_count--;
    memmove(&run->departed[index], &run->departed[index + 1],
            (size_t)(run->departed_count - index) * sizeof(Member));
}

/* The count, if they are not there. */
static int find_departed(const Run *run, const Key *identity)
{
    int index = 0;

    while (index < run->departed_count &&
           !key_equal(&run->departed[index].who.identity, identity)) {
        index++;
    }
    return index;
}

static PlayerId player_id_for(Run *run, const Key *identity)
{
    int index = find_departed(run, identity);

    if (index == run->departed_count) {
        return ++run->last_id;
    }
    PlayerId id = run->departed[index].id;
    forget_departed(run, index);
    return id;
}

static void join(Run *run, const Record *record)
{
    Member *member = &run->crew[record->seat];

    *member =
        (Member){.who.identity = record->identity, .id = player_id_for(run, &record->identity)};
    memcpy(member->who.name, record->name, sizeof record->name);
    run->encrypted_seats &= (uint8_t) ~(1U << record->seat);
    run->encrypted_seats |= (uint8_t)(record->is_encrypted << record->seat);
    world_join(run->world, record->seat, member->id);
}

static void leave(Run *run, int seat)
{
    run->crew[seat].who.score = world_scene(run->world)->seats[seat].score;
    PlayerId forgotten = world_leave(run->world, seat);

    for (int i = 0; i < run->departed_count; i++) {
        if (run->departed[i].id == forgotten) {
            forget_departed(run, i);
        }
    }
    /* Only a damaged checkpoint can have put the two lists out of step. */
    if (run->departed_count < DEPARTED_MAX) {
        run->departed[run->departed_count++] = run->crew[seat];
    }
}

/* An input that was altered must fail the next check even if the world happens not to show it. */
static void hash_record(Run *run, const Record *record)
{
    Input input = record->input;
    uint8_t parts[] = {
        (uint8_t)record->kind, (uint8_t)record->seat, input.buttons, input.crown, input.aim,
        input.buy_item,        input.buy_level};
    uint64_t packed = 0;

    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        packed = packed << 8 | parts[i];
    }
    run->records_hash = hash_add(hash_add(run->records_hash, run->ticks), packed);
}

bool run_apply(Run *run, const Record *record)
{
    if (record->kind == RECORD_CHECK) {
        return record->check == run_check(run);
    }
    if (run_has_seat(run, record->seat) == (record->kind == RECORD_JOIN)) {
        return false;
    }
    if (record->kind == RECORD_JOIN) {
        join(run, record);
    } else if (record->kind == RECORD_LEAVE) {
        leave(run, record->seat);
    }
    if (record->kind == RECORD_BLIND || record->kind == RECORD_SIGHTED) {
        world_set_blind(run->world, record->seat, record->kind == RECORD_BLIND);
    } else {
        run->inputs[record->seat] = record->input;
    }
    hash_record(run, record);
    return true;
}

void run_step(Run *run)
{
    world_step(run->world, run->inputs);
    run->ticks++;
}

bool run_is_over(const Run *run)
{
    Phase phase = world_scene(run->world)->run.phase;
    return phase == PHASE_DEFEAT || phase == PHASE_VICTORY;
}

uint64_t run_check(const Run *run)
{
    return hash_add(run->records_hash, world_hash(run->world));
}

static void rank(Standing *standing, PlayerStanding player)
{
    int place = standing->player_count++;

    for (; place > 0 && standing->players[place - 1].score < player.score; place--) {
        standing->players[place] = standing->players[place - 1];
    }
    standing->players[place] = player;
}

void run_standing(const Run *run, Standing *standing)
{
    const Scene *scene = world_scene(run->world);

    standing->score = world_ranked_score(run->world);
    standing->wave = scene->run.wave;
    standing->ticks = run->ticks;
    standing->crew_size = world_crew_size(run->world);
    standing->is_victory = scene->run.phase == PHASE_VICTORY;
    standing->player_count = 0;
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        if (run_has_seat(run, seat) && world_ranks_player(run->world, run->crew[seat].id)) {
            PlayerStanding player = run->crew[seat].who;
            player.score = scene->seats[seat].score;
            rank(standing, player);
        }
    }
    for (int i = 0; i < run->departed_count; i++) {
        if (world_ranks_player(run->world, run->departed[i].id)) {
            rank(standing, run->departed[i].who);
        }
    }
}
