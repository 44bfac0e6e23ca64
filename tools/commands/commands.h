/* commands.h: crownfire-tool's subcommands. Each gets its name as argv[0], and returns a status. */
#pragma once

int command_status(int argc, char **argv);
