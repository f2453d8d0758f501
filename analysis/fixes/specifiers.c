/* Adding a side to functions, in all their declarations. */
#include "analysis/fixes/editing.h"

#include "analysis/model/specifier_macros.h"
#include "analysis/model/wording.h"
#include "analysis/toolchain/words.h"

static bool is_doubled(struct text text, uint32_t at, char byte) {
    return byte_at(text, at) == byte && byte_at(text, at + 1) == byte;
}

/* Names with template arguments, or brackets, joined by `&&` and `||`. */
static uint32_t skip_constraint(struct text text, uint32_t at) {
    for (;;) {
        bool is_requirement = word_is_at(text, at, "requires");
        if (is_identifier_byte(byte_at(text, at))) at = next_token(text, at);
        if (byte_at(text, at) == '<' || byte_at(text, at) == '(') at = skip_blanks(text, skip_brackets(text, at));
        if (is_requirement) at = skip_blanks(text, skip_brackets(text, at));
        if (!is_doubled(text, at, ':') && !is_doubled(text, at, '&') && !is_doubled(text, at, '|')) return at;
        at = skip_blanks(text, at + 2);
    }
}

uint32_t specifier_position(struct text text, struct place head) {
    uint32_t at = head.begin;
    for (;;) {
        uint32_t next = next_token(text, at);
        if (word_is_at(text, at, "template") && byte_at(text, next) == '<')
            at = skip_blanks(text, skip_brackets(text, next));
        else if (word_is_at(text, at, "requires"))
            at = skip_constraint(text, next);
        else if (word_is_at(text, at, "extern") && byte_at(text, next) == '"')
            at = next_token(text, next);
        else if (byte_at(text, at) == '[')
            at = skip_blanks(text, skip_brackets(text, at));
        else
            return at;
    }
}

void add_specifiers(const struct model *model, struct patch *patch, struct place head, unsigned missing) {
    struct text text = text_at(model, head);
    uint32_t other = find_word(text, head.begin, head.end, missing == SPACE_HOST ? "__device__" : "__host__");
    uint32_t at = other == head.end ? head.begin : missing == SPACE_HOST ? other : next_token(text, other);
    if (missing) replace_text(model, patch, head, at, at, arena_format(model->arena, "%s ", space_specifiers(missing)));
}

/* Of a word in a declaration's head: whether it is a specifier, or a macro for some. */
static bool specifies_space(const struct model *model, const char *word, bool *says_inline) {
    if (word_is_among(word, "__host__ __device__")) return true;
    const struct specifier_macro *macro = specifier_macro_named(model, word);
    *says_inline |= macro && macro->says_inline;
    return macro != NULL;
}

/* In place of the specifiers that it has, since raw ones break a project's build for the CPU. False if there is none.
 */
