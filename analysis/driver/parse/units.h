/* What a pass gives the parser, and what it must know of a parse to use its facts again. Private to this folder. */
#ifndef XSPACED_ANALYSIS_DRIVER_PARSE_UNITS_H
#define XSPACED_ANALYSIS_DRIVER_PARSE_UNITS_H

#include "analysis/driver/parse/pass.h"

/* On the precompiled includes, without the warm layer. In the run's arena. */
struct unit unit_of(struct pass_run *run, enum unit_mode mode);
/* The same unit on the warm layer. */
struct unit unit_on(const struct warm *warm, struct unit unit);
/* NULL if libclang gave up. The caller frees it. */
struct facts *parse_unit(struct pass_run *run, const struct unit *unit);
bool failed_to_start(const struct facts *facts);

struct text subject_text(struct pass_run *run);
/* A hash of everything but the subject's own text that the facts depend on. */
uint64_t context_of(struct pass_run *run, const struct unit *unit, const struct facts *facts);
/* Whether the state's full facts can be read: their layers have not been replaced. */
bool stands_on_same_headers(const struct pass_state *state);
struct text_change change_since_full(struct pass_run *run);
/* Makes them the state's full facts, in place of any that it has. They may be NULL. */
void keep_as_full(struct pass_run *run, const struct unit *unit, struct facts *facts);

#endif
