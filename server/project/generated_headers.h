/* Gives the parser the headers that build scripts would write. They go into the cache, and never into the project. */
#ifndef XSPACED_SERVER_PROJECT_GENERATED_HEADERS_H
#define XSPACED_SERVER_PROJECT_GENERATED_HEADERS_H

#include "server/project/scripts/configuration.h"

enum { GENERATED_SETS_KEPT = 256 };

/* Returns a copy of a source's flags in the arena, with the folders that lead to the configuration's headers. If the
 * cache cannot be written there are none, and those headers are missing. */
string_list flags_with_generated_headers(struct arena *arena, const struct configuration *configuration,
                                         const string_list *flags);

#endif
