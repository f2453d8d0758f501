/* Which other sources may change what the link finds of members, global variables and captured references. */
#ifndef XSPACED_ANALYSIS_DIAGNOSTICS_LINK_POINTERS_H
#define XSPACED_ANALYSIS_DIAGNOSTICS_LINK_POINTERS_H

#include "analysis/diagnostics/link/linker.h"
#include "analysis/diagnostics/link/mentions.h"

/* Seeks the likeliest store to each member or variable that a subject uses and no unit stores to: a constructor, or the
 * definition. Once the stores at hand make a fault, it seeks every source that could have another. It also seeks the
 * callers that could make a subject's capture a fault. */
void seek_for_pointers(const link_units *units, bool has_gaps, struct sought_names *sought);

#endif
