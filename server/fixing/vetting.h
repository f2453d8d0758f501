/* Which fixes may be made with nobody watching, for `check --fix` and the editor's "fix all". Each finding's first safe
 * fix is tried in memory, on every compilation that reads a file which it edits. One that leaves its finding, or gives
 * any of them a new error, warning or gap, is dropped, and the finding's next safe fix is tried.
 *
 * It runs no analysis itself and writes nothing: its owner runs what `vetting_next` asks for, until that is nothing. */
#ifndef XSPACED_SERVER_FIXING_VETTING_H
#define XSPACED_SERVER_FIXING_VETTING_H

#include "server/fixing/fixable.h"

/* A fix that affects more compilations than this is left. */
enum { MOST_UNITS_PER_FIX = 1000 };

struct edited_file {
    const char *path, *real_path;
    struct text text;       /* as it was analysed */
    splice_list splices;    /* of the fixes that are made */
    const char *why_barred; /* NULL if it may be edited */
};
typedef ARRAY(struct edited_file *) edited_files;

struct vetting_input {
    fixable_list fixables;  /* their outcomes are set */
    struct readers readers; /* of their `files_of_safe_fixes` */
    const char *root;       /* no file outside it is edited */
    bool has_linked_all;    /* the findings are those of a complete check and link of the whole database */
    /* This is called once for each file to be edited, just after its text is read. It and its context may be NULL. */
    const char *(*why_barred)(void *context, const char *real_path);
    void *context;
};

struct needed_analysis {
    struct job job;
    struct report **report; /* where the owner puts the complete report, which the vetting then owns */
};
typedef ARRAY(struct needed_analysis) needed_analyses;

/* The vetting borrows all that the input points to. It lives in the arena, as do the outcomes. */
struct vetting *vetting_new(struct arena *arena, struct vetting_input input);
/* Returns the analyses that the vetting needs next, which may run in parallel, or none once it has decided. They are
 * valid until the next call, before which each must have its report. */
needed_analyses vetting_next(struct vetting *vetting);
/* Returns the files that the accepted fixes change. Call it once the vetting has decided. */
edited_files vetting_result(const struct vetting *vetting);
/* Frees the reports that it holds. The outcomes and the result stay. */
void vetting_release(struct vetting *vetting);

#endif
