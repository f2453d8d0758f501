/* The compilations that a set of fixes can affect, and what the fixes do to each. Private to this folder. */
#ifndef XSPACED_SERVER_FIXING_UNITS_H
#define XSPACED_SERVER_FIXING_UNITS_H

#include "server/fixing/vetting.h"
#include "support/map.h"

/* The result of analysing a unit with one text. A zeroed outcome is not known yet. */
struct outcome {
    struct report *report;
    struct report *link; /* from when it comes until it is merged into the report */
    bool is_linked;
    /* Once the report is complete, these say where its findings are in the text as it is. They are in its arena. */
    uint64_t *keys;     /* for each finding, a hash of its rule and that place */
    struct map gravest; /* a finding for each of those keys */
};

struct compilation {
    struct analysis_request request; /* for the text as it is */
    const struct job *origin;        /* if it stands for the job of some fixables; else NULL */
    string_list files;               /* the real paths of the files to be edited that it reads */
    bool may_read_anything;
    struct outcome before, after;
};
typedef ARRAY(struct compilation *) unit_list;

/* Makes a unit for each request of the fixables, and one for each reader that none of those covers. */
unit_list units_of(struct arena *arena, const fixable_list *fixables, const struct readers *readers);
bool unit_is_affected_by(const struct compilation *unit, const struct offered_fix *fix);
/* Adds the next analysis, if any, that it takes to judge what the files' splices do to the unit. */
void ask_about_unit(struct arena *arena, struct compilation *unit, const edited_files *files, needed_analyses *needed);
void outcome_release(struct outcome *outcome);

/* These are for a unit that needs no more analyses. */

/* Says what harm the edits do to the unit, or returns NULL. With `removes_comments`, every new finding is harm. */
const char *harm_to(struct arena *arena, const struct compilation *unit, bool removes_comments);
/* Whether the unit was analysed with nothing missing. */
bool is_fully_analysed(const struct compilation *unit);
/* clang leaves a call that it rejects unresolved, so what that call would have instantiated or reached is not seen. */
bool errors_may_hide_findings(const struct compilation *unit);
bool has_finding(const struct compilation *unit, const struct fixable *fixable);

#endif
