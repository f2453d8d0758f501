/* Adding a side to functions, in all their declarations. */
#include "analysis/diagnostics/fixes/editing.h"

#include "analysis/compilers/toolchain/invocation.h"
#include "analysis/compilers/toolchain/words.h"
#include "analysis/diagnostics/port/edits.h"
#include "analysis/diagnostics/wording/wording.h"
#include "analysis/semantics/model/specifier_macros.h"

void add_specifiers(const struct model *model, struct patch *patch, struct place head, unsigned missing) {
    struct text text = text_at(model, head);
    uint32_t other = find_word(text, head.begin, head.end, missing == SPACE_HOST ? "__device__" : "__host__");
    uint32_t at = other == head.end ? head.begin : missing == SPACE_HOST ? other : next_token(text, other);
    if (!missing) return;
    replace_text(model, patch, head, at, at, arena_format(model->arena, "%s ", space_specifiers(missing)));
    patch->needs_gpu_compiler = true;
}

/* Returns whether a word in a declaration's head is a specifier, or a macro for some. */
static bool specifies_space(const struct model *model, const char *word, bool *says_inline) {
    if (word_is_among(word, "__host__ __device__")) return true;
    const struct specifier_macro *macro = specifier_macro_named(model, word);
    *says_inline |= macro && macro->says_inline;
    return macro != NULL;
}

/* Writes the project's macro in place of the specifiers, since raw ones break a CPU build. Returns false if there is
 * none. */
static bool write_macro(const struct model *model, struct patch *patch, const struct function *function,
                        struct place head, enum execution_space space) {
    struct text text = text_at(model, head);
    ARRAY(uint32_t) words = {0};
    bool was_inline = false;
    for (uint32_t at = head.begin; at < head.end; at = next_token(text, at))
        if (specifies_space(model, copy_identifier(model->arena, text, at), &was_inline))
            array_push(model->arena, &words, at);
    uint32_t inline_word = find_word(text, head.begin, head.end, "inline");
    bool hides_inline = inline_word == head.end && !was_inline &&
                        !is_false(expands_to_word(model->macros, viewpoint_on(model, PASS_DEVICE),
                                                  text_slice(text, head.begin, head.end), "inline"));
    struct macro_query query = {space, CAPTURES_NO_LIST, was_inline || is_discardable(function),
                                .may_be_inline = !hides_inline && can_be_inline(function)};
    const struct specifier_macro *macro = specifier_macro_for(model, query, head);
    /* Other files may call a function that a source defines, and would no longer find it if it were inline. */
    const char *path = path_of(model, head);
    if (macro && macro->says_inline && !query.is_inline && path_is_source(path)) {
        query.may_be_inline = false;
        const struct specifier_macro *plain = specifier_macro_for(model, query, head);
        if (plain || path_is_gpu_source(path))
            macro = plain;
        else
            patch->side_effect = "which also makes it inline, so that other files cannot call it";
    }
    if (!macro) return false;
    if (macro->says_inline && inline_word < head.end) array_push(model->arena, &words, inline_word);
    const char *written =
        arena_format(model->arena, "%s%s ", macro->name, was_inline && !macro->says_inline ? " inline" : "");
    if (!words.count) replace_text(model, patch, head, head.begin, head.begin, written);
    array_each (at, &words)
        replace_text(model, patch, head, *at, next_token(text, *at), at == words.items ? written : "");
    if (!patch->macro) patch->macro = macro->name;
    return true;
}

bool annotate_declaration(const struct model *model, struct patch *patch, const struct function *function,
                          const struct declaration *declaration, enum execution_space space) {
    struct place head = written_head(model, function, declaration);
    unsigned missing = space & ~declaration->specifiers;
    if (head.file && missing && !write_macro(model, patch, function, head, space))
        add_specifiers(model, patch, head, missing);
    return head.file != 0;
}

