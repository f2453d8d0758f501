/* The words for what lies behind a gap in the analysis, and for what cures it. */
#ifndef XSPACED_ANALYSIS_DIAGNOSTICS_WORDING_CAUSES_H
#define XSPACED_ANALYSIS_DIAGNOSTICS_WORDING_CAUSES_H

#include "analysis/semantics/model/macro_causes.h"

/* All of it is in the model's arena. */
struct cause {
    const char *advice; /* NULL if nothing is known */
    string_list flags;  /* see a finding's `missing_flags` */
};

/* These two are about the model's parse error. */
struct cause cause_of_missing_header(const struct model *model);
struct cause cause_of_error(const struct model *model);

struct cause cause_of_hidden_code(const struct model *model, struct arm arm);
/* Returns the directive that decides the arm, on one line and in quotes. */
const char *quoted_directive(const struct model *model, struct arm arm);

#endif
