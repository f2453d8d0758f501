/* The subcommands. Each prints its results on standard output and all else on standard error, and returns the exit
 * status. Whatever it puts in the arena, the caller releases. */
#ifndef XSPACED_SERVER_CLI_COMMANDS_H
#define XSPACED_SERVER_CLI_COMMANDS_H

#include "server/cli/options.h"

enum exit_status command_check(struct arena *arena, const struct options *options);
enum exit_status command_doctor(struct arena *arena, const struct options *options);
enum exit_status command_explain(struct arena *arena, const struct options *options);
enum exit_status command_port(struct arena *arena, const struct options *options);
enum exit_status command_spaces(struct arena *arena, const struct options *options);
enum exit_status command_help(const struct options *options);
enum exit_status command_version(struct arena *arena);

#endif
