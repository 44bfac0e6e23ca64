#include "server/rooms/pausing.h"

enum {
    /* The countdown after a pause, in which players get ready and their clients learn of it. */
    ASKED_NOTICE_TICKS = TICKS_PER_SECOND,
    /* After a restart, the rest of the crew gets this long to follow the first one back. */
    FREEZE_NOTICE_TICKS = 3 * TICKS_PER_SECOND,
};

static void finish_pause(Pause *pause)
{
    *pause = (Pause){.skipped_ticks = pause->skipped_ticks + pause->length_ticks};
}

/* Not announced ahead: with no ship in flight, nobody has anything to predict. */
void pausing_freeze(Room *room, Tick last)
{
    Pause *pause = &room->pause;

    if (pause->length_ticks != 0 && tick_reached(pause->from + pause->length_ticks, last)) {
        finish_pause(pause);
    }
    if (!pause->planned || !tick_reached(pause->from, last)) {
        pause->from = last;
    }
    pause->planned = true;
    pause->length_ticks = 0;
    room->resume_notice_ticks = FREEZE_NOTICE_TICKS;
}

/* A run must not be lost just because its last living player's link has gone down. */
static bool must_freeze(const Room *room)
{
    const Scene *scene = room_scene(room);
    bool has_crew = false;

    for (int seat = 0; seat < SEAT_MAX; seat++) {
        if (scene->seats[seat].state == SEAT_FLYING) {
            return false;
        }
        has_crew = has_crew || scene->seats[seat].state == SEAT_OUT;
    }
    return !has_crew || (room->return_wait_ticks > 0 && !run_is_over(&room->run));
}

/* Whoever comes back with their menu open starts a countdown, before their first input is here. */
static bool can_call_off_countdown(const Pause *pause, Tick now)
{
    return !tick_reached(pause->from + pause->length_ticks, now + LEAD_TICKS);
}

void pausing_step(Room *room, bool all_ask)
{
    Pause *pause = &room->pause;

    room->return_wait_ticks -= room->return_wait_ticks > 0;
    if (room->recorder.is_frozen || must_freeze(room)) {
        pausing_freeze(room, room->tick - 1);
    } else if (!pause->planned) {
        pause->planned = all_ask;
        pause->from = all_ask ? room->tick + LEAD_TICKS : 0;
        room->resume_notice_ticks = ASKED_NOTICE_TICKS;
    } else if (pause->length_ticks == 0) {
        pause->length_ticks = all_ask ? 0 : room->tick + room->resume_notice_ticks - pause->from;
    } else if (all_ask && can_call_off_countdown(pause, room->tick)) {
        pause->length_ticks = 0;
    } else if (tick_reached(pause->from + pause->length_ticks + LEAD_TICKS, room->tick)) {
        finish_pause(pause);
    }
}
