/* Finding where a program is installed, without running it. */
#ifndef XSPACED_ANALYSIS_COMPILERS_TOOLCHAIN_PROGRAMS_H
#define XSPACED_ANALYSIS_COMPILERS_TOOLCHAIN_PROGRAMS_H

#include "analysis/compilers/toolchain/flags.h"

/* Returns the absolute path of a program that a command names, by path or through PATH, or NULL if it is not there. */
const char *program_find(const struct flags *flags, const char *name);
/* Returns /opt/x for /opt/x/bin/program. */
const char *program_prefix(struct arena *arena, const char *program);

#endif
