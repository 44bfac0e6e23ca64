#include "tests/support/process.h"

#include "shared/memory.h"
#include "shared/places.h"
#include "tests/support/test.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

void process_start(Process *process, const char *folder, const char *const *command,
                   const char *const *environment)
{
    process_start_writing_to(process, folder, command, environment, -1);
}

void process_start_writing_to(Process *process, const char *folder, const char *const *command,
                              const char *const *environment, int file)
{
    /* Files, because a pipe that nobody reads would stall the program. */
    *process = (Process){.output.file = tmpfile(), .errors.file = tmpfile()};
    assert_non_null(process->output.file);
    assert_non_null(process->errors.file);

    process->pid = fork();
    assert_true(process->pid >= 0);
    if (process->pid == 0) {
        const char *program =
            command[0][0] == '/' ? command[0] : places_join(PROGRAM_DIR, command[0]);
        (void)prctl(PR_SET_PDEATHSIG, SIGKILL);
        (void)dup2(file >= 0 ? file : fileno(process->output.file), STDOUT_FILENO);
        (void)dup2(file >= 0 ? file : fileno(process->errors.file), STDERR_FILENO);
        if (chdir(folder) == 0) {
            execve(program, (char *const *)command, (char *const *)environment);
        }
        perror(program);
        _exit(127);
    }
}

static bool reap(Process *process, int flags)
{
    int status = 0;
    if (!process->has_ended && waitpid(process->pid, &status, flags) == process->pid) {
        process->has_ended = true;
        process->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    return process->has_ended;
}

bool process_has_ended(Process *process)
{
    return reap(process, WNOHANG);
}

void process_signal(const Process *process, int number)
{
    if (process->pid > 0 && !process->has_ended) {
        (void)kill(process->pid, number);
    }
}

static const char *read_stream(Stream *stream)
{
    struct stat status;

    assert_int_equal(fstat(fileno(stream->file), &status), 0);
    free(stream->text);
    stream->text = allocate((size_t)status.st_size + 1, 1);
    assert_true(pread(fileno(stream->file), stream->text, (size_t)status.st_size, 0) >= 0);
    return stream->text;
}

const char *process_output(Process *process)
{
    return read_stream(&process->output);
}

const char *process_errors(Process *process)
{
    return read_stream(&process->errors);
}

void process_free(Process *process)
{
    process_signal(process, SIGKILL);
    (void)reap(process, 0);
    (void)fclose(process->output.file);
    (void)fclose(process->errors.file);
    free(process->output.text);
    free(process->errors.text);
}
