/* All that a run has to say, gathered from its reports and ready for any format. */
#ifndef XSPACED_SERVER_CLI_RESULTS_H
#define XSPACED_SERVER_CLI_RESULTS_H

#include "server/cli/places.h"
#include "server/cli/terminal.h"
#include "server/cli/totals.h"
#include "server/fixing/fixable.h"

struct placed_note {
    struct location place;
    const char *message;
    enum path_position position;
};

struct placed_finding {
    const struct rule *rule;
    enum severity severity;
    struct location place;
    const char *message;
    ARRAY(struct placed_note) notes;
    const char *subject; /* the file whose analysis found it */
    size_t position;     /* in that file's report */
    bool is_reached_by_kernel;
    bool is_indirect;        /* another file's analysis, or a link, found it */
    uint64_t identity;       /* once settled: a hash of what a baseline knows it by, with the path as shown */
    unsigned occurrence;     /* its number among those with that identity, from 1 */
    struct fixable *fixable; /* NULL if it has no fix */
};

/* Something wrong with the call or the project, not with the code. */
struct problem {
    enum severity severity; /* an error means that something went unchecked */
    const char *path;       /* as shown; or NULL */
    unsigned line;          /* 0 if it is not known */
    const char *message;
};

/* The caller sets the atlas and zeroes the rest. Everything lives in the atlas's arena. */
struct results {
    struct atlas atlas;
    ARRAY(struct placed_finding) findings;
    ARRAY(struct problem) problems;
    struct map problems_seen;
    size_t checked_files, incomplete_files, skipped_files, files_on_stand_ins, guessed_files;
    size_t saved_files, unsaved_files; /* by their reports' `is_saved` */
    struct totals totals;
    bool has_baseline;
    size_t baselined_findings, unneeded_entries;
};

/* Adds the report's findings, and counts it. */
void results_add_report(struct results *results, const struct report *report);
void results_add_findings(struct results *results, const struct report *report);
/* Counts the report among the files that were checked. */
void results_count_report(struct results *results, const struct report *report);
/* Adds a problem, and prints it on standard error at once. A repeat is dropped, unless it is more severe. The path is
 * absolute, or as it is shown, or NULL. */
void results_add_problem(struct results *results, enum severity severity, const char *path, unsigned line,
                         const char *format, ...) __attribute__((format(printf, 5, 6)));
/* Sorts the findings, and keeps one of any that several files led to. The order of the reports makes no difference. */
void results_settle(struct results *results);

size_t results_count(const struct results *results, enum severity severity);
bool results_have_error_problem(const struct results *results);
/* Whether nothing that was asked for went unchecked. */
bool results_are_complete(const struct results *results);

/* Prints the start of a line as a compiler does: the place, and a label such as `error`. */
void print_label(const struct location *place, enum tone tone, const char *label);
/* Prints the place's line, and carets under it. */
void print_excerpt(const struct location *place);

/* Each of these prints the results on standard output. */
void print_as_text(const struct results *results);
void print_as_json(const struct results *results);
void print_as_sarif(const struct results *results);
void print_as_github(const struct results *results);

#endif
