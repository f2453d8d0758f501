/* Lambdas and their captures. */
#include "analysis/frontend/extract/type_traits.h"
#include "analysis/frontend/extract/walk.h"

#include "support/hash.h"

/* The introducer is read where it is spelt, which may be in a macro. */
static void describe_syntax(struct extractor *extractor, CXCursor expression, CXCursor call, struct function *function,
                            struct lambda *lambda) {
    CXSourceLocation location = clang_getCursorLocation(expression);
    uint32_t at = 0;
    struct text text = spelled_text(extractor, location, &at);
    uint32_t first = skip_blanks(text, at + 1);
    char after = byte_at(text, skip_blanks(text, first + 1));
    if (byte_at(text, at) == '[' && strchr("=&", byte_at(text, first)) && (after == ',' || after == ']'))
        lambda->capture_default = byte_at(text, first);
    struct place introducer = token_place(extractor, location, "[");
    text = text_of(extractor, introducer);
    if (byte_at(text, introducer.begin) == '[') introducer.end = skip_brackets(text, introducer.begin);
    struct place body = extent_of(extractor, last_child(expression));
    struct place signature = introducer;
    signature.begin = introducer.end;
    if (body.file == signature.file && body.begin > signature.end) signature.end = body.begin;
    function->place = introducer;
    lambda->introducer = relative_to(function, introducer);
    lambda->signature = relative_to(function, signature);
    bool is_after_parameters = false;
    for (at = signature.begin; at < signature.end; at = skip_blanks(text, at)) {
        lambda->says_constexpr |= word_is_at(text, at, "constexpr") || word_is_at(text, at, "consteval");
        lambda->has_return_type |= byte_at(text, at) == '-' && byte_at(text, at + 1) == '>';
        lambda->has_specifier_after_parameters |=
            is_after_parameters && (word_is_at(text, at, "__device__") || word_is_at(text, at, "__host__"));
        is_after_parameters |= byte_at(text, at) == '(';
        at = byte_at(text, at) == '(' ? skip_brackets(text, at) : skip_token(text, at);
    }
    /* The signature may be in a macro. A lambda with no parameter list is printed with an arrow all the same. */
    const char *written_type = take_string(&extractor->scratch, clang_getTypeSpelling(clang_getCursorType(call)));
    lambda->has_return_type |= clang_getNumArgTypes(clang_getCursorType(call)) > 0 && contains(written_type, " -> ");
    lambda->is_generic = call.kind == CXCursor_FunctionTemplate;
    lambda->has_ellipsis = clang_isFunctionTypeVariadic(clang_getCursorType(call));
    const char *type = take_string(&extractor->scratch, clang_getTypeSpelling(canonical_type_of(call)));
    lambda->call_type = hash_string(0, type);
}

static bool is_pack_element(struct extractor *extractor, CXCursor variable) {
    struct place name = place_at(extractor, clang_getCursorLocation(variable));
    struct text text = text_of(extractor, name);
    uint32_t at = name.begin;
    while (at > 0 && strchr(" \t", byte_at(text, at - 1))) at--;
    return at >= 3 && text_contains(text_slice(text, at - 3, at), "...");
}

struct capture_site {
    CXCursor field, variable; /* either may be null */
    CXSourceLocation location;
    bool is_implicit;
};

static enum capture_kind kind_of_capture(struct extractor *extractor, const struct lambda *lambda,
                                         struct capture_site site) {
    CXType type = canonical_type_of(site.field);
    if (is_null(site.field) || !is_reference_type(type)) return CAPTURE_COPY;
    if (clang_getPointeeType(type).kind != CXType_FunctionProto) return CAPTURE_REFERENCE;
    /* A function's member in the closure is a reference either way, so only the capture list tells. */
    if (site.is_implicit) return lambda->capture_default == '&' ? CAPTURE_REFERENCE : CAPTURE_FUNCTION;
    uint32_t at = 0;
    struct text text = spelled_text(extractor, site.location, &at);
    while (at > 0 && strchr(" \t\r\n", byte_at(text, at - 1))) at--;
    return byte_at(text, at - 1) == '&' ? CAPTURE_REFERENCE : CAPTURE_FUNCTION;
}

