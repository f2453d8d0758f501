/* A finding with its fixes, apart from its report, and what can be told of those fixes without an analysis. */
#ifndef XSPACED_SERVER_FIXING_FIXABLE_H
#define XSPACED_SERVER_FIXING_FIXABLE_H

#include "analysis/report/report.h"
#include "server/fixing/splices.h"
#include "server/project/extent.h"
#include "server/project/readers.h"
#include "server/workers/job.h"

struct file_edit {
    const char *path; /* as the parser came to the file */
    const char *real_path;
    struct splice splice;
};

struct offered_fix {
    const char *title;
    enum fix_safety safety;
    ARRAY(struct file_edit) edits;
};

struct fixable {
    const struct rule *rule;
    const char *real_path;
    size_t offset;
    ARRAY(struct offered_fix) fixes; /* as the finding has them */
    /* The owner sets this to the job whose report has the finding, with the `other_sources` that its link needs. */
    const struct job *job;

    /* A vetting sets these. If it sets none, the finding has no fix at all. */
    const struct offered_fix *made;
    const char *why_left;
    bool is_postponed; /* its fix overlaps one that is made */
};
typedef ARRAY(struct fixable *) fixable_list;

/* Copies the finding and its fixes into the arena. */
struct fixable *fixable_of(struct arena *arena, const struct report *report, const struct finding *finding);
/* Returns whether the analysis met nothing that could have hidden a finding or changed the choice of a fix. */
bool report_is_sound(const struct report *report);
/* Whether the request is about a library's file. An analysis takes the file that it is about for the user's, but a
 * database lists the sources of libraries too. `directory` is where the user is. */
bool is_about_library(const struct analysis_request *request, const char *directory);
/* The real paths of the files that the safe fixes edit, each once. */
string_list files_of_safe_fixes(struct arena *arena, const fixable_list *fixables);

/* Returns a plain C++ source that the fix would break, by writing what only a GPU compiler knows, or NULL. */
const struct reader *plain_reader_broken_by(const struct readers *readers, const struct offered_fix *fix);

/* Returns the real path of the repository that holds the landmarks' file; with none, that of its project or folder. */
const char *root_for_fixes(struct arena *arena, struct landmarks landmarks);
/* Whether the file is inside the root, and in no repository of its own there, such as a submodule. */
bool is_inside_root(const char *root, const char *real_path);

#endif
