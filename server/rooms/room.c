#include "server/rooms/room.h"

#include "server/rooms/broadcast.h"
#include "shared/log.h"
#include "shared/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

/* Players get this long to take hold again, and their clients as long to learn of it. */
enum { RESUME_NOTICE_TICKS = TICKS_PER_SECOND };

Playlist programme_playlist(const Programme *programme, const Content *content)
{
    Playlist chosen = content_chosen_level(content);

    if (programme->level[0] == '\0') {
        return content_mode(content, programme->mode);
    }
    return chosen.count != 0 && strcasecmp(chosen.stages->id, programme->level) == 0
               ? chosen
               : content_level(content, programme->level);
}

uint64_t playlist_needs(Playlist playlist)
{
    uint64_t needs = 0;

    for (uint32_t i = 0; i < playlist.count; i++) {
        const Assets *assets = &playlist.stages[i].assets;
        needs |= assets->map_count != 0 ? CAPABILITY_TERRAIN : 0;
        needs |= assets->free_aim ? CAPABILITY_FREE_AIM : 0;
        for (ShopItem item = 0; item < SHOP_ITEM_COUNT; item++) {
            needs |= assets->shop[item].level_count != 0 ? CAPABILITY_SHOP : 0;
        }
    }
    return needs;
}

/* A level that a reload has taken away plays on from the old content. */
static RunDef plan_run(Room *room)
{
    const LobbyDef *def = &room->house->def;
    Playlist playlist = programme_playlist(&room->programme, def->content);

    if (playlist.count != 0) {
        Content *old = room->content;
        room->content = content_retain(def->content);
        room->playlist = playlist;
        content_release(old);
    }
    room->house->runs_begun++;
    return (RunDef){
        .mode = room->programme.mode,
        .stages = room->playlist.stages,
        .stage_count = room->playlist.count,
        .seed = def->random_seeds ? splitmix(def->seed, room->house->runs_begun) : def->seed,
        .start_wave = def->start_wave,
        .start_at_ticks = def->start_at_ticks,
        .lives = def->lives,
        .first_tick = pause_world_tick(&room->pause, room->tick),
    };
}

Room *room_create(House *house, const char *name, bool is_public, const Programme *programme)
{
    Room *room = allocate(1, sizeof *room);

    room->house = house;
    room->tick = house->def.first_tick;
    room->is_public = is_public;
    room->programme = *programme;
    snprintf(room->name, sizeof room->name, "%s", name);

    RunDef run = plan_run(room);
    run.wait_until_ready = !is_public;
    room->world = world_create(&run, house->events);
    return room;
}

void room_destroy(Room *room)
{
    world_destroy(room->world);
    content_release(room->content);
    free(room);
}

void room_restart(Room *room)
{
    bool still_waiting = world_scene(room->world)->run.phase == PHASE_WAITING;
    RunDef run = plan_run(room);

    run.wait_until_ready = still_waiting;
    world_restart(room->world, &run);
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        if (room->guests[seat] != NULL) {
            world_join(room->world, seat, ++room->players_seen);
        }
    }
    broadcast_new_stage(room);
}

void room_seat(Room *room, Guest *guest)
{
    int seat = 0;
    while (room->guests[seat] != NULL) {
        seat++;
    }
    room->guests[seat] = guest;
    room->guest_count++;
    guest->room = room;
    guest->seat = seat;
    if (guest->name[0] == '\0') {
        snprintf(guest->name, sizeof guest->name, "Pilot %d", seat + 1);
    }
    world_join(room->world, seat, ++room->players_seen);
    broadcast_arrival(room, guest);
}

void room_unseat(Room *room, Guest *guest)
{
    world_leave(room->world, guest->seat);
    room->guests[guest->seat] = NULL;
    room->guest_count--;
}

void room_take_inputs(Room *room, Guest *guest, const InputBatch *batch)
{
    /* An acknowledgement from before the last state is about a scene that the client will drop. */
    uint16_t behind = (uint16_t)(room->log.next - batch->next_batch);
    if (behind <= room->log.next - guest->state_batch) {
        guest->next_batch = room->log.next - behind;
    }
    input_queue_add(&guest->inputs, batch, room->tick);
}

static void follow_pause_requests(Room *room, bool all_ask)
{
    Pause *pause = &room->pause;

    if (!pause->planned) {
        pause->planned = all_ask;
        pause->from = all_ask ? room->tick + LEAD_TICKS : 0;
    } else if (pause->length_ticks == 0) {
        pause->length_ticks = all_ask ? 0 : room->tick + RESUME_NOTICE_TICKS - pause->from;
    } else if (tick_reached(pause->from + pause->length_ticks + LEAD_TICKS, room->tick)) {
        *pause = (Pause){.skipped_ticks = pause->skipped_ticks + pause->length_ticks};
    }
}

static void play(Room *room, const Input inputs[SEAT_MAX])
{
    const Events *events = room->house->events;

    world_step(room->world, inputs);
    for (const Event *event = events->items; event < events->items + events->count; event++) {
        broadcast_event(room, event);
        if (event->kind == EVENT_STUCK) {
            const Stage *stage = world_stage(room->world);
            log_line(LOG_WARNING,
                     "room %s, level %s: removed a %s that was off screen for 30 s, at %d, %d",
                     room->name, stage->id, stage->enemies[event->enemy].name, event->at.x,
                     event->at.y);
        }
    }
    if (world_is_finished(room->world)) {
        room_restart(room);
    }
}

void room_tick(Room *room)
{
    Input inputs[SEAT_MAX] = {0};
    bool all_ask_for_pause = true;

    room->tick++;
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        if (room->guests[seat] != NULL) {
            inputs[seat] = input_queue_take(&room->guests[seat]->inputs, room->tick);
            all_ask_for_pause = all_ask_for_pause && (inputs[seat].buttons & BUTTON_PAUSE);
        }
    }
    follow_pause_requests(room, all_ask_for_pause);
    if (!pause_holds(&room->pause, room->tick)) {
        play(room, inputs);
    }
    if (++room->beat % TICKS_PER_PACKET == 0) {
        broadcast_snapshots(room);
    }
}
