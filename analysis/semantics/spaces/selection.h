/* Which of the facts' functions and variables make up a program. A library's host code is left out unless other code
 * leads to it or it concerns the GPU, since it can have no finding: PyTorch's headers have 68,000 such functions. */
#ifndef XSPACED_ANALYSIS_SEMANTICS_SPACES_SELECTION_H
#define XSPACED_ANALYSIS_SEMANTICS_SPACES_SELECTION_H

#include "analysis/semantics/spaces/program.h"

/* Fills in the program's variables, and its nodes with their `function` and `is_users`, in no particular order. */
void select_entities(struct arena *arena, struct program *program, struct ownership *ownership);

#endif
