#include "server/project/scripts/build_model.h"

#include "analysis/compilers/toolchain/invocation.h"
#include "server/project/scripts/model.h"
#include "support/file.h"
#include "support/path.h"

#include <limits.h>

enum { MODELS_KEPT = 32 };

/* The kinds of script, in the order in which they are believed. */
static const struct script_kind {
    const char *names[4]; /* a folder's script is the first of these that it has */
    void (*interpret)(struct script_run *run);
} kinds[] = {
    {{"CMakeLists.txt", "cmake/CMakeLists.txt"}, interpret_cmake},
    {{"GNUmakefile", "makefile", "Makefile"}, interpret_make},
};

typedef ARRAY(struct build_model *) model_list;

const struct configuration *model_configuration(struct build_model *model, const choice_list *choices) {
    uint64_t hash = choices_hash(choices);
    struct configuration *configuration = map_get(&model->by_choices, &hash, sizeof hash);
    if (configuration || model->configurations.count == MODEL_CONFIGURATIONS_LIMIT) return configuration;
    configuration = arena_new(&model->arena, struct configuration);
    array_each (choice, choices) array_push(&model->arena, &configuration->choices, *choice);
    struct arena scratch = {0};
    model->interpret(&(struct script_run){model->script, model->folder, configuration, &model->arena, &scratch,
                                          .files = &model->files, .strings = &model->strings});
    arena_release(&scratch);
    *map_slot(&model->arena, &model->by_choices, &hash, sizeof hash) = configuration;
    array_push(&model->arena, &model->configurations, configuration);
    return configuration;
}

static void drop_model(struct build_model **link) {
    struct build_model *model = *link;
    *link = model->older;
    arena_release(&model->arena);
    free(model);
}

void models_refresh(struct model_shelf *shelf) {
    size_t kept = 0;
    for (struct build_model **link = &shelf->newest; *link;) {
        if (kept == MODELS_KEPT || (*link)->configurations.count == MODEL_CONFIGURATIONS_LIMIT ||
            !script_files_hold(&(*link)->files)) {
            drop_model(link);
        } else {
            link = &(*link)->older;
            kept++;
        }
    }
}

void models_release(struct model_shelf *shelf) {
    while (shelf->newest) drop_model(&shelf->newest);
}

static struct build_model *model_of(struct model_shelf *shelf, const struct script_kind *kind, const char *script) {
    for (struct build_model *model = shelf->newest; model; model = model->older)
        if (equals(model->script, script)) return model;
    struct build_model *model = must_calloc(sizeof *model);
    model->script = arena_string(&model->arena, script);
    model->folder = path_parent(&model->arena, script);
    model->interpret = kind->interpret;
    model->older = shelf->newest;
    return shelf->newest = model;
}

static const char *script_in(struct arena *arena, const struct script_kind *kind, const char *folder,
                             string_list *watched) {
    for (const char *const *name = kind->names; *name; name++) {
        const char *script = path_resolve(arena, folder, *name);
        array_push(arena, watched, script);
        if (file_is_regular(script)) return script;
    }
    return NULL;
}

/* Lists the models of the scripts from the root down to the folder, outermost first. None is interpreted yet. */
static model_list models_around(struct model_shelf *shelf, struct arena *arena, const char *root, const char *folder,
                                string_list *watched) {
    string_list folders = {0};
    array_push(arena, &folders, folder);
    while (!equals(folder, root) && !equals(folder, "/"))
        array_push(arena, &folders, folder = path_parent(arena, folder));
    model_list models = {0};
    for (const struct script_kind *kind = kinds; kind < kinds + COUNT_OF(kinds); kind++)
        for (size_t index = folders.count; index-- > 0;) {
            const char *script = script_in(arena, kind, folders.items[index], watched);
            if (script) array_push(arena, &models, model_of(shelf, kind, script));
        }
    return models;
}

/* A script that an outer one has entered, or that is written to be entered, means nothing without that one. */
static bool is_part_of(struct build_model *model, const struct build_model *outer,
                       const struct configuration *configuration) {
    return model->interpret == outer->interpret && (string_list_has(&configuration->folders, model->folder) ||
                                                    model_configuration(model, &(choice_list){0})->is_fragment);
}

