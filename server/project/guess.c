#include "server/project/guess.h"

#include "analysis/compilers/toolchain/invocation.h"
#include "server/project/generated_headers.h"
#include "server/project/stated/statements.h"
#include "support/buffer.h"
#include "support/lexer.h"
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
    statements_add(statements, (struct stated_flags){source, invocation.directory, .words = invocation.arguments});
}

static bool includes_torch(const struct source_scan *scan) {
    array_each (include, &scan->includes)
        if (starts_with(include->name, "torch/") || starts_with(include->name, "ATen/") ||
            starts_with(include->name, "c10/"))
            return true;
    return false;
}

/* The advice is a command that the user may paste into a shell. */
static bool is_plain_word(const char *word) {
    while (is_identifier_byte(*word) || *word == '.' || *word == '-') word++;
    return !*word;
}

/* Returns the options that the scripts need to build the file, as they would be given to the command. */
static const char *options_in_words(struct statements *statements, const struct scripted_build *scripted) {
    if (!scripted->is_own || !scripted->source || !scripted->configuration) return "";
    bool is_cmake = equals(path_name(scripted->source->script), "CMakeLists.txt");
    if (is_cmake != starts_with(statements->database_command, "cmake")) return "";
    struct buffer words = {0};
    array_each (choice, &scripted->configuration->choices)
        if (!choice->is_assumption && is_plain_word(choice->name) && is_plain_word(choice->value))
            buffer_format(&words, " %s%s=%s", is_cmake ? "-D" : "", choice->name, choice->value);
    return buffer_finish(&words, statements->arena);
}

static const char *advice_for(struct statements *statements, const struct scripted_build *scripted,
                              const struct database *database) {
    struct arena *arena = statements->arena;
    if (scripted->is_own && scripted->source->is_built_by_custom_command)
        return "CMake's database leaves out what FindCUDA or FindHIP builds: to get one that has it, run your build as "
               "'bear -- COMMAND'";
    if (database && database->entries.count)
        return arena_format(arena,
                            "'%s' has no command for this kind of GPU code: configure the build with it turned on",
                            database->path);
    if (!statements->database_command) return "to get a compilation database, run your build as 'bear -- COMMAND'";
    return arena_format(arena, "to get a compilation database, run '%s%s' in %s", statements->database_command,
                        options_in_words(statements, scripted), statements->database_folder);
}

/* The flags of the build scripts come first, so that those which were written for editors have the last word. */
static void gather_flags(struct statements *statements, const struct scripted_build *scripted,
                         enum compiler_choice compiler) {
    struct arena *arena = statements->arena;
    const struct built_source *source = scripted->source;
    if (source) {
        statements->uses_torch |= scripted->configuration->uses_torch;
        struct stated_flags flags = {
            arena_string(arena, source->script), arena_string(arena, source->directory),
            flags_with_generated_headers(arena, scripted->configuration, source, &statements->files),
            .is_own = scripted->is_own && source->target};
        if (flags.is_own || flags.words.count) array_push(arena, &statements->flags, flags);
    }
    bool is_hip = compiler == COMPILER_HIP || ends_with(statements->path, ".hip");
    statements_gather(statements, is_hip ? LANGUAGE_HIP : LANGUAGE_CUDA);
}

static struct compile_command guessed_command(const struct statements *statements) {
    struct compile_command command = {path_parent(statements->arena, statements->path), .origin = COMMAND_GUESSED};
    array_each (flags, &statements->flags) array_push(statements->arena, &command.stated, *flags);
    return command;
}

static const char *root_of_unit(const struct query *query) {
    const struct analysis_request *request = &query->resolution->request;
    return outermost_root(&request->header_roots, path_parent(query->arena, request->unit_path));
}

const struct built_source *scripted_source(struct query *query) {
    if (!path_is_source(query->path) || query_has_gpu_entries(query)) return NULL;
    return models_source(query_models(query), query->arena, root_of_unit(query), query->path,
                         &query->resolution->watched);
}

