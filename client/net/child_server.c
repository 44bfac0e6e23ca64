#include "client/net/child_server.h"

#include "proto/protocol.h"
#include "shared/memory.h"
#include "shared/places.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#define PROGRAM "crownfire-server"
#define LISTENING "Listening on UDP "
#define ERROR_MARK "error: "

enum { LINE_BYTES = 400, STATUS_NOT_FOUND = 127, STOP_POLL_US = 5000, STOP_POLLS = 1000 };

struct ChildServer {
    pid_t pid; /* 0 once it has ended */
    int output;
    size_t line_length;
    char line[LINE_BYTES];
    char last_error[LINE_BYTES];
    ChildState state;
};

/* Between fork() and exec() in a program with threads, only system calls are safe. */
static _Noreturn void become_server(char *const *command, int output, pid_t parent)
{
#ifdef __linux__
    (void)prctl(PR_SET_PDEATHSIG, SIGTERM);
#endif
    if (getppid() == parent && dup2(output, STDOUT_FILENO) >= 0 &&
        dup2(output, STDERR_FILENO) >= 0) {
        (void)execv(command[0], command);
        (void)execvp(PROGRAM, command);
    }
    _exit(STATUS_NOT_FOUND);
}

static pid_t spawn(const ChildDef *def, int output)
{
    char *program = places_beside_program(PROGRAM);
    char port[sizeof "65535"];
    const char *command[] = {
        program,
        "--bind",
        def->open_to_lan ? "0.0.0.0" : "127.0.0.1",
        "--port",
        port,
        "--mode",
        mode_name(def->mode),
        "--http-port",
        "off",
        "--data",
        def->data_folder,
        NULL,
    };
    pid_t parent = getpid();

    (void)snprintf(port, sizeof port, "%d", def->open_to_lan ? DEFAULT_PORT : 0);
    pid_t pid = fork();
    if (pid == 0) {
        become_server((char *const *)command, output, parent);
    }
    free(program);
    return pid;
}

ChildServer *child_server_start(const ChildDef *def)
{
    ChildServer *child = allocate(1, sizeof *child);
    int ends[2] = {-1, -1};

    if (pipe(ends) == 0) {
        (void)fcntl(ends[0], F_SETFL, O_NONBLOCK);
        (void)fcntl(ends[0], F_SETFD, FD_CLOEXEC);
        child->pid = spawn(def, ends[1]);
    }
    if (child->pid <= 0) {
        child->pid = 0;
        (void)snprintf(child->state.problem, SENTENCE_BYTES, "Cannot start a server: %s.",
                       strerror(errno));
    }
    (void)close(ends[1]);
    child->output = ends[0];
    return child;
}

static void take_line(ChildServer *child, const char *line)
{
    const char *error = strstr(line, ERROR_MARK);
    const char *colon = strrchr(line, ':');

    if (strncmp(line, LISTENING, strlen(LISTENING)) == 0 && colon != NULL) {
        child->state.port = (uint16_t)strtoul(colon + 1, NULL, 10);
    } else if (error != NULL || child->last_error[0] == '\0') {
        (void)snprintf(child->last_error, LINE_BYTES, "%s",
                       error != NULL ? error + strlen(ERROR_MARK) : line);
    }
}

static void read_output(ChildServer *child)
{
    for (char byte = 0; read(child->output, &byte, 1) == 1;) {
        if (byte == '\n') {
            child->line[child->line_length] = '\0';
            child->line_length = 0;
            take_line(child, child->line);
        } else if (child->line_length < LINE_BYTES - 1) {
            child->line[child->line_length++] = byte;
        }
    }
}

const ChildState *child_server_update(ChildServer *child)
{
    int status = 0;
    bool ended = child->pid != 0 && waitpid(child->pid, &status, WNOHANG) != 0;

    read_output(child);
    if (!ended) {
        return &child->state;
    }
    child->pid = 0;
    if (WIFEXITED(status) && WEXITSTATUS(status) == STATUS_NOT_FOUND) {
        (void)snprintf(child->state.problem, SENTENCE_BYTES,
                       "Cannot find " PROGRAM ", beside this program or on the PATH.");
    } else {
        (void)snprintf(child->state.problem, SENTENCE_BYTES, "The server stopped: %s",
                       WIFEXITED(status) ? child->last_error : strsignal(WTERMSIG(status)));
    }
    return &child->state;
}

void child_server_stop(ChildServer *child)
{
    if (child == NULL) {
        return;
    }
    for (int polls = 0; child->pid != 0; polls++) {
        if (polls == 0 || polls == STOP_POLLS) {
            (void)kill(child->pid, polls == 0 ? SIGTERM : SIGKILL);
        }
        (void)usleep(STOP_POLL_US);
        child_server_update(child);
    }
    (void)close(child->output);
    free(child);
}
