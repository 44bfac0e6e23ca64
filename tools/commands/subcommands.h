/* subcommands.h: crownfire-tool's subcommands. Each gets its name as argv[0], and returns a status.
 */
#pragma once

int command_admin(int argc, char **argv);
int command_balance(int argc, char **argv);
int command_bot(int argc, char **argv);
int command_check(int argc, char **argv);
int command_copy(int argc, char **argv);
int command_verify(int argc, char **argv);
int command_trace(int argc, char **argv);
int command_pack(int argc, char **argv);
int command_plot(int argc, char **argv);
int command_waves(int argc, char **argv);
int command_gif(int argc, char **argv);
int command_map(int argc, char **argv);
int command_restore(int argc, char **argv);
int command_schema(int argc, char **argv);
int command_status(int argc, char **argv);
