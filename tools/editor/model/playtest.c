#include "tools/editor/model/playtest.h"

#include "shared/places.h"
#include "tools/editor/model/level_json.h"

#include <ftw.h>
#include <gio/gio.h>
#include <signal.h>
#include <string.h>
#ifdef __linux__
#include <stdlib.h>
#include <sys/prctl.h>
#endif

struct Playtest {
    void (*ended)(void *context, const char *problem);
    void *context;
    char *folder;
    char *path; /* of the level's copy */
    char *programs;
    GSubprocess *server, *client;
    GDataInputStream *announcements;
    GCancellable *stopped; /* once it is, callbacks may not touch the playtest */
};

/* Maps must lie in the level's folder, so the copy gets copies. */
static bool copy_map(cJSON *map, guint index, const LevelCopy *source, const char *folder,
                     GError **error)
{
    const char *file = member_text(map, "file", "");
    GBytes *painting =
        source->paintings != NULL ? g_hash_table_lookup(source->paintings, file) : NULL;
    g_autofree char *home = g_path_get_dirname(source->path);
    g_autofree char *name = g_strdup_printf("map%u.png", index);
    g_autoptr(GFile) from = g_file_new_build_filename(home, file, NULL);
    g_autoptr(GFile) to = g_file_new_build_filename(folder, name, NULL);

    member_set(map, "file", cJSON_CreateString(name));
    return painting != NULL
               ? g_file_set_contents(g_file_peek_path(to), g_bytes_get_data(painting, NULL),
                                     (gssize)g_bytes_get_size(painting), error)
               : g_file_copy(from, to, G_FILE_COPY_NONE, NULL, NULL, NULL, error);
}

static bool copy_level(Playtest *playtest, const cJSON *level, const LevelCopy *source,
                       GError **error)
{
    g_autofree char *name = g_path_get_basename(source->path);
    g_autofree char *home = g_build_filename(playtest->folder, "level", NULL);
    cJSON *copy = cJSON_Duplicate(level, true);
    g_autoptr(GPtrArray) maps = level_json_maps(copy);
    bool copied = true;

    playtest->path = g_build_filename(home, name, NULL);
    g_mkdir_with_parents(home, 0700);
    for (guint i = 0; copied && i < maps->len; i++) {
        copied = copy_map(maps->pdata[i], i, source, home, error);
    }
    g_autofree char *text = level_text_print(copy);
    cJSON_Delete(copy);
    return copied && g_file_set_contents(playtest->path, text, -1, error);
}

Playtest *playtest_create(const cJSON *level, const LevelCopy *source, GError **error)
{
    Playtest *playtest = g_new(Playtest, 1);

    *playtest = (Playtest){.folder = g_dir_make_tmp("crownfire-play-XXXXXX", error),
                           .stopped = g_cancellable_new()};
    if (playtest->folder == NULL || !copy_level(playtest, level, source, error)) {
        playtest_stop(playtest);
        return NULL;
    }
    return playtest;
}

/*
 * The game gets a copy of the player's settings, so that it has their controls but does not add
 * this server to their own lists. Without a file to copy, it has the defaults.
 */
static void copy_settings(const char *folder)
{
    char *data = places_data();
    g_autofree char *player = g_build_filename(folder, "crownfire", "player", NULL);
    g_autoptr(GFile) to = g_file_new_build_filename(player, "settings.json", NULL);

    if (data != NULL && g_mkdir_with_parents(player, 0700) == 0) {
        g_autoptr(GFile) from = g_file_new_build_filename(data, "player", "settings.json", NULL);
        (void)g_file_copy(from, to, G_FILE_COPY_NONE, NULL, NULL, NULL, NULL);
    }
    free(data);
}

static void end_with_the_editor(void *unused)
{
    (void)unused;
#ifdef __linux__
    (void)prctl(PR_SET_PDEATHSIG, SIGTERM);
#endif
}

