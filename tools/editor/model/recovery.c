#include "tools/editor/model/recovery.h"

#include "tools/editor/model/map_files.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

enum { RECOVERY_VERSION = 1 };

struct Recovery {
    char *folder;
    char *path;    /* of the copy; NULL while there is none */
    int lock;      /* on a file beside it, since each write replaces the copy itself */
    char *written; /* all of the copy but the level and its maps, which are of this revision */
    guint written_revision;
};

Recovery *recovery_create(const char *folder)
{
    Recovery *recovery = g_new0(Recovery, 1);

    recovery->folder = g_strdup(folder);
    return recovery;
}

static void let_go(Recovery *recovery)
{
    if (recovery->path != NULL) {
        (void)close(recovery->lock);
    }
    g_clear_pointer(&recovery->path, g_free);
    g_clear_pointer(&recovery->written, g_free);
}

void recovery_destroy(Recovery *recovery)
{
    let_go(recovery);
    g_free(recovery->folder);
    g_free(recovery);
}

void recovery_discard(Recovery *recovery)
{
    if (recovery->path != NULL) {
        g_autofree char *lock_path = g_strconcat(recovery->path, ".lock", NULL);
        (void)unlink(recovery->path);
        (void)unlink(lock_path);
    }
    let_go(recovery);
}

/* How the paths of this level's copies begin. */
static char *prefix_for(const Recovery *recovery, const LevelFile *file)
{
    g_autofree char *hash =
        g_compute_checksum_for_string(G_CHECKSUM_SHA256, file->path != NULL ? file->path : "", -1);
    return g_strdup_printf("%s/%.16s-", recovery->folder, hash);
}

static bool take(Recovery *recovery, const char *path)
{
    g_autofree char *lock_path = g_strconcat(path, ".lock", NULL);
    int lock = open(lock_path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);

    if (lock < 0) {
        return false;
    }
    if (flock(lock, LOCK_EX | LOCK_NB) != 0) {
        (void)close(lock);
        return false;
    }
    recovery->path = g_strdup(path);
    recovery->lock = lock;
    return true;
}

static void add_level(cJSON *copy, const LevelFile *file, const Document *document)
{
    g_autoptr(GPtrArray) names = map_files_unsaved(document);
    cJSON *paintings = cJSON_AddObjectToObject(copy, "paintings");

    cJSON_AddItemToObject(copy, "level", cJSON_CreateStringReference(document->text));
    for (guint i = 0; i < names->len; i++) {
        GBytes *png = g_hash_table_lookup(document->paintings, names->pdata[i]);
        g_autofree char *digits =
            g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));
        const char *seen = map_files_seen(file, names->pdata[i]);
        cJSON *painting = cJSON_CreateObject();
        cJSON_AddStringToObject(painting, "png", digits);
        cJSON_AddStringToObject(painting, "seen", seen != NULL ? seen : "");
        member_set(paintings, names->pdata[i], painting);
    }
}

/* With NULL, it leaves the document out. */
static char *print_copy(const LevelFile *file, const Document *document, const GPtrArray *drafts)
{
    cJSON *copy = cJSON_CreateObject();

    cJSON_AddNumberToObject(copy, "version", RECOVERY_VERSION);
    cJSON_AddStringToObject(copy, "seen", file->seen != NULL ? file->seen : "");
    if (document != NULL && !level_file_is_saved(file, document)) {
        add_level(copy, file, document);
    }
    cJSON *list = cJSON_AddArrayToObject(copy, "drafts");
    for (guint i = 0; i < drafts->len; i++) {
        const Draft *draft = drafts->pdata[i];
        cJSON *item = cJSON_CreateObject();
        cJSON_AddStringToObject(item, "owners", draft->owners);
        cJSON_AddStringToObject(item, "place", draft->place);
        cJSON_AddStringToObject(item, "text", draft->text);
        cJSON_AddStringToObject(item, "problem", draft->problem);
        cJSON_AddItemToArray(list, item);
    }
    char *text = level_text_print(copy);
    cJSON_Delete(copy);
    return text;
}

/* With no fsync(), which would hold up the window: it is for the editor's crash, not the disk's. */
static bool write_copy(const char *path, const char *text, GError **error)
{
    g_autofree char *new_path = g_strconcat(path, ".new", NULL);

    (void)unlink(new_path);
    if (!g_file_set_contents_full(new_path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, error)) {
        return false;
    }
    if (rename(new_path, path) != 0) {
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED, "%s: %s", path, g_strerror(errno));
        return false;
    }
    return true;
}

