/* Colour, messages and the progress line. There is one terminal, so its state is global. */
#ifndef XSPACED_SERVER_CLI_TERMINAL_H
#define XSPACED_SERVER_CLI_TERMINAL_H

#include "server/cli/options.h"

#include <stdio.h>

enum tone { TONE_PLAIN, TONE_STRONG, TONE_FAINT, TONE_ERROR, TONE_WARNING, TONE_NOTE, TONE_GOOD };

void terminal_choose_colour(enum colour_choice choice);

/* Prints the formatted text made harmless. So the user's text may be among the arguments, but a newline may not. */
void paint(FILE *stream, enum tone tone, const char *format, ...) __attribute__((format(printf, 3, 4)));

/* Returns the errno value of the first write to standard output that failed, or 0. */
int flush_output(void);

/* Prints a harmless line on standard error. It starts with `xspaced:`, and then `error:`, `warning:` or `note:` if the
 * tone is one of those. */
void say(enum tone tone, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Returns the ending that an English noun takes after this number. */
static inline const char *plural(size_t count) { return count == 1 ? "" : "s"; }

/* Replaces the progress line, if standard error is a terminal. `say` clears it. */
void progress_show(size_t done, size_t total, const char *name);
void progress_clear(void);

#endif
