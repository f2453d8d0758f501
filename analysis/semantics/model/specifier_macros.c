#include "analysis/semantics/model/specifier_macros.h"

#include "analysis/compilers/toolchain/words.h"
#include "support/lexer.h"
#include "support/path.h"

enum { DEEPEST_MACRO = 8, DEEPEST_RANKED = 31 };

/* Adds the text's specifiers to the macro. Returns false if the text has anything else. */
static bool read_specifiers(const struct model *model, struct text text, struct specifier_macro *macro, int depth) {
    for (uint32_t at = skip_blanks(text, 0), end; at < text.length; at = skip_blanks(text, end)) {
        end = text.bytes[at] == '[' ? skip_brackets(text, at) : skip_token(text, at);
        char *word = arena_alloc(model->arena, end - at + 1), *out = word;
        for (uint32_t part = at; part < end; part++)
            if (!strchr(" \t", text.bytes[part])) *out++ = text.bytes[part];
        if (word_is_among(word, "__host__ __device__")) {
            macro->space |= equals(word, "__host__") ? SPACE_HOST : SPACE_DEVICE;
        } else if (word_is_among(word, "[=] [=,*this]")) {
            macro->captures = equals(word, "[=]") ? CAPTURES_COPIES : CAPTURES_COPIES_AND_OBJECT;
        } else if (word_is_among(word, "inline __inline__ __forceinline__")) {
            macro->says_inline = true;
            macro->forces_inline |= equals(word, "__forceinline__");
        } else if (equals(word, "__attribute__")) {
            end = skip_brackets(text, skip_blanks(text, end));
            macro->forces_inline = true;
            if (find_word(text, at, end, "always_inline") == end) return false;
        } else {
            const struct macro_definition *inner =
                live_definition(model->macros, viewpoint_on(model, PASS_DEVICE), word).definition;
            if (!inner || inner->has_parameters || depth == DEEPEST_MACRO ||
                !read_specifiers(model, inner->body, macro, depth + 1))
                return false;
        }
    }
    return true;
}

const struct specifier_macro *specifier_macro_named(const struct model *model, const char *word) {
    struct found_definition live = live_definition(model->macros, viewpoint_on(model, PASS_DEVICE), word);
    if (!live.definition || live.definition->has_parameters ||
        (live.file && is_toolkit_file(model->build, live.file->path)))
        return NULL;
    struct specifier_macro *macro = arena_new(model->arena, struct specifier_macro);
    macro->name = live.definition->name;
    if (live.file)
        macro->place = (struct place){live.file->key, live.definition->at, live.definition->at + (uint32_t)strlen(word),
                                      live.file->is_system_header};
    return read_specifiers(model, live.definition->body, macro, 0) && macro->space ? macro : NULL;
}

/* Specifier macros are sought in the project's files, and in libraries that the command names with -isystem. */
static bool may_have_macros(const struct source_file *file, const void *context) {
    const struct build *build = context;
    if (!file->is_system_header) return true;
    array_each (flag, &build->include_flags)
        if (path_is_inside(file->path, *flag) && !is_toolkit_file(build, file->path)) return true;
    return false;
}

static bool mentions_any(struct text body, const string_list *words, size_t first) {
    for (size_t index = first; index < words->count; index++)
        if (text_contains(body, words->items[index])) return true;
    return false;
}

/* Collects the macros whose bodies have `__device__`, then those that name one of these, and so on. */
static void find_specifier_names(const struct model *model, string_list *names) {
    scanned_files files = {0};
    scan_files(model->macros, may_have_macros, model->build, &files);
    array_push(model->macros->arena, names, "__device__");
    for (size_t first = 0, next; first < names->count; first = next) {
        next = names->count;
        array_each (scanned, &files)
            array_each (item, &scanned->directives->definitions) {
                const struct macro_definition *definition = *item;
                if (!definition->has_parameters && mentions_any(definition->body, names, first) &&
                    !string_list_has(names, definition->name) && specifier_macro_named(model, definition->name))
                    array_push(model->macros->arena, names, definition->name);
            }
    }
}

/* Counts the word's occurrences outside directives. */
static long count_of_word(struct text text, const char *word) {
    long count = 0;
    uint32_t end = (uint32_t)text.length;
    for (uint32_t at = 0; text_contains(text_slice(text, at, end), word) && (at = find_word(text, at, end, word)) < end;
         at = skip_token(text, at))
        count += byte_at(text, skip_blanks(text, line_start(text, at))) != '#';
    return count;
}

/* A macro that another specifier macro expands to is taken for a library's internal name. */
static bool is_inner(const struct model *model, const string_list *names, const struct specifier_macro *macro) {
    array_each (name, names) {
        const struct macro_definition *other =
            live_definition(model->macros, viewpoint_on(model, PASS_DEVICE), *name).definition;
        if (other && word_is_at(other->body, 0, macro->name) && specifier_macro_named(model, *name) &&
            specifier_macro_named(model, *name)->says_inline == macro->says_inline)
            return true;
    }
    return macro->name[0] == '_';
}

/* A library's public macros are usually fewer includes away than those of the libraries that it uses. */
static long include_depth(const struct model *model, struct place place) {
    long depth = 0;
    for (const struct source_file *file; depth < DEEPEST_RANKED && place.file && (file = file_of(model, place));
         depth++)
        place = file->included_at;
    return depth;
}

static long merit_of(const struct model *model, const struct specifier_macro *macro, struct macro_query query,
                     struct place place) {
    long uses = count_of_word(text_at(model, place), macro->name);
    long fit = (uses * 8) + (is_inner(model, &model->macros->specifier_names, macro) ? 0 : 4) +
               (macro->forces_inline ? 0 : 2) + (macro->says_inline == query.is_inline);
    return (((fit * (DEEPEST_RANKED + 1)) - include_depth(model, macro->place)) * 256) - (long)strlen(macro->name);
}

bool can_be_inline(const struct function *function) {
    return function->body.file && (is_discardable(function) || function->declarations.count == 1);
}

const struct specifier_macro *specifier_macro_for(const struct model *model, struct macro_query query,
                                                  struct place place) {
    string_list *names = &model->macros->specifier_names;
    if (!names->count) find_specifier_names(model, names);
    const struct specifier_macro *best = NULL;
    long best_merit = 0;
    for (size_t index = 1; index < names->count; index++) {
        const struct specifier_macro *macro = specifier_macro_named(model, names->items[index]);
        if (macro->space != query.space || macro->captures != query.captures ||
            (macro->says_inline && !query.may_be_inline) ||
            (macro->place.file && !comes_before(model->device->facts, macro->place, place)))
            continue;
        long merit = merit_of(model, macro, query, place);
        if (best && merit <= best_merit) continue;
        best = macro;
        best_merit = merit;
    }
    return best;
}

bool has_written_captures(const struct model *model, const struct node *lambda) {
    return lambda->lambda && byte_at(text_at(model, introducer_of(lambda)), introducer_of(lambda).begin) == '[';
}

const char *macro_that_copies_object(const struct model *model, const struct node *lambda) {
    struct place introducer = introducer_of(lambda);
    const char *word = copy_identifier(model->arena, text_at(model, introducer), introducer.begin);
    const struct specifier_macro *own = *word ? specifier_macro_named(model, word) : NULL;
    if (!own || own->captures != CAPTURES_COPIES) return NULL;
    const struct specifier_macro *macro = specifier_macro_for(
        model, (struct macro_query){own->space, .captures = CAPTURES_COPIES_AND_OBJECT}, introducer);
    return macro ? macro->name : NULL;
}
