/* Bodies, statements and local declarations. */
#include "analysis/frontend/extract/walk.h"

#include "analysis/compilers/libraries/assembly.h"
#include "analysis/compilers/libraries/ptx_instructions.h"
#include "support/hash.h"

struct use *add_use(struct walk *walk, enum use_kind kind, struct place place, struct context context) {
    struct use use = {
        .kind = kind,
        .form = context.borrowed_as,
        .place = relative_to(walk->function, place),
        .site = relative_to(walk->function, context.site.file ? context.site : place),
        .expression = relative_to(walk->function, place),
        .evaluation = context.is_unevaluated ? UNEVALUATED
                      : context.is_discarded ? DISCARDED
                                             : EVALUATED,
        .constancy = context.in_constexpr_initializer ? IN_CONSTEXPR_INITIALIZER
                     : context.in_array_bound         ? IN_ARRAY_BOUND
                     : context.in_constant_expression ? IN_CONSTANT_EXPRESSION
                                                      : AT_RUN_TIME,
        .in_if_constexpr = context.in_if_constexpr,
        .in_return = context.in_return,
        .in_requirement = context.in_requirement,
        .condition = context.condition,
        .is_dead = context.is_dead,
        .is_short_circuited = context.is_short_circuited,
        .is_constant = context.is_folded,
        .in_constructor_initializer = context.in_constructor_initializer,
    };
    array_push(walk->extractor->arena, &walk->function->uses, use);
    return array_last(&walk->function->uses);
}

static bool is_to_be_lowered(const struct walk *walk) {
    return (walk->is_non_system || walk->function->is_followed_library) && !is_pattern(walk->function);
}

void note_origin(struct walk *walk, CXCursor cursor, const struct use *use) {
    if (use && is_to_be_lowered(walk))
        array_push(&walk->extractor->scratch, &walk->walked.origins,
                   (struct use_origin){node_of(cursor), (uint32_t)(use - walk->function->uses.items) + 1});
}

static void leave_for_lowering(struct walk *walk) {
    walk->walked.definition = walk->definition;
    walk->walked.function = walk->function;
    if (is_to_be_lowered(walk)) array_push(&walk->extractor->scratch, &walk->extractor->to_lower, walk->walked);
}

void add_keyword_use(struct walk *walk, CXCursor cursor, enum keyword keyword, struct context context) {
    enum use_kind kind = keyword == KEYWORD_THROW || keyword == KEYWORD_TRY ? USE_EXCEPTION : USE_RTTI;
    struct place place = token_place(walk->extractor, clang_getCursorLocation(cursor), keyword_name(keyword));
    add_use(walk, kind, place, context)->keyword = keyword;
}

void walk_children(struct walk *walk, CXCursor parent, struct context context) {
    context.in_return |= parent.kind == CXCursor_ReturnStmt;
    struct children children = push_children(walk->extractor, parent);
    for (size_t index = 0; index < children.count; index++) {
        struct consumer consumer = {.access = ACCESS_ADDRESS, .is_returned = parent.kind == CXCursor_ReturnStmt};
        consumer.is_kept = consumer.is_returned;
        walk_node(walk, child_at(walk->extractor, children, index), context, consumer);
    }
    pop_children(walk->extractor, children);
}

/* Returns the text before the expression, without the blanks and opening parentheses at its end. */
static struct text text_before(struct extractor *extractor, CXCursor expression) {
    uint32_t at = 0;
    struct text text = spelled_text(extractor, clang_getRangeStart(clang_getCursorExtent(expression)), &at);
    while (at > 0 && strchr(" \t\r\n(", byte_at(text, at - 1))) at--;
    return text_slice(text, 0, at);
}

static bool ends_with_decltype(struct text text) {
    uint32_t at = (uint32_t)text.length;
    while (at > 0 && is_identifier_byte(byte_at(text, at - 1))) at--;
    return word_is_at(text, at, "decltype") || word_is_at(text, at, "typeof") || word_is_at(text, at, "__typeof__") ||
           word_is_at(text, at, "noexcept");
}

void walk_in_type(struct walk *walk, CXCursor cursor, struct context context) {
    if (!walk->is_non_system) return;
    int64_t value;
    if (clang_isExpression(cursor.kind)) {
        struct text before = text_before(walk->extractor, cursor);
        bool is_constant = !ends_with_decltype(before) && fold(cursor, &value) != NOT_CONSTANT;
        context.in_constant_expression = true;
        context.in_array_bound |= byte_at(before, (uint32_t)before.length - 1) == '[';
        context.in_if_constexpr_condition = false;
        context.is_unevaluated |= !is_constant;
    }
    walk_node(walk, cursor, context, (struct consumer){.access = ACCESS_READ});
}

