#include "server/content/pack_zip.h"

#include "shared/files.h"

#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <zip.h>

enum { NAME_BYTES_MAX = 1024, FIRST_DOS_DATE = 1 << 5 | 1 /* 1 January 1980 */ };

static const char too_large[] = "the pack is over the limit of 16 MiB";

static bool refuse(Report *report, const char *path, const char *entry, const char *cause)
{
    report_add(report, SEVERITY_ERROR, path, entry, "%s", cause);
    return false;
}

bool pack_zip_read(const char *path, Bytes *archive, Report *report)
{
    if (file_read(path, PACK_BYTES_MAX, archive)) {
        return true;
    }
    if (errno == EFBIG) {
        return refuse(report, path, "", too_large);
    }
    report_add(report, SEVERITY_ERROR, path, "", "cannot open the file: %s", strerror(errno));
    return false;
}

static bool matches(const char *pattern, const char *name)
{
    return fnmatch(pattern, name, FNM_CASEFOLD | FNM_NOESCAPE) == 0;
}

/* macOS adds a "._NAME" for each file, and editors keep their own under names with a dot. */
static bool is_content(const char *name)
{
    return (matches("*.json", name) || matches("*.png", name)) && !matches("*.schema.json", name) &&
           !matches(".[!./\\]*", name) && !matches("*[/\\].[!./\\]*", name);
}

/* Asks for a byte more than the stated size, since the checksum is tested only at the end. */
static bool add_entry(Pack *pack, zip_t *zip, const zip_stat_t *entry, const char *path,
                      Report *report)
{
    zip_file_t *file = zip_fopen_index(zip, entry->index, 0);
    if (file == NULL) {
        report_add(report, SEVERITY_ERROR, path, entry->name,
                   "cannot unpack it: %s; zip it with Deflate and no password", zip_strerror(zip));
        return false;
    }
    uint8_t *data = allocate(entry->size + 1, 1);
    bool is_whole = zip_fread(file, data, entry->size + 1) == (zip_int64_t)entry->size &&
                    zip_fread(file, data + entry->size, 1) == 0;
    const char *problem =
        is_whole ? pack_add(pack, entry->name, (Bytes){data, entry->size}) : "it is damaged";

    free(data);
    (void)zip_fclose(file);
    return problem == NULL || refuse(report, path, entry->name, problem);
}

static bool add_entries(Pack *pack, zip_t *zip, const char *path, Report *report)
{
    zip_uint64_t count = (zip_uint64_t)zip_get_num_entries(zip, 0);

    if (count > (zip_uint64_t)4 * PACK_FILES_MAX) {
        return refuse(report, path, "", "the archive is over the limit of 4000 entries");
    }
    for (zip_uint64_t i = 0; i < count; i++) {
        zip_stat_t entry;
        if (zip_stat_index(zip, i, ZIP_FL_ENC_GUESS, &entry) != 0 || entry.name == NULL) {
            return refuse(report, path, "", "the archive is damaged");
        }
        if (strlen(entry.name) > NAME_BYTES_MAX) {
            return refuse(report, path, "", "a name in it is over the limit of 1024 bytes");
        }
        if (!pack_path_stays_inside(entry.name)) {
            return refuse(report, path, entry.name, "the path leads out of the pack");
        }
        if (!is_content(entry.name)) {
            continue;
        }
        const char *problem = pack_add_problem(pack, entry.name, entry.size);
        if (problem != NULL) {
            return refuse(report, path, entry.name, problem);
        }
        if (!add_entry(pack, zip, &entry, path, report)) {
            return false;
        }
    }
    return true;
}

bool pack_zip_decode(Pack *pack, const char *path, Bytes archive, Report *report)
{
    if (archive.size == 0) {
        return refuse(report, path, "", "the file is empty");
    }
    zip_error_t error;
    zip_error_init(&error);
    zip_source_t *source = zip_source_buffer_create(archive.data, archive.size, 0, &error);
    zip_t *zip = source == NULL ? NULL : zip_open_from_source(source, ZIP_RDONLY, &error);
    bool decoded = zip != NULL && add_entries(pack, zip, path, report);

    if (zip == NULL) {
        report_add(report, SEVERITY_ERROR, path, "",
                   "this is not a zip archive, or it is damaged or cut short: %s",
                   zip_error_strerror(&error));
        zip_source_free(source);
    } else {
        zip_discard(zip);
    }
    zip_error_fini(&error);
    return decoded;
}

static bool write_entry(zip_t *zip, const PackFile *file)
{
    zip_source_t *source = zip_source_buffer(zip, file->contents.data, file->contents.size, 0);
    zip_int64_t index =
        source == NULL ? -1 : zip_file_add(zip, file->name, source, ZIP_FL_ENC_UTF_8);

    if (index < 0) {
        zip_source_free(source);
        return false;
    }
    return zip_file_set_dostime(zip, (zip_uint64_t)index, 0, FIRST_DOS_DATE, 0) == 0;
}

static bool write_entries(zip_source_t *target, const Pack *pack)
{
    zip_t *zip = zip_open_from_source(target, ZIP_TRUNCATE, NULL);
    if (zip == NULL) {
        return false;
    }
    bool written = true;

    zip_source_keep(target);
    for (uint32_t i = 0; written && i < pack->count; i++) {
        written = write_entry(zip, &pack->files[i]);
    }
    if (!written || zip_close(zip) != 0) {
        zip_discard(zip);
        return false;
    }
    return true;
}

bool pack_zip_encode(const Pack *pack, const char *path, Bytes *archive, Report *report)
{
    zip_source_t *target = zip_source_buffer_create(NULL, 0, 0, NULL);
    uint8_t *data = reallocate(NULL, PACK_BYTES_MAX + 1, 1);
    zip_int64_t size = -1;

    if (target != NULL && write_entries(target, pack) && zip_source_open(target) == 0) {
        size = zip_source_read(target, data, PACK_BYTES_MAX + 1);
        (void)zip_source_close(target);
    }
    zip_source_free(target);
    if (size <= 0 || size > PACK_BYTES_MAX) {
        free(data);
        return refuse(report, path, "", size <= 0 ? "cannot make the archive" : too_large);
    }
    *archive = (Bytes){data, (size_t)size};
    return true;
}
