/* CMake's regular expressions. The C library's have another syntax and prefer other matches, and nothing bounds the
 * time that they take on a hostile pattern. */
#ifndef XSPACED_SERVER_PROJECT_SCRIPTS_CMAKE_REGEX_H
#define XSPACED_SERVER_PROJECT_SCRIPTS_CMAKE_REGEX_H

#include "server/project/scripts/run.h"

enum { REGEX_GROUPS = 10 };

/* The first group is the whole match. A group that took no part has no bytes. */
struct regex_match {
    struct text groups[REGEX_GROUPS];
};

/* The result is in the run's scratch arena. A pattern that CMake would refuse gives one that matches nothing. */
const struct regex *regex_compile(struct script_run *run, const char *pattern);
/* Finds the leftmost match, and charges the run for the work. `^` matches at `text`. */
bool regex_find(struct script_run *run, const struct regex *regex, const char *text, struct regex_match *match);

#endif
