/* status.c: prints a server's answer to the status query. */
#include "client/net/resolver.h"
#include "client/net/status_probe.h"
#include "shared/log.h"
#include "shared/options.h"
#include "tools/commands/subcommands.h"

#include <stdio.h>
#include <stdlib.h>

static const Usage usage = {
    .program = "crownfire-tool status",
    .operands = "HOST[:PORT]",
    .summary = "Prints a server's status as one JSON line, or fails within 3 s.",
    .operands_min = 1,
    .operands_max = 1,
};

int command_status(int argc, char **argv)
{
    Arguments arguments = options_parse(&usage, argc, argv, NULL);
    Address address;
    char json[STATUS_DATAGRAM_BYTES];
    char problem[SENTENCE_BYTES];

    if (!address_parse(&address, arguments.operands[0], problem)) {
        options_fail(&usage, "%s", problem);
    }
    if (!address_resolve(&address, problem) || !status_probe(&address, json, problem)) {
        log_line(LOG_ERROR, "%s", problem);
        return EXIT_FAILURE;
    }
    puts(json);
    return EXIT_SUCCESS;
}
