/* These put users' text into a hover, as Markdown in which it stays text. Results are in the arena. */
#ifndef XSPACED_ANALYSIS_REPORT_MARKDOWN_H
#define XSPACED_ANALYSIS_REPORT_MARKDOWN_H

#include "support/arena.h"

/* This breaks a line within a paragraph. */
#define NEXT_LINE "  \n"

/* Returns the name as a code span, shortened if it is long. */
const char *as_code(struct arena *arena, const char *name);
/* `label` is Markdown already. The line counts from 1. */
const char *link_to(struct arena *arena, const char *label, const char *path, unsigned line);

#endif
