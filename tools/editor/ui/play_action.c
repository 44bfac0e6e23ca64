/* play_action.c: Play from here. The level is checked and copied off the window's thread. */
#include "tools/editor/model/boss_start.h"
#include "tools/editor/ui/background.h"
#include "tools/editor/ui/panels.h"

#include <math.h>

typedef struct PlayJob {
    LevelCopy source;
    StandIns stand_ins;
    double played, clock;
    Playtest *playtest; /* NULL, with no `error`, for a level that has errors */
    GError *error;
} PlayJob;

static void prepare(void *data)
{
    PlayJob *job = data;
    Analysis *analysis = analysis_create(job->source, job->stand_ins);

    if (analysis->report.found[SEVERITY_ERROR] == 0) {
        cJSON *level = boss_start_level(analysis, job->played, job->clock);
        job->playtest = playtest_create(level, &analysis->source, &job->error);
        cJSON_Delete(level);
    }
    analysis_destroy(analysis);
}

static void on_ended(void *context, const char *problem)
{
    Editor *editor = context;

    editor_say(editor, "%s", problem != NULL ? problem : "The game is over.");
    g_clear_pointer(&editor->playtest, playtest_stop);
}

static void start(Editor *editor, void *data)
{
    PlayJob *job = data;
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *programs = g_path_get_dirname(self != NULL ? self : "");
    PlaytestDef def = {programs, editor->levels, job->clock, on_ended, editor};

    editor->prepares_playtest = false;
    if (job->playtest != NULL && playtest_start(job->playtest, &def, &job->error)) {
        playtest_stop(editor->playtest);
        editor->playtest = job->playtest;
        editor_say(editor, "Playing from %.2f s. Close the game's window to stop.", job->clock);
    } else {
        playtest_stop(job->playtest);
        editor_say(editor, "%s",
                   job->error != NULL ? job->error->message
                                      : "A level with errors cannot be played. See the problems.");
    }
    g_clear_error(&job->error);
    g_free(job);
}

void play_from_here(Editor *editor)
{
    if (editor->prepares_playtest) {
        return;
    }
    PlayJob *job = g_new(PlayJob, 1);
    double clock = axis_clock(editor->axis, editor->cursor);

    *job = (PlayJob){editor_copy_level(editor), editor->stand_ins, editor->cursor,
                     .clock = round(clock * TICKS_PER_SECOND) / TICKS_PER_SECOND};
    editor->prepares_playtest = true;
    editor_play(editor, false);
    editor_say(editor, "Starting the game…");
    background_run(editor, prepare, start, job);
}
