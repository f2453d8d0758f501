/* The compilations that a set of fixes can affect, and what the fixes do to each. Private to this folder. */
#ifndef XSPACED_SERVER_FIXING_UNITS_H
#define XSPACED_SERVER_FIXING_UNITS_H

#include "server/fixing/vetting.h"

struct unit {
    struct analysis_request request;       /* for the text as it is */
    const struct analysis_request *origin; /* if it stands for the request of some fixables; else NULL */
    string_list files;                     /* the real paths of the files to be edited that it reads */
    bool may_read_anything;
    struct report *before, *after; /* NULL until they are needed. The vetting owns them */
};
typedef ARRAY(struct unit *) unit_list;

/* One for each request of the fixables, and one for each reader that none of those covers. */
unit_list units_of(struct arena *arena, const fixable_list *fixables, const struct readers *readers);
bool unit_reads(const struct unit *unit, const char *real_path);
bool unit_is_affected_by(const struct unit *unit, const struct offered_fix *fix);
/* Its request, with the new text of the files that it reads. It borrows both. */
struct analysis_request request_with_edits(struct arena *arena, const struct unit *unit, const edited_files *files);

/* These judge `after`, which must be the report for the files' splices. */

/* Whether it has anything that might be harm, and so must be compared with `before`. */
bool needs_comparison(const struct unit *unit);
/* What the edits have done to the unit, in words; or NULL. `removes_comments` makes every new finding count. */
const char *harm_to(struct arena *arena, const struct unit *unit, const edited_files *files, bool removes_comments);
/* Whether the unit was analysed with nothing missing. */
bool is_fully_analysed(const struct unit *unit);
/* clang leaves a call that it rejects unresolved, so what that call would have instantiated or reached is not seen. */
bool errors_may_hide_findings(const struct unit *unit);
bool has_finding(const struct unit *unit, const edited_files *files, const struct fixable *fixable);

#endif
