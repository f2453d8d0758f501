#include "analysis/semantics/model/availability.h"

#include "analysis/compilers/toolchain/architecture.h"
#include "analysis/compilers/toolchain/words.h"
#include "support/lexer.h"
#include "support/path.h"

/* A file with more unknown names than this is half written, and searching the toolkit for each would only cost time. */
enum { MOST_NAMES_SOUGHT = 16 };

struct macro_value is_compiled_for(const struct model *model, struct viewpoint viewpoint, struct place place) {
    const struct source_file *file = file_of(model, place);
    return takes_branch(model->macros, viewpoint,
                        file ? branch_at(directives_of(model->macros, file), place.begin) : NULL);
}

static bool is_declared_for(const struct model *model, const char *architecture, struct place place) {
    struct viewpoint viewpoint = {PASS_DEVICE, architecture, cuda_arch_of(architecture)};
    return !is_false(is_compiled_for(model, viewpoint, place));
}

/* Returns the oldest architecture that differs from its predecessors in compiling the place, or NULL if none does. */
static const char *turning_point(const struct model *model, struct place place) {
    const char *architecture = next_sm(model->arena, "");
    bool at_first = is_declared_for(model, architecture, place);
    while (architecture && is_declared_for(model, architecture, place) == at_first)
        architecture = next_sm(model->arena, architecture);
    return architecture;
}

/* Returns whether the parameters have each word of the types. Qualifiers and namespaces need not be repeated. */
static bool has_words_of(struct arena *arena, struct text parameters, const char *types) {
    struct text text = as_text(types);
    for (uint32_t at = 0; at < text.length; at = next_token(text, at)) {
        uint32_t end = identifier_end(text, at);
        const char *word = arena_copy(arena, types + at, end - at);
        if (end == at || types[end] == ':' || word_is_among(word, "const volatile struct")) continue;
        if (find_word(parameters, 0, (uint32_t)parameters.length, word) == parameters.length) return false;
    }
    return true;
}

static bool declares(const struct model *model, struct text text, uint32_t previous, uint32_t name,
                     struct sought_name sought) {
    uint32_t open = next_token(text, name);
    bool is_type = word_is_at(text, previous, "struct") || word_is_at(text, previous, "class") ||
                   word_is_at(text, previous, "namespace");
    bool is_function = byte_at(text, open) == '(' && !word_is_at(text, previous, "return") &&
                       (is_identifier_byte(text.bytes[previous]) || strchr("*&>)", text.bytes[previous]));
    if (!sought.types) return is_type || is_function;
    return (is_function || (is_type && byte_at(text, open) == '<')) &&
           has_words_of(model->arena, text_slice(text, open, skip_brackets(text, open)), sought.types);
}

static bool is_compilers_file(const struct model *model, const char *path) {
    const char *resources = model->build->resource_directory;
    return is_toolkit_file(model->build, path) || (resources && path_is_inside(path, resources));
}

/* Looks in one file for declarations of the name. Returns false if the current target has one too. */
static bool search_file(const struct model *model, const struct source_file *file, struct sought_name sought,
                        struct lack *lack) {
    struct text text = sources_text(model->sources, file->path);
    if (!text_contains(text, sought.name)) return true;
    for (uint32_t previous = skip_blanks(text, 0), at; (at = next_token(text, previous)) < text.length; previous = at) {
        if (!word_is_at(text, at, sought.name) || !declares(model, text, previous, at, sought)) continue;
        struct place place = {file->key, at, identifier_end(text, at), true};
        if (is_declared_for(model, model->build->architecture, place)) return false;
        const char *since = turning_point(model, place);
        if (since && (!lack->since || cuda_arch_of(since) < cuda_arch_of(lack->since)))
            *lack = (struct lack){since, cuda_arch_of(since) > model->build->cuda_arch, .declaration = place};
    }
    return true;
}

static struct lack lack_of_name(const struct model *model, struct sought_name sought) {
    struct lack lack = {0};
    for (const struct facts *layer = model->device->facts; layer; layer = layer->below)
        array_each (file, &layer->files)
            if (is_compilers_file(model, (*file)->path) && !search_file(model, *file, sought, &lack))
                return (struct lack){0};
    return lack;
}

static struct lack clash_with_toolkit(const struct model *model, const struct parser_error *error) {
    array_each (note, &error->notes) {
        bool is_toolkits = note->place.in_system_header && is_compilers_file(model, path_of(model, note->place));
        const char *since = is_toolkits ? turning_point(model, note->place) : NULL;
        if (since) return (struct lack){since, .is_clash = true, .declaration = note->place};
    }
    return (struct lack){0};
}

/* An unknown word is most often one that is being typed. */
static bool is_worth_seeking(const struct parser_error *error) {
    return error->sought.name &&
           (error->sought.types || error->clues & CLUE_OTHER_ARCHITECTURE || equals(error->sought.name, "wmma"));
}

static bool host_has_error_at(const struct model *model, struct place place) {
    return model->host != model->device && has_error_at(model->host, place);
}

void find_lacks(struct model *model) {
    if (!model->build->cuda_arch || !is_certain(model->device->target)) return;
    struct map by_name = {0};
    size_t sought_count = 0;
    array_each (error, &model->device->facts->errors) {
        struct lack *lack = NULL;
        if (error->kind == ERROR_REDEFINITION) {
            lack = arena_new(model->arena, struct lack);
            *lack = clash_with_toolkit(model, error);
        } else if (is_worth_seeking(error) &&
                   (!model->dialect->is_imitated || !host_has_error_at(model, error->place))) {
            const char *key =
                arena_format(model->arena, "%s %s", error->sought.name, error->sought.types ? error->sought.types : "");
            lack = map_get_string(&by_name, key);
            if (!lack && sought_count++ < MOST_NAMES_SOUGHT) {
                map_put_string(model->arena, &by_name, key, lack = arena_new(model->arena, struct lack));
                *lack = lack_of_name(model, error->sought);
            }
        }
        if (lack && lack->since)
            *map_slot(model->arena, &model->lacks, &error->place, offsetof(struct place, end)) = lack;
    }
}

const struct lack *lack_behind(const struct model *model, const struct parser_error *error) {
    return map_get(&model->lacks, &error->place, offsetof(struct place, end));
}

static bool is_in_unused_template(const struct program *program, struct place place) {
    bool is_in_template = false;
    each_overlap (body, &program->bodies, first_byte_of(place)) {
        if (!is_pattern(((const struct node *)body->item)->function)) return false;
        is_in_template = true;
    }
    return is_in_template;
}

bool is_in_skipped_template(const struct model *model, const struct program *program,
                            const struct parser_error *error) {
    if (!model->dialect->skips_unused_device_templates || program != model->device || !is_non_system(error->place))
        return false;
    bool is_device_only =
        lack_behind(model, error) ||
        (program != model->host && !model->build->omits_pass[PASS_HOST] && !host_has_error_at(model, error->place));
    if (!is_device_only) return false;
    struct text text = text_at(model, error->place);
    bool is_preprocessors = byte_at(text, skip_blanks(text, line_start(text, error->place.begin))) == '#';
    return !is_preprocessors && is_in_unused_template(program, error->place);
}

bool follows_lack(const struct model *model, const struct parser_error *error) {
    const struct node *around = map_is_empty(&model->lacks) ? NULL : node_around(model->device, error->place);
    if (!around || host_has_error_at(model, error->place)) return false;
    struct place before = around->function->extent;
    before.end = error->place.begin;
    each_overlap (earlier, &model->device->errors_by_start, before)
        if (lack_behind(model, earlier->item)) return true;
    return false;
}