/* Another file's compiler is believed only for a .cu file whose own #include lines do not tell its language. */
static void choose_compiler(struct query *query, const struct scripted_build *scripted) {
    struct analysis_request *request = &query->resolution->request;
    if (query->settings.overrides.compiler != COMPILER_FROM_COMMAND || !is_built_for_gpu(scripted->source)) return;
    const struct source_scan *scan = source_tree_scan(query_tree(query), request->unit_path);
    bool is_contradicted = scripted->source->compiler == COMPILER_HIP ? scan->looks_like_cuda : scan->looks_like_hip;
    if (scripted->is_own || (ends_with(request->unit_path, ".cu") && !is_contradicted))
        request->overrides.compiler = scripted->source->compiler;
}

/* Sources that are built only on an assumption may never be linked together, and a limit may have hidden flags. */
static bool is_linked(const struct scripted_build *scripted) {
    if (!scripted->is_own || !is_built_for_gpu(scripted->source) || !scripted->source->target) return false;
    array_each (choice, &scripted->configuration->choices)
        if (choice->is_assumption) return false;
    return !scripted->configuration->limit;
}

static struct script_place copy_of_place(struct arena *arena, struct script_place place) {
    return (struct script_place){arena_string(arena, place.path), place.line};
}

static struct script_gaps gaps_of(struct arena *arena, const struct configuration *configuration) {
    struct script_gaps gaps = {.limit = arena_string(arena, configuration->limit)};
    array_each (absence, &configuration->absences)
        array_push(
            arena, &gaps.absences,
            (struct absence){absence->kind, arena_string(arena, absence->name), copy_of_place(arena, absence->place)});
    array_each (macro, &configuration->uncertain_macros)
        array_push(arena, &gaps.uncertain_macros,
                   (struct uncertain_macro){arena_string(arena, macro->name), copy_of_place(arena, macro->place)});
    return gaps;
}

void guess_command(struct query *query) {
    struct arena *arena = query->arena;
    struct resolution *resolution = query->resolution;
    struct analysis_request *request = &resolution->request;
    const char *unit = request->unit_path, *root = root_of_unit(query);
    struct scripted_build scripted = models_find(query_models(query), arena, root, unit);
    choose_compiler(query, &scripted);
    struct statements statements = {arena, unit, root,
                                    .uses_torch = includes_torch(source_tree_scan(query_tree(query), unit))};
    gather_flags(&statements, &scripted, request->overrides.compiler);
    if (query->database && !scripted.is_own) borrow_from_cpp(&statements, query->database);

    request->command = guessed_command(&statements);
    array_each (path, &scripted.watched) array_push(arena, &resolution->watched, *path);
    array_each (path, &statements.files) array_push(arena, &resolution->watched, *path);
    if (scripted.configuration) request->script_gaps = gaps_of(arena, scripted.configuration);
    resolution->database_advice = advice_for(&statements, &scripted, query->database);
    resolution->lacks_torch = statements.lacks_torch;
    if (is_linked(&scripted))
        array_push(arena, &resolution->targets,
                   (struct unit_target){arena_string(arena, scripted.source->target->path), NULL, request->command});
}

program_sources sources_of_scripted_target(struct project *project, struct arena *arena, const char *target) {
    program_sources sources = {0};
    const struct built_target *built = models_target(&project->models, target);
    if (!built || !built->sources.count) return sources;
    struct map seen = {0};
    string_list roots = header_roots(arena, (struct landmarks){built->sources.items[0]->script, &project->workspace,
                                                               .directory = project->directory});
    array_each (item, &built->sources) {
        const struct built_source *source = *item;
        if (!map_first_sight(arena, &seen, source->path, strlen(source->path))) continue;
        struct statements statements = {arena, arena_string(arena, source->path),
                                        .root = outermost_root(&roots, path_parent(arena, source->path))};
        gather_flags(&statements, &(struct scripted_build){built->configuration, source, .is_own = true},
                     source->compiler);
        array_push(arena, &sources,
                   (struct program_source){statements.path, guessed_command(&statements), is_built_for_gpu(source)});
    }
    return sources;
}
