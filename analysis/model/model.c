#include "analysis/model/model.h"

static const struct source_file *file_of(const struct model *model, struct place place) {
    const struct source_file *file = facts_file(model->device->facts, place.file);
    return file ? file : facts_file(model->host->facts, place.file);
}

const char *path_of(const struct model *model, struct place place) {
    const struct source_file *file = file_of(model, place);
    return file && place.file != PREAMBLE_FILE ? file->path : model->request->path;
}

struct text text_at(const struct model *model, struct place place) {
    return sources_text(model->sources, path_of(model, place));
}

bool is_users(const struct model *model, struct place place) {
    return is_users_place(model->device->facts, model->ownership, place) ||
           is_users_place(model->host->facts, model->ownership, place);
}

static int liveliness(const struct node *node) {
    return is_reached(node, REACH_DEVICE) + is_reached(node, REACH_NAMED) + !is_pattern(node->function);
}

const struct node *node_around(const struct program *program, struct place place) {
    const struct node *best = NULL;
    array_each (item, &program->nodes) {
        const struct node *node = *item;
        struct place extent = node->function->extent;
        if (!is_non_system(node->function->place)) break;
        if (!place_contains(extent, place) || is_implicit(node->function)) continue;
        uint32_t best_end = best ? best->function->extent.end : UINT32_MAX;
        if (extent.end < best_end || (best && extent.end == best_end && liveliness(node) > liveliness(best)))
            best = node;
    }
    return best;
}

struct model *model_new(struct arena *arena, struct sources *sources, struct ownership *ownership, target_list targets,
                        const struct facts *const facts[PASS_COUNT]) {
    const struct build *build = targets.items->build;
    struct model *model = arena_new(arena, struct model);
    *model = (struct model){.arena = arena,
                            .request = sources->request,
                            .build = build,
                            .dialect = dialect_of(build),
                            .targets = targets,
                            .sources = sources,
                            .ownership = ownership,
                            .subject = file_key(sources->request->path)};
    ownership_begin(ownership, model->request);
    const struct space_rules *rules = &model->dialect->spaces;
    model->host = model->device =
        program_build(arena, facts[PASS_DEVICE], (struct target){build, PASS_DEVICE}, rules, model->ownership);
    if (facts[PASS_HOST] != facts[PASS_DEVICE])
        model->host =
            program_build(arena, facts[PASS_HOST], (struct target){build, PASS_HOST}, rules, model->ownership);
    model->memory = map_memory(arena, model->host, model->device, model->subject);
    return model;
}
