/* editor_bench.c: how long the editor's real window takes to follow the author. It needs a display.
 */
#include "tools/editor/model/edits.h"
#include "tools/editor/ui/panels.h"

#include <stdlib.h>
#include <time.h>

enum { RECORDS = 1000, FRAMES = 600, WARM_UP_FRAMES = 20 };

typedef struct Measurement {
    Editor *editor;
    void (*act)(Editor *editor, int frame);
    int frame;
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
static cJSON *write_level(void)
{
    g_autoptr(GString) text = g_string_new(NULL);

    for (int i = 0; i < RECORDS; i++) {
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
    editor_drag_made(editor, edit_move(editor->document, 0.25 * (1 + frame % 20), 0));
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
    if (run->frame >= 0 && run->frame < FRAMES) {
        run->wall_ms[run->frame] = now_ms(CLOCK_MONOTONIC) - run->wall_began_ms;
        run->processor_ms[run->frame] = now_ms(CLOCK_THREAD_CPUTIME_ID) - run->processor_began_ms;
    }
    if (++run->frame == FRAMES) {
        gtk_main_quit();
    }
}

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void print_figures(const char *name, double samples[static FRAMES])
{
    qsort(samples, FRAMES, sizeof *samples, compare);
    printf(",\"%s_ms\":{\"median\":%.1f,\"p99\":%.1f}", name, samples[FRAMES / 2],
           samples[FRAMES * 99 / 100]);
}

static void measure(Editor *editor, const char *name, void (*act)(Editor *editor, int frame))
{
    Measurement run = {editor, act, .frame = -WARM_UP_FRAMES};
    GdkFrameClock *clock = gtk_widget_get_frame_clock(editor->window);
    guint tick = gtk_widget_add_tick_callback(editor->window, on_tick, &run, NULL);
    gulong painted = g_signal_connect(clock, "after-paint", G_CALLBACK(on_painted), &run);

    gtk_main();
    gtk_widget_remove_tick_callback(editor->window, tick);
    g_signal_handler_disconnect(clock, painted);
    printf("{\"action\":\"%s\",\"records\":%d", name, RECORDS);
    print_figures("processor", run.processor_ms);
    print_figures("wall", run.wall_ms);
    puts("}");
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
    editor_adopt(editor, document_create(write_level()));
    measure(editor, "scrub, whole level in sight", scrub);
    timeline_zoom(editor->timeline, 30);
    measure(editor, "scrub, zoomed in and scrolling", scrub);

    const TimelineItem *item = &g_array_index(editor->items, TimelineItem, RECORDS / 2);
    document_select(editor->document, item->level_entry, true);
    editor_seek(editor, item->played);
    measure(editor, "drag a record", drag);
    editor_destroy(editor);
    catalogue_free(catalogue);
    return EXIT_SUCCESS;
}
