/* What a pass gives the parser, and what it must know of a parse to use its facts again. Private to the driver. */
#ifndef XSPACED_ANALYSIS_DRIVER_PARSE_UNITS_H
#define XSPACED_ANALYSIS_DRIVER_PARSE_UNITS_H

#include "analysis/driver/parse/pass.h"

/* The unit stands on the precompiled includes, without the warm layer. It is in the run's arena. */
struct unit unit_of(struct pass_run *run, enum unit_mode mode);
/* Gives a unit that skims the preamble, for a run that has no layers. */
struct unit skimming_unit_of(struct pass_run *run);
/* Gives the same unit on the warm layer. */
struct unit unit_on(const struct warm *warm, struct unit unit);
/* The caller frees the facts, which are NULL if libclang gave up. */
struct facts *parse_unit(struct pass_run *run, const struct unit *unit);
bool failed_to_start(const struct facts *facts);

struct text subject_text(struct pass_run *run);
/* Hashes everything that the facts depend on, except the subject's own text. */
uint64_t inputs_hash(struct pass_run *run, const struct unit *unit, const struct facts *facts);
/* The history's full facts can be read only while this holds: none of their layers has been replaced. */
bool stands_on_same_headers(const struct pass_history *history);
struct text_change change_since_full(struct pass_run *run);
/* The history takes the facts, which may be NULL, in place of its full ones. */
void keep_as_full(struct pass_run *run, const struct unit *unit, struct facts *facts);

#endif
