/* Findings across the files of one program, from their summaries alone. The cost is linear in those. */
#ifndef XSPACED_ANALYSIS_DIAGNOSTICS_LINK_LINKER_H
#define XSPACED_ANALYSIS_DIAGNOSTICS_LINK_LINKER_H

#include "analysis/report/merging.h"

struct link_unit {
    const struct report *report; /* borrowed */
    bool is_subject;             /* its findings are wanted */
    /* What the link has to say of it: findings, to which no policy has been applied. NULL if there is nothing. The
     * caller frees it. */
    struct report *linked;
    struct finding_index flagged; /* of `linked`, and private to the link */
};
typedef ARRAY(struct link_unit) link_units;

/* Of two definitions, the later unit's is the one at fault; if that is no subject, the earlier is told. `has_gaps` says
 * that a file which may define what these lack is not among them. */
void link_program(link_units *units, bool has_gaps);

#endif
