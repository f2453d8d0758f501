#include "analysis/ide/arch_macros.h"

#include "support/buffer.h"
#include "support/lexer.h"

enum { MOST_ARMS_SHOWN = 8, LONGEST_BODY_SHOWN = 40, DEEPEST_DERIVATION = 32 };

/* One of the project's macros, with all its definitions. */
struct project_macro {
    found_definitions definitions;
    bool is_examined;
    const char *root; /* the macro of the compiler's that it derives from; or NULL */
};

struct arch_macros {
    const struct model *model;
    struct map by_name;
};

static const char *root_of_word(struct arch_macros *macros, struct text word, int depth);

static const char *root_of_text(struct arch_macros *macros, struct text text, int depth) {
    const char *root = NULL;
    for (uint32_t at = skip_blanks(text, 0); !root && at < text.length; at = next_token(text, at))
        root = root_of_word(macros, text_slice(text, at, identifier_end(text, at)), depth);
    return root;
}

/* Whether a definition is read also depends on the arms before its own. */
static const char *root_of_definition(struct arch_macros *macros, const struct macro_definition *definition,
                                      int depth) {
    const char *root = root_of_text(macros, definition->body, depth);
    for (const struct branch *branch = definition->branch; branch; branch = branch->outer)
        for (const struct branch *arm = branch; !root && arm; arm = arm->earlier)
            root = root_of_text(macros, arm->condition, depth);
    return root;
}

/* Returns the macro that tells the passes apart, if the word is that or derives from it; or else NULL. */
static const char *root_of_word(struct arch_macros *macros, struct text word, int depth) {
    if (text_is(word, "__CUDA_ARCH__")) return "__CUDA_ARCH__";
    if (text_is(word, "__HIP_DEVICE_COMPILE__")) return "__HIP_DEVICE_COMPILE__";
    struct project_macro *macro = word.length ? map_get(&macros->by_name, word.bytes, word.length) : NULL;
    if (!macro || depth == DEEPEST_DERIVATION) return NULL;
    if (macro->is_examined) return macro->root;
    macro->is_examined = true;
    array_each (each, &macro->definitions)
        if (!macro->root) macro->root = root_of_definition(macros, each->definition, depth + 1);
    return macro->root;
}

static void collect_macros(struct arch_macros *macros) {
    const struct model *model = macros->model;
    array_each (scanned, project_files_of(model->macros))
        array_each (item, &scanned->directives->definitions) {
            void **slot = map_slot(model->arena, &macros->by_name, (*item)->name, strlen((*item)->name));
            if (!*slot) *slot = arena_new(model->arena, struct project_macro);
            array_push(model->arena, &((struct project_macro *)*slot)->definitions,
                       (struct found_definition){*item, scanned->file});
        }
}

static const char *target_name(const struct target *target) {
    return target->pass == PASS_HOST ? "the host" : target->architecture->name;
}

/* Hover lists the host first, and then the architectures from oldest to newest. */
static const struct target *target_in_order(const struct model *model, size_t index) {
    bool has_host = model->targets.items->pass == PASS_HOST;
    return has_host && !index ? model->targets.items : array_last(&model->targets) - (index - has_host);
}

static const char *value_of(const struct model *model, struct viewpoint viewpoint, const char *name) {
    struct macro_value is_defined =
        evaluate(model->macros, viewpoint, as_text(arena_format(model->arena, "defined %s", name)));
    if (!is_true(is_defined)) return is_defined.is_known ? "not defined" : "perhaps defined";
    const struct macro_definition *definition = live_definition(model->macros, viewpoint, name).definition;
    if (definition && (definition->has_parameters || !definition->body.length)) return "defined";
    struct macro_value value = evaluate(model->macros, viewpoint, as_text(name));
    /* In a condition, any word that is no macro counts as 0. */
    bool is_word = definition && !value.number && !strchr("0(", *definition->body.bytes);
    if (value.is_known && !is_word) return arena_format(model->arena, "%lld", (long long)value.number);
    return definition && definition->body.length <= LONGEST_BODY_SHOWN
               ? code(model, arena_copy(model->arena, definition->body.bytes, definition->body.length))
               : "defined";
}

