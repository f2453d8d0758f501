#include "server/project/guess.h"

#include "analysis/compilers/toolchain/invocation.h"
#include "server/project/stated/statements.h"
#include "support/path.h"

#include <limits.h>

/* Only entries inside the project count, since a database further up may be another's. C is used only if no C++ is. */
static const struct entry *nearest_cpp_entry(const struct database *database, const char *path, const char *root) {
    const struct entry *nearest = NULL;
    unsigned long least = ULONG_MAX;
    array_each (entry, &database->entries) {
        unsigned long distance = path_distance(path, entry->path) + (ends_with(entry->path, ".c") ? ULONG_MAX / 2 : 0);
        if (distance >= least || !path_is_inside(entry->path, root) || !path_is_host_source(entry->path)) continue;
        least = distance;
        nearest = entry;
    }
    return nearest;
}

static void borrow_from_cpp(struct statements *statements, const struct database *database) {
    const struct entry *entry = nearest_cpp_entry(database, statements->path, statements->root);
    if (!entry) return;
    struct compile_command command = entry_command(statements->arena, entry);
    struct invocation invocation;
    invocation_read(statements->arena, &command, &invocation);
    array_each (path, &invocation.response_files.paths) array_push(statements->arena, &statements->files, *path);
    const char *source = arena_format(statements->arena, "the entry of %s", entry->path);
    statements_add(statements, (struct stated_flags){source, invocation.directory, invocation.arguments, false});
}

static bool includes_torch(const struct source_scan *scan) {
    array_each (include, &scan->includes)
        if (starts_with(include->name, "torch/") || starts_with(include->name, "ATen/") ||
            starts_with(include->name, "c10/"))
            return true;
    return false;
}

static const char *advice_for(const struct statements *statements, const struct database *database) {
    struct arena *arena = statements->arena;
    if (database && database->entries.count)
        return arena_format(arena,
                            "'%s' has no command for this kind of GPU code: configure the build with it turned on",
                            database->path);
    if (!statements->database_command) return "to get a compilation database, run your build as 'bear -- COMMAND'";
    return arena_format(arena, "to get a compilation database, run '%s' in %s", statements->database_command,
                        statements->database_folder);
}

void guess_command(struct arena *arena, struct resolution *resolution, const char *root, const struct source_scan *scan,
                   const struct database *database) {
    struct analysis_request *request = &resolution->request;
    enum compiler_choice *compiler = &request->overrides.compiler;
    bool is_hip = *compiler == COMPILER_HIP || ends_with(request->unit_path, ".hip");
    struct statements statements = {arena, request->unit_path, root, .uses_torch = includes_torch(scan)};
    statements_gather(&statements, is_hip ? LANGUAGE_HIP : LANGUAGE_CUDA);
    if (database) borrow_from_cpp(&statements, database);

    request->command.origin = COMMAND_GUESSED;
    array_each (flags, &statements.flags) array_push(arena, &request->command.stated, *flags);
    if (*compiler == COMPILER_FROM_COMMAND) *compiler = statements.compiler;
    array_each (path, &statements.files) array_push(arena, &resolution->watched, *path);
    resolution->database_advice = advice_for(&statements, database);
    resolution->lacks_torch = statements.lacks_torch;
}
