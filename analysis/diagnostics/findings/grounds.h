/* The files that a finding rests on, besides those that it points to. A change to a header can put a fault into code
 * that only calls one of its functions, or only uses one of its macros, and `check HEADER` must report that. */
#ifndef XSPACED_ANALYSIS_DIAGNOSTICS_FINDINGS_GROUNDS_H
#define XSPACED_ANALYSIS_DIAGNOSTICS_FINDINGS_GROUNDS_H

#include "analysis/diagnostics/findings/arbiter.h"

/* Holds what the findings in one function have in common, in the model's arena. It starts zeroed. */
struct grounds_cache {
    struct map uses, constants_files; /* both by node */
};

/* The paths of the files that declare the function around the candidate and whatever is named there, and of those that
 * define a macro of these declarations or of a conditional around them. The list is in the arena. */
string_list grounds_of(struct arena *arena, const struct model *model, struct grounds_cache *cache,
                       const struct candidate *candidate);

#endif