static void drop_parts(model_list *models, size_t outer, const struct configuration *configuration) {
    size_t kept = outer + 1;
    for (size_t index = kept; index < models->count; index++)
        if (!is_part_of(models->items[index], models->items[outer], configuration))
            models->items[kept++] = models->items[index];
    models->count = kept;
}

static void consider_lenders(const struct configuration *configuration, const built_sources *lenders, const char *path,
                             struct scripted_build *build) {
    unsigned long least = build->source ? path_distance(path, build->source->path) : ULONG_MAX;
    array_each (lender, lenders) {
        unsigned long distance = path_distance(path, (*lender)->path);
        if (!is_built_for_gpu(*lender) || distance >= least) continue;
        if (ends_with(path, ".hip") && (*lender)->compiler != COMPILER_HIP && lenders == &configuration->sources)
            continue;
        least = distance;
        build->configuration = configuration;
        build->source = *lender;
    }
}

struct scripted_build models_find(struct model_shelf *shelf, struct arena *arena, const char *root, const char *path) {
    struct scripted_build build = {0}, fallback = {0};
    model_list models = models_around(shelf, arena, root, path_parent(arena, path), &build.watched);
    for (size_t index = 0; index < models.count && !(build.is_own && is_built_for_gpu(build.source)); index++) {
        struct build_model *model = models.items[index];
        const struct configuration *configuration = model_configuration_for(model, path);
        script_files_watch(&model->files, model->folder, arena, &build.watched);
        drop_parts(&models, index, configuration);
        const struct built_source *own = map_get_string(&configuration->by_path, path);
        if (own && (!build.is_own || is_built_for_gpu(own)))
            build = (struct scripted_build){configuration, own, true, build.watched};
        if (build.is_own) continue;
        consider_lenders(configuration, &configuration->sources, path, &build);
        consider_lenders(configuration, &configuration->fallbacks, path, &fallback);
    }
    /* A header is part of some source nearby, but an unlisted source has no claim to its neighbour's flags. */
    if (fallback.source && !build.is_own && (!build.source || path_is_source(path)))
        build = (struct scripted_build){fallback.configuration, fallback.source, false, build.watched};
    return build;
}

static bool has_gpu_code_in_cpp_files(const struct configuration *configuration) {
    array_each (source, &configuration->sources)
        if (is_built_for_gpu(*source) && path_is_host_source((*source)->path)) return true;
    return false;
}

const struct built_source *models_source(struct model_shelf *shelf, struct arena *arena, const char *root,
                                         const char *path, string_list *watched) {
    model_list models = models_around(shelf, arena, root, path_parent(arena, path), watched);
    const struct built_source *plain = NULL;
    for (size_t index = 0; index < models.count; index++) {
        struct build_model *model = models.items[index];
        const struct configuration *configuration =
            model_configuration_for(model, path_is_gpu_source(path) ? path : model->folder);
        if (!map_get_string(&configuration->by_path, path) && has_gpu_code_in_cpp_files(configuration))
            configuration = model_configuration_for(model, path);
        const struct built_source *source = map_get_string(&configuration->by_path, path);
        if (is_built_for_gpu(source)) return source;
        if (!plain) plain = source;
        script_files_watch(&model->files, model->folder, arena, watched);
        drop_parts(&models, index, configuration);
    }
    return plain;
}

built_sources models_gpu_sources(struct model_shelf *shelf, struct arena *arena, const char *root, const char *folder) {
    built_sources sources = {0};
    model_list models = models_around(shelf, arena, root, folder, &(string_list){0});
    for (size_t index = 0; index < models.count; index++) {
        const struct configuration *configuration =
            model_configuration_for(models.items[index], models.items[index]->folder);
        drop_parts(&models, index, configuration);
        array_each (source, &configuration->sources)
            if (is_built_for_gpu(*source) && path_is_inside((*source)->path, folder))
                array_push(arena, &sources, *source);
    }
    return sources;
}

const struct built_target *models_target(const struct model_shelf *shelf, const char *path) {
    for (const struct build_model *model = shelf->newest; model; model = model->older) {
        if (!path_is_inside(path, model->script)) continue;
        array_each (configuration, &model->configurations)
            array_each (target, &(*configuration)->targets)
                if (equals((*target)->path, path)) return *target;
    }
    return NULL;
}
