/* Gives the parser the headers that build scripts would write. They go into the cache, and never into the project. */
#ifndef XSPACED_SERVER_PROJECT_GENERATED_HEADERS_H
#define XSPACED_SERVER_PROJECT_GENERATED_HEADERS_H

#include "server/project/scripts/configuration.h"

enum { GENERATED_SETS_KEPT = 256 };

/* Returns a copy of a source's flags in the arena, with the folders that lead to the configuration's headers. It adds a
 * path to `watched` that goes away if those are deleted. If they can be stored nowhere, the flags are as they were. */
string_list flags_with_generated_headers(struct arena *arena, const struct configuration *configuration,
                                         const struct built_source *source, string_list *watched);

#endif
