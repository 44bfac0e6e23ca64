#include "server/rooms/room.h"

#include "proto/names.h"
#include "server/rooms/broadcast.h"
#include "server/rooms/pausing.h"
#include "server/rooms/seats.h"
#include "server/rooms/sight.h"
#include "server/rooms/standing_rooms.h"
#include "shared/log.h"

#include <stdlib.h>
#include <string.h>

enum {
    PING_EVERY_TICKS = 5 * TICKS_PER_SECOND,
    RESULTS_TICKS_MIN = 3 * TICKS_PER_SECOND / 2,
};

Room *room_create(LobbyContext *context, const RoomConfig *config)
{
    Room *room = allocate(1, sizeof *room);

    room->context = context;
    room->tick = context->def.first_tick;
    room->config = *config;
    room->name_digest = name_digest(config->name);
    room->emptied_at_ticks = context->ticks;
    return room;
}

void room_destroy(Room *room)
{
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        room_index_remove(&room->context->rooms_by_holder, &room->seats[seat].identity, room);
    }
    wire_free(&room->recorder.unsent);
    run_free(&room->run);
    free(room);
}

static uint64_t choose_seed(const Room *room)
{
    const LobbyContext *context = room->context;
    const LobbyDef *def = &context->def;

    if (room->config.selection.is_daily) {
        return lobby_context_daily_seed(context);
    }
    return def->random_seeds ? splitmix(def->seed, context->counters.runs) : def->seed;
}

static uint64_t choose_start_wave(const Room *room)
{
    const LobbyDef *def = &room->context->def;
    const RunStatus *last = room->run.world != NULL ? &room_scene(room)->run : NULL;
    bool lost_campaign = last != NULL && last->mode == MODE_CAMPAIGN &&
                         last->phase == PHASE_DEFEAT && last->wave > def->start_wave;

    return def->continues_campaign && lost_campaign &&
                   room->config.selection.mode == MODE_CAMPAIGN &&
                   room->config.selection.level[0] == '\0'
               ? last->wave
               : def->start_wave;
}

static RunDef plan_run(const Room *room)
{
    const LobbyDef *def = &room->context->def;

    return (RunDef){
        .mode = room->config.selection.mode,
        .seed = choose_seed(room),
        .start_wave = choose_start_wave(room),
        .start_at_ticks = def->start_at_ticks,
        .lives = def->lives,
        .wait_until_ready = room->run.world == NULL ? !room->config.is_public
                                                    : room_scene(room)->run.phase == PHASE_WAITING,
        .first_tick = pause_world_tick(&room->pause, room->tick),
    };
}

void room_begin_run(Room *room)
{
    LobbyContext *context = room->context;

    recorder_close(room);
    standing_room_choose_game(room);
    ContentBundle *current =
        content_cache_find(&context->content_cache, context->def.content, &room->config.selection);

    context->counters.runs++;
    run_begin(&room->run, plan_run(room), current != NULL ? current : room->run.bundle,
              context->events);
    recorder_open(room);
    room->return_wait_ticks = room->results_ticks = 0;
    seats_join_run(room);
    broadcast_new_stage(room);
}

void room_take_inputs(Room *room, Connection *connection, const InputPacket *packet)
{
    /* An acknowledgement from before the last state is about a scene that the client will drop. */
    uint16_t behind = (uint16_t)(room->log.next - packet->next_batch);
    if (behind <= room->log.next - connection->state_batch) {
        connection->next_batch = room->log.next - behind;
    }
    connection->is_cut_off = packet->is_cut_off;
    connection->heard_at = room->tick;
    input_queue_add(&connection->inputs, packet, room->tick,
                    (int)(room->work_tick % TICKS_PER_PACKET));
}

/* Gives the run its players' inputs for this tick. True if they all ask for a pause. */
static bool gather_inputs(Room *room)
{
    LobbyCounters *counters = &room->context->counters;
    bool all_ask_for_pause = true;
    bool is_starting = moderation_is_starting(room);
    Connection *connection = NULL;

    LIST_FOREACH (connection, &room->connections, siblings) {
        if (connection->seat == NO_SEAT) {
            continue;
        }
        bool is_late = input_queue_is_late(&connection->inputs, room->tick);
        Input input = input_queue_take(&connection->inputs, room->tick);

        if (!seats_check_presence(room, connection)) {
            continue;
        }
        if (is_starting) {
            input.buttons |= BUTTON_READY;
        }
        sight_check(room, connection);
        counters->inputs++;
        counters->late_inputs += is_late;
        all_ask_for_pause = all_ask_for_pause && (input.buttons & BUTTON_PAUSE);
        if (memcmp(&input, &room->run.inputs[connection->seat], sizeof input) != 0) {
            recorder_apply(room, (Record){RECORD_INPUT, .seat = connection->seat, .input = input});
        }
    }
    return all_ask_for_pause;
}

static void handle_event(Room *room, const Event *event)
{
    if (event->kind == EVENT_KILL) {
        room->context->counters.kills++;
    } else if (event->kind == EVENT_RUN_OVER) {
        recorder_close(room);
    } else if (event->kind == EVENT_STUCK) {
        const Stage *stage = world_stage(room->run.world);
        log_line(LOG_WARNING,
                 "room %s, level %s: removed a %s that was off screen for 30 s, at %d, %d",
                 room->config.name, stage->id, stage->enemies[event->enemy].name, event->at.x,
                 event->at.y);
    }
}

static bool skips_results(Room *room)
{
    if (!run_is_over(&room->run)) {
        return false;
    }
    bool all_agree = seats_count_votes(room);
    return ++room->results_ticks >= RESULTS_TICKS_MIN && all_agree;
}

static void step_run(Room *room)
{
    const Events *events = room->context->events;

    run_step(&room->run);
    for (const Event *event = events->items; event < events->items + events->count; event++) {
        broadcast_event(room, event);
        handle_event(room, event);
    }
    if (world_is_finished(room->run.world) || skips_results(room)) {
        room_begin_run(room);
    }
}

bool room_count_tick(Room *room)
{
    return !LIST_EMPTY(&room->connections) && ++room->work_tick % TICKS_PER_PACKET == 0;
}

void room_play_ticks(Room *room)
{
    for (int i = 0; i < TICKS_PER_PACKET; i++) {
        room->tick++;
        pausing_step(room, gather_inputs(room));
        if (!pause_holds(&room->pause, room->tick)) {
            step_run(room);
        }
    }
    moderation_send_news(room);
    broadcast_snapshots(room);
    if (room->work_tick % TICKS_PER_SECOND == 0) {
        recorder_flush(room);
    }
    if (room->work_tick % PING_EVERY_TICKS == 0) {
        seats_measure_pings(room);
    }
}
