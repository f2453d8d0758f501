/* The one list of a finding's fields, by which findings are written, read and copied. */
#ifndef XSPACED_ANALYSIS_REPORT_FINDING_CODEC_H
#define XSPACED_ANALYSIS_REPORT_FINDING_CODEC_H

#include "analysis/report/report.h"
#include "support/codec.h"

/* The codec's context must be the report that the spans are in. A finding's rule is left to the caller, since only the
 * table of rules can find one by its name. */
void code_span(struct codec *codec, struct span *span);
void code_note(struct codec *codec, struct note *note);
void code_edit(struct codec *codec, struct edit *edit);
void code_finding_fields(struct codec *codec, struct finding *finding);

/* Returns the same place as a span of `report`, whose list of files may grow. */
struct span copy_span(struct report *report, const struct report *from, struct span span);
/* Returns a copy that lives in `report` and has its spans there. It is not added to the report's findings. */
struct finding copy_finding(struct report *report, const struct report *from, const struct finding *finding);

#endif