static void walk_type_parts(struct walk *walk, CXCursor declaration, CXCursor initializer, struct context context) {
    if (!walk->is_non_system) return;
    /* A macro may hide the bracket from the text before the bound. */
    context.in_array_bound = is_array_type(canonical_type_of(declaration));
    struct children children = push_children(walk->extractor, declaration);
    for (size_t index = 0; index < children.count; index++) {
        CXCursor child = child_at(walk->extractor, children, index);
        bool is_initializer = !is_null(initializer) && clang_isExpression(child.kind) && index + 1 == children.count;
        if (!is_initializer) walk_in_type(walk, child, context);
    }
    pop_children(walk->extractor, children);
}

static bool has_written_initializer(CXCursor declaration, CXCursor initializer) {
    if (is_null(initializer)) return false;
    CXCursor construction = strip_expression(initializer);
    if (construction.kind != CXCursor_CallExpr ||
        !clang_equalLocations(clang_getCursorLocation(construction), clang_getCursorLocation(declaration)))
        return true;
    return clang_Cursor_getNumArguments(construction) > 0 &&
           !clang_Range_isNull(clang_getCursorExtent(clang_Cursor_getArgument(construction, 0)));
}

void walk_static_initializer(struct extractor *extractor, CXCursor declaration) {
    struct variable *variable = own_variable(extractor, variable_of(extractor, declaration));
    CXCursor initializer = clang_Cursor_getVarDeclInitializer(declaration);
    variable->specifiers |= specifiers_of(extractor, declaration).written;
    if (clang_isCursorDefinition(declaration)) describe_storage(extractor, declaration, variable);
    if (is_null(initializer) || variable->initializer) return;
    variable->place = token_place(extractor, clang_getCursorLocation(declaration), variable->name);
    variable->has_written_initializer = has_written_initializer(declaration, initializer);
    variable->is_exported = clang_getCursorLinkage(declaration) == CXLinkage_External && !variable->is_constexpr &&
                            !is_record(clang_getCursorLexicalParent(declaration));
    /* clang decides to copy a constant to the device only at its initializer. */
    variable->implied |= specifiers_of(extractor, declaration).implied;
    variable->lacks_default_constructor = !may_be_default_constructible(extractor, clang_getCursorType(declaration)) &&
                                          strip_expression(initializer).kind != CXCursor_InitListExpr &&
                                          !clang_isPODType(canonical_type_of(declaration));
    variable->initializer = hash_string(variable->key, "initializer");
    struct function stand_in = {
        .key = variable->initializer,
        .enclosing = variable->key,
        .name = variable->name,
        .kind = FUNCTION_INITIALIZER,
        .place = variable->place,
        .extent = extent_of(extractor, declaration),
        .has_body = true,
        .template_role = variable->is_pattern ? TEMPLATE_PATTERN : NO_TEMPLATE,
    };
    struct walk walk = {extractor, facts_add_function(extractor->facts, &stand_in), declaration, .is_non_system = true};
    struct context context = {.in_constant_expression = variable->is_constexpr || variable->is_constant};
    note_lost_variable(&walk, declaration, context);
    walk_node(&walk, initializer, context, (struct consumer){.is_kept = true});
    add_destruction(&walk, clang_getCursorType(declaration), variable->place, context);
    leave_for_lowering(&walk);
}

void walk_mentions(struct extractor *extractor, CXCursor cursor) {
    if (place_at(extractor, clang_getCursorLocation(cursor)).file != extractor->subject_file) return;
    struct walk walk = {extractor, extractor->mentions, cursor, .is_non_system = true};
    struct context context = {.is_unevaluated = true, .in_constant_expression = true};
    if (clang_isDeclaration(cursor.kind)) note_type(&walk, cursor, clang_getCursorType(cursor), context);
    if (is_record(cursor)) return;
    if (!clang_isDeclaration(cursor.kind) && cursor.kind != CXCursor_CXXBaseSpecifier)
        walk_node(&walk, cursor, context, (struct consumer){0});
    else if (cursor.kind == CXCursor_VarDecl)
        walk_type_parts(&walk, cursor, clang_Cursor_getVarDeclInitializer(cursor), context);
    else
        walk_children(&walk, cursor, context);
}

