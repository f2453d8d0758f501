/* What the user has asked of the findings: severities from the settings, and `xspaced: ignore` comments. */
#ifndef XSPACED_ANALYSIS_DIAGNOSTICS_POLICY_POLICY_H
#define XSPACED_ANALYSIS_DIAGNOSTICS_POLICY_POLICY_H

#include "analysis/report/report.h"
#include "analysis/sources/request.h"

/* The last step of every report, taken once. It sets severities, drops what is off or ignored, adds `unused-ignore`
 * hints and, for the editor, the fix that silences a finding. Then it sorts the findings by path and offset, keeping
 * the order of equals. An `incomplete-analysis` finding is never dropped.
 * Comments are read from the request's unsaved text, or else from the disk. */
void report_apply_policy(struct report *report, const struct analysis_request *request);

#endif
