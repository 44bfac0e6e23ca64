/* enemy_screen.c: plays the inspected enemy, behaviour or gun by itself, over and over. */
#include "tools/editor/model/enemy_preview.h"
#include "tools/editor/ui/background.h"
#include "tools/editor/ui/enemies_panel.h"
#include "tools/editor/ui/paint.h"

#include <math.h>
#include <string.h>

enum { USUAL_SCALE = 4, MARGIN = 12, LINE_HEIGHT = 16, FRAME_MS = 33 };
enum {
    FIRST_TICK = ENEMY_PREVIEW_START_SECONDS * TICKS_PER_SECOND,
    LAST_TICK = 45 * TICKS_PER_SECOND
};

typedef struct EnemyScreen {
    Editor *editor;
    GtkWidget *area;
    PangoLayout *layout;
    char *text; /* of the level that is wanted, with `stand_ins`; NULL for none */
    StandIns stand_ins;
    bool is_stale, analysing;
    Analysis *analysis; /* the last that could be played; or NULL */
    bool has_error;
    gint64 began_us;
    guint timer;
} EnemyScreen;

typedef struct ScreenJob {
    EnemyScreen *screen;
    LevelCopy source;
    StandIns stand_ins;
    Analysis *analysis;
} ScreenJob;

static void analyse(void *data)
{
    ScreenJob *job = data;
    job->analysis = analysis_create(job->source, job->stand_ins);
}

static void catch_up(EnemyScreen *screen);

static void on_analysed(Editor *editor, void *data)
{
    g_autofree ScreenJob *job = data;
    EnemyScreen *screen = job->screen;

    screen->analysing = false;
    screen->has_error = job->analysis->run_summary.enemies == 0;
    if (screen->has_error) {
        analysis_destroy(job->analysis);
    } else {
        if (screen->analysis == NULL ||
            strcmp(screen->analysis->source.text, job->source.text) != 0) {
            screen->began_us = g_get_monotonic_time();
        }
        analysis_destroy(screen->analysis);
        screen->analysis = job->analysis;
    }
    catch_up(screen);
}

static void catch_up(EnemyScreen *screen)
{
    if (screen->is_stale && !screen->analysing && screen->text != NULL) {
        ScreenJob *job = g_new(ScreenJob, 1);
        *job = (ScreenJob){
            screen, level_copy_make(screen->editor->catalogue, "preview.json", screen->text, NULL),
            .stand_ins = screen->stand_ins};
        screen->is_stale = false;
        screen->analysing = true;
        background_run(screen->editor, analyse, on_analysed, job);
    }
}

void enemy_screen_show(EnemyScreen *screen, char *const *path)
{
    StandIns wanted = screen->editor->stand_ins;
    const StandIns *had = &screen->stand_ins;
    char *text = enemy_preview_text(screen->editor->document->level, path, wanted.boss_health != 0);

    screen->is_stale |= g_strcmp0(text, screen->text) != 0 || wanted.ship.x != had->ship.x ||
                        wanted.ship.y != had->ship.y || wanted.boss_health != had->boss_health;
    g_free(screen->text);
    screen->text = text;
    screen->stand_ins = wanted;
    screen->stand_ins.has_ship = true;
    screen->stand_ins.watch_ticks = LAST_TICK;
    catch_up(screen);
}

static int scale_of(GtkWidget *area)
{
    return max_int(
        min_int((gtk_widget_get_allocated_width(area) - 2 * MARGIN) / GRID_WIDTH,
                (gtk_widget_get_allocated_height(area) - 2 * MARGIN - LINE_HEIGHT) / GRID_HEIGHT),
        1);
}

