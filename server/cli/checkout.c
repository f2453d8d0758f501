#include "server/cli/checkout.h"

#include "server/project/database_search.h"
#include "server/project/extent.h"
#include "support/disk.h"
#include "support/file.h"
#include "support/path.h"

#include <stdlib.h>

static bool is_submodule(struct arena *arena, const char *top, const char *outer) {
    return outer && file_is_regular(path_resolve(arena, top, ".git")) &&
           file_is_regular(path_resolve(arena, outer, ".gitmodules"));
}

/* A submodule counts as part of the repository around it. A repository around the whole workspace is the machine's
 * own. */
static const char *checkout_around(struct arena *arena, const char *path, const char *workspace) {
    const char *real = disk_real_path(arena, path), *top = real ? repository_around(arena, real) : NULL;
    for (const char *outer; top && is_submodule(arena, top, outer = repository_around(arena, path_parent(arena, top)));)
        top = outer;
    if (!top || folder_is_shared(top)) return NULL;
    return workspace && path_is_inside(workspace, top) ? workspace : top;
}

static const char *first_file(struct arena *arena, struct project *project, const struct options *options) {
    if (options->operands.count) return disk_resolve(arena, options->directory, options->operands.items[0]);
    struct project_sources sources;
    project_list_sources(project, arena, options->directory, &sources);
    /* A source outside the build folder is preferred, since those inside it are generated. */
    array_each (path, &sources.paths)
        if (!sources.is_from_database || !path_is_inside(*path, path_parent(arena, sources.databases.items[0])))
            return *path;
    return sources.paths.count ? sources.paths.items[0] : options->directory;
}

const char *checkout_top(struct arena *arena, struct project *project, const struct options *options) {
    const char *variable = getenv("GITHUB_WORKSPACE");
    const char *workspace = variable && variable[0] == '/' ? disk_real_path(arena, variable) : NULL;
    const char *top = checkout_around(arena, options->directory, workspace);
    if (!top) top = checkout_around(arena, first_file(arena, project, options), workspace);
    if (top) return top;
    return workspace ? workspace : options->directory;
}
