#include "tools/editor/model/projector.h"

#include "client/core/view_builder.h"
#include "client/render/renderer.h"
#include "server/sim/checkpoint.h"

#include <glib.h>

enum {
    BOOKMARK_TICKS_MIN = 2 * TICKS_PER_SECOND,
    BOOKMARK_MAX = 1024,
    /* Explosions and wind-ups outlast the event that starts them, by no more than this. */
    RUN_UP_TICKS = TICKS_PER_SECOND,
};

typedef struct Bookmark {
    Rehearsal rehearsal;
    guint first_number; /* of its world */
} Bookmark;

struct Projector {
    Rehearsal *rehearsal;
    Tick last_tick;
    Tick bookmark_ticks;
    GArray *bookmarks;
    GArray *numbers;

    /* The client's own way from a scene to a frame, with no network in front of it. */
    Replica replica;
    Teammates nobody;
    ViewBuilder builder;
    Renderer renderer;
    Frame frame;
};

static void write_number(void *numbers, uint64_t value)
{
    g_array_append_val((GArray *)numbers, value);
}

static uint64_t read_number(void *cursor)
{
    return *(*(const uint64_t **)cursor)++;
}

static Tick now(const Projector *projector)
{
    return world_tick(projector->rehearsal->world);
}

static void leave_bookmarks(Projector *projector)
{
    do {
        if (now(projector) % projector->bookmark_ticks == 0) {
            Bookmark bookmark = {*projector->rehearsal, projector->numbers->len};
            g_array_append_val(projector->bookmarks, bookmark);
            world_save(projector->rehearsal->world, write_number, projector->numbers);
        }
    } while (now(projector) < projector->last_tick && rehearsal_step(projector->rehearsal));
}

static void jump_to(Projector *projector, Tick tick)
{
    Rehearsal *rehearsal = projector->rehearsal;
    const Bookmark *bookmark =
        &g_array_index(projector->bookmarks, Bookmark, tick / projector->bookmark_ticks);
    const uint64_t *cursor = &g_array_index(projector->numbers, uint64_t, bookmark->first_number);

    *rehearsal = bookmark->rehearsal;
    world_restart(rehearsal->world, &rehearsal->def.run);
    world_load(rehearsal->world, read_number, (void *)&cursor);
    while (now(projector) < tick && rehearsal_step(rehearsal)) {
    }
    projector->replica.scene = *world_scene(rehearsal->world);
    projector->builder.view.cue_total = 0;
    view_builder_reset(&projector->builder, &projector->replica, &projector->nobody, tick);
    projector->renderer = (Renderer){0};
}

Projector *projector_create(const RehearsalDef *def, Tick length_ticks)
{
    Projector *projector = g_new0(Projector, 1);

    projector->rehearsal = rehearsal_create(def);
    projector->last_tick = MAX(length_ticks, 1) - 1;
    projector->bookmark_ticks = MAX(BOOKMARK_TICKS_MIN, length_ticks / BOOKMARK_MAX);
    projector->bookmarks = g_array_new(FALSE, FALSE, sizeof(Bookmark));
    projector->numbers = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    projector->replica.current.assets = def->run.stages->assets;
    leave_bookmarks(projector);
    jump_to(projector, 0);
    return projector;
}

void projector_destroy(Projector *projector)
{
    rehearsal_destroy(projector->rehearsal);
    g_array_unref(projector->bookmarks);
    g_array_unref(projector->numbers);
    g_free(projector);
}

/* The replica is still a tick behind, which is how a picture expects to hear of changes. */
static void note_events(Projector *projector)
{
    const Events *events = projector->rehearsal->events;

    projector->builder.view.tick = projector->builder.view.threat_tick = now(projector);
    for (const Event *event = events->items; event < events->items + events->count; event++) {
        ChangeKind kind = event->kind == EVENT_KILL      ? CHANGE_KILL
                          : event->kind == EVENT_WIND_UP ? CHANGE_WIND_UP
                          : event->kind == EVENT_SPAWN   ? CHANGE_ADD
                                                         : CHANGE_END;
        Change change = {.kind = kind, .body = event->body, .seat = NO_SEAT, .flag = event->boss};
        view_builder_note(&projector->builder, &change, now(projector));
    }
}

const Frame *projector_show(Projector *projector, Tick tick)
{
    View *view = &projector->builder.view;

    tick = MIN(tick, projector->last_tick);
    if (tick < now(projector) || tick - now(projector) > RUN_UP_TICKS) {
        jump_to(projector, MAX(tick, RUN_UP_TICKS) - RUN_UP_TICKS);
    }
    while (now(projector) < tick && rehearsal_step(projector->rehearsal)) {
        note_events(projector);
        projector->replica.scene = *world_scene(projector->rehearsal->world);
    }
    view->seat = 0; /* an empty one: a picture is always somebody's */
    view_builder_draw(&projector->builder,
                      &(ViewTime){.tick = tick, .threat_tick = tick, .crew_tick = tick});
    view->seat = NO_SEAT;
    render_view(&projector->renderer, view, (Overlay){0}, &projector->frame);
    return &projector->frame;
}

const World *projector_world(const Projector *projector)
{
    return projector->rehearsal->world;
}
