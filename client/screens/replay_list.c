/* replay_list.c: the replays in the player's folder. */
#include "client/platform/platform.h"
#include "client/screens/screens.h"
#include "proto/replay_file.h"
#include "shared/files.h"
#include "shared/memory.h"
#include "shared/places.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define EXTENSION ".replay"

typedef struct ReplayList {
    MenuScreen base;
    char *folder; /* NULL if nothing is kept */
    FolderListing files;
} ReplayList;

static char *replay_folder(const Shell *shell)
{
    return shell->folder != NULL ? places_join(shell->folder, "replays") : NULL;
}

void open_replay_file(Shell *shell, const char *path)
{
    char sentence[SENTENCE_BYTES];
    const char *slash = strrchr(path, '/');
    Bytes contents;

    if (file_read(path, REPLAY_BYTES_MAX, &contents)) {
        open_replay(shell, slash != NULL ? slash + 1 : path, contents);
    } else {
        (void)snprintf(sentence, sizeof sentence, "Cannot read %.400s: %s.", path, strerror(errno));
        open_failure(shell, "Replay", sentence);
    }
}

void save_replay(Shell *shell, const char *name, Bytes contents)
{
    char *folder = replay_folder(shell);
    char path[PATH_MAX];
    char sentence[SENTENCE_BYTES] = "";
    ReplayFile file;
    uint8_t *copy = allocate(contents.size + 1, 1);

    if (folder != NULL && replay_file_read(contents, &file) == NULL) {
        (void)snprintf(path, sizeof path, "%s/%s" EXTENSION, folder, name);
        if (!places_make_folder(folder) || !file_replace(path, contents)) {
            (void)snprintf(sentence, sizeof sentence, "Cannot keep it in %.400s: %s.", folder,
                           strerror(errno));
        }
    }
    free(folder);
    open_replay(shell, name, (Bytes){memcpy(copy, contents.data, contents.size), contents.size});
    if (sentence[0] != '\0') {
        open_notice(shell, "Replay", sentence);
    }
}

static void list_entries(ReplayList *list)
{
    folder_listing_free(&list->files);
    if (list->folder != NULL) {
        list->files = folder_list(list->folder);
    }
}

static void lay_out(MenuScreen *screen, Menu *menu, Shell *shell)
{
    ReplayList *list = (ReplayList *)screen;

    if (screen->was_covered) {
        list_entries(list);
    }
    menu_begin(menu, "Replays");
    if (menu_button(menu, "Recent runs", "",
                    "Choose one to watch. Replays that you have watched are kept in this list.")) {
        choose_server(shell, "Recent runs", open_recent_runs);
    }
    for (int i = 0; i < list->files.count && menu->count < MENU_ROW_MAX; i++) {
        const char *name = list->files.names[i];
        Label label = label_of_name(name);
        label.text[strcspn(label.text, ".")] = '\0';
        if (menu_button(menu, label.text, "", list->folder)) {
            char *path = places_join(list->folder, name);
            open_replay_file(shell, path);
            free(path);
        }
    }
}

static void release(MenuScreen *screen)
{
    folder_listing_free(&((ReplayList *)screen)->files);
    free(((ReplayList *)screen)->folder);
}

void open_replay_list(Shell *shell)
{
    ReplayList *list = menu_screen_open(shell, (MenuDef){sizeof *list, lay_out, release});

    list->folder = replay_folder(shell);
    list_entries(list);
}