bool recovery_keep(Recovery *recovery, const LevelFile *file, const Document *document,
                   const GPtrArray *drafts, GError **error)
{
    if (recovery->folder == NULL || (level_file_is_saved(file, document) && drafts->len == 0)) {
        recovery_discard(recovery);
        return true;
    }
    g_autofree char *prefix = prefix_for(recovery, file);
    g_autofree char *brief = print_copy(file, NULL, drafts);

    if (recovery->path == NULL || !g_str_has_prefix(recovery->path, prefix)) {
        g_autofree char *id = g_uuid_string_random();
        g_autofree char *path = g_strconcat(prefix, id, ".json", NULL);
        recovery_discard(recovery);
        if (g_mkdir_with_parents(recovery->folder, 0700) != 0 || !take(recovery, path)) {
            g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED, "%s: %s", recovery->folder,
                        g_strerror(errno));
            return false;
        }
    }
    if (g_strcmp0(brief, recovery->written) == 0 &&
        document->revision == recovery->written_revision) {
        return true;
    }
    g_autofree char *text = print_copy(file, document, drafts);
    if (!write_copy(recovery->path, text, error)) {
        return false;
    }
    g_free(recovery->written);
    recovery->written = g_steal_pointer(&brief);
    recovery->written_revision = document->revision;
    return true;
}

static void restore_paintings(const cJSON *paintings, LevelFile *file, Document *document)
{
    for (const cJSON *painting = cJSON_IsObject(paintings) ? paintings->child : NULL;
         painting != NULL; painting = painting->next) {
        gsize size = 0;
        guchar *bytes = g_base64_decode(member_text(painting, "png", ""), &size);
        g_autoptr(GBytes) after = g_bytes_new_take(bytes, size);
        g_autoptr(GBytes) before = map_files_read(file, document, painting->string);
        document_paint(document, painting->string, before, after);
        map_files_set_seen(file, painting->string, member_text(painting, "seen", ""));
    }
}

static bool restore_level(const cJSON *copy, LevelFile *file, Document *document)
{
    const char *text = member_text(copy, "level", "");
    const char *seen = member_text(copy, "seen", "");
    cJSON *level = cJSON_ParseWithOpts(text, NULL, true);
    bool is_level = cJSON_IsObject(level) || cJSON_IsArray(level);

    cJSON_Delete(level);
    if (is_level) {
        restore_paintings(member(copy, "paintings"), file, document);
        document_replace(document, level_text_parse_own(text));
        /* So that a file which has changed since the crash is not saved over unasked. */
        g_free(file->seen);
        file->seen = seen[0] != '\0' ? g_strdup(seen) : NULL;
    }
    return is_level || text[0] == '\0';
}

static bool restore_from(const char *path, LevelFile *file, Document *document, GPtrArray *drafts)
{
    g_autofree char *text = NULL;
    cJSON *copy = g_file_get_contents(path, &text, NULL, NULL) ? cJSON_Parse(text) : NULL;
    bool restored = member_number(copy, "version", 0) == RECOVERY_VERSION &&
                    restore_level(copy, file, document);
    const cJSON *list = restored ? member(copy, "drafts") : NULL;
    const cJSON *item = NULL;

    cJSON_ArrayForEach (item, list) {
        drafts_add(drafts, &(Draft){(char *)member_text(item, "owners", ""),
                                    (char *)member_text(item, "place", ""),
                                    (char *)member_text(item, "text", ""),
                                    (char *)member_text(item, "problem", "")});
    }
    cJSON_Delete(copy);
    return restored;
}

bool recovery_restore(Recovery *recovery, LevelFile *file, Document *document, GPtrArray *drafts)
{
    g_autoptr(GDir) folder =
        recovery->folder != NULL ? g_dir_open(recovery->folder, 0, NULL) : NULL;
    if (folder == NULL) {
        return false;
    }
    g_autofree char *prefix = prefix_for(recovery, file);

    for (const char *name = g_dir_read_name(folder); name != NULL; name = g_dir_read_name(folder)) {
        g_autofree char *path = g_strconcat(recovery->folder, "/", name, NULL);
        if (g_str_has_prefix(path, prefix) && g_str_has_suffix(path, ".json") &&
            take(recovery, path)) {
            if (restore_from(path, file, document, drafts)) {
                return true;
            }
            let_go(recovery);
        }
    }
    return false;
}
