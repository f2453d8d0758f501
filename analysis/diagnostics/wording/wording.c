#include "analysis/diagnostics/wording/wording.h"

#include "analysis/semantics/model/blame.h"
#include "support/path.h"

static const struct node *named_function_around(const struct node *node) {
    while (node && node->function->kind == FUNCTION_LAMBDA) node = node->enclosing;
    return node;
}

static const char *lambda_words(const struct model *model, const struct node *node, const char *space) {
    const char *holder = (node->pattern ? node->pattern : node)->function->holder;
    if (holder) return arena_format(model->arena, "%slambda '%s'", space, holder);
    const struct node *around = named_function_around(node);
    return around ? arena_format(model->arena, "the %slambda in '%s'", space, around->function->name)
                  : arena_format(model->arena, "the %slambda", space);
}

const char *quoted(const struct model *model, const struct node *node) {
    if (node->function->kind == FUNCTION_LAMBDA) return lambda_words(model, node, "");
    return arena_format(model->arena, "'%s'", node->function->name);
}

const char *describe_plainly(const struct model *model, const struct node *node) {
    const struct function *function = node->function;
    if (function->kind == FUNCTION_INITIALIZER)
        return arena_format(model->arena, "the initializer of '%s'", function->name);
    if (is_defaulted(function))
        return arena_format(model->arena, "the %s '%s'", is_implicit(function) ? "implicit" : "defaulted",
                            function->name);
    /* A port only supposes that its functions have the device, and that a kernel calls them. */
    if (model->device->facts->is_supposed) return function->place.file ? quoted(model, node) : "the device";
    if (function->kind == FUNCTION_LAMBDA)
        return lambda_words(model, node, arena_format(model->arena, "%s ", space_name(node->compiled_as)));
    if (node->space == SPACE_KERNEL) return arena_format(model->arena, "kernel '%s'", function->name);
    bool is_by_constexpr = node->reason == REASON_RELAXED_CONSTEXPR || node->reason == REASON_IMPLICIT_CONSTEXPR;
    return arena_format(model->arena, "%s function '%s'", is_by_constexpr ? "constexpr" : space_name(node->compiled_as),
                        function->name);
}

const char *describe(const struct model *model, const struct node *node) {
    bool is_inner = !node->is_users && !is_defaulted(node->function) && node->reason != REASON_RELAXED_CONSTEXPR;
    const struct node *entry = is_inner ? entry_to(model, node) : NULL;
    if (!entry || entry == node) return describe_plainly(model, node);
    if (node->space == SPACE_KERNEL) return arena_format(model->arena, "the kernel of %s", quoted(model, entry));
    return arena_format(model->arena, "%s code in %s", space_name(node->compiled_as), quoted(model, entry));
}

const char *reaching_kernel(const struct model *model, const struct node *node) {
    const struct node *kernel = node->reach[REACH_DEVICE].root;
    if (model->device->facts->is_supposed) return "";
    if (kernel) return arena_format(model->arena, "; %s reaches it", describe(model, kernel));
    bool may_be_reached =
        is_reached(node, REACH_POSSIBLE) || has_parse_errors(model) || model->device->facts->is_sketch;
    return may_be_reached ? "" : "; no kernel in this file reaches it";
}

const char *describe_call(const struct model *model, const struct use *use, const struct node *callee) {
    static const char *const verbs[] = {
        [CALL_WRITTEN] = "calls",
        [CALL_CONSTRUCTOR] = "constructs an object with",
        [CALL_DESTRUCTOR] = "destroys an object with",
        [CALL_CONVERSION] = "converts a value with",
        [CALL_RANGE_FOR] = "loops over a range with",
        [CALL_BINDING] = "unpacks an object with",
        [CALL_DEFAULT_ARGUMENT] = "uses a default argument that calls",
        [CALL_MEMBER_INITIALIZER] = "uses a default member initializer that calls",
    };
    if (use->kind == USE_CALL && use->call.member && !is_borrowed(use))
        return arena_format(model->arena, "%s the member '%s' with %s",
                            use->form == CALL_DESTRUCTOR ? "destroys" : "constructs", use->call.member,
                            quoted(model, callee));
    const char *verb = use->kind == USE_LAUNCH             ? "launches"
                       : use->kind == USE_FUNCTION_ADDRESS ? "takes the address of"
                       : use->kind == USE_VIRTUAL_TABLE    ? "needs the virtual member"
                                                           : verbs[use->form];
    return arena_format(model->arena, "%s %s", verb, quoted(model, callee));
}

const char *short_location(const struct model *model, struct place place) {
    return arena_format(model->arena, "%s:%u", path_name(path_of(model, place)), line_of(model, place));
}

const char *quoted_subject(const struct model *model, const struct parser_error *error) {
    return error->subject ? arena_format(model->arena, "'%s'", error->subject) : "a function";
}