static void note_local(struct walk *walk, CXCursor declaration, struct context context) {
    struct extractor *extractor = walk->extractor;
    CXType type = canonical_type_of(declaration);
    CXCursor lambda = lambda_of_type(type);
    if (!is_null(lambda)) {
        struct place name = token_place(extractor, clang_getCursorLocation(declaration), "");
        fact_key key = function_of(extractor, lambda)->key;
        add_use(walk, USE_CLOSURE, name, context)->target = key;
        if (strip_expression(clang_Cursor_getVarDeclInitializer(declaration)).kind == CXCursor_LambdaExpr)
            own_function(extractor, function_of(extractor, lambda))->holder =
                take_string(extractor->arena, clang_getCursorSpelling(declaration));
    }
    if (declaration.kind == CXCursor_VarDecl && element_type(type).kind == CXType_LongDouble)
        add_use(walk, USE_LONG_DOUBLE, token_place(extractor, clang_getCursorLocation(declaration), ""), context);
    note_type(walk, declaration, type, context);
}

static bool has_static_life(struct walk *walk, CXCursor declaration) {
    return clang_Cursor_hasVarDeclGlobalStorage(declaration) == 1 ||
           specifiers_of(walk->extractor, declaration).written & MEMORY_SPECIFIERS;
}

void note_deferred_error(struct walk *walk) {
    walk->function->may_defer_error |= walk->is_non_system && !walk->extractor->dialect->is_imitated &&
                                       sides_of(walk->function) == (SPECIFIER_HOST | SPECIFIER_DEVICE);
}

static bool is_unfit_for_this_side(struct extractor *extractor, CXCursor declaration, bool is_static) {
    if (extractor->unit->target.pass == PASS_HOST)
        return is_static && specifiers_of(extractor, declaration).written & SPECIFIER_SHARED;
    CXType type = canonical_type_of(declaration);
    return type.kind == CXType_VariableArray || element_type(type).kind == CXType_Float128 ||
           (is_static && element_type(type).kind == CXType_Record && !says_constexpr(extractor, declaration));
}

static void walk_variable(struct walk *walk, CXCursor declaration, struct context context) {
    struct extractor *extractor = walk->extractor;
    CXCursor initializer = clang_Cursor_getVarDeclInitializer(declaration);
    CXType type = canonical_type_of(declaration);
    walk_type_parts(walk, declaration, initializer, context);
    note_lost_variable(walk, declaration, context);
    note_literal_requirement(walk, type);
    if (walk->is_non_system) note_local(walk, declaration, context);
    bool is_static = has_static_life(walk, declaration);
    if (is_unfit_for_this_side(extractor, declaration, is_static)) note_deferred_error(walk);
    walk->has_run_time_variable |= is_static || is_null(initializer);
    if (is_static) {
        const struct variable *variable = variable_of(extractor, declaration);
        bool is_host_only = !((walk->function->specifiers & ~(unsigned)SPECIFIER_HOST) | variable->specifiers);
        if (!is_host_only && !variable->is_constexpr) {
            if (walk->is_non_system) walk_static_initializer(extractor, declaration);
            return;
        }
    }
    context.in_local_initializer = true;
    bool may_be_constexpr = clang_isConstQualifiedType(type) || clang_isConstQualifiedType(element_type(type));
    if (may_be_constexpr && !is_null(initializer) && says_constexpr(extractor, declaration))
        context.in_constant_expression = context.in_constexpr_initializer = true;
    int64_t value;
    context.is_folded |= walk->is_non_system && !is_null(initializer) && type.kind <= CXType_LastBuiltin &&
                         fold(initializer, &value) != NOT_CONSTANT;
    if (!is_null(initializer))
        walk_node(walk, initializer, context, (struct consumer){.is_kept = !is_reference_type(type)});
    if (is_static || element_type(type).kind != CXType_Record) return;
    struct place name = token_place(extractor, clang_getCursorLocation(declaration), "");
    note_origin(walk, declaration, add_destruction(walk, type, name, context));
}

/* libclang's text has the macros expanded, but ends where clang meets a `%laneid` with one percent sign, which nvcc
 * accepts. So the literals are read too. */
static void add_instructions(struct walk *walk, CXCursor statement, struct context context) {
    struct extractor *extractor = walk->extractor;
    struct place place = token_place(extractor, clang_getCursorLocation(statement), "");
    uint32_t at = 0;
    struct text source = spelled_text(extractor, clang_getCursorLocation(statement), &at);
    const char *texts[] = {take_string(&extractor->scratch, clang_Cursor_getGCCAssemblyTemplate(statement)),
                           assembly_written_at(&extractor->scratch, source, at)};
    struct map seen = {0};
    for (size_t index = 0; index < COUNT_OF(texts); index++) {
        string_list words = opcodes_and_registers(&extractor->scratch, texts[index]);
        array_each (word, &words)
            if (ptx_instruction_named(*word) && map_first_sight(&extractor->scratch, &seen, *word, strlen(*word)))
                add_use(walk, USE_INSTRUCTION, place, context)->instruction = arena_string(extractor->arena, *word);
    }
}

