#include "client/net/child_server.h"

#include "client/platform/platform.h"
#include "proto/protocol.h"
#include "shared/daily.h"
#include "shared/memory.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PROGRAM "crownfire-server"
#define LISTENING "Listening on UDP "
#define ERROR_MARK "error: "

enum { LINE_BYTES = 400, ARGUMENT_MAX = 20 };

struct ChildServer {
    Subprocess *subprocess; /* NULL if it could not be started */
    size_t line_length;
    char line[LINE_BYTES];
    char last_error[LINE_BYTES];
    ChildState state;
};

ChildServer *child_server_start(const ChildDef *def)
{
    ChildServer *child = allocate(1, sizeof *child);
    char port[sizeof "65535"];
    char start_wave[sizeof "4294967295"];
    const char *command[ARGUMENT_MAX] = {
        PROGRAM,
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
        "--start-wave",
        start_wave,
        "--continue-campaign",
    };
    const char **end = command;

    while (*end != NULL) {
        end++;
    }
    if (def->draws_seeds) {
        *end++ = "--seed";
        *end++ = def->is_daily ? DAILY_NAME : "random";
        *end = def->ranks_drawn_seeds ? "--rank-random-seeds" : NULL;
    }

    (void)snprintf(port, sizeof port, "%d", def->open_to_lan ? DEFAULT_PORT : 0);
    (void)snprintf(start_wave, sizeof start_wave, "%u", def->skipped_waves + 1);
    child->subprocess = subprocess_start(command);
    if (child->subprocess == NULL) {
        (void)snprintf(child->state.problem, SENTENCE_BYTES, "Cannot start a server: %s.",
                       strerror(errno));
    }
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
    for (char byte = 0; subprocess_read(child->subprocess, &byte, 1) == 1;) {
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
    if (child->subprocess == NULL || child->state.problem[0] != '\0') {
        return &child->state;
    }
    /* The status first, so that the output of a server that has ended is complete. */
    SubprocessStatus status = subprocess_status(child->subprocess);

    read_output(child);
    if (status.was_not_found) {
        (void)snprintf(child->state.problem, SENTENCE_BYTES,
                       "Cannot find " PROGRAM ", beside this program or on the PATH.");
    } else if (status.has_ended) {
        (void)snprintf(child->state.problem, SENTENCE_BYTES, "The server stopped: %s",
                       status.signal_name != NULL ? status.signal_name : child->last_error);
    }
    return &child->state;
}

bool child_server_try_stop(ChildServer *child)
{
    return child->subprocess == NULL || subprocess_try_stop(child->subprocess);
}

void child_server_stop(ChildServer *child)
{
    if (child != NULL && child->subprocess != NULL) {
        subprocess_stop(child->subprocess);
    }
    free(child);
}
