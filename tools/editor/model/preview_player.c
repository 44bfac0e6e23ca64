#include "tools/editor/model/preview_player.h"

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
    DryRun dry_run;
    guint first_number; /* of its world */
} Bookmark;

struct PreviewPlayer {
    DryRun *dry_run;
    Tick last_tick;
    Tick bookmark_ticks;
    GArray *bookmarks;
    GArray *numbers;

    /* The client's own view builder and renderer, fed directly and not over a network. */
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

static Tick now(const PreviewPlayer *preview_player)
{
    return world_tick(preview_player->dry_run->world);
}

static void make_bookmarks(PreviewPlayer *preview_player)
{
    do {
        if (now(preview_player) % preview_player->bookmark_ticks == 0) {
            Bookmark bookmark = {*preview_player->dry_run, preview_player->numbers->len};
            g_array_append_val(preview_player->bookmarks, bookmark);
            world_save(preview_player->dry_run->world, write_number, preview_player->numbers);
        }
    } while (now(preview_player) < preview_player->last_tick &&
             dry_run_step(preview_player->dry_run));
}

static void jump_to(PreviewPlayer *preview_player, Tick tick)
{
    DryRun *dry_run = preview_player->dry_run;
    const Bookmark *bookmark =
        &g_array_index(preview_player->bookmarks, Bookmark, tick / preview_player->bookmark_ticks);
    const uint64_t *cursor =
        &g_array_index(preview_player->numbers, uint64_t, bookmark->first_number);

    *dry_run = bookmark->dry_run;
    world_restart(dry_run->world, &dry_run->def.run);
    world_load(dry_run->world, read_number, (void *)&cursor);
    while (now(preview_player) < tick && dry_run_step(dry_run)) {
    }
    preview_player->replica.scene = *world_scene(dry_run->world);
    preview_player->builder.view.cue_total = 0;
    view_builder_reset(&preview_player->builder, &preview_player->replica, &preview_player->nobody,
                       tick);
    preview_player->renderer = (Renderer){0};
}

PreviewPlayer *preview_player_create(const DryRunDef *def, Tick length_ticks)
{
    PreviewPlayer *preview_player = g_new0(PreviewPlayer, 1);

    preview_player->dry_run = dry_run_create(def);
    preview_player->last_tick = MAX(length_ticks, 1) - 1;
    preview_player->bookmark_ticks = MAX(BOOKMARK_TICKS_MIN, length_ticks / BOOKMARK_MAX);
    preview_player->bookmarks = g_array_new(FALSE, FALSE, sizeof(Bookmark));
    preview_player->numbers = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    preview_player->replica.current.assets = def->run.stages->assets;
    make_bookmarks(preview_player);
    jump_to(preview_player, 0);
    return preview_player;
}

void preview_player_destroy(PreviewPlayer *preview_player)
{
    dry_run_destroy(preview_player->dry_run);
    g_array_unref(preview_player->bookmarks);
    g_array_unref(preview_player->numbers);
    g_free(preview_player);
}

/* The replica is still a tick behind, as the view builder expects when told of changes. */
static void note_events(PreviewPlayer *preview_player)
{
    const Events *events = preview_player->dry_run->events;

    preview_player->builder.view.tick = preview_player->builder.view.threat_tick =
        now(preview_player);
    for (const Event *event = events->items; event < events->items + events->count; event++) {
        ChangeKind kind = event->kind == EVENT_KILL      ? CHANGE_KILL
                          : event->kind == EVENT_WIND_UP ? CHANGE_WIND_UP
                          : event->kind == EVENT_SPAWN   ? CHANGE_ADD
                                                         : CHANGE_END;
        Change change = {.kind = kind, .body = event->body, .seat = NO_SEAT, .flag = event->boss};
        view_builder_note(&preview_player->builder, &change, now(preview_player));
    }
}

const Frame *preview_player_show(PreviewPlayer *preview_player, Tick tick)
{
    View *view = &preview_player->builder.view;

    tick = MIN(tick, preview_player->last_tick);
    if (tick < now(preview_player) || tick - now(preview_player) > RUN_UP_TICKS) {
        jump_to(preview_player, MAX(tick, RUN_UP_TICKS) - RUN_UP_TICKS);
    }
    while (now(preview_player) < tick && dry_run_step(preview_player->dry_run)) {
        note_events(preview_player);
        preview_player->replica.scene = *world_scene(preview_player->dry_run->world);
    }
    view->seat = 0; /* an empty one: a view always belongs to a seat */
    view_builder_draw(&preview_player->builder,
                      &(ViewTime){.tick = tick, .threat_tick = tick, .crew_tick = tick});
    view->seat = NO_SEAT;
    render_view(&preview_player->renderer, view, (Overlay){0}, &preview_player->frame);
    return &preview_player->frame;
}

const World *preview_player_world(const PreviewPlayer *preview_player)
{
    return preview_player->dry_run->world;
}