/* The placeholder copies each capture. It copies an array by assigning to elements that it has default-constructed. */
static enum capture_obstacle obstacle_of(struct extractor *extractor, CXCursor variable, CXCursor initializer) {
    CXType type = canonical_type_of(variable);
    bool is_decayed = variable.kind == CXCursor_ParmDecl && !is_reference_type(type);
    if (is_null(initializer)) type = without_reference(type);
    if (!is_null(initializer) && names_object(initializer) && is_array_type(canonical_type_of(initializer)))
        return CAPTURE_ARRAY_IN_INITIALIZER;
    if (!is_null(initializer)) return lacks_copy_construction(extractor, type) ? CAPTURE_NOT_COPYABLE : CAPTURE_FITS;
    if (!is_array_type(type) || is_decayed) return CAPTURE_FITS;
    if (type.kind == CXType_VariableArray) return CAPTURE_VARIABLE_LENGTH;
    if (lacks_default_construction(extractor, type)) return CAPTURE_ELEMENT_NOT_CONSTRUCTIBLE;
    return lacks_copy_assignment(extractor, type) ? CAPTURE_ELEMENT_NOT_ASSIGNABLE : CAPTURE_FITS;
}

static struct capture describe_capture(struct extractor *extractor, const struct function *lambda,
                                       struct capture_site site, const local_use_list *uses) {
    CXType type = canonical_type_of(is_null(site.field) ? site.variable : site.field);
    struct capture capture = {
        .name = "this",
        .kind = type.kind == CXType_Pointer ? CAPTURE_THIS : CAPTURE_THIS_COPY,
        .place = relative_to(lambda, token_place(extractor, site.location, "")),
        .type = type_facts_of(extractor, type),
        .form = site.is_implicit ? CAPTURE_IMPLICIT : CAPTURE_LISTED,
    };
    array_each (use, uses)
        capture.is_modified |=
            use->is_write && (is_null(site.variable) ? use->variable.kind == CXCursor_FieldDecl
                                                     : node_of(use->variable) == node_of(site.variable));
    if (is_null(site.variable)) {
        capture.may_be_anywhere = allocates_itself(extractor, clang_getPointeeType(type));
        return capture;
    }
    capture.name = take_string(extractor->arena, clang_getCursorSpelling(site.variable));
    capture.kind = kind_of_capture(extractor, lambda->lambda, site);
    bool is_init_capture = !site.is_implicit && is_at(site.variable, site.location);
    if (is_init_capture) capture.form = CAPTURE_INITIALIZED;
    CXCursor value =
        is_init_capture ? strip_expression(clang_Cursor_getVarDeclInitializer(site.variable)) : clang_getNullCursor();
    if (value.kind == CXCursor_CXXThisExpr) capture.kind = CAPTURE_THIS;
    if (extractor->dialect->has_extended_lambdas && !is_pattern(lambda))
        capture.obstacle = obstacle_of(extractor, site.variable, value);
    capture.is_pack_element = site.variable.kind == CXCursor_ParmDecl && is_pack_element(extractor, site.variable);
    capture.may_be_anywhere = capture.kind == CAPTURE_THIS
                                  ? allocates_itself(extractor, clang_getPointeeType(type))
                                  : !is_init_capture && is_reference_type(canonical_type_of(site.variable));
    array_each (use, uses) capture.is_used |= node_of(use->variable) == node_of(site.variable);
    return capture;
}

/* A closure's members have no names, but each is at the place where its capture is written or first needed. */
static void describe_captures(struct extractor *extractor, CXCursor expression, const struct function *function,
                              struct lambda *lambda, const cursor_list *listed, const local_use_list *uses) {
    const struct record *closure = record_of(extractor, clang_getCursorType(expression));
    cursor_list *variables = *map_slot(&extractor->scratch, &extractor->captured, &function->key, sizeof(fact_key)) =
        arena_new(&extractor->scratch, cursor_list);
    for (size_t index = 0; closure && index < closure->fields.count; index++) {
        CXCursor field = closure->fields.items[index];
        struct capture_site site = {field, clang_getNullCursor(), clang_getCursorLocation(field), true};
        struct place place = place_at(extractor, site.location);
        array_each (reference, listed)
            if (is_at(*reference, site.location)) site.variable = clang_getCursorReferenced(*reference);
        site.is_implicit = is_null(site.variable) && (lambda->introducer.end - lambda->introducer.begin < 4 ||
                                                      !place_contains(function->place, place));
        array_each (use, uses)
            if (is_null(site.variable) && clang_equalLocations(use->location, site.location))
                site.variable = use->variable;
        if (is_null(site.variable)) {
            CXCursor named = clang_getCursorReferenced(clang_getCursor(extractor->parsed, site.location));
            bool is_variable = named.kind == CXCursor_VarDecl || named.kind == CXCursor_ParmDecl;
            if (is_variable && specifiers_of(extractor, named).written & MEMORY_SPECIFIERS) {
                array_push(&extractor->scratch, &extractor->shared_captures,
                           (struct shared_capture){extent_of(extractor, expression), named});
                continue;
            }
            if (is_variable) site.variable = named;
        }
        array_push(extractor->arena, &lambda->captures, describe_capture(extractor, function, site, uses));
        array_push(&extractor->scratch, variables, site.variable);
    }
}

