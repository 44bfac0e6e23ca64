/* backups.h: the files in a data folder's backups/. */
#pragma once

#include "server/store/sql.h"

#define BACKUPS_FOLDER "backups"

typedef enum BackupKind { BACKUP_MANUAL, BACKUP_SCHEDULED } BackupKind;

/*
 * `scores_db` is in a transaction that has just begun. The new file's absolute path, in its arena,
 * or NULL.
 */
const char *backups_write(const char *folder, Sql *scores_db, BackupKind kind);
/* Deletes the oldest scheduled ones, until `kept` are left. `spared` is always among those. */
void backups_prune(const char *folder, size_t kept, const char *spared);
size_t backups_count(const char *folder);
/* When the newest scheduled one was written, in seconds since 1970, or 0. */
int64_t backups_last_scheduled_at(const char *folder);
/* The path of the newest of either kind, or NULL. free() it. */
char *backups_newest(const char *folder);
