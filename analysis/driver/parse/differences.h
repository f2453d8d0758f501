/* Whether the two passes of an imitated compiler can see different code, so that both must be parsed. */
#ifndef XSPACED_ANALYSIS_DRIVER_PARSE_DIFFERENCES_H
#define XSPACED_ANALYSIS_DRIVER_PARSE_DIFFERENCES_H

#include "analysis/driver/parse/pass.h"

/* Says whether the file or its project's headers can tell the passes apart. Under clang any code can. */
bool users_code_has_arch_conditional(const struct pass_run *run);
/* Before a parse this goes by the file and its precompiled headers, and afterwards by all that the file includes. */
bool pass_may_differ_from_other(const struct pass_run *run);

#endif
