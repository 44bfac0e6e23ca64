#include "server/app/reloader.h"

#include "server/rooms/lobby_admin.h"
#include "shared/log.h"

#include <malloc.h>

static void load(Reloader *reloader)
{
    const ReloaderDef *def = &reloader->def;
    Content *content = content_load(&def->sources, reloader->content, &reloader->report);

    if (content != NULL && def->sources.level_file == NULL &&
        content_mode(content, def->mode).count == 0) {
        report_add(&reloader->report, SEVERITY_ERROR, def->sources.shipped_dir, "",
                   "holds nothing to play in %s mode", mode_name(def->mode));
        content_release(content);
        content = NULL;
    }
    reloader->loaded = content;
#ifdef __GLIBC__
    (void)malloc_trim(0); /* parsing takes far more than the content keeps */
#endif
}

/* Logs what the load found, and keeps its content if that is valid. */
static bool adopt(Reloader *reloader)
{
    report_log(&reloader->report);
    if (reloader->loaded == NULL) {
        return false;
    }
    content_release(reloader->content);
    reloader->content = reloader->loaded;
    return true;
}

static void on_work(uv_work_t *work)
{
    Reloader *reloader = work->data;

    report_free(&reloader->report);
    load(reloader);
}

static void on_loaded(uv_work_t *work, int status)
{
    Reloader *reloader = work->data;
    bool is_valid = adopt(reloader);

    (void)status;
    reloader->is_loading = false;
    if (reloader->lobby == NULL) {
        return;
    }
    if (is_valid) {
        watcher_add_campaign(&reloader->watcher, reloader->content);
        lobby_set_content(reloader->lobby, reloader->content, reloader->def.restarts_runs);
        lobby_open_standing_rooms(reloader->lobby);
        log_line(LOG_INFO, "levels reloaded; %s",
                 reloader->def.restarts_runs ? "runs start again" : "new runs will use them");
    } else {
        log_line(LOG_WARNING, "levels not reloaded; the old ones stay");
    }
    if (reloader->is_stale) {
        reloader_request(reloader);
    } else {
        reloader->listener.reloaded(reloader->listener.context, is_valid, &reloader->report);
    }
}

void reloader_request(Reloader *reloader)
{
    reloader->is_stale = reloader->is_loading;
    if (!reloader->is_loading) {
        reloader->is_loading = true;
        watcher_refresh(&reloader->watcher);
        watcher_add_campaign(&reloader->watcher, reloader->content);
        uv_queue_work(reloader->watcher.debounce.loop, &reloader->work, on_work, on_loaded);
    }
}

static void on_changed(void *reloader)
{
    reloader_request(reloader);
}

bool reloader_load(Reloader *reloader, const ReloaderDef *def)
{
    *reloader = (Reloader){.def = *def, .work.data = reloader};
    load(reloader);
    return adopt(reloader);
}

void reloader_start(Reloader *reloader, uv_loop_t *loop, Lobby *lobby)
{
    reloader->lobby = lobby;
    reloader->watcher =
        (Watcher){.sources = &reloader->def.sources, .context = reloader, .changed = on_changed};
    watcher_start(&reloader->watcher, loop);
    watcher_add_campaign(&reloader->watcher, reloader->content);
}

void reloader_stop(Reloader *reloader)
{
    reloader->lobby = NULL;
    watcher_stop(&reloader->watcher);
}

void reloader_free(Reloader *reloader)
{
    report_free(&reloader->report);
    content_release(reloader->content);
}
