/* The commands of a CMake script, as they are written. It takes any bytes, and stops at what it cannot read. */
#ifndef XSPACED_SERVER_PROJECT_STATED_CMAKE_SYNTAX_H
#define XSPACED_SERVER_PROJECT_STATED_CMAKE_SYNTAX_H

#include "support/array.h"
#include "support/text.h"

struct cmake_command {
    const char *name;      /* in lower case */
    string_list arguments; /* without their quotes; variables are not expanded */
};

/* Reads the command at `*at`, which is in a string, and moves past it. False at the end. */
bool cmake_next_command(struct arena *arena, const char **at, struct cmake_command *command);

#endif
