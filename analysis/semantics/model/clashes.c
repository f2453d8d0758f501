#include "analysis/semantics/model/clashes.h"

unsigned space_of_declaration(const struct declaration *declaration) {
    unsigned written = declaration->specifiers & EXECUTION_SPECIFIERS;
    return written ? written : SPECIFIER_HOST;
}

/* Where the specifiers are only annotations, clang calls an overload on the space a redefinition. */
static struct clash clash_of_definitions(const struct model *model, const struct program *program,
                                         const struct parser_error *error) {
    const struct node *node = program_node(program, error->target);
    if (node && node->pattern) node = node->pattern;
    if (!node || !node->function->declarations.count) return (struct clash){0};
    unsigned space = 0;
    array_each (declaration, &node->function->declarations)
        if (same_start(declaration->name, error->place)) space = space_of_declaration(declaration);
    if (!space) { /* clang has dropped the declaration, so the text must tell. */
        struct text text = text_at(model, error->place);
        uint32_t begin = line_start(text, error->place.begin), end = error->place.begin;
        space = find_word(text, begin, end, "__device__") < end ? SPECIFIER_DEVICE : 0;
        space |= !space || find_word(text, begin, end, "__host__") < end ? SPECIFIER_HOST : 0;
    }
    return space == space_of_declaration(node->function->declarations.items)
               ? (struct clash){0}
               : (struct clash){node, .specifiers = space};
}

static struct clash clash_with_base(const struct program *program, const struct parser_error *error) {
    const struct node *base = NULL, *own = NULL;
    array_each (node, &program->nodes) {
        if (same_start((*node)->function->place, error->notes.count ? error->notes.items[0].place : error->place))
            base = *node;
        if (place_contains((*node)->function->extent, error->place) && (*node)->function->kind != FUNCTION_LAMBDA)
            own = *node;
    }
    return base && own && base->space != own->space ? (struct clash){own, .base = base} : (struct clash){0};
}

struct clash clash_behind(const struct model *model, const struct program *program, const struct parser_error *error) {
    if (!is_verdict(model->behaviour, error->kind)) return (struct clash){0};
    if (error->kind == ERROR_REDEFINITION) return clash_of_definitions(model, program, error);
    return error->kind == ERROR_HIDDEN_OVERRIDE ? clash_with_base(program, error) : (struct clash){0};
}
