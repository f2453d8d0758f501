#include "analysis/semantics/macros/switches.h"

#include "support/lexer.h"

#include <ctype.h>
#include <inttypes.h>

enum { MOST_FLAGS = 6, MOST_CANDIDATES = 24, MOST_EVALUATIONS = 600, DEEPEST_DERIVATION = 4 };

struct candidate {
    const char *name, *flag;
};

struct search {
    struct macros *macros;
    struct viewpoint viewpoint;
    const struct branch *branch;
    struct macro_filter filter;
    bool was_skipped;
    struct map followed; /* the macros whose definitions have been read */
    ARRAY(struct candidate) candidates;
    ARRAY(struct candidate) chosen;
    unsigned evaluations;
};

static struct macro_permit permit_for(const struct search *search, const char *name) {
    return search->filter.ask ? search->filter.ask(search->filter.context, name)
                              : (struct macro_permit){.is_allowed = true, .may_override = true};
}

static bool has_flag_for(const string_list *flags, const char *option, const char *name) {
    array_each (flag, flags)
        if (starts_with(*flag, option) && word_is_at(as_text(*flag), (uint32_t)strlen(option), name)) return true;
    return false;
}

/* A default under `#ifndef` gives way to a flag. An include guard would too, but is no switch. */
static bool is_free(struct search *search, const char *name) {
    if ((name[0] == '_' && (name[1] == '_' || isupper((unsigned char)name[1]))) ||
        has_flag_for(&search->macros->build->macros[search->viewpoint.pass], "-U", name) ||
        has_flag_for(&search->macros->sources->request->overrides.extra_flags, "-D", name))
        return false;
    array_each (each, definitions_of(search->macros, search->viewpoint.pass, name)) {
        const struct macro_definition *definition = each->definition;
        const struct branch *branch = definition->branch;
        bool is_default = branch && branch->default_for && equals(branch->default_for, name) && definition->body.length;
        if (!each->file) return permit_for(search, name).may_override;
        if (each->file->is_system_header ||
            (!is_default && !is_false(takes_branch(search->macros, search->viewpoint, branch))))
            return false;
    }
    return true;
}

/* `definition` is what follows `-D`. */
static void add_candidate(struct search *search, const char *name, const char *definition) {
    struct arena *arena = search->macros->arena;
    const char *flag = arena_format(arena, "-D%s", definition);
    array_each (known, &search->candidates)
        if (equals(known->flag, flag)) return;
    if (search->candidates.count < MOST_CANDIDATES)
        array_push(arena, &search->candidates, (struct candidate){name, flag});
}

/* Returns the value that the macro which ends at the offset is compared with, or an unknown one. */
static struct macro_value compared_value(const struct search *search, struct text text, uint32_t after) {
    uint32_t operand = after;
    while (byte_at(text, operand) && strchr("<>=!", text.bytes[operand])) operand++;
    if (operand == after) return (struct macro_value){0};
    operand = skip_blanks(text, operand);
    return evaluate(search->macros, search->viewpoint, text_slice(text, operand, identifier_end(text, operand)));
}

/* The values worth trying are those at and just above what the macro is compared with. One that has a value may need
 * to be turned off, so it counts as compared with 0. */
static void add_values(struct search *search, const char *name, struct macro_value compared) {
    struct arena *arena = search->macros->arena;
    struct macro_permit permit = permit_for(search, name);
    if (!permit.is_allowed) return;
    bool is_set = live_definition(search->macros, search->viewpoint, name).definition;
    if (permit.value)
        add_candidate(search, name, arena_format(arena, "%s=%s", name, permit.value));
    else if (!compared.is_known && !is_set)
        add_candidate(search, name, name);
    if (!compared.is_known && !is_set) return;
    uint64_t least = compared.is_known ? (uint64_t)compared.number : 0;
    for (uint64_t step = 0; step < 2; step++) {
        const char *definition = arena_format(arena, "%s=%" PRId64, name, (int64_t)(least + step));
        if (!permit.value || permit_for(search, definition).is_allowed) add_candidate(search, name, definition);
    }
}

static void read_conditions(struct search *search, const struct branch *branch, int depth);

/* The macros that one derives from come before it, since those are what a build sets. */
static void read_expression(struct search *search, struct text text, int depth) {
    struct arena *arena = search->macros->arena;
    for (uint32_t at = skip_blanks(text, 0); at < text.length; at = next_token(text, at)) {
        const char *name = copy_identifier(arena, text, at);
        if (!*name || isdigit((unsigned char)*name) || equals(name, "defined")) continue;
        if (depth < DEEPEST_DERIVATION && map_first_sight(arena, &search->followed, name, strlen(name)))
            array_each (each, definitions_of(search->macros, search->viewpoint.pass, name)) {
                if (!each->file || each->file->is_system_header) continue;
                read_conditions(search, each->definition->branch, depth + 1);
                read_expression(search, each->definition->body, depth + 1);
            }
        uint32_t after = next_token(text, at);
        if (byte_at(text, after) != '(' && is_free(search, name))
            add_values(search, name, compared_value(search, text, after));
    }
}

static void read_conditions(struct search *search, const struct branch *branch, int depth) {
    for (; branch; branch = branch->outer)
        for (const struct branch *arm = branch; arm; arm = arm->earlier) read_expression(search, arm->condition, depth);
}

static bool is_flipped_by_chosen(struct search *search) {
    struct arena scratch = {0};
    const struct macros *own = search->macros;
    struct build build = *own->build;
    string_list *flags = &build.macros[search->viewpoint.pass];
    array_unshare(&scratch, flags);
    array_each (chosen, &search->chosen) array_push(&scratch, flags, chosen->flag);
    struct macros macros = {&scratch,
                            own->scans,
                            own->sources,
                            &build,
                            {own->facts[0], own->facts[1]},
                            .project_files = own->project_files,
                            .system_files = own->system_files};
    bool is_skipped = is_false(takes_branch(&macros, search->viewpoint, search->branch));
    arena_release(&scratch);
    search->evaluations++;
    return is_skipped != search->was_skipped;
}

/* Tries each way to choose `count` more of the candidates from `first` on. */
static bool choose(struct search *search, size_t first, size_t count) {
    if (!count) return is_flipped_by_chosen(search);
    for (size_t index = first; index < search->candidates.count && search->evaluations < MOST_EVALUATIONS; index++) {
        struct candidate candidate = search->candidates.items[index];
        if (search->chosen.count && equals(array_last(&search->chosen)->name, candidate.name)) continue;
        array_push(search->macros->arena, &search->chosen, candidate);
        if (choose(search, index + 1, count - 1)) return true;
        search->chosen.count--;
    }
    return false;
}

string_list flags_that_flip(struct macros *macros, struct viewpoint viewpoint, const struct branch *branch,
                            struct macro_filter filter) {
    struct search search = {macros, viewpoint, branch, filter,
                            .was_skipped = is_false(takes_branch(macros, viewpoint, branch))};
    read_conditions(&search, branch, 0);
    for (size_t count = 1; count <= MOST_FLAGS && !choose(&search, 0, count);) count++;
    string_list flags = {0};
    array_each (chosen, &search.chosen) array_push(macros->arena, &flags, chosen->flag);
    return flags;
}
