#include "client/profile/json_file.h"

#include "client/platform/platform.h"
#include "shared/files.h"
#include "shared/json/validate.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { FILE_KIB_MAX = 64 };

/* An empty object for a missing file. NULL after reporting an error. */
static cJSON *read_object(const JsonFile *file, Report *report)
{
    Bytes contents;
    Arena arena = {0};

    if (!file_read(file->path, FILE_KIB_MAX << 10, &contents)) {
        if (errno == ENOENT) {
            file->read(file->context, NULL, report);
            return cJSON_CreateObject();
        }
        if (errno == EFBIG) {
            report_add(report, SEVERITY_ERROR, file->path, "",
                       "the file is over the limit of %d KiB", FILE_KIB_MAX);
        } else {
            report_add(report, SEVERITY_ERROR, file->path, "", "%s", strerror(errno));
        }
        return NULL;
    }
    cJSON *object = json_parse(file->path, (const char *)contents.data, contents.size, report);
    const Value *root =
        validate(cJSON_Duplicate(object, true), file->shape, file->path, &arena, report);

    if (root != NULL) {
        file->read(file->context, root, report);
    }
    arena_free(&arena);
    free((void *)contents.data);
    if (report->found[SEVERITY_ERROR] != 0) {
        cJSON_Delete(object);
        return NULL;
    }
    return object;
}

static void describe_damage(const Report *report, char problem[static SENTENCE_BYTES])
{
    const Problem *first = report->problems;
    size_t others = report->found[SEVERITY_ERROR] - 1;
    char more[48] = "";

    if (others != 0) {
        (void)snprintf(more, sizeof more, " (and %zu more)", others);
    }
    (void)snprintf(problem, SENTENCE_BYTES, "Cannot use %.200s: %.70s%s%.150s%s%s", first->file,
                   first->place, first->place[0] != '\0' ? ": " : "", first->cause, more,
                   others == 0 && first->cause[strlen(first->cause) - 1] == '?' ? "" : ".");
}

static SyncOutcome fail_to_write(const JsonFile *file, char problem[static SENTENCE_BYTES])
{
    (void)snprintf(problem, SENTENCE_BYTES, "Cannot save %.400s: %s.", file->path, strerror(errno));
    return SYNC_UNWRITABLE;
}

bool json_file_replace(const char *path, const cJSON *object)
{
    char *text = cJSON_Print(object);
    bool written = text != NULL && file_replace(path, (Bytes){(uint8_t *)text, strlen(text)});

    cJSON_free(text);
    return written;
}

/* The file is replaced whole, so a reader needs no lock. */
static SyncOutcome take_lock(const JsonFile *file, LockedFile *lock,
                             char problem[static SENTENCE_BYTES])
{
    LockOutcome outcome = locked_file_open_beside(lock, file->path);
    return outcome == LOCK_ACQUIRED ? SYNC_DONE
           : outcome == LOCK_BUSY   ? SYNC_BUSY
                                    : fail_to_write(file, problem);
}

SyncOutcome json_file_sync(const JsonFile *file, char problem[static SENTENCE_BYTES])
{
    LockedFile lock;
    Report report = {0};
    SyncOutcome outcome = file->write != NULL ? take_lock(file, &lock, problem) : SYNC_DONE;
    bool is_locked = file->write != NULL && outcome == SYNC_DONE;
    cJSON *object = read_object(file, &report);

    if (object == NULL) {
        describe_damage(&report, problem);
        outcome = SYNC_DAMAGED;
    } else if (is_locked) {
        file->write(file->context, object);
        outcome = json_file_replace(file->path, object) ? SYNC_DONE : fail_to_write(file, problem);
    }
    if (is_locked) {
        locked_file_close(lock);
    }
    cJSON_Delete(object);
    report_free(&report);
    return outcome;
}

void json_file_set(cJSON *object, const char *key, cJSON *member)
{
    if (cJSON_GetObjectItemCaseSensitive(object, key) != NULL) {
        cJSON_ReplaceItemInObjectCaseSensitive(object, key, member);
    } else {
        cJSON_AddItemToObject(object, key, member);
    }
}
