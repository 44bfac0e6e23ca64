#include "server/app/watcher.h"

#include "server/content/pack.h"
#include "shared/log.h"
#include "shared/memory.h"
#include "shared/places.h"

#include <fnmatch.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { SETTLE_MS = 150, DEPTH_MAX = 3 };

/* A watch on a file dies when an editor saves by renaming; one on its folder does not. */
typedef struct FolderWatch {
    uv_fs_event_t handle;
    Watcher *watcher;
    char *path;
    char *only_name; /* in a folder that holds other things too; NULL in a folder of content */
    bool with_maps;
    struct FolderWatch *next;
} FolderWatch;

static bool is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

/* Dot files never match: editors keep their locks and drafts in them. */
static bool matches(const char *pattern, const char *name)
{
    return fnmatch(pattern, name, FNM_PERIOD | FNM_CASEFOLD) == 0;
}

static bool matters(const FolderWatch *folder, const char *name)
{
    /* Kubernetes updates a mounted folder by swapping this one link. */
    if (strcmp(name, "..data") == 0 || (folder->with_maps && matches("*.png", name))) {
        return true;
    }
    if (folder->only_name != NULL) {
        return strcmp(name, folder->only_name) == 0;
    }
    char *path = places_join(folder->path, name);
    bool is_content = matches("*.json", name) || matches("*" PACK_SUFFIX, name) ||
                      (matches("*", name) && is_folder(path));
    free(path);
    return is_content;
}

static void on_settled(uv_timer_t *timer)
{
    Watcher *watcher = timer->data;
    watcher->changed(watcher->context);
}

static void on_event(uv_fs_event_t *handle, const char *name, int events, int status)
{
    FolderWatch *folder = handle->data;

    (void)events;
    if (status == 0 && (name == NULL || matters(folder, name))) {
        uv_timer_start(&folder->watcher->debounce, on_settled, SETTLE_MS, 0);
    }
}

static FolderWatch *watch_folder(Watcher *watcher, const char *path)
{
    FolderWatch *folder = allocate(1, sizeof *folder);

    *folder = (FolderWatch){.watcher = watcher, .path = strdup(path), .next = watcher->folders};
    watcher->folders = folder;
    uv_fs_event_init(watcher->debounce.loop, &folder->handle);
    folder->handle.data = folder;

    int error = uv_fs_event_start(&folder->handle, on_event, path, 0);
    if (error != 0 && error != UV_ENOENT) {
        log_line(LOG_WARNING, "cannot watch %s (%s); send SIGHUP after a change there", path,
                 uv_strerror(error));
    }
    return folder;
}

static void watch_tree(Watcher *watcher, const char *path, int depth)
{
    uv_fs_t listing;
    uv_dirent_t entry;

    watch_folder(watcher, path)->with_maps = true;
    (void)uv_fs_scandir(NULL, &listing, path, 0, NULL);
    while (depth < DEPTH_MAX && uv_fs_scandir_next(&listing, &entry) == 0) {
        char *child = places_join(path, entry.name);
        if (matches("*", entry.name) && is_folder(child)) {
            watch_tree(watcher, child, depth + 1);
        }
        free(child);
    }
    uv_fs_req_cleanup(&listing);
}

/* Watches one name through the folder that holds it. */
static FolderWatch *watch_entry(Watcher *watcher, const char *path)
{
    char *for_folder = strdup(path);
    char *for_name = strdup(path);
    FolderWatch *folder = watch_folder(watcher, dirname(for_folder));

    folder->only_name = strdup(basename(for_name));
    free(for_folder);
    free(for_name);
    return folder;
}

static void on_closed(uv_handle_t *handle)
{
    FolderWatch *folder = handle->data;
    free(folder->path);
    free(folder->only_name);
    free(folder);
}

static void forget_folders(Watcher *watcher)
{
    for (; watcher->folders != NULL; watcher->folders = watcher->folders->next) {
        uv_close((uv_handle_t *)&watcher->folders->handle, on_closed);
    }
}

void watcher_refresh(Watcher *watcher)
{
    const ContentSources *sources = watcher->sources;

    forget_folders(watcher);
    watch_tree(watcher, sources->shipped_dir, 0);
    if (sources->extra_dir != NULL) {
        watch_entry(watcher, sources->extra_dir);
        watch_tree(watcher, sources->extra_dir, 0);
    }
    if (sources->level_file != NULL) {
        watch_entry(watcher, sources->level_file)->with_maps = true;
    }
}

void watcher_add_campaign(Watcher *watcher, const Content *content)
{
    const char *chosen = watcher->sources->level_file;

    for (uint32_t i = 0; i < content_chosen_level(content).count; i++) {
        const char *file = content_chosen_file(content, i);
        if (file != NULL && strcmp(file, chosen) != 0) {
            watch_entry(watcher, file)->with_maps = true;
        }
    }
}

void watcher_start(Watcher *watcher, uv_loop_t *loop)
{
    uv_timer_init(loop, &watcher->debounce);
    watcher->debounce.data = watcher;
    watcher_refresh(watcher);
}

void watcher_stop(Watcher *watcher)
{
    forget_folders(watcher);
    uv_close((uv_handle_t *)&watcher->debounce, NULL);
}
