/* subprocess.c: not on uv_spawn(), which cannot make a child end when its parent is killed. */
#include "client/platform/platform.h"
#include "shared/memory.h"
#include "shared/places.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

enum { STATUS_NOT_FOUND = 127, STOP_POLL_MS = 5, KILL_AFTER_US = 5000000, DISCARD_BYTES = 4096 };

struct Subprocess {
    pid_t pid;
    int output;
    SubprocessStatus status;
    Microseconds kill_at; /* 0 until it is asked to stop */
};

/* Between fork() and exec() in a program with threads, only system calls are safe. */
static _Noreturn void execute(const char *path, char *const *command, int output, pid_t parent)
{
#ifdef __linux__
    (void)prctl(PR_SET_PDEATHSIG, SIGTERM);
#endif
    if (getppid() == parent && dup2(output, STDOUT_FILENO) >= 0 &&
        dup2(output, STDERR_FILENO) >= 0) {
        (void)execv(path, command);
        (void)execvp(command[0], command);
    }
    _exit(STATUS_NOT_FOUND);
}

Subprocess *subprocess_start(const char *const *command)
{
    int ends[2];

    if (pipe(ends) != 0) {
        return NULL;
    }
    (void)fcntl(ends[0], F_SETFL, O_NONBLOCK);
    (void)fcntl(ends[0], F_SETFD, FD_CLOEXEC);

    char *path = places_beside_program(command[0]);
    pid_t parent = getpid();
    pid_t pid = fork();
    if (pid == 0) {
        execute(path, (char *const *)command, ends[1], parent);
    }
    int cause = errno;
    free(path);
    (void)close(ends[1]);
    if (pid < 0) {
        (void)close(ends[0]);
        errno = cause;
        return NULL;
    }
    Subprocess *subprocess = allocate(1, sizeof *subprocess);
    *subprocess = (Subprocess){.pid = pid, .output = ends[0]};
    return subprocess;
}

SubprocessStatus subprocess_status(Subprocess *subprocess)
{
    int status = 0;

    if (!subprocess->status.has_ended && waitpid(subprocess->pid, &status, WNOHANG) != 0) {
        subprocess->status = (SubprocessStatus){
            .has_ended = true,
            .was_not_found = WIFEXITED(status) && WEXITSTATUS(status) == STATUS_NOT_FOUND,
            .signal_name = WIFEXITED(status) ? NULL : strsignal(WTERMSIG(status)),
        };
    }
    return subprocess->status;
}

size_t subprocess_read(Subprocess *subprocess, char *buffer, size_t size)
{
    ssize_t count = read(subprocess->output, buffer, size);
    return count > 0 ? (size_t)count : 0;
}

bool subprocess_try_stop(Subprocess *subprocess)
{
    char discarded[DISCARD_BYTES];

    if (subprocess_status(subprocess).has_ended) {
        return true;
    }
    if (subprocess->kill_at == 0) {
        subprocess->kill_at = clock_now() + KILL_AFTER_US;
        (void)kill(subprocess->pid, SIGTERM);
    } else if (clock_now() >= subprocess->kill_at) {
        (void)kill(subprocess->pid, SIGKILL);
    }
    /* A full pipe would keep it from stopping. */
    (void)subprocess_read(subprocess, discarded, sizeof discarded);
    return false;
}

void subprocess_stop(Subprocess *subprocess)
{
    while (!subprocess_try_stop(subprocess)) {
        clock_sleep_ms(STOP_POLL_MS);
    }
    (void)close(subprocess->output);
    free(subprocess);
}
