/* main.c: crownfire-tool, which hands its arguments to a subcommand. */
#include "shared/numbers.h"
#include "shared/options.h"
#include "tools/commands/subcommands.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Subcommand {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *summary;
} Subcommand;

static const Subcommand subcommands[] = {
    {"check", command_check, "list a level's errors and warnings"},
    {"trace", command_trace, "run a level or a mode with no ships, and print its events"},
    {"plot", command_plot, "draw a level or a mode as an SVG"},
    {"pack", command_pack, "put a level or a campaign, with its maps, into one file"},
    {"waves", command_waves, "print a generated mode's waves"},
    {"map", command_map, "print a PNG as a map's cells"},
    {"schema", command_schema, "print the JSON Schema for levels"},
    {"balance", command_balance, "play a mode with crews of bots, and print how far they get"},
    {"verify", command_verify, "check a replay's score against its journal"},
    {"restore", command_restore, "bring back a backup of scores, replays and bans"},
    {"copy", command_copy, "copy an SQLite store into PostgreSQL"},
    {"gif", command_gif, "make an animated GIF of a span of a replay"},
    {"bot", command_bot, "play on a server with bots, and report what they saw"},
    {"status", command_status, "ask a server how it is doing"},
    {"admin", command_admin, "list, kick and ban players, announce, upload, reload and back up"},
};

static const Usage usage = {.program = "crownfire-tool"};

static int print_help(void)
{
    printf("Usage: %s COMMAND [ARGUMENT...]\nTools for hosts and level authors.\n\n",
           usage.program);
    for (size_t i = 0; i < COUNT_OF(subcommands); i++) {
        printf("  %-8s %s\n", subcommands[i].name, subcommands[i].summary);
    }
    printf("\n'%s COMMAND --help' explains one; --version shows the version.\n", usage.program);
    return EXIT_SUCCESS;
}

static int run(int argc, char **argv)
{
    if (argc < 2) {
        options_fail(&usage, "missing COMMAND");
    }
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0) {
        return print_help();
    }
    if (strcmp(argv[1], "--version") == 0) {
        options_print_version(usage.program);
        return EXIT_SUCCESS;
    }
    for (size_t i = 0; i < COUNT_OF(subcommands); i++) {
        if (strcmp(argv[1], subcommands[i].name) == 0) {
            return subcommands[i].run(argc - 1, argv + 1);
        }
    }
    options_fail(&usage, "unknown command \"%s\"", argv[1]);
}

int main(int argc, char **argv)
{
    int status = run(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        perror("crownfire-tool: cannot write the result");
        return EXIT_FAILURE;
    }
    return status;
}
