/* Which other sources of a program a link needs. Their text tells, with no parser: one that never has a name cannot
 * define it or use it, except through a macro or a header. */
#ifndef XSPACED_ANALYSIS_LINK_GATHERING_H
#define XSPACED_ANALYSIS_LINK_GATHERING_H

#include "analysis/input/request.h"
#include "analysis/link/linker.h"
#include "support/map.h"

/* Set `sources` and `request`, which are borrowed, and zero the rest. */
struct gathering {
    const program_sources *sources;
    const struct analysis_request *request; /* for its unsaved files; or NULL */
    struct arena arena;
    link_units units;
    struct map taken;  /* paths */
    struct map wishes; /* by word */
    struct map defined_on_device;
    size_t wish_count, wishes_tried;
    bool has_gaps, has_tried_plain_sources;
};

enum unit_role {
    UNIT_SUBJECT, /* its findings are wanted */
    UNIT_SUPPORT, /* it is there for the sake of those */
};

/* Borrows the report. One without a whole summary leaves a gap. */
void gathering_add(struct gathering *gathering, const struct report *report, enum unit_role role);
/* It will not be asked for: it may be among the units under another name. */
void gathering_leave_out(struct gathering *gathering, const char *path);
/* Those whose reports are to be added next, in the gathering's arena; none once all are there. */
program_sources gathering_next(struct gathering *gathering);
/* Links the units in the order of their paths; for an editor the subject last, so that a duplicate is shown in it. What
 * it finds is the gathering's. */
void gathering_link(struct gathering *gathering);
void gathering_release(struct gathering *gathering);

/* The request for a source's summary, from that of another file of its program. It borrows both. */
struct analysis_request request_for_summary(const struct analysis_request *like, const struct program_source *source);

#endif