/* An init-capture is evaluated by the function around the lambda. */
static cursor_list walk_capture_list(struct walk *walk, CXCursor expression, struct context context) {
    struct extractor *extractor = walk->extractor;
    cursor_list listed = {0};
    struct children children = push_children(extractor, expression);
    for (size_t index = 0; index < children.count; index++) {
        CXCursor reference = child_at(extractor, children, index), variable = clang_getCursorReferenced(reference);
        if (reference.kind != CXCursor_VariableRef) continue;
        array_push(&extractor->scratch, &listed, reference);
        CXSourceLocation location = clang_getCursorLocation(reference);
        walk->walked.takes_address |= is_at(variable, location) && canonical_type_of(variable).kind == CXType_Pointer;
        if (is_at(variable, location))
            walk_node(walk, clang_Cursor_getVarDeclInitializer(variable), context, (struct consumer){.is_kept = true});
        else if (walk->local_uses)
            array_push(&extractor->scratch, walk->local_uses,
                       (struct local_use){variable, location, .in_if_constexpr = context.in_if_constexpr});
    }
    pop_children(extractor, children);
    return listed;
}

/* nvcc's conditions are on the nearest function around an extended lambda that is not itself a lambda. */
static void describe_host_function(struct extractor *extractor, CXCursor call) {
    for (CXCursor outer = enclosing_function(call); !is_null(outer); outer = enclosing_function(outer)) {
        const struct function *function = function_of(extractor, outer);
        if (function->kind == FUNCTION_LAMBDA) continue;
        if (!function->signature) own_function(extractor, function)->signature = signature_of(extractor, outer);
        return;
    }
}

void walk_lambda(struct walk *walk, CXCursor expression, struct context context) {
    struct extractor *extractor = walk->extractor;
    CXCursor call = lambda_of_type(clang_getCursorType(expression));
    if (is_null(call)) return;
    struct function *function = own_function(extractor, function_of(extractor, call));
    cursor_list listed = walk_capture_list(walk, expression, context);
    add_use(walk, USE_LAMBDA, function->place, context)->target = function->key;
    note_origin(walk, expression, array_last(&walk->function->uses));
    if (!walk->is_non_system || !is_non_system(function->place)) return;
    walk->has_dependents |= call.kind == CXCursor_FunctionTemplate;
    if (function->lambda) return;
    struct lambda *lambda = arena_new(extractor->arena, struct lambda);
    function->lambda = lambda;
    function->extent = extent_of(extractor, expression);
    describe_syntax(extractor, expression, call, function, lambda);
    local_use_list uses = {0};
    map_first_sight(&extractor->scratch, &extractor->walked, &function->key, sizeof function->key);
    walk_definition(extractor, call, function, &uses);
    describe_captures(extractor, expression, function, lambda, &listed, &uses);
    if (extractor->dialect->has_extended_lambdas) {
        describe_host_function(extractor, call);
        find_late_captures(extractor, expression, &listed, &uses, function, lambda);
        if (!is_pattern(function) && function->specifiers == (SPECIFIER_HOST | SPECIFIER_DEVICE))
            add_unnameables(extractor, clang_getCursorType(call), &lambda->unnameable_types);
        if (function->specifiers) add_destruction(walk, clang_getCursorType(expression), function->place, context);
    }
    array_each (use, &uses) {
        if (use->is_write) note_change(walk, use->variable);
        use->in_if_constexpr |= context.in_if_constexpr;
        if (walk->local_uses) array_push(&extractor->scratch, walk->local_uses, *use);
    }
    array_each (use, &function->uses) {
        const struct function *inner = use->kind == USE_LAMBDA ? facts_function(extractor->facts, use->target) : NULL;
        walk->has_dependents |= inner && inner->lambda && inner->lambda->is_generic;
    }
}
