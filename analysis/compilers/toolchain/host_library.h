/* Finding the GCC installation whose C++ library the user's compiler would use. */
#ifndef XSPACED_ANALYSIS_COMPILERS_TOOLCHAIN_HOST_LIBRARY_H
#define XSPACED_ANALYSIS_COMPILERS_TOOLCHAIN_HOST_LIBRARY_H

#include "analysis/compilers/toolchain/flags.h"

/* Only an installation that has libstdc++'s headers, and that clang's driver accepts, is ever chosen.
 * The build's toolkit is already known. */
struct host_library host_library_find(const struct flags *flags);
/* Returns advice on what to run on this machine when no C++ library is found. */
const char *host_library_remedy(struct arena *arena);

#endif
