/* editor_bench.c: how long the editor's real window takes to follow the author. It needs a display.
 */
#include "tools/editor/model/add_definition.h"
#include "tools/editor/model/edits.h"
#include "tools/editor/ui/background.h"
#include "tools/editor/ui/timeline_panel.h"

#include <stdlib.h>
#include <time.h>

enum { RECORDS = 1000, FRAMES = 600, WARM_UP_FRAMES = 20, SLOW_FRAMES = 5, SPRITES = 900 };

typedef struct Measurement {
    Editor *editor;
    void (*act)(Editor *editor, int frame);
    int frame, frame_count;
    double wall_ms[FRAMES], processor_ms[FRAMES];
    double wall_began_ms, processor_began_ms;
} Measurement;

static double now_ms(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

/* Groups of three with guns, two commands a second, and now and then a wait. */
static cJSON *write_level(int records)
{
    g_autoptr(GString) text = g_string_new(NULL);

    for (int i = 0; i < records; i++) {
        g_string_append_printf(text, "%c{\"timestamp\": %.1f, ", i == 0 ? '[' : ',', i * 0.5);
        if (i % 50 == 49) {
            g_string_append(text, "\"type\": \"WaitUntilClear\"}");
        } else {
            g_string_append_printf(
                text,
                "\"type\": \"SpawnEnemy\", \"enemyId\": \"fighter\", \"count\": 3, "
                "\"position\": {\"x\": 84, \"y\": %d}, \"pattern\": %d}",
                5 + i * 11 % 35, i % 10);
        }
    }
    return level_text_parse_own(g_string_append(text, "]")->str);
}

/* Far jumps in both directions: the worst case for scrubbing. */
static void scrub(Editor *editor, int frame)
{
    editor_seek(editor, editor_length(editor) * (frame * 263 % FRAMES) / FRAMES);
}

static void drag(Editor *editor, int frame)
{
    editor_drag_again(editor);
    edit_move(editor->document, 0.25 * (1 + frame % 20), 0);
    editor_changed(editor);
}

/* As the mouse would, at a point of the timeline. */
static void send_pointer(Editor *editor, GdkEventType type, double x, double y)
{
    GdkEvent event = {.button = {type, .x = x, .y = y, .button = GDK_BUTTON_PRIMARY}};
    gboolean handled = FALSE;

    if (type == GDK_MOTION_NOTIFY) {
        event.motion = (GdkEventMotion){type, .x = x, .y = y};
    }
    g_signal_emit_by_name(editor->timeline->area,
                          type == GDK_MOTION_NOTIFY  ? "motion-notify-event"
                          : type == GDK_BUTTON_PRESS ? "button-press-event"
                                                     : "button-release-event",
                          &event, &handled);
}

static void move_pointer(Editor *editor, int frame)
{
    send_pointer(editor, GDK_MOTION_NOTIFY, 100 + frame * 13 % 700, 130 + frame * 7 % 130);
}

static void nudge(Editor *editor, int frame)
{
    edit_move(editor->document, frame % 2 == 0 ? 1 : -1, 0);
    editor_changed(editor);
}

static void undo(Editor *editor, int frame)
{
    (frame % 2 == 0 ? document_undo : document_redo)(editor->document);
    editor_changed(editor);
}

/* Each new name has the Sprites tab list them all again. */
static void add_sprite(Editor *editor, int frame)
{
    g_autofree char *name = g_strdup_printf("sprite%d", frame);

    definition_add(editor->document, editor->catalogue, "sprites", name);
    editor_changed(editor);
}

static gboolean on_tick(GtkWidget *window, GdkFrameClock *clock, void *data)
{
    Measurement *run = data;

    (void)window, (void)clock;
    run->wall_began_ms = now_ms(CLOCK_MONOTONIC);
    run->processor_began_ms = now_ms(CLOCK_THREAD_CPUTIME_ID);
    run->act(run->editor, run->frame + WARM_UP_FRAMES);
    return G_SOURCE_CONTINUE;
}

static void on_painted(GdkFrameClock *clock, Measurement *run)
{
    (void)clock;
    gdk_display_sync(gdk_display_get_default()); /* until the display has drawn it too */
    if (run->frame >= 0 && run->frame < run->frame_count) {
        run->wall_ms[run->frame] = now_ms(CLOCK_MONOTONIC) - run->wall_began_ms;
        run->processor_ms[run->frame] = now_ms(CLOCK_THREAD_CPUTIME_ID) - run->processor_began_ms;
    }
    if (++run->frame == run->frame_count) {
        gtk_main_quit();
    }
}

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void print_figures(const char *name, double *samples, int count)
{
    qsort(samples, (size_t)count, sizeof *samples, compare);
    printf(",\"%s_ms\":{\"median\":%.1f,\"p99\":%.1f}", name, samples[count / 2],
           samples[count * 99 / 100]);
}

static void measure(Editor *editor, const char *name, void (*act)(Editor *editor, int frame),
                    int frames)
{
    Measurement run = {editor, act, frames == SLOW_FRAMES ? 0 : -WARM_UP_FRAMES,
                       .frame_count = frames};
    GdkFrameClock *clock = gtk_widget_get_frame_clock(editor->window);
    guint tick = gtk_widget_add_tick_callback(editor->window, on_tick, &run, NULL);
    gulong painted = g_signal_connect(clock, "after-paint", G_CALLBACK(on_painted), &run);

    gtk_main();
    gtk_widget_remove_tick_callback(editor->window, tick);
    g_signal_handler_disconnect(clock, painted);
    printf("{\"action\":\"%s\",\"records\":%d", name, (int)editor->items->len);
    print_figures("processor", run.processor_ms, frames);
    print_figures("wall", run.wall_ms, frames);
    puts("}");
}

static void open_level(Editor *editor, int records)
{
    editor_adopt(editor, document_create(write_level(records)));
    background_finish(editor);
}

static void measure_usual_level(Editor *editor)
{
    open_level(editor, RECORDS);
    measure(editor, "scrub, whole level in sight", scrub, FRAMES);
    timeline_zoom(editor->timeline, 30);
    measure(editor, "scrub, zoomed in and scrolling", scrub, FRAMES);

    const TimelineItem *item = &g_array_index(editor->items, TimelineItem, RECORDS / 2);
    document_select(editor->document, item->level_entry, true);
    editor_seek(editor, item->played);
    measure(editor, "drag a record", drag, FRAMES);
    editor_drag_end(editor);

    terrain_action_white(editor);
    send_pointer(editor, GDK_BUTTON_PRESS, 100, 200);
    measure(editor, "paint terrain", move_pointer, FRAMES);
    send_pointer(editor, GDK_BUTTON_RELEASE, 100, 200);
    terrain_action_select(editor);
}

static void measure_largest_level(Editor *editor)
{
    open_level(editor, COMMAND_COUNT_MAX);
    measure(editor, "scrub, whole level in sight", scrub, FRAMES);

    const GArray *markers = timeline_chart(editor->timeline)->markers;
    Rect last = g_array_index(markers, Marker, markers->len - 1).rect;
    send_pointer(editor, GDK_BUTTON_PRESS, last.x + 1, last.y + 1);
    measure(editor, "drag a record", move_pointer, FRAMES);
    send_pointer(editor, GDK_BUTTON_RELEASE, last.x, last.y);
    measure(editor, "make an edit", nudge, SLOW_FRAMES);
    measure(editor, "undo or redo it", undo, SLOW_FRAMES);
}

static void measure_many_sprites(Editor *editor)
{
    open_level(editor, 1);
    for (int i = 0; i < SPRITES; i++) {
        g_autofree char *name = g_strdup_printf("s%d", i);
        definition_add(editor->document, editor->catalogue, "sprites", name);
    }
    window_show(editor, TAB_SPRITES);
    measure(editor, "add one to 900 sprites", add_sprite, SLOW_FRAMES);
}

int main(void)
{
    Report report = {0};
    Catalogue *catalogue = catalogue_load(SOURCE_DIR "/levels", &report);

    report_free(&report);
    if (catalogue == NULL || !editor_start_gtk()) {
        fputs("This needs the shipped levels and a display, such as xvfb-run gives.\n", stderr);
        return EXIT_FAILURE;
    }
    Editor *editor = editor_create(catalogue, SOURCE_DIR "/levels", NULL, NULL);
    measure_usual_level(editor);
    measure_largest_level(editor);
    measure_many_sprites(editor);
    editor_destroy(editor);
    catalogue_free(catalogue);
    return EXIT_SUCCESS;
}