/* The operands of the constraints "n" and "C" are pasted into the text when compiling. */
void walk_assembly(struct walk *walk, CXCursor statement, struct context context) {
    walk->has_assembly = true;
    add_instructions(walk, statement, context);
    struct children children = push_children(walk->extractor, statement);
    for (size_t index = 0; index < children.count; index++) {
        CXCursor operand = child_at(walk->extractor, children, index);
        struct text text = text_before(walk->extractor, operand);
        uint32_t at = (uint32_t)text.length;
        struct text constraint = text_slice(text, at > 3 ? at - 3 : 0, at);
        struct context inner = context;
        inner.in_constant_expression |= text_contains(constraint, "\"C\"") || text_contains(constraint, "\"n\"");
        walk_node(walk, operand, inner, (struct consumer){0});
    }
    pop_children(walk->extractor, children);
}

static void walk_local_declaration(struct walk *walk, CXCursor declaration, struct context context) {
    if (is_record(declaration) || is_function(declaration) || declaration.kind == CXCursor_EnumDecl) {
        walk->has_dependents = true;
        if (walk->is_non_system) extract_declaration(walk->extractor, declaration);
        if (declaration.kind == CXCursor_EnumDecl) walk_type_parts(walk, declaration, clang_getNullCursor(), context);
    } else if (declaration.kind == CXCursor_StaticAssert) {
        context.in_constant_expression = true;
        if (walk->is_non_system) walk_children(walk, declaration, context);
    } else if (declaration.kind == CXCursor_UnexposedDecl) { /* a structured binding */
        CXCursor initializer = last_child(declaration);
        if (clang_isExpression(initializer.kind)) walk_node(walk, initializer, context, (struct consumer){0});
        if (!walk->is_non_system) return;
        add_binding_call(walk, declaration, context);
        note_binding_with_space(walk->extractor, declaration);
    } else {
        walk_type_parts(walk, declaration, clang_getNullCursor(), context);
    }
}

/* The shape tells which statements a pass has, and which values its macros give. */
void add_to_shape(struct walk *walk, CXCursor cursor) {
    if (!walk->is_shaped) return;
    int64_t value = 0;
    uint32_t spelled = 0;
    if (cursor.kind == CXCursor_FloatingLiteral &&
        spelled_text(walk->extractor, clang_getCursorLocation(cursor), &spelled).length)
        value = spelled;
    else if (clang_isExpression(cursor.kind))
        fold(cursor, &value);
    uint64_t shape =
        hash_number(walk->function->body_shape, place_at(walk->extractor, clang_getCursorLocation(cursor)).begin);
    walk->function->body_shape = hash_number(hash_number(shape, cursor.kind), (uint64_t)value);
}

/* The preprocessor spells `__LINE__` in no file. As an argument at run time, as in `assert`, its value decides nothing.
 */
static void note_line_number(struct walk *walk, CXCursor literal, struct context context) {
    if (!walk->is_non_system || (context.is_argument && !context.in_constant_expression)) return;
    CXFile file = NULL;
    CXSourceLocation location = clang_getCursorLocation(literal);
    clang_getSpellingLocation(location, &file, NULL, NULL, NULL);
    if (!file && place_at(walk->extractor, location).file == walk->extractor->subject_file)
        walk->function->depends_on_line = true;
}

void walk_node(struct walk *walk, CXCursor cursor, struct context context, struct consumer consumer) {
    if (!clang_isStatement(cursor.kind)) note_restrictions(walk, cursor, context);
    switch (cursor.kind) {
    case CXCursor_IntegerLiteral:
        note_line_number(walk, cursor, context);
        add_to_shape(walk, cursor);
        break;
    case CXCursor_FloatingLiteral:
    case CXCursor_CXXBoolLiteralExpr: add_to_shape(walk, cursor); break;
    case CXCursor_VarDecl: walk_variable(walk, cursor, context); return;
    case CXCursor_TypeRef:
        note_inspection(walk, cursor, context);
        note_type(walk, cursor, clang_getCursorType(cursor), context);
        return;
    case CXCursor_TemplateRef:
        note_inspection(walk, cursor, context);
        note_result_query(walk, cursor, context);
        return;
    default: break;
    }
    if (clang_isExpression(cursor.kind))
        walk_expression(walk, cursor, context, consumer);
    else if (clang_isDeclaration(cursor.kind))
        walk_local_declaration(walk, cursor, context);
    else if (clang_isStatement(cursor.kind))
        walk_statement(walk, cursor, context);
}

