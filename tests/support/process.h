/* process.h: runs one of the built programs for a test, and keeps what it prints. */
#pragma once

#include <stdbool.h>
#include <stdio.h>
#include <sys/types.h>

/* A list of texts that ends with NULL. */
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct Stream {
    FILE *file;
    char *text;
} Stream;

typedef struct Process {
    pid_t pid;
    bool has_ended;
    int status; /* once ended: its exit status, or 128 + a signal's number */
    Stream output, errors;
} Process;

/*
 * command[0] names a program in the build's bin/, or by its full path. It runs in `folder`, with
 * `environment`
 * ("NAME=value") and nothing else, and dies with the test.
 */
void process_start(Process *process, const char *folder, const char *const *command,
                   const char *const *environment);
/* The same, but its output and errors go to `file`, and are not kept. */
void process_start_writing_to(Process *process, const char *folder, const char *const *command,
                              const char *const *environment, int file);
bool process_has_ended(Process *process);
void process_signal(const Process *process, int number);
/* All so far. Valid until the next call for the same stream. */
const char *process_output(Process *process);
const char *process_errors(Process *process);
/* Kills it, if it still runs. */
void process_free(Process *process);
