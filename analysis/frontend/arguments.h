/* The command line that makes libclang parse one pass of a build. */
#ifndef XSPACED_ANALYSIS_FRONTEND_ARGUMENTS_H
#define XSPACED_ANALYSIS_FRONTEND_ARGUMENTS_H

#include "analysis/compilers/toolchain/target.h"

/* A precompiled header has the effect of the parts that built it, which are then left out. */
enum argument_part {
    ARGUMENTS_PRELUDE = 1,         /* macros, and the toolkit's declarations */
    ARGUMENTS_INCLUDE_PATH = 2,    /* the project's folders */
    ARGUMENTS_FORCED_INCLUDES = 4, /* -include */
    ARGUMENTS_ALL = 7,
};

/* The list is in the arena, and does not have the file to parse. */
string_list parser_arguments(struct arena *arena, struct target target, unsigned parts);

#endif
