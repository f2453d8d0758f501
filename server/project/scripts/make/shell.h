/* The little of the shell's syntax that recipes and probes need. Nothing is run, and any bytes are taken. */
#ifndef XSPACED_SERVER_PROJECT_SCRIPTS_MAKE_SHELL_H
#define XSPACED_SERVER_PROJECT_SCRIPTS_MAKE_SHELL_H

#include "server/project/scripts/make/interpreter.h"

/* Cuts a line at `;`, `&&`, `||` and `|`. The parentheses of a subshell are items of their own. */
string_list shell_commands(struct make *make, const char *line);

/* Returns the words of a simple command that runs in `directory`, without its redirections and without keywords such
 * as `then`. The value of the shell variable `x` is that of the local Make variable `$x`, if there is one. */
string_list shell_words(struct make *make, const char *directory, const char *command);

/* Returns what a command would print, if that can be told without running it, and otherwise a text that starts with
 * UNKNOWN. */
const char *shell_output(struct make *make, const char *directory, const char *command);

#endif
