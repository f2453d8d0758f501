/* Which other sources of a program a link needs, so that it finds in its subjects what a link of them all would. The
 * summaries at hand tell which names matter, and the other sources' text tells which of them may have those names. */
#ifndef XSPACED_ANALYSIS_DIAGNOSTICS_LINK_GATHERING_H
#define XSPACED_ANALYSIS_DIAGNOSTICS_LINK_GATHERING_H

#include "analysis/diagnostics/link/linker.h"
#include "analysis/diagnostics/link/source_search.h"

/* The caller sets `sources` and the search's request, which are borrowed, and `is_for_editor`, and zeroes the rest. */
struct gathering {
    const program_sources *sources;
    struct source_search search;
    bool is_for_editor; /* see `gathering_link` */
    struct arena arena;
    link_units units;
    struct map taken; /* the paths that are among the units, or are left out */
    struct map defined_on_device;
    struct map searches; /* the hashes of those that have been made */
    size_t taken_piecemeal;
    bool has_gaps;
};

enum unit_role {
    UNIT_SUBJECT, /* its findings are wanted */
    UNIT_SUPPORT, /* it is there only for the subjects' sake */
};

/* Borrows the report. A report without a whole summary leaves a gap in the link. */
void gathering_add(struct gathering *gathering, const struct report *report, enum unit_role role);
/* Keeps a source from being asked for, as when it is among the units under another name. */
void gathering_leave_out(struct gathering *gathering, const char *path);
/* Returns the sources whose reports must be added next, in the gathering's arena, or none once all are there. */
program_sources gathering_next(struct gathering *gathering);
/* Links the units in the order of their paths. For an editor the subject goes last, so that a duplicate is shown in it.
 * The gathering owns what the link finds. */
void gathering_link(struct gathering *gathering);
void gathering_release(struct gathering *gathering);

/* The request for a source's summary, from that of another file of its program. It borrows both. */
struct analysis_request request_for_summary(const struct analysis_request *like, const struct program_source *source);

#endif
