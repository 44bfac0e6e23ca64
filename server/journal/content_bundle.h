/*
 * content_bundle.h: all the content that one run plays, and its stored form. Runs play the stages
 * read back from those bytes, so what is stored is what was played.
 */
#pragma once

#include "proto/identity.h"
#include "server/sim/definitions.h"
#include "shared/memory.h"

/* Immutable, and shared by the runs of one thread. */
typedef struct ContentBundle {
    const Stage *stages;
    uint32_t stage_count;
    Bytes bytes;
    Key hash;
    int references;
    Arena arena;
} ContentBundle;

/* Keeps nothing of its argument. NULL if it is too large to store. */
ContentBundle *content_bundle_from_stages(const Stage *stages, uint32_t count);
/* Takes any bytes, and copies them. NULL if they are damaged, or from other rules. */
ContentBundle *content_bundle_from_bytes(Bytes bytes);
ContentBundle *content_bundle_retain(ContentBundle *bundle);
/* Takes NULL. */
void content_bundle_release(ContentBundle *bundle);
