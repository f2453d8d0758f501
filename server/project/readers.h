/* Every compilation that reads some of a project's files, GPU code or not: those that an edit of the files can break.
 * It errs on the side of too many. Every branch of an #if counts, and so does every database in the project's usual
 * build folders, and every source in the project that none of them lists. */
#ifndef XSPACED_SERVER_PROJECT_READERS_H
#define XSPACED_SERVER_PROJECT_READERS_H

#include "server/project/project.h"

struct reader {
    const char *path;
    struct compile_command command; /* with no arguments if no database lists the source */
    bool is_gpu_code;
    bool has_computed_include; /* a macro pastes a header's name together, so it may read the other files too */
    string_list files;         /* the files asked about that it is, or includes */
};

struct readers {
    ARRAY(struct reader) list;
    size_t source_count; /* of the whole project, where a source counts once for each of its entries */
    const char *gap;     /* why some may be missing, in words; or NULL */
};

/* `subject` is a file whose settings and databases apply, and `files` are real paths. With no files, every source
 * counts as a reader. The result lives in the arena. */
struct readers project_readers(struct project *project, struct arena *arena, const char *subject,
                               const string_list *files);
/* Returns every source of the project, once for each of its entries, and the GPU code first. */
program_sources project_all_sources(struct project *project, struct arena *arena, const char *subject);

#endif
