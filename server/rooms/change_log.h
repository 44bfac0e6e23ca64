/*
 * change_log.h: a room's recent changes, in numbered batches. The delta from any acknowledged
 * snapshot is the batches since, so each change is encoded once however many players get it. All
 * threats are announced equally far ahead, so the oldest batch holds the soonest.
 */
#pragma once

#include "proto/changes.h"
#include "proto/play.h"

enum { LOG_BATCH_MAX = 256, LOG_BYTES = 16384 };

/* Starts as {0}. Batch numbers and byte positions run on, and wrap round their rings. */
typedef struct ChangeLog {
    uint32_t oldest, next; /* the batches held */
    uint32_t end;          /* the byte after the newest batch */
    uint32_t plain_from;   /* unless `is_dense`: the first batch that is not */
    bool is_open, is_dense;
    Wire wire;
    ChangeCoder coder;
    uint8_t open[1 + BATCH_BYTES_MAX];
    uint32_t starts[LOG_BATCH_MAX];
    uint8_t bytes[LOG_BYTES];
} ChangeLog;

void change_log_add(ChangeLog *log, Tick world_tick, Change change);
/* Closes the open batch, if there is one, so that it can be sent. */
void change_log_seal(ChangeLog *log);
/* Forgets all, and skips a number, so that no later batch is applied to an earlier scene. */
void change_log_reset(ChangeLog *log);
/* Batches after a reset are dense, until this is called for a reader of protocol 1. */
void change_log_make_plain(ChangeLog *log);
bool change_log_is_dense(const ChangeLog *log, uint32_t batch);

/* True if every batch from `first` on is still here. */
bool change_log_holds(const ChangeLog *log, uint32_t first);
/* How long before `world_tick` a batch that is held began. 0 for the next, which has not. */
int change_log_age(const ChangeLog *log, uint32_t batch, Tick world_tick);
/* Copies as many batches of one form as fit, moves `first` past them, and returns their size. */
size_t change_log_copy(const ChangeLog *log, uint32_t *first, uint8_t *buffer, size_t size);
