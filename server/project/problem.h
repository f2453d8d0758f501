/* Recording mistakes in a project's files. */
#ifndef XSPACED_SERVER_PROJECT_PROBLEM_H
#define XSPACED_SERVER_PROJECT_PROBLEM_H

#include "server/project/project.h"

enum { PROBLEMS_PER_FILE_LIMIT = 20 };

/* A log holds the mistakes of one file. The caller sets `arena` and `path`, and zeroes the rest. */
struct problem_log {
    struct arena *arena;
    const char *path; /* NULL for the editor's settings, which have no lines */
    project_problems problems;
    bool hides_code; /* for the problems that are added next */
};

/* Past the limit, one last problem says that there are more. */
void problem_add(struct problem_log *log, unsigned line, const char *format, ...) __attribute__((format(printf, 3, 4)));
/* Logs an error that `file_read` returned. */
void problem_add_unreadable(struct problem_log *log, int error, size_t limit);

void problems_copy(struct arena *arena, project_problems *to, const project_problems *from);

#endif
