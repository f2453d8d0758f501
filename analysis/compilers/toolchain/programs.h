/* Finding where a program is installed, without running it. */
#ifndef XSPACED_ANALYSIS_COMPILERS_TOOLCHAIN_PROGRAMS_H
#define XSPACED_ANALYSIS_COMPILERS_TOOLCHAIN_PROGRAMS_H

#include "analysis/compilers/toolchain/flags.h"

/* The absolute path of a program as a command names it, by path or through PATH; NULL if it is not there. */
const char *program_find(const struct flags *flags, const char *name);
/* /opt/x for /opt/x/bin/program. */
const char *program_prefix(struct arena *arena, const char *program);

#endif