static const char *values_text(const struct arch_macros *macros, const char *name, const char *root) {
    const struct model *model = macros->model;
    struct buffer text = {0};
    buffer_format(&text, "%s · ", code(model, name));
    for (size_t index = 0; index < model->targets.count; index++) {
        const struct target *target = target_in_order(model, index);
        buffer_format(&text, "%s%s for %s", index ? ", " : "", value_of(model, viewpoint_of(*target), name),
                      target_name(target));
    }
    const struct project_macro *macro = equals(name, root) ? NULL : map_get_string(&macros->by_name, name);
    if (macro) {
        struct found_definition shown = live_definition(model->macros, viewpoint_on(model, PASS_DEVICE), name);
        if (!shown.file) shown = *array_last(&macro->definitions);
        buffer_format(
            &text, NEXT_LINE "%s depends on `%s`.",
            linked(model, "Its definition", (struct place){.file = shown.file->key, .begin = shown.definition->at}),
            root);
    }
    return buffer_finish(&text, model->arena);
}

/* Names the targets that take this arm of an `#if`, or with a NULL arm those that take none. */
static const char *takers_of(const struct model *model, const struct branch *first, const struct branch *arm) {
    struct buffer names = {0};
    for (size_t index = 0; index < model->targets.count; index++) {
        struct viewpoint viewpoint = viewpoint_of(*target_in_order(model, index));
        struct macro_value is_taken = takes_branch(model->macros, viewpoint, arm ? arm : first->outer);
        for (const struct branch *other = first; !arm && other && !is_false(is_taken); other = other->later) {
            struct macro_value takes_other = takes_arm(model->macros, viewpoint, other);
            if (!is_false(takes_other)) is_taken = (struct macro_value){takes_other.is_known, 0};
        }
        if (!is_false(is_taken))
            buffer_format(&names, "%s%s%s", names.length ? ", " : "", is_taken.is_known ? "" : "perhaps ",
                          target_name(target_in_order(model, index)));
    }
    return buffer_finish(&names, model->arena);
}

static void add_arms(const struct model *model, struct buffer *text, const struct branch *arm) {
    struct text source = text_at(model, (struct place){.file = model->subject});
    while (arm->earlier) arm = arm->earlier;
    const struct branch *first = arm;
    buffer_add_string(text, "\n");
    for (int shown = 0; arm && shown < MOST_ARMS_SHOWN; arm = arm->later, shown++) {
        struct text directive = text_slice(
            source, arm->begin, line_end(source, arm->begin) < arm->body ? line_end(source, arm->begin) : arm->body);
        const char *takers = takers_of(model, first, arm);
        buffer_format(text, "\n- %s: %s",
                      linked(model, code(model, arena_copy(model->arena, directive.bytes, directive.length)),
                             (struct place){.file = model->subject, .begin = arm->begin}),
                      *takers ? takers : "no target of this build");
    }
    const char *others = takers_of(model, first, NULL);
    if (*others && !arm) buffer_format(text, "\n- %s: %s", first->later ? "none of these" : "skipped", others);
}

void add_arch_macro_hovers(const struct model *model, placed_texts *hovers) {
    struct place place = {.file = model->subject};
    if (!file_of(model, place)) return;
    struct arch_macros macros = {.model = model};
    collect_macros(&macros);
    const struct directives *directives = directives_of(model->macros, file_of(model, place));
    struct text source = text_at(model, place);
    struct map values = {0};
    size_t next = 0;
    for (place.begin = skip_blanks(source, 0); place.begin < source.length;
         place.begin = next_token(source, place.begin)) {
        place.end = identifier_end(source, place.begin);
        struct text word = text_slice(source, place.begin, place.end);
        const char *root = root_of_word(&macros, word, 0);
        if (!root) continue;
        while (next < directives->branches.count && directives->branches.items[next]->body <= place.begin) next++;
        const struct branch *arm = next < directives->branches.count ? directives->branches.items[next] : NULL;
        void **slot = map_slot(model->arena, &values, word.bytes, word.length);
        if (!*slot) *slot = (void *)values_text(&macros, copy_identifier(model->arena, source, place.begin), root);
        struct buffer text = {0};
        buffer_add_string(&text, *slot);
        if (arm && arm->begin < place.begin) add_arms(model, &text, arm);
        array_push(model->arena, hovers, (struct placed_text){place, buffer_finish(&text, model->arena)});
    }
}
