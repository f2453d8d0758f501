/* What the link of several files shares with the rules on pointers. */
#ifndef XSPACED_ANALYSIS_DIAGNOSTICS_RULES_POINTERS_H
#define XSPACED_ANALYSIS_DIAGNOSTICS_RULES_POINTERS_H

#include "analysis/semantics/memory/memory.h"

const struct rule *rule_for_fault(const struct memory_fault *fault);

#endif
