/*
 * platform.h: all that the client asks of the operating system, besides ENet's sockets, SDL's
 * devices, and the paths and whole files that it has in common with the server (shared/places.h
 * and shared/files.h). On false or NULL, errno is the cause.
 */
#pragma once

#include "client/core/clock_sync.h"
#include "shared/bytes.h"

#include <stdbool.h>

/* system.c */

/* A steady clock. */
Microseconds clock_now(void);
void clock_sleep_ms(unsigned ms);
/* Nobody waits for the thread, not even the program's exit. */
bool thread_start_detached(void *(*run)(void *context), void *context);

/* Both in network byte order. */
typedef struct LocalNetwork {
    uint32_t own_ip, broadcast_ip;
} LocalNetwork;

/* The IPv4 networks that are up and can broadcast. Returns how many it wrote. */
int local_networks_list(LocalNetwork *networks, int count_max);

/* A name's IPv4 addresses, in network byte order. Returns how many it wrote. May wait for DNS. */
int host_ips_list(const char *name, uint32_t *ips, int count_max);

/* calendar.c, which the browser has too */

/* Since 1970. */
int64_t clock_unix_seconds(void);

/* filesystem.c */

bool path_exists(const char *path);
/* A symbolic link. A relative `target` starts from the link's own folder. */
bool path_link_folder(const char *link, const char *target);

typedef struct FolderListing {
    char **names;
    int count;
} FolderListing;

/* Sorted, and without hidden files. Empty if the folder cannot be read. */
FolderListing folder_list(const char *path);
void folder_listing_free(FolderListing *listing);

/* An open file that nobody else can lock until it is closed, or this program ends. */
typedef struct LockedFile {
    int descriptor;
} LockedFile;

typedef enum LockOutcome { LOCK_ACQUIRED, LOCK_BUSY, LOCK_FAILED } LockOutcome;

/* Never waits. Makes a missing file, for its owner alone. Close it only if it was acquired. */
LockOutcome locked_file_open(LockedFile *file, const char *path);
/* The same, for one who is about to replace the file at `path`: it locks a file beside that. */
LockOutcome locked_file_open_beside(LockedFile *file, const char *path);
void locked_file_close(LockedFile file);
/* The start of the file. Returns how many bytes it read, or -1. */
int locked_file_read(LockedFile file, char *buffer, size_t size);
/* Writes an empty file, and syncs it to disk. A failure leaves it empty. */
bool locked_file_fill(LockedFile file, Bytes contents);

/* subprocess.c */

typedef struct Subprocess Subprocess;

typedef struct SubprocessStatus {
    bool has_ended;
    bool was_not_found;
    const char *signal_name; /* of the signal that ended it, or NULL */
} SubprocessStatus;

/*
 * Runs the program named `command[0]` from this program's folder, or else from the PATH. `command`
 * ends with NULL. On Linux the subprocess is asked to stop if this program dies.
 */
Subprocess *subprocess_start(const char *const *command);
/* Asks it to stop, and never waits: call it until it is true. After five seconds it is killed. */
bool subprocess_try_stop(Subprocess *subprocess);
/* Asks it to stop, and waits. After five seconds it is killed. Frees it. */
void subprocess_stop(Subprocess *subprocess);
/* Never waits. */
SubprocessStatus subprocess_status(Subprocess *subprocess);
/* Its standard output and error together. Never waits: returns 0 if there is nothing now. */
size_t subprocess_read(Subprocess *subprocess, char *buffer, size_t size);
