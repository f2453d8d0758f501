/* Telling that a header has appeared which would be found in place of another. */
#ifndef XSPACED_ANALYSIS_INCLUDES_SHADOWING_H
#define XSPACED_ANALYSIS_INCLUDES_SHADOWING_H

#include "analysis/toolchain/build.h"

#include <stdint.h>

/* The build's include folders, less the toolkit's and the system's own. */
string_list project_include_folders(struct arena *arena, const struct build *build);

/* A hash of the files in these folders that answer to one of these names; 0 if there are none. */
uint64_t shadowing_hash(const string_list *folders, const string_list *names);

#endif
