/* The memory that a piece of queued work reads and writes. */
#ifndef XSPACED_ANALYSIS_SEMANTICS_EXECUTION_FOOTPRINTS_H
#define XSPACED_ANALYSIS_SEMANTICS_EXECUTION_FOOTPRINTS_H

#include "analysis/semantics/execution/run.h"

/* One byte that the host, a copy or a kernel's first thread is sure to use. */
struct probe {
    const struct term *address;
    bool writes;
};

typedef ARRAY(struct probe) probe_list;

/* Set the first field, and either the launch or the parts of a copy. The kernel is run when it is first asked about. */
struct footprint {
    const struct guard *guard;
    const struct launch *launch;
    const struct term *target, *source, *bytes; /* each may be NULL */
    struct run *kernel;
};

probe_list probes_of(struct run *run, struct footprint *footprint);
/* Returns whether the work is sure to write the probe's byte, or to read one that the probe writes; and sets `writes`
 * to which. */
bool collides(struct run *run, struct footprint *footprint, struct probe probe, bool *writes);

#endif