/* The author's own server settings, such as a password or a database, are not for this one. */
static GSubprocess *launch(const Playtest *playtest, GSubprocessFlags flags,
                           const char *const *command, GError **error)
{
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(flags);
    g_auto(GStrv) names = g_listenv();

    for (char **name = names; *name != NULL; name++) {
        if (g_str_has_prefix(*name, "CROWNFIRE_") || g_str_has_prefix(*name, "AGONES_")) {
            g_subprocess_launcher_unsetenv(launcher, *name);
        }
    }
    g_subprocess_launcher_setenv(launcher, "CROWNFIRE_HTTP_PORT", "off", TRUE);
    g_subprocess_launcher_setenv(launcher, "XDG_DATA_HOME", playtest->folder, TRUE);
    g_subprocess_launcher_set_child_setup(launcher, end_with_the_editor, NULL, NULL);
    return g_subprocess_launcher_spawnv(launcher, command, error);
}

static void on_exit_of(GObject *process, GAsyncResult *result, void *data)
{
    Playtest *playtest = data;

    if (!g_subprocess_wait_finish(G_SUBPROCESS(process), result, NULL)) {
        return;
    }
    const char *problem = NULL;
    if (G_SUBPROCESS(process) == playtest->server) {
        problem = "The server stopped. Its reason is on standard error.";
    } else if (!g_subprocess_get_successful(playtest->client)) {
        problem = "The game failed. Its reason is on standard error.";
    }
    playtest->ended(playtest->context, problem);
}

/* The server's first line ends in its address. If there is none, its exit is reported. */
static void on_announcement(GObject *stream, GAsyncResult *result, void *data)
{
    g_autofree char *line =
        g_data_input_stream_read_line_finish(G_DATA_INPUT_STREAM(stream), result, NULL, NULL);
    const char *address = line == NULL ? NULL : strstr(line, "127.0.0.1:");
    Playtest *playtest = data;

    if (address == NULL) {
        return;
    }
    g_autoptr(GError) error = NULL;
    g_autofree char *program = g_build_filename(playtest->programs, "crownfire", NULL);
    copy_settings(playtest->folder);
    playtest->client = launch(playtest, G_SUBPROCESS_FLAGS_NONE,
                              (const char *const[]){program, address, NULL}, &error);
    if (playtest->client == NULL) {
        playtest->ended(playtest->context, error->message);
    } else {
        g_subprocess_wait_async(playtest->client, playtest->stopped, on_exit_of, playtest);
    }
}

bool playtest_start(Playtest *playtest, const PlaytestDef *def, GError **error)
{
    g_autofree char *program = g_build_filename(def->programs, "crownfire-server", NULL);
    char start[G_ASCII_DTOSTR_BUF_SIZE];

    playtest->ended = def->ended;
    playtest->context = def->context;
    playtest->programs = g_strdup(def->programs);
    g_ascii_formatd(start, sizeof start, "%.3f", def->start_seconds);
    playtest->server =
        launch(playtest, G_SUBPROCESS_FLAGS_STDOUT_PIPE,
               (const char *const[]){program, "--bind", "127.0.0.1", "--port", "0", "--lives", "0",
                                     "--levels", def->levels, "--data", playtest->folder, "--level",
                                     playtest->path, "--start-at", start, NULL},
               error);
    if (playtest->server == NULL) {
        return false;
    }
    playtest->announcements =
        g_data_input_stream_new(g_subprocess_get_stdout_pipe(playtest->server));
    g_data_input_stream_read_line_async(playtest->announcements, G_PRIORITY_DEFAULT,
                                        playtest->stopped, on_announcement, playtest);
    g_subprocess_wait_async(playtest->server, playtest->stopped, on_exit_of, playtest);
    return true;
}

/* Neither has anything to keep, and the editor should not wait while a server drains. */
static void end_process(GSubprocess *process)
{
    if (process != NULL) {
        g_subprocess_force_exit(process);
        g_subprocess_wait(process, NULL, NULL);
        g_object_unref(process);
    }
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status;
    (void)type;
    (void)walk;
    return remove(path);
}

void playtest_stop(Playtest *playtest)
{
    if (playtest == NULL) {
        return;
    }
    g_cancellable_cancel(playtest->stopped);
    end_process(playtest->client);
    end_process(playtest->server);
    if (playtest->folder != NULL) {
        (void)nftw(playtest->folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    }
    if (playtest->announcements != NULL) {
        g_object_unref(playtest->announcements);
    }
    g_object_unref(playtest->stopped);
    g_free(playtest->path);
    g_free(playtest->programs);
    g_free(playtest->folder);
    g_free(playtest);
}