static void walk_head(struct walk *walk) {
    struct extractor *extractor = walk->extractor;
    struct context mention = {.is_unevaluated = true};
    struct children children = push_children(extractor, walk->definition);
    for (size_t index = 0; index < children.count; index++) {
        CXCursor child = child_at(extractor, children, index);
        bool is_in_result = clang_isExpression(child.kind) && walk->function->kind != FUNCTION_CONSTRUCTOR &&
                            !is_instantiation(walk->function) && walk->function->place.file == extractor->subject_file;
        if (child.kind == CXCursor_TypeRef || child.kind == CXCursor_TemplateRef || is_in_result)
            walk_in_type(walk, child, mention);
        if (child.kind != CXCursor_ParmDecl) continue;
        if (specifiers_of(extractor, child).written & MEMORY_SPECIFIERS) variable_of(extractor, child);
        if (walk->function->place.file != extractor->subject_file) continue;
        note_local(walk, child, mention);
        walk_children(walk, child, mention);
    }
    pop_children(extractor, children);
}

/* nvcc's host pass instantiates no device code, unless it needs the type or the value. This is asked of a template too.
 */
static bool is_left_to_device_pass(const struct extractor *extractor, const struct function *function) {
    return extractor->dialect->is_imitated && extractor->unit->target.pass == PASS_HOST && function->template_role &&
           function->specifiers && sides_of(function) == SPECIFIER_DEVICE && function->kind == FUNCTION_FREE &&
           !is_constexpr(function) && !function->has_deduced_return;
}

void walk_definition(struct extractor *extractor, CXCursor definition, struct function *function,
                     local_use_list *local_uses) {
    struct walk walk = {extractor, function, definition, .is_non_system = is_non_system(function->place),
                        .local_uses = local_uses};
    CXCursor body = last_child(definition);
    function->uses.count = 0;
    function->conditions.count = 0;
    function->has_body = true;
    function->has_gap = false;
    walk.tracks_values = walk.is_non_system && !is_pattern(function) &&
                         (function->specifiers & (SPECIFIER_DEVICE | SPECIFIER_GLOBAL) || is_constexpr(function) ||
                          function->kind == FUNCTION_LAMBDA);
    walk.is_shaped =
        walk.is_non_system && is_constexpr(function) && clang_getCursorResultType(definition).kind != CXType_Void;
    if (walk.is_non_system) {
        if (function->kind != FUNCTION_LAMBDA)
            function->place = token_place(extractor, clang_getCursorLocation(definition), function->name);
        if (!function->lambda) function->extent = extent_of(extractor, definition);
        if (clang_isStatement(body.kind)) function->body = extent_of(extractor, body);
        walk_head(&walk);
    }
    bool is_left = is_left_to_device_pass(extractor, function);
    if (is_left && is_instantiation(function)) return;
    if (function->kind == FUNCTION_CONSTRUCTOR) walk_constructor_initializers(&walk);
    note_constexpr_requirements(&walk);
    if (clang_isStatement(body.kind)) {
        function->has_statements = !is_null(first_child(body));
        function->initialization.does_work |= function->has_statements;
        walk.walked.statements = walk_statement(&walk, body, context_of_body(&walk, body));
    } else if (!is_defaulted(function) && is_lost_instantiation(definition)) {
        note_gap(&walk, definition, GAP_INSTANTIATION, (struct context){0});
    }
    /* Before C++20 clang holds inline assembly against a lambda's being constexpr, and nvcc does not. */
    if (function->kind == FUNCTION_LAMBDA && walk.has_assembly && !walk.has_run_time_variable &&
        ends_with(extractor->unit->target.build->standard, "17"))
        function->constness = CONSTEXPR;
    if (function->kind == FUNCTION_DESTRUCTOR) add_member_destructions(&walk);
    leave_for_lowering(&walk);
    bool is_editable = function->body.file == extractor->main_file || function->body.file == extractor->subject_file;
    bool is_template = function->template_role && !is_left;
    bool is_nested = function->kind == FUNCTION_LAMBDA || !is_null(enclosing_function(definition));
    bool affects_callers = is_constexpr(function) || function->has_deduced_return;
    function->is_self_contained = is_editable && !walk.has_dependents && !is_template && !is_nested && !affects_callers;
}
