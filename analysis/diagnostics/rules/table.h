/* Every rule, for `explain`, settings and ignore comments. */
#ifndef XSPACED_ANALYSIS_DIAGNOSTICS_RULES_TABLE_H
#define XSPACED_ANALYSIS_DIAGNOSTICS_RULES_TABLE_H

#include "analysis/report/rule.h"

#include <stddef.h>

/* The rules are in the order of the manual. */
size_t rule_count(void);
const struct rule *rule_at(size_t index);
/* Returns NULL for an unknown name. */
const struct rule *rule_named(const char *name);

#endif
