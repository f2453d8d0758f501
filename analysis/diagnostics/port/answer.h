/* Answers a request's port query, as far as one unit shows. */
#ifndef XSPACED_ANALYSIS_DIAGNOSTICS_PORT_ANSWER_H
#define XSPACED_ANALYSIS_DIAGNOSTICS_PORT_ANSWER_H

#include "analysis/semantics/model/model.h"

/* Sets the report's `porting`. */
void add_porting(const struct model *model, struct report *report);
/* Adds a port site for the name of each host function that the subject declares. */
void add_port_sites(const struct model *model, struct report *report);

#endif
