#include "server/project/problem.h"

#include <errno.h>

void problem_add(struct problem_log *log, unsigned line, const char *format, ...) {
    if (log->problems.count > PROBLEMS_PER_FILE_LIMIT) return;
    const char *message = "there are more mistakes from here on";
    if (log->problems.count < PROBLEMS_PER_FILE_LIMIT) {
        va_list arguments;
        va_start(arguments, format);
        message = arena_vformat(log->arena, format, arguments);
        va_end(arguments);
    }
    array_push(log->arena, &log->problems,
               (struct project_problem){log->path, log->path ? line : 0, message, log->hides_code});
}

void problem_add_unreadable(struct problem_log *log, int error, size_t limit) {
    if (error == EFBIG)
        problem_add(log, 0, "the file is larger than the limit of %zu MiB", limit >> 20);
    else
        problem_add(log, 0, "cannot read the file: %s", error == EINVAL ? "it is not a regular file" : strerror(error));
}

void problems_copy(struct arena *arena, project_problems *to, const project_problems *from) {
    array_each (problem, from) {
        array_push(arena, to,
                   (struct project_problem){arena_string(arena, problem->path), problem->line,
                                            arena_string(arena, problem->message), problem->hides_code});
    }
}