bool annotate(const struct model *model, struct patch *patch, const struct node *node, enum execution_space space) {
    const struct function *function = node->function;
    if (function->lambda) return annotate_lambda(model, patch, node, space);
    if (!function->declarations.count || is_defaulted(function)) return false;
    array_each (declaration, &function->declarations)
        if (!annotate_declaration(model, patch, function, declaration, space)) return false;
    return true;
}

const char *written_specifiers(const struct patch *patch, enum execution_space space) {
    return patch->macro ? patch->macro : space_specifiers(space);
}

bool annotate_chain(const struct model *model, struct patch *patch, const struct chain *chain, size_t from) {
    for (size_t index = from; index < chain->members.count; index++)
        if (!annotate(model, patch, chain->members.items[index], SPACE_HOST_DEVICE)) return false;
    return true;
}

/* Returns words such as ` and 2 more functions`, or an empty string. */
static const char *rest_of_chain(const struct model *model, const struct chain *chain) {
    size_t others = chain->members.count - 1;
    if (others == 1) return arena_format(model->arena, " and %s", quoted(model, chain->members.items[1]));
    return others ? arena_format(model->arena, " and %zu more functions", others) : "";
}

static void offer_both_sides(const struct model *model, patch_list *patches, const struct chain *chain,
                             struct patch *patch) {
    if (annotate_chain(model, patch, chain, 0))
        add_patch(model, patches, *patch,
                  arena_format(model->arena, "Make %s%s %s", quoted(model, chain->members.items[0]),
                               rest_of_chain(model, chain), written_specifiers(patch, SPACE_HOST_DEVICE)));
}

bool move_to_device(const struct model *model, struct patch *patch, const struct chain *chain, const bool *is_moved,
                    size_t from) {
    if (host_calls_any(model, chain, is_moved, from)) return false;
    for (size_t index = from; index < chain->members.count; index++) {
        const struct node *member = chain->members.items[index];
        if (is_moved[index] && member->function->specifiers) return false;
        if (!annotate(model, patch, member, is_moved[index] ? SPACE_DEVICE : SPACE_HOST_DEVICE)) return false;
    }
    return true;
}

static void add_device_patch(const struct model *model, patch_list *patches, const struct chain *chain,
                             struct patch patch) {
    add_patch(model, patches, patch,
              arena_format(model->arena, "Make %s %s%s", quoted(model, chain->members.items[0]),
                           written_specifiers(&patch, SPACE_DEVICE),
                           chain->members.count > 1 ? ", with what it calls" : ""));
}

void offer_specifiers(const struct model *model, patch_list *patches, const struct node *callee,
                      enum execution_space side) {
    if (!callee || !is_non_system(callee->function->place)) return;
    const struct chain *chain = clear_chain(model, callee, side);
    if (!chain) {
        if (side == SPACE_DEVICE && callee->is_users) offer_port(model, patches, callee);
        return;
    }
    struct patch patch = {.side_effect = side_effect_of_chain(model, chain)}, both = patch;
    if (side == SPACE_HOST) {
        if (has_true_host_caller(model, callee)) offer_both_sides(model, patches, chain, &both);
        return;
    }
    const struct node *first = chain->members.items[0];
    const bool *is_bound = members_that_need_device(model, chain);
    /* A function that calls intrinsics has lost its specifier, and has no host side to keep. */
    if (is_bound[0] && move_to_device(model, &patch, chain, is_bound, 0)) {
        add_device_patch(model, patches, chain, patch);
        return;
    }
    if (!obstacle_to(model, first, SPACE_HOST)) offer_both_sides(model, patches, chain, &both);

    patch.side_effect = "so that host code can no longer call it";
    if (!is_bound[0] && chain->members.count == 1 && !is_constexpr(first->function) &&
        !is_called_from_host(model, first) && move_to_device(model, &patch, chain, &(bool){true}, 0) &&
        (patch.macro || !both.macro))
        add_device_patch(model, patches, chain, patch);
}
