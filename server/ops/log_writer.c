#include "server/ops/log_writer.h"

#include "shared/log.h"
#include "shared/memory.h"

#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

enum { QUEUE_BYTES = 128 << 10, EXIT_WAIT_NS = 1000000000 };

/* O_NONBLOCK would need no thread, but the shell and all else on the terminal would get it too. */
typedef struct StreamWriter {
    int file;
    bool has_thread;
    char *queue; /* whole lines; the thread reads the first `size` bytes while others add more */
    uv_mutex_t lock;
    uv_cond_t changed;
    size_t size;
    uint64_t unreported_drops;
} StreamWriter;

static StreamWriter output = {.file = STDOUT_FILENO};
static StreamWriter errors = {.file = STDERR_FILENO};
static atomic_uint_fast64_t dropped_lines;

static void write_line(int file, const char *line, size_t size)
{
    while (size > 0) {
        ssize_t written = write(file, line, size);
        if (written >= 0) {
            line += written;
            size -= (size_t)written;
        } else if (errno == EAGAIN) {
            (void)poll(&(struct pollfd){file, POLLOUT, 0}, 1, -1);
        } else if (errno != EINTR) {
            dropped_lines++;
            return;
        }
    }
}

/* One write for each, so that they stay whole in a pipe that others write to. */
static void write_lines(int file, const char *lines, size_t size)
{
    for (const char *end = lines + size, *next = NULL; lines < end; lines = next) {
        next = (const char *)rawmemchr(lines, '\n') + 1;
        write_line(file, lines, (size_t)(next - lines));
    }
}

static size_t await_lines(StreamWriter *writer)
{
    uv_mutex_lock(&writer->lock);
    while (writer->size == 0) {
        uv_cond_wait(&writer->changed, &writer->lock);
    }
    size_t size = writer->size;
    uv_mutex_unlock(&writer->lock);
    return size;
}

/* Once none is left, so that a report has room, gives the number that were dropped. */
static uint64_t remove_lines(StreamWriter *writer, size_t size)
{
    uv_mutex_lock(&writer->lock);
    writer->size -= size;
    uint64_t drops = writer->size == 0 ? writer->unreported_drops : 0;
    writer->unreported_drops -= drops;
    memmove(writer->queue, writer->queue + size, writer->size);
    uv_cond_broadcast(&writer->changed);
    uv_mutex_unlock(&writer->lock);
    return drops;
}

static void run_writer(void *argument)
{
    StreamWriter *writer = argument;

    for (;;) {
        size_t size = await_lines(writer);
        write_lines(writer->file, writer->queue, size);
        uint64_t drops = remove_lines(writer, size);
        if (drops > 0) {
            log_line(LOG_WARNING, "the log was not being read, so lines were dropped: %" PRIu64,
                     drops);
        }
    }
}

static void add_line(StreamWriter *writer, const char *line)
{
    size_t size = strlen(line);

    if (!writer->has_thread) {
        write_line(writer->file, line, size);
        return;
    }
    uv_mutex_lock(&writer->lock);
    if (writer->size + size <= QUEUE_BYTES) {
        memcpy(writer->queue + writer->size, line, size);
        writer->size += size;
        uv_cond_broadcast(&writer->changed);
    } else {
        writer->unreported_drops++;
        dropped_lines++;
    }
    uv_mutex_unlock(&writer->lock);
}

static void add_log_line(const char *line)
{
    add_line(&errors, line);
}

void log_writer_print(const char *line)
{
    add_line(&output, line);
}

uint64_t log_writer_dropped_lines(void)
{
    return dropped_lines;
}

static void await_empty(StreamWriter *writer, uint64_t deadline_ns)
{
    if (!writer->has_thread) {
        return;
    }
    uv_mutex_lock(&writer->lock);
    for (uint64_t now = 0; writer->size > 0 && (now = uv_hrtime()) < deadline_ns;) {
        (void)uv_cond_timedwait(&writer->changed, &writer->lock, deadline_ns - now);
    }
    uv_mutex_unlock(&writer->lock);
}

static void flush_at_exit(void)
{
    uint64_t deadline_ns = uv_hrtime() + EXIT_WAIT_NS;

    await_empty(&errors, deadline_ns);
    await_empty(&output, deadline_ns);
}

/* A file has no reader to wait for. Written at once, it keeps the last lines before a crash. */
static void start_writer(StreamWriter *writer)
{
    struct stat status;
    uv_thread_t thread;

    if (fstat(writer->file, &status) == 0 && S_ISREG(status.st_mode)) {
        return;
    }
    writer->queue = reallocate(NULL, QUEUE_BYTES, 1);
    if (uv_mutex_init(&writer->lock) != 0 || uv_cond_init(&writer->changed) != 0 ||
        uv_thread_create(&thread, run_writer, writer) != 0) {
        log_abort("cannot start a thread");
    }
    writer->has_thread = true;
}

void log_writer_start(void)
{
    /* With `stty tostop`, a background job's first line would suspend it. */
    (void)signal(SIGTTOU, SIG_IGN);
    start_writer(&output);
    start_writer(&errors);
    log_set_writer(add_log_line);
    (void)atexit(flush_at_exit);
}
