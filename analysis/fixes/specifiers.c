/* Adding a side to functions, in all their declarations. */
#include "analysis/fixes/editing.h"

#include "analysis/model/wording.h"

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

/* False if some declaration comes from a macro. */
static bool annotate(const struct model *model, struct patch *patch, const struct node *node,
                     enum execution_space space) {
    const struct function *function = node->function;
    if (function->lambda) return annotate_lambda(model, patch, node, space);
    if (!function->declarations.count || is_defaulted(function)) return false;
    array_each (declaration, &function->declarations) {
        struct text text = text_at(model, declaration->name);
        struct text name = text_slice(text, declaration->name.begin, declaration->name.end);
        struct place head = declaration->name;
        head.begin = specifier_position(text, declaration->head);
        bool is_written = name.length && strncmp(name.bytes, unqualified_name(function), name.length) == 0;
        if (!is_written || head.begin > declaration->name.begin) return false;
        add_specifiers(model, patch, head, space & ~declaration->specifiers);
    }
    return true;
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
    if (annotate_chain(model, &both, &chain, 0))
        add_patch(model, patches, both,
                  arena_format(model->arena, "Make %s%s __host__ __device__", quoted(model, first),
                               rest_of_chain(model, &chain)));

    if (side == SPACE_DEVICE && chain.members.count == 1 && !first->function->specifiers &&
        !is_constexpr(first->function) && !is_called_from_host(model, first) &&
        annotate(model, &device, first, SPACE_DEVICE))
        add_patch(model, patches, device, arena_format(model->arena, "Make %s __device__", quoted(model, first)));
}
