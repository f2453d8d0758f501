/* Finding the headers that come with libclang, such as stddef.h. */
#ifndef XSPACED_ANALYSIS_COMPILERS_TOOLCHAIN_RESOURCE_DIRECTORY_H
#define XSPACED_ANALYSIS_COMPILERS_TOOLCHAIN_RESOURCE_DIRECTORY_H

#include "support/arena.h"

/* Returns the folder that holds their `include`, or NULL if they are missing. */
const char *resource_directory_find(struct arena *arena);

#endif