static gboolean on_draw(GtkWidget *area, cairo_t *cr, EnemyScreen *screen)
{
    static const char *const notes[] = {"Click to move the ship that it aims at.",
                                        "Lower the boss health, above, to see a later phase.",
                                        "Choose a fire node to see its gun alone."};
    const Analysis *analysis = screen->analysis;
    int scale = scale_of(area);
    double y = 2 * MARGIN + GRID_HEIGHT * scale;

    paint_fill(
        cr,
        (Rect){0, 0, gtk_widget_get_allocated_width(area), gtk_widget_get_allocated_height(area)},
        COLOUR_BACKDROP, 1);
    if (analysis != NULL) {
        gint64 ticks =
            (g_get_monotonic_time() - screen->began_us) * TICKS_PER_SECOND / G_USEC_PER_SEC;
        gint64 length = MAX((gint64)analysis->run_summary.length_ticks - FIRST_TICK, 1);
        Tick tick = FIRST_TICK + (screen->has_error ? 0 : (Tick)(ticks % length));
        paint_screen(cr, preview_player_show(analysis->preview_player, tick), MARGIN, MARGIN,
                     scale);
        paint_stand_in(cr, &analysis->level->stage.assets, screen->stand_ins.ship, MARGIN, MARGIN,
                       scale);
    }
    if (screen->has_error) {
        paint_fill(cr, (Rect){0, 0, 2 * MARGIN + GRID_WIDTH * scale, y}, COLOUR_BACKDROP, 0.7);
        paint_colour(cr, COLOUR_WARNING, 1);
        paint_text(cr, screen->layout, MARGIN, y,
                   "It plays once its errors are mended. See the problems.");
        return GDK_EVENT_STOP;
    }
    paint_colour(cr, COLOUR_TEXT, 0.55);
    for (size_t i = 0; i < COUNT_OF(notes); i++) {
        paint_text(cr, screen->layout, MARGIN, y + (double)i * LINE_HEIGHT, notes[i]);
    }
    return GDK_EVENT_STOP;
}

static gboolean on_press(GtkWidget *area, GdkEventButton *event, EnemyScreen *screen)
{
    screen->editor->stand_ins.ship =
        (Point){clamp_int((int)(event->x - MARGIN) / scale_of(area), 0, GRID_WIDTH - 1),
                clamp_int((int)(event->y - MARGIN) / scale_of(area), 0, GRID_HEIGHT - 1)};
    editor_reanalyse(screen->editor);
    return GDK_EVENT_STOP;
}

static gboolean on_frame(void *area)
{
    gtk_widget_queue_draw(area);
    return G_SOURCE_CONTINUE;
}

/* It costs nothing while its tab is hidden. */
static void on_shown(GtkWidget *area, EnemyScreen *screen)
{
    screen->timer = g_timeout_add(FRAME_MS, on_frame, area);
}

static void on_hidden(GtkWidget *area, EnemyScreen *screen)
{
    g_clear_handle_id(&screen->timer, g_source_remove);
}

static void destroy(void *data)
{
    EnemyScreen *screen = data;

    analysis_destroy(screen->analysis);
    g_object_unref(screen->layout);
    g_free(screen->text);
    g_free(screen);
}

GtkWidget *enemy_screen_create(EnemiesPanel *panel)
{
    EnemyScreen *screen = panel->screen = g_new(EnemyScreen, 1);
    GtkWidget *area = gtk_drawing_area_new();

    *screen = (EnemyScreen){panel->editor, area,
                            .layout = paint_layout(gtk_widget_get_pango_context(area))};
    gtk_widget_set_size_request(area, 2 * MARGIN + GRID_WIDTH * USUAL_SCALE, -1);
    gtk_widget_add_events(area, GDK_BUTTON_PRESS_MASK);
    g_signal_connect(area, "draw", G_CALLBACK(on_draw), screen);
    g_signal_connect(area, "button-press-event", G_CALLBACK(on_press), screen);
    g_signal_connect(area, "map", G_CALLBACK(on_shown), screen);
    g_signal_connect(area, "unmap", G_CALLBACK(on_hidden), screen);
    widget_own(area, screen, destroy);
    return area;
}
