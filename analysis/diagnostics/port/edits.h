/* All the edits that a port can make, as one patch: specifiers on a chain's members, and the remedies of its obstacles.
 */
#ifndef XSPACED_ANALYSIS_DIAGNOSTICS_PORT_EDITS_H
#define XSPACED_ANALYSIS_DIAGNOSTICS_PORT_EDITS_H

#include "analysis/diagnostics/fixes/editing.h"

/* All of it lives in the model's arena. */
struct port_edits {
    struct patch patch;
    const char **specifiers; /* for each member, what it is given; NULL if it cannot be edited */
    const char **remedies;   /* for each obstacle, what its edit does; NULL if it is left */
};

struct port_edits port_edits_of(const struct model *model, const struct chain *chain);
/* Offers the port of a host function whose chain has obstacles. Its title says what is left. It is not offered if only
 * an analysis of the whole project can tell the right edits. */
void offer_port(const struct model *model, patch_list *patches, const struct node *function);

#endif
