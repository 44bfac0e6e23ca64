/* pack_install.h: checks a pack that was sent to a server, and saves it among the host's levels. */
#pragma once

#include "server/content/content.h"
#include "shared/bytes.h"

typedef struct PackInstall {
    const ContentSources *sources; /* with an `extra_dir` */
    const Content *content;        /* what is offered now */
    const char *name;              /* that players will ask for */
    Bytes archive;
} PackInstall;

typedef enum InstallResult {
    INSTALL_ADDED,
    INSTALL_REPLACED,   /* a pack of that name */
    INSTALL_BAD_NAME,   /* from here on, nothing has changed on the disk */
    INSTALL_NAME_TAKEN, /* by something other than a pack */
    INSTALL_INVALID,    /* the report says why, for this one and the next */
    INSTALL_NOT_SAVED,
} InstallResult;

enum { PACK_NAME_BYTES_MAX = 64 };

/* Slow: not for the tick's thread. */
InstallResult pack_install(const PackInstall *install, Report *report);
