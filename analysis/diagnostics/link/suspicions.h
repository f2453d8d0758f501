/* Which of the subjects' handovers are worth the analysis of another source, and which sources settle them.
 *
 * Nearly every call into another file passes the address of some object, and nearly every result is used on the host,
 * so to follow them all would take the whole program. A handover is followed only if something speaks against it: the
 * units at hand, or the text of the function at its other end. */
#ifndef XSPACED_ANALYSIS_DIAGNOSTICS_LINK_SUSPICIONS_H
#define XSPACED_ANALYSIS_DIAGNOSTICS_LINK_SUSPICIONS_H

#include "analysis/diagnostics/link/linker.h"
#include "analysis/diagnostics/link/source_search.h"

/* All is borrowed. */
struct suspicions {
    const link_units *units;
    bool has_gaps;
    struct source_search *search;
    const program_sources *sources;
};

/* Seeks the sources whose text plainly has the next step on the way of a suspected pointer: the function's definition,
 * or a store to the member or variable. */
void seek_likely_sources(struct suspicions suspicions, struct sought_names *sought);
/* Seeks every source that may define such a function, and the callers that could make a subject's capture a fault. */
void seek_suspected_functions(struct suspicions suspicions, struct sought_names *sought);
/* Once the stores at hand make a fault, seeks every source that could have another store, even with no name for it. */
void seek_clearing_stores(struct suspicions suspicions, struct sought_names *sought);

#endif
