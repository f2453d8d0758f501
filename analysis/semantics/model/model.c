#include "analysis/semantics/model/model.h"

#include "analysis/compilers/toolchain/words.h"
#include "support/path.h"
#include "support/thread.h"

const struct source_file *file_of(const struct model *model, struct place place) {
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

struct span span_of(const struct model *model, struct report *report, struct place place) {
    return place.file ? (struct span){report_file(report, path_of(model, place)), place.begin, place.end}
                      : (struct span){0};
}

unsigned line_of(const struct model *model, struct place place) {
    return sources_line(model->sources, path_of(model, place), place.begin);
}

bool is_users(const struct model *model, struct place place) {
    return is_users_place(model->device->facts, model->ownership, place) ||
           is_users_place(model->host->facts, model->ownership, place);
}

static bool is_users_source(const struct source_file *file, const void *model) {
    return !file->is_system_header && is_users(model, (struct place){.file = file->key});
}

const scanned_files *users_files(const struct model *model) {
    scan_files(model->macros, is_users_source, model, &model->macros->users_files);
    return &model->macros->users_files;
}

bool knows_program(const struct model *model) {
    return model->build->is_scripted || model->request->command.origin == COMMAND_OWN;
}

struct memory_task {
    struct model *model;
    struct arena arena;
};

static void map_models_memory(void *context) {
    struct memory_task *task = context;
    struct model *model = task->model;
    const char *unit = model->request->unit_path;
    bool is_source = word_is_among(path_extension(unit), ".cu .hip .cpp .cc .cxx");
    bool is_linked = knows_program(model) && model->request->wants_summary;
    model->memory =
        map_memory(&task->arena, model->host, model->device,
                   (struct mapped_unit){model->subject, is_source ? file_key(unit) : 0, is_linked, model->ownership});
}

/* The two can run at once, since both only read the programs. Only the map of memory uses the ownership, and only the
 * runs use the macros. */
static void interpret_bodies(struct model *model) {
    struct memory_task task = {.model = model};
    struct thread thread;
    thread_start(&thread, map_models_memory, &task);
    thread_move_aside(&thread);
    model->execution = execute_programs(model->macros, model->host, model->device, model->subject);
    thread_await(&thread);
    arena_adopt(model->arena, &task.arena);
}

struct model *model_new(struct macros *macros, struct ownership *ownership) {
    struct arena *arena = macros->arena;
    struct sources *sources = macros->sources;
    const struct build *build = macros->build;
    const struct facts *const *facts = macros->facts;
    struct model *model = arena_new(arena, struct model);
    *model = (struct model){.arena = arena,
                            .request = sources->request,
                            .build = build,
                            .dialect = dialect_of(build),
                            .behaviour = behaviour_of(build),
                            .targets = targets_of(arena, build),
                            .macros = macros,
                            .sources = sources,
                            .ownership = ownership,
                            .chains = arena_new(arena, struct chain_cache),
                            .subject = file_key(sources->request->path)};
    model->covered = parsed_targets(&model->targets);
    ownership_begin(ownership, model->request);
    const struct space_rules *rules = &model->behaviour->spaces;
    model->host = model->device =
        program_build(arena, facts[PASS_DEVICE], parsed_target(build, PASS_DEVICE), rules, model->ownership);
    if (facts[PASS_HOST] != facts[PASS_DEVICE])
        model->host = program_build(arena, facts[PASS_HOST], parsed_target(build, PASS_HOST), rules, model->ownership);
    interpret_bodies(model);
    return model;
}
