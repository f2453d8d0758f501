/* Installed libraries whose headers are not on a compiler's own path. A build asks a program for their folders, such as
 * `pkg-config`, `python3-config` or `mpicxx`. None is run here, so they are looked for in their usual places. */
#ifndef XSPACED_ANALYSIS_SOURCES_INCLUDES_INSTALLED_H
#define XSPACED_ANALYSIS_SOURCES_INCLUDES_INSTALLED_H

#include "analysis/compilers/toolchain/build.h"

/* Adds to the build the folder of each such library that has one of the missing headers. A Python environment may lie
 * in one of the project's roots. */
void add_installed_libraries(struct arena *arena, const string_list *missing, const string_list *roots,
                             struct build *build);

#endif