static bool write_macro(const struct model *model, struct patch *patch, const struct function *function,
                        struct place head, enum execution_space space) {
    struct text text = text_at(model, head);
    ARRAY(uint32_t) words = {0};
    bool was_inline = false;
    for (uint32_t at = head.begin; at < head.end; at = next_token(text, at))
        if (specifies_space(model, arena_copy(model->arena, text.bytes + at, identifier_end(text, at) - at),
                            &was_inline))
            array_push(model->arena, &words, at);
    uint32_t inline_word = find_word(text, head.begin, head.end, "inline");
    bool hides_inline = inline_word == head.end && !was_inline &&
                        !is_false(expands_to_word(model->macros, viewpoint_on(model, PASS_DEVICE),
                                                  text_slice(text, head.begin, head.end), "inline"));
    struct macro_wish wish = {space, CAPTURES_NO_LIST, was_inline || is_discardable(function),
                              .may_be_inline = !hides_inline && can_be_inline(function)};
    const struct specifier_macro *macro = specifier_macro_for(model, wish, head);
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

/* From where its specifiers go to its name; nowhere if it comes from a macro. */
static struct place written_head(const struct model *model, const struct function *function,
                                 const struct declaration *declaration) {
    struct text text = text_at(model, declaration->name);
    struct text name = text_slice(text, declaration->name.begin, declaration->name.end);
    struct place head = {declaration->name.file, specifier_position(text, declaration->head), declaration->name.begin,
                         false};
    bool is_written = name.length && strncmp(name.bytes, unqualified_name(function), name.length) == 0;
    return is_written && head.begin <= head.end ? head : (struct place){0};
}

/* False if some declaration comes from a macro. */
static bool annotate(const struct model *model, struct patch *patch, const struct node *node,
                     enum execution_space space) {
    const struct function *function = node->function;
    if (function->lambda) return annotate_lambda(model, patch, node, space);
    if (!function->declarations.count || is_defaulted(function)) return false;
    array_each (declaration, &function->declarations) {
        struct place head = written_head(model, function, declaration);
        if (!head.file) return false;
        unsigned missing = space & ~declaration->specifiers;
        if (missing && !write_macro(model, patch, function, head, space)) add_specifiers(model, patch, head, missing);
    }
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

const char *rest_of_chain(const struct model *model, const struct chain *chain) {
    size_t others = chain->members.count - 1;
    if (others == 1) return arena_format(model->arena, " and %s", quoted(model, chain->members.items[1]));
    return others ? arena_format(model->arena, " and %zu more functions", others) : "";
}

void offer_specifiers(const struct model *model, patch_list *patches, const struct node *callee,
                      enum execution_space side) {
    struct chain chain;
    struct patch both = {0}, device = {0};
    if (!callee || !is_non_system(callee->function->place) || !find_chain(model, callee, side, &chain)) return;
    const struct node *first = chain.members.items[0];
    /* A function that calls intrinsics has lost its specifier, and has no host side to keep. */
    bool keeps_its_side = side == SPACE_HOST || !obstacle_to(model, first, SPACE_HOST);
    if (keeps_its_side && annotate_chain(model, &both, &chain, 0))
        add_patch(model, patches, both,
                  arena_format(model->arena, "Make %s%s %s", quoted(model, first), rest_of_chain(model, &chain),
                               written_specifiers(&both, SPACE_HOST_DEVICE)));

    if (side == SPACE_DEVICE && chain.members.count == 1 && !first->function->specifiers &&
        !is_constexpr(first->function) && !is_called_from_host(model, first) &&
        annotate(model, &device, first, SPACE_DEVICE) && (device.macro || !both.macro))
        add_patch(
            model, patches, device,
            arena_format(model->arena, "Make %s %s", quoted(model, first), written_specifiers(&device, SPACE_DEVICE)));
}

static bool is_called_in(const struct program *program, const struct node *callee) {
    array_each (node, &program->nodes)
        array_each (use, &(*node)->function->uses)
            if (use->kind == USE_CALL && use->target == callee->function->key) return true;
    return false;
}

void offer_kernel(const struct model *model, patch_list *patches, const struct node *launched) {
    const struct function *function = launched ? launched->function : NULL;
    struct chain chain;
    if (!function || function->kind != FUNCTION_FREE || is_constexpr(function) || !function->body.file ||
        is_called_in(model->host, launched) || is_called_in(model->device, launched) ||
        (!has_device_side(launched->space) &&
         (!find_chain(model, launched, SPACE_DEVICE, &chain) || chain.members.count > 1)))
        return;
    struct patch patch = {0};
    array_each (declaration, &function->declarations) {
        struct place head = written_head(model, function, declaration);
        struct text text = text_at(model, head);
        uint32_t result = find_word(text, head.begin, head.end, "void");
        if (!head.file || next_token(text, result) != head.end) return;
        uint32_t first = head.begin;
        /* Only `static` may stay. */
        if (word_is_at(text, first, "static")) first = next_token(text, first);
        for (uint32_t at = first; at < result; at = next_token(text, at))
            if (!word_is_at(text, at, "__device__") && !word_is_at(text, at, "__host__")) return;
        replace_text(model, &patch, head, first, result, "__global__ ");
    }
    add_patch(model, patches, patch, arena_format(model->arena, "Make %s __global__", quoted(model, launched)));
}
