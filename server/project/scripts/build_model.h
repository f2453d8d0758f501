/* The model of a project's build, from its scripts alone. There is one for each top script, which holds a
 * configuration for each choice of options that has been tried. Calls block on the disk. One thread at a time. */
#ifndef XSPACED_SERVER_PROJECT_SCRIPTS_BUILD_MODEL_H
#define XSPACED_SERVER_PROJECT_SCRIPTS_BUILD_MODEL_H

#include "server/project/scripts/configuration.h"

/* A zeroed shelf is empty. It owns the models, and all that the functions below return but the lists themselves.
 * Results are valid until the next `models_refresh` or `models_release`. */
struct model_shelf {
    struct build_model *newest;
};

/* Drops the models whose files have changed, and the oldest ones if there are too many. */
void models_refresh(struct model_shelf *shelf);
void models_release(struct model_shelf *shelf);

struct scripted_build {
    const struct configuration *configuration; /* NULL if no script says anything */
    const struct built_source *source;         /* NULL only if `configuration` is */
    bool is_own;         /* the scripts build this very file; or else `source` is the nearest GPU source or fallback */
    string_list watched; /* the paths whose change can change the answer; the list is in the caller's arena */
};

/* Finds how the scripts in the folders from `root` down to the file build it: as GPU code if any choice of options does
 * so, and otherwise keeping the defaults. The answer does not depend on what was asked before. */
struct scripted_build models_find(struct model_shelf *shelf, struct arena *arena, const char *root, const char *path);

/* Returns a compilation of the source, as GPU code if there is one, or NULL. It tries far fewer options for a C++ file
 * than `models_find` does. Unless it is GPU code, this appends what to watch. */
const struct built_source *models_source(struct model_shelf *shelf, struct arena *arena, const char *root,
                                         const char *path, string_list *watched);

/* Lists the GPU sources under `folder` that the scripts from `root` down to that folder build, with the GPU switched on
 * and other options at their defaults. Each has its target. A file may come more than once. */
built_sources models_gpu_sources(struct model_shelf *shelf, struct arena *arena, const char *root, const char *folder);

/* Returns the target that has this `path` in any model on the shelf, or NULL. */
const struct built_target *models_target(const struct model_shelf *shelf, const char *path);

#endif
