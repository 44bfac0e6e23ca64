/*
 * log_writer.h: standard output and error, for a program that must never wait for their readers.
 * A terminal, pipe or socket is written by a thread, and lines that it has no room for are dropped.
 */
#pragma once

#include <stdint.h>

/* Before any other thread starts. The log then comes here, and exit() gives it a second to end. */
void log_writer_start(void);
/* For standard output. `line` ends with a line feed. */
void log_writer_print(const char *line);
uint64_t log_writer_dropped_lines(void);
