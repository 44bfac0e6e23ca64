#include "tools/editor/ui/background.h"

#include <sys/resource.h>
#include <unistd.h>

enum { NICER_BY = 5 };

typedef struct BackgroundTask {
    void (*work)(void *job);
    void (*done)(Editor *editor, void *job);
    void *job;
} BackgroundTask;

static void on_thread(GTask *task, void *source, void *data, GCancellable *cancellable)
{
    const BackgroundTask *background = data;

#ifdef __linux__
    /* There it is for this thread alone, so that the window and the display come first. */
    (void)setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, (id_t)getpid()) + NICER_BY);
#endif
    background->work(background->job);
    g_task_return_boolean(task, TRUE);
}

static void on_done(GObject *source, GAsyncResult *result, void *data)
{
    const BackgroundTask *background = g_task_get_task_data(G_TASK(result));
    Editor *editor = data;

    editor->background_count--;
    background->done(editor, background->job);
}

void background_run(Editor *editor, void (*work)(void *job),
                    void (*done)(Editor *editor, void *job), void *job)
{
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_done, editor);

    editor->background_count++;
    g_task_set_task_data(
        task, g_memdup2(&(BackgroundTask){work, done, job}, sizeof(BackgroundTask)), g_free);
    g_task_run_in_thread(task, on_thread);
}

void background_finish(Editor *editor)
{
    while (editor->background_count != 0) {
        gtk_main_iteration();
    }
}
