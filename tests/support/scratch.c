#include "tests/support/scratch.h"

#include "shared/memory.h"
#include "shared/places.h"

#include <ftw.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>

enum { OPEN_FOLDERS_MAX = 16, BUSY_TIMEOUT_MS = 30000 };

char *scratch_make(void)
{
    const char *temporary = getenv("TMPDIR");
    char *folder = places_join(temporary == NULL ? "/tmp" : temporary, "crownfire-test-XXXXXX");

    assert_non_null(mkdtemp(folder));
    return folder;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

void scratch_remove(char *folder)
{
    (void)nftw(folder, remove_entry, OPEN_FOLDERS_MAX, FTW_DEPTH | FTW_PHYS);
    free(folder);
}

Bytes scratch_read(const char *path)
{
    struct stat status;

    assert_int_equal(stat(path, &status), 0);
    size_t size = (size_t)status.st_size;
    uint8_t *data = allocate(size + 1, 1);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    assert_int_equal(fread(data, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return (Bytes){data, size};
}

void scratch_write(const char *path, Bytes bytes)
{
    FILE *file = fopen(path, "wb");

    assert_non_null(file);
    assert_int_equal(fwrite(bytes.data, 1, bytes.size, file), bytes.size);
    assert_int_equal(fclose(file), 0);
}

void scratch_copy(const char *from, const char *to)
{
    Bytes bytes = scratch_read(from);

    scratch_write(to, bytes);
    free((void *)bytes.data);
}

int64_t sqlite_number(const char *path, const char *statement)
{
    sqlite3 *handle = NULL;
    sqlite3_stmt *prepared = NULL;

    assert_int_equal(sqlite3_open(path, &handle), SQLITE_OK);
    sqlite3_busy_timeout(handle, BUSY_TIMEOUT_MS);
    sqlite3_prepare_v2(handle, statement, -1, &prepared, NULL);
    int code = prepared == NULL ? SQLITE_ERROR : sqlite3_step(prepared);
    if (code != SQLITE_ROW && code != SQLITE_DONE) {
        fail_msg("%s: %s", statement, sqlite3_errmsg(handle));
    }
    int64_t number = code == SQLITE_ROW ? sqlite3_column_int64(prepared, 0) : 0;
    sqlite3_finalize(prepared);
    sqlite3_close(handle);
    return number;
}
