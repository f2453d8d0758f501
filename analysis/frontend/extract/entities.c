/* Functions and variables: their keys, and what their declarations say. */
#include "analysis/frontend/extract/extractor.h"

#include "support/buffer.h"
#include "support/hash.h"

static void **slot_for(struct extractor *extractor, struct map *map, CXCursor declaration) {
    const void *node = node_of(declaration);
    return map_slot(&extractor->scratch, map, (const void *)&node, sizeof node);
}

static unsigned annotated_specifier(CXCursor attribute) {
    static const char *const names[] = {"host", "device", "global", "shared", "constant", "managed", "grid_constant"};
    CXString spelling = clang_getCursorSpelling(attribute);
    unsigned specifier = 0;
    for (size_t bit = 0; bit < COUNT_OF(names); bit++)
        if (equals(clang_getCString(spelling), names[bit])) specifier = 1U << bit;
    clang_disposeString(spelling);
    return specifier;
}

static unsigned specifier_of_attribute(const struct dialect *dialect, CXCursor attribute) {
    if (dialect->is_imitated) return attribute.kind == CXCursor_AnnotateAttr ? annotated_specifier(attribute) : 0;
    switch (attribute.kind) {
    case CXCursor_CUDAHostAttr: return SPECIFIER_HOST;
    case CXCursor_CUDADeviceAttr: return SPECIFIER_DEVICE;
    case CXCursor_CUDAGlobalAttr: return SPECIFIER_GLOBAL;
    case CXCursor_CUDASharedAttr: return SPECIFIER_SHARED;
    case CXCursor_CUDAConstantAttr: return SPECIFIER_CONSTANT;
    default: return 0;
    }
}

struct specifier_search {
    struct extractor *extractor;
    struct specifiers found;
    CXSourceLocation start; /* where the declaration starts */
    bool is_non_system;
};

/* libclang has no kind for most attributes, so the name is read from where it is spelt, which may be a macro. */
static bool is_attribute(struct extractor *extractor, CXCursor attribute, const char *name) {
    uint32_t at = 0;
    struct text text = spelled_text(extractor, clang_getCursorLocation(attribute), &at);
    if (byte_at(text, next_token(text, at)) == ':') at = skip_blanks(text, next_token(text, at) + 2);
    return word_is_at(text, at, name) || word_is_at(text, at, arena_format(&extractor->scratch, "__%s__", name));
}

static void read_gnu_attribute(struct specifier_search *search, CXCursor attribute) {
    struct extractor *extractor = search->extractor;
    search->found.is_alias |= attribute.kind == CXCursor_AsmLabelAttr;
    if (attribute.kind != CXCursor_UnexposedAttr) return;
    search->found.is_weak |=
        is_attribute(extractor, attribute, "weak") || is_attribute(extractor, attribute, "selectany");
    search->found.is_alias |= is_attribute(extractor, attribute, "alias");
    search->found.has_target_attribute |= is_attribute(extractor, attribute, "target");
}

static enum CXChildVisitResult read_attribute(CXCursor child, CXCursor parent, CXClientData data) {
    (void)parent;
    struct specifier_search *search = data;
    if (!clang_isAttribute(child.kind))
        return is_template_parameter(child) || clang_isExpression(child.kind) ? CXChildVisit_Continue
                                                                              : CXChildVisit_Break;
    unsigned specifier = specifier_of_attribute(search->extractor->dialect, child);
    if (!specifier && search->is_non_system && child.kind == CXCursor_AnnotateAttr && is_named(child, "kernel_only"))
        search->found.kernel_attribute = token_place(search->extractor, clang_getCursorLocation(child), "");
    if (!specifier && search->is_non_system && child.kind == CXCursor_AnnotateAttr) {
        search->found.has_launch_bounds |= is_named(child, "launch_bounds");
        search->found.has_register_limit |= is_named(child, "maxnreg");
        search->found.has_cluster_dimensions |= is_named(child, "cluster_dims");
    }
    if (!specifier && search->is_non_system) read_gnu_attribute(search, child);
    if (!specifier) return CXChildVisit_Continue;
    CXSourceLocation location = clang_getCursorLocation(child);
    if (clang_equalLocations(location, clang_getNullLocation())) {
        search->found.implied |= specifier;
        return CXChildVisit_Continue;
    }
    search->found.written |= specifier;
    if (search->is_non_system && !clang_isBeforeInTranslationUnit(location, search->start))
        search->found.written_here |= specifier;
    return CXChildVisit_Continue;
}

struct specifiers specifiers_of(struct extractor *extractor, CXCursor declaration) {
    struct specifier_search search = {.extractor = extractor,
                                      .is_non_system = is_non_system_cursor(extractor, declaration)};
    if (search.is_non_system) search.start = clang_getRangeStart(clang_getCursorExtent(declaration));
    if (declaration.kind == CXCursor_FunctionTemplate || clang_Cursor_hasAttrs(declaration))
        clang_visitChildren(declaration, read_attribute, &search);
    return search.found;
}

static const char *own_name(struct extractor *extractor, CXCursor declaration) {
    char *name = (char *)take_string(&extractor->scratch, clang_getCursorSpelling(declaration));
    if (!word_is_at(as_text(name), 0, "operator")) name[strcspn(name, "<")] = '\0';
    return name;
}

/* Returns the scope's qualified name with `::` after it, or an empty string for the global scope. */
static const char *scope_name(struct extractor *extractor, CXCursor scope) {
    if (!clang_isDeclaration(scope.kind) || is_function(scope)) return "";
    void **slot = slot_for(extractor, &extractor->names, scope);
    if (*slot) return *slot;
    const char *outer = scope_name(extractor, clang_getCursorSemanticParent(scope));
    bool is_written = (scope.kind == CXCursor_Namespace || is_record(scope)) && !clang_Cursor_isAnonymous(scope) &&
                      !clang_Cursor_isInlineNamespace(scope);
    const char *name =
        is_written ? arena_format(&extractor->scratch, "%s%s::", outer, own_name(extractor, scope)) : outer;
    *slot = (void *)name;
    return name;
}

const char *qualified_name_in(struct arena *arena, struct extractor *extractor, CXCursor declaration) {
    return arena_format(arena, "%s%s", scope_name(extractor, clang_getCursorSemanticParent(declaration)),
                        own_name(extractor, declaration));
}

const char *qualified_name(struct extractor *extractor, CXCursor declaration) {
    return qualified_name_in(extractor->arena, extractor, declaration);
}

/* Returns an empty string unless the declaration is in a named scope. */
static const char *scoped_name(struct extractor *extractor, CXCursor declaration) {
    if (!clang_isDeclaration(declaration.kind)) return "";
    const char *scope = scope_name(extractor, clang_getCursorSemanticParent(declaration));
    return *scope ? arena_format(&extractor->scratch, "%s%s", scope, own_name(extractor, declaration)) : "";
}

unsigned traits_of_type_declaration(struct extractor *extractor, CXCursor declaration) {
    return library_traits(scoped_name(extractor, declaration));
}

enum memory_role role_of_type_declaration(struct extractor *extractor, CXCursor declaration) {
    return library_memory_use(scoped_name(extractor, declaration)).role;
}

static bool has_word(const char *printed, const char *word) {
    uint32_t length = (uint32_t)strlen(printed);
    return contains(printed, word) && find_word((struct text){printed, length}, 0, length, word) < length;
}

/* The C API has no query for `constexpr`, so it is read from the printed declaration. */
static enum constness constness_of(struct extractor *extractor, CXCursor declaration) {
    static const enum constness answers[] = {NOT_CONSTEXPR, CONSTEXPR, CONSTEVAL};
    void **slot = slot_for(extractor, &extractor->constness, declaration);
    if (!*slot) {
        const char *head = printed_head(&extractor->scratch, declaration);
        *slot = (void *)&answers[has_word(head, "consteval")   ? CONSTEVAL
                                 : has_word(head, "constexpr") ? CONSTEXPR
                                                               : NOT_CONSTEXPR];
    }
    return *(const enum constness *)*slot;
}

bool says_constexpr(struct extractor *extractor, CXCursor declaration) {
    return constness_of(extractor, declaration) != NOT_CONSTEXPR;
}

/* The position counts from the function around the declaration, so that edits elsewhere leave the key alone. */
static fact_key key_by_position(struct extractor *extractor, CXCursor declaration) {
    CXCursor outer = enclosing_function(declaration);
    CXSourceLocation location = clang_getCursorLocation(declaration);
    struct place place = place_at(extractor, location);
    unsigned spelled = 0;
    clang_getSpellingLocation(location, NULL, NULL, NULL, &spelled);
    fact_key key = hash_number(place.file, spelled == place.begin ? 0 : spelled);
    if (is_null(outer)) return hash_number(key, place.begin);
    key = hash_number(key, function_key(extractor, outer));
    return hash_number(key, place.begin - place_at(extractor, clang_getCursorLocation(outer)).begin);
}

fact_key class_key(CXType type) {
    CXCursor record = clang_getTypeDeclaration(clang_getCanonicalType(without_reference(type)));
    CXCursor template = clang_getSpecializedCursorTemplate(record);
    return is_record(record) ? hash_and_dispose(0, clang_getCursorUSR(is_null(template) ? record : template)) : 0;
}

fact_key function_key(struct extractor *extractor, CXCursor declaration) {
    const struct function *known = *slot_for(extractor, &extractor->functions, declaration);
    if (known) return known->key;
    CXString symbol = clang_getCursorUSR(declaration);
    /* USRs are the same for all lambdas of a function, and missing for some invalid declarations. */
    bool is_missing = !clang_getCString(symbol) || !*clang_getCString(symbol);
    bool names_lambda = !is_missing && contains(clang_getCString(symbol), "@Sa");
    fact_key key = hash_and_dispose(0, symbol);
    if (is_missing ||
        (names_lambda && (is_dependent_declaration(declaration) || clang_isInvalidDeclaration(declaration))))
        key = key_by_position(extractor, declaration);
    else if (names_lambda)
        key = hash_and_dispose(0, clang_Cursor_getMangling(declaration));
    if (!extractor->dialect->overloads_on_space || names_lambda) return key;
    struct specifiers specifiers = specifiers_of(extractor, declaration);
    unsigned space = specifiers.written | specifiers.implied;
    return space == SPECIFIER_DEVICE ? hash_number(key, space) : key;
}

static enum function_kind kind_of(CXCursor declaration) {
    enum CXCursorKind kind =
        declaration.kind == CXCursor_FunctionTemplate ? clang_getTemplateCursorKind(declaration) : declaration.kind;
    switch (kind) {
    case CXCursor_Constructor: return FUNCTION_CONSTRUCTOR;
    case CXCursor_Destructor: return FUNCTION_DESTRUCTOR;
    case CXCursor_ConversionFunction: return FUNCTION_CONVERSION;
    case CXCursor_CXXMethod:
        return is_named(declaration, "operator()") &&
                       !is_null(closure_call_operator(clang_getCursorSemanticParent(declaration)))
                   ? FUNCTION_LAMBDA
                   : FUNCTION_METHOD;
    default: return FUNCTION_FREE;
    }
}

bool is_explicit_specialization(struct extractor *extractor, CXCursor function, CXCursor pattern) {
    CXSourceLocation location = clang_getCursorLocation(function);
    if (is_at(pattern, location) || is_at(clang_getCursorDefinition(pattern), location)) return false;
    uint32_t at = 0;
    struct text text = spelled_text(extractor, clang_getRangeStart(clang_getCursorExtent(function)), &at);
    if (!word_is_at(text, at, "template")) return false;
    at = next_token(text, at);
    return byte_at(text, at) == '<' && byte_at(text, skip_blanks(text, at + 1)) == '>';
}

/* A template's own arguments are left out, since those of one type can run to megabytes. */
static const char *abridged_type(struct extractor *extractor, CXType type) {
    type = clang_getCanonicalType(type);
    if (type.kind == CXType_Pointer || type.kind == CXType_LValueReference)
        return arena_format(&extractor->scratch, "%s %c", abridged_type(extractor, clang_getPointeeType(type)),
                            type.kind == CXType_Pointer ? '*' : '&');
    if (type.kind >= CXType_FirstBuiltin && type.kind <= CXType_LastBuiltin)
        return take_string(&extractor->scratch, clang_getTypeSpelling(type));
    if (type.kind != CXType_Record && type.kind != CXType_Enum) return "…";
    CXCursor declaration = clang_getTypeDeclaration(type);
    if (clang_Cursor_isAnonymous(declaration)) return is_null(closure_call_operator(declaration)) ? "…" : "lambda";
    return arena_format(&extractor->scratch, "%s%s", own_name(extractor, declaration),
                        clang_Type_getNumTemplateArguments(type) > 0 ? "<…>" : "");
}

/* Read with a sign, the one bit of `true` is -1. */
static long long integral_argument(CXCursor instance, unsigned index) {
    bool is_one = clang_Cursor_getTemplateArgumentUnsignedValue(instance, index) == 1;
    return is_one ? 1 : clang_Cursor_getTemplateArgumentValue(instance, index);
}

/* The C API gives no arguments for a member template, so a member has those of its class. */
static const char *abridged_template_arguments(struct extractor *extractor, CXCursor function) {
    enum { MOST_SHOWN = 8 };
    CXCursor instance = function.kind == CXCursor_FunctionDecl ? function : clang_getCursorSemanticParent(function);
    int count = clang_Cursor_getNumTemplateArguments(instance);
    if (count <= 0) return NULL;
    struct buffer text = {0};
    for (unsigned index = 0; index < (unsigned)count && index <= MOST_SHOWN; index++) {
        enum CXTemplateArgumentKind kind = clang_Cursor_getTemplateArgumentKind(instance, index);
        buffer_add_string(&text, index ? ", " : "<");
        if (index < MOST_SHOWN && kind == CXTemplateArgumentKind_Integral)
            buffer_format(&text, "%lld", integral_argument(instance, index));
        else if (index < MOST_SHOWN && kind == CXTemplateArgumentKind_Type)
            buffer_add_string(&text, abridged_type(extractor, clang_Cursor_getTemplateArgumentType(instance, index)));
        else
            buffer_add_string(&text, "…");
    }
    buffer_add_byte(&text, '>');
    return buffer_finish(&text, extractor->arena);
}

static void describe_origin(struct extractor *extractor, CXCursor declaration, struct function *function) {
    CXCursor pattern = pattern_of(declaration), outer = enclosing_function(declaration);
    if (is_dependent_declaration(declaration))
        function->template_role = TEMPLATE_PATTERN;
    else if (!is_null(pattern) && !is_explicit_specialization(extractor, declaration, pattern))
        function->template_role = IMPLICIT_INSTANTIATION;
    if (function->kind == FUNCTION_LAMBDA) {
        const struct function *enclosing = is_null(outer) ? NULL : function_of(extractor, outer);
        function->enclosing = enclosing ? enclosing->key : 0;
        if (enclosing && is_instantiation(enclosing) && !is_pattern(function))
            function->template_role = IMPLICIT_INSTANTIATION;
        /* A generic lambda's captures are described once, with the call operator that is a template. */
        pattern = closure_call_operator(clang_getCursorSemanticParent(declaration));
        if (pattern.kind != CXCursor_FunctionTemplate || declaration.kind == CXCursor_FunctionTemplate) return;
    } else if (!is_instantiation(function) || !is_non_system(function->place)) {
        return;
    }
    function->pattern = function_of(extractor, pattern)->key;
}

static void describe_specifiers(struct extractor *extractor, CXCursor declaration, struct function *function) {
    struct specifiers specifiers = specifiers_of(extractor, declaration);
    function->specifiers = specifiers.written | facts_redeclared_specifiers(extractor->facts, function->key);
    function->implied = specifiers.implied;
    function->is_weak = specifiers.is_weak;
    function->is_alias = specifiers.is_alias;
    function->has_target_attribute = specifiers.has_target_attribute;
    CXCursor pattern = is_instantiation(function) ? pattern_of(declaration) : clang_getNullCursor();
    if (!is_null(pattern) && function->kind == FUNCTION_FREE && function->library & LIBRARY_STANDARD)
        function->specifiers |= facts_redeclared_specifiers(extractor->facts, function_key(extractor, pattern));
    bool is_inline = clang_Cursor_isFunctionInlined(declaration) || declaration.kind == CXCursor_FunctionTemplate;
    /* clang decides whether a lambda is constexpr only once the template around it is instantiated. */
    if (function->kind == FUNCTION_LAMBDA) pattern = closure_call_operator(clang_getCursorSemanticParent(declaration));
    if (is_inline) function->constness = constness_of(extractor, is_null(pattern) ? declaration : pattern);
    function->linkage = clang_getCursorLinkage(declaration) != CXLinkage_External ? LINKAGE_INTERNAL
                        : is_inline || is_instantiation(function)                 ? LINKAGE_VAGUE
                                                                                  : LINKAGE_EXTERNAL;
    if (!function->specifiers && !is_instantiation(function) &&
        clang_getCursorResultType(declaration).kind == CXType_Void)
        function->is_noreturn =
            (clang_Cursor_hasAttrs(declaration) &&
             contains(printed_head(&extractor->scratch, declaration), "noreturn")) ||
            contains(take_string(&extractor->scratch, clang_getTypeSpelling(clang_getCursorType(declaration))),
                     "noreturn");
}

static void describe_membership(struct extractor *extractor, CXCursor declaration, struct function *function) {
    if (function->kind == FUNCTION_FREE || function->kind == FUNCTION_LAMBDA) return;
    CXCursor record = clang_getCursorSemanticParent(declaration);
    CXCursor lambda = closure_call_operator(record);
    if (!is_null(lambda)) {
        function->enclosing = function_key(extractor, lambda);
        function->name = function->kind == FUNCTION_DESTRUCTOR ? "lambda::~lambda" : "lambda::lambda";
    }
    function->is_virtual = clang_CXXMethod_isVirtual(declaration);
    /* An implicit member is located at its class's name, and an inherited constructor has the name of its base. */
    bool is_implicit_member = function->kind != FUNCTION_CONVERSION &&
                              is_at(declaration, clang_getCursorLocation(record)) &&
                              (clang_CXXMethod_isDefaulted(declaration) || clang_CXXMethod_isDeleted(declaration));
    bool is_inherited = function->kind == FUNCTION_CONSTRUCTOR && !clang_Cursor_isAnonymous(record) &&
                        !equals(own_name(extractor, declaration), own_name(extractor, record));
    if (!is_null(lambda) || is_implicit_member || is_inherited)
        function->definition = DEFINITION_IMPLICIT;
    else if (clang_CXXMethod_isDefaulted(clang_getCanonicalCursor(declaration)))
        function->definition = DEFINITION_DEFAULTED;
}

/* Outside a class only a comparison can be defaulted. The C API can ask that only of a member. */
static bool is_defaulted_comparison(struct extractor *extractor, CXCursor declaration,
                                    const struct function *function) {
    if (function->kind != FUNCTION_FREE || !is_operator_symbol(function) || is_pattern(function) ||
        !is_record(clang_getCursorLexicalParent(clang_getCanonicalCursor(declaration))))
        return false;
    return ends_with(printed_head(&extractor->scratch, declaration), "= default");
}

static fact_key hash_operand(fact_key seed, CXType type) {
    return hash_and_dispose(
        seed, clang_getTypeSpelling(clang_getUnqualifiedType(clang_getCanonicalType(without_reference(type)))));
}

/* Only a host-only instantiation can lead to a finding by losing to an operator that is no template. */
static void describe_operands(CXCursor declaration, struct function *function) {
    bool is_candidate = is_instantiation(function) ? !(function->specifiers & SPECIFIER_DEVICE)
                                                   : function->kind == FUNCTION_FREE && !is_pattern(function);
    if (!is_candidate || !is_operator_symbol(function)) return;
    fact_key key = hash_string(0, unqualified_name(function));
    if (function->kind == FUNCTION_METHOD)
        key = hash_operand(key, clang_getCursorType(clang_getCursorSemanticParent(declaration)));
    CXType type = clang_getCursorType(declaration);
    for (int index = 0; index < clang_getNumArgTypes(type); index++)
        key = hash_operand(key, clang_getArgType(type, (unsigned)index));
    function->operator_type = key;
}

/* libclang cannot mangle what has an error, or a type that is yet to be deduced. */
void describe_link_name(struct extractor *extractor, CXCursor declaration, struct function *function) {
    if (function->linkage == LINKAGE_EXTERNAL && is_non_system(function->place) && !is_pattern(function) &&
        !function->has_deduced_return && !clang_isInvalidDeclaration(declaration))
        function->link_name = take_string(extractor->arena, clang_Cursor_getMangling(declaration));
}

static bool is_librarys(CXCursor declaration, const struct function *function) {
    return !is_non_system(function->place) ||
           library_memory_use(function->name).home >=
               (clang_isCursorDefinition(declaration) ? DEFINED_ANYWHERE : DECLARED_ANYWHERE);
}

static struct function describe_function(struct extractor *extractor, CXCursor declaration, fact_key key) {
    struct function function = {.key = key, .kind = kind_of(declaration)};
    function.name = function.kind == FUNCTION_LAMBDA ? "lambda" : qualified_name(extractor, declaration);
    function.place = token_place(extractor, clang_getCursorLocation(declaration), function.name);
    if (is_non_system(function.place)) function.extent = extent_of(extractor, declaration);
    function.library = library_traits_of_declaration(function.name, is_librarys(declaration, &function));
    bool is_atomic = is_atomic_builtin(function.name) && is_null(clang_getCursorDefinition(declaration)) &&
                     !specifiers_of(extractor, declaration).written;
    if (is_atomic) function.library |= LIBRARY_HOST_ONLY_BUILTIN;
    function.is_builtin = is_atomic || !function.place.file || builtin_name(function.name) ||
                          function.library & LIBRARY_ALLOCATION_FUNCTION;
    function.redeclares_library =
        is_non_system(function.place) && !is_non_system_cursor(extractor, clang_getCanonicalCursor(declaration));
    function.has_deduced_return = has_deduced_result(declaration);
    function.deduces_void = function.has_deduced_return &&
                            clang_getCanonicalType(clang_getCursorResultType(declaration)).kind == CXType_Void;
    function.has_parameters = clang_getNumArgTypes(clang_getCursorType(declaration)) > 0;
    if (function.kind == FUNCTION_FREE && function.has_parameters && is_non_system(function.place))
        function.operand_class = class_key(clang_getArgType(clang_getCursorType(declaration), 0));
    if (function.kind != FUNCTION_FREE && function.kind != FUNCTION_LAMBDA && is_non_system(function.place))
        function.operand_class = class_key(clang_getCursorType(clang_getCursorSemanticParent(declaration)));
    describe_origin(extractor, declaration, &function);
    if (is_instantiation(&function) && is_non_system(function.place))
        function.template_arguments = abridged_template_arguments(extractor, declaration);
    describe_specifiers(extractor, declaration, &function);
    describe_membership(extractor, declaration, &function);
    if (is_defaulted_comparison(extractor, declaration, &function)) function.definition = DEFINITION_DEFAULTED;
    if (extractor->dialect->looks_operators_up_late) describe_operands(declaration, &function);
    describe_link_name(extractor, declaration, &function);
    if (function.specifiers & SPECIFIER_GLOBAL) function.signature = signature_of(extractor, declaration);
    return function;
}

/* Of a library, only code that can lead back to the user's, be evaluated or misuse memory is walked. */
static bool is_worth_walking(const struct function *function) {
    if (is_non_system(function->place) || function->is_followed_library) return true;
    return !is_pattern(function) && (is_instantiation(function) || is_constexpr(function) || is_defaulted(function) ||
                                     function->kind == FUNCTION_LAMBDA);
}

struct function *own_function(struct extractor *extractor, const struct function *function) {
    struct function *own = map_get(&extractor->facts->functions_by_key, &function->key, sizeof function->key);
    return own ? own : facts_add_function(extractor->facts, function);
}

const struct function *function_of(struct extractor *extractor, CXCursor declaration) {
    void **slot = slot_for(extractor, &extractor->functions, declaration);
    if (*slot) return *slot;
    fact_key key = function_key(extractor, declaration);
    const struct function *function = facts_function(extractor->facts, key);
    CXCursor definition =
        function && function->has_body ? clang_getNullCursor() : clang_getCursorDefinition(declaration);
    /* A lost instantiation is walked all the same, so that the walk records its missing body. */
    if (!(function && function->has_body) && !is_function(definition) && is_lost_instantiation(declaration))
        definition = declaration;
    if (!function) {
        struct function described =
            describe_function(extractor, is_function(definition) ? definition : declaration, key);
        described.specifiers |= specifiers_of(extractor, declaration).written;
        described.is_followed_library = is_function(definition) && is_worth_lowering(extractor, definition, &described);
        /* Describing a lambda's surroundings can describe the lambda. */
        function = facts_function(extractor->facts, key);
        if (!function) function = facts_add_function(extractor->facts, &described);
    }
    if (is_function(definition) && !function->has_body && is_worth_walking(function)) {
        struct function *own = own_function(extractor, function);
        own->has_body = true;
        array_push(&extractor->scratch, &extractor->pending, (struct pending_body){definition, own});
        function = own;
    }
    *slot = (void *)function;
    return function;
}

static enum variable_scope scope_of(CXCursor declaration) {
    CXCursor parent = clang_getCursorSemanticParent(declaration);
    if (declaration.kind == CXCursor_FieldDecl) return SCOPE_FIELD;
    if (declaration.kind == CXCursor_ParmDecl) return SCOPE_PARAMETER;
    if (is_function(parent))
        return clang_Cursor_hasVarDeclGlobalStorage(declaration) == 1 ? SCOPE_STATIC_LOCAL : SCOPE_LOCAL;
    return is_record(parent) ? SCOPE_CLASS : SCOPE_NAMESPACE;
}

/* libclang evaluates no pointer to a member. */
static bool is_constant_member_pointer(struct extractor *extractor, CXCursor declaration) {
    if (canonical_type_of(declaration).kind != CXType_MemberPointer) return false;
    CXCursor value = strip_expression(clang_Cursor_getVarDeclInitializer(declaration));
    return says_constexpr(extractor, declaration) || value.kind == CXCursor_CXXNullPtrLiteralExpr ||
           (value.kind == CXCursor_UnaryOperator && clang_getCursorUnaryOperatorKind(value) == CXUnaryOperator_AddrOf);
}

static void describe_value(struct extractor *extractor, CXCursor declaration, struct variable *variable) {
    CXType type = canonical_type_of(declaration), element = element_type(type);
    variable->is_array = is_array_type(type);
    if (variable->is_array && is_non_system(variable->place) && !variable->is_pattern &&
        !clang_isInvalidDeclaration(declaration))
        variable->size = clang_Type_getSizeOf(type);
    variable->is_const = clang_isConstQualifiedType(type) || clang_isConstQualifiedType(element);
    if (element.kind == CXType_Pointer || element.kind == CXType_NullPtr) variable->element = ELEMENT_POINTER;
    if (is_reference_type(type)) variable->element = ELEMENT_REFERENCE;
    if (element.kind == CXType_Record)
        variable->element =
            !variable->is_array && clang_Type_getSizeOf(type) == 1 ? ELEMENT_EMPTY_RECORD : ELEMENT_RECORD;
    if (!variable->is_const || variable->is_pattern || declaration.kind != CXCursor_VarDecl) return;
    enum folding folding =
        variable->is_array || holds_record(variable) ? NOT_CONSTANT : fold(declaration, &variable->value);
    variable->is_constant = (folding != NOT_CONSTANT || is_constant_member_pointer(extractor, declaration)) &&
                            !clang_isVolatileQualifiedType(type);
    variable->has_value = folding == CONSTANT_INTEGER;
    if (is_non_system(variable->place) || !variable->is_constant)
        variable->is_constexpr = says_constexpr(extractor, declaration);
    variable->is_constant &= !holds_address(variable) || variable->is_constexpr || !is_non_system(variable->place);
}

void describe_storage(struct extractor *extractor, CXCursor declaration, struct variable *variable) {
    bool has_memory_space = variable->specifiers & MEMORY_SPECIFIERS;
    if (!(has_memory_space || (variable->scope == SCOPE_NAMESPACE && !variable->is_const)) || variable->is_pattern ||
        variable->form == VARIABLE_DEFINED || clang_isInvalidDeclaration(declaration))
        return;
    if (has_memory_space) variable->size = clang_Type_getSizeOf(canonical_type_of(declaration));
    if (declaration.kind != CXCursor_VarDecl) return;
    variable->form = clang_isCursorDefinition(declaration) ? VARIABLE_DEFINED : VARIABLE_EXTERN;
    if (!is_non_system_cursor(extractor, declaration)) return;
    variable->is_weak = specifiers_of(extractor, declaration).is_weak;
    variable->place = token_place(extractor, clang_getCursorLocation(declaration), variable->name);
    variable->declaration = extent_of(extractor, declaration);
    variable->declaration.end = variable->place.end;
    if (clang_getCursorLinkage(declaration) == CXLinkage_External)
        variable->link_name = take_string(extractor->arena, clang_Cursor_getMangling(declaration));
}

static struct variable describe_variable(struct extractor *extractor, CXCursor declaration, fact_key key) {
    struct specifiers specifiers = specifiers_of(extractor, declaration);
    struct variable variable = {
        .key = key,
        .name = qualified_name(extractor, declaration),
        .scope = scope_of(declaration),
        .specifiers = specifiers.written,
        .implied = specifiers.implied,
        .is_thread_local = clang_getCursorTLSKind(declaration) != CXTLS_None,
        .is_pattern = is_dependent_declaration(declaration),
    };
    variable.place = token_place(extractor, clang_getCursorLocation(declaration), variable.name);
    if (is_non_system(variable.place)) {
        variable.declaration = extent_of(extractor, declaration);
        variable.declaration.end = variable.place.end;
    }
    /* libclang does not name this attribute. */
    if (!extractor->dialect->is_imitated && is_non_system(variable.place) && clang_Cursor_hasAttrs(declaration) &&
        contains(printed_head(&extractor->scratch, declaration), "((managed))"))
        variable.specifiers |= SPECIFIER_MANAGED;
    variable.is_builtin =
        library_traits_of_declaration(variable.name, variable.place.in_system_header) & LIBRARY_BUILTIN_VARIABLE;
    CXCursor outer = enclosing_function(declaration);
    if (!is_null(outer) && variable.scope != SCOPE_FIELD) variable.owner = function_key(extractor, outer);
    CXCursor definition = clang_getCursorDefinition(declaration);
    describe_value(extractor, is_null(clang_Cursor_getVarDeclInitializer(definition)) ? declaration : definition,
                   &variable);
    describe_storage(extractor, is_null(definition) ? declaration : definition, &variable);
    variable.in_inline_unnamed_namespace = variable.specifiers && is_in_inline_unnamed_namespace(declaration);
    bool is_in_device_memory = variable.specifiers & (SPECIFIER_DEVICE | SPECIFIER_CONSTANT | SPECIFIER_MANAGED);
    if (is_in_device_memory && is_non_system(variable.place) && !variable.is_pattern)
        variable.type = type_facts_of(extractor, clang_getCursorType(declaration));
    return variable;
}

const struct variable *variable_of(struct extractor *extractor, CXCursor declaration) {
    void **slot = slot_for(extractor, &extractor->variables, declaration);
    if (*slot) return *slot;
    bool is_local = !is_null(enclosing_function(declaration)) || declaration.kind == CXCursor_ParmDecl;
    fact_key key = is_local
                       ? hash_and_dispose(key_by_position(extractor, declaration), clang_getCursorSpelling(declaration))
                       : hash_and_dispose(0, clang_getCursorUSR(declaration));
    const struct variable *variable = facts_variable(extractor->facts, key);
    if (!variable) {
        struct variable described = describe_variable(extractor, declaration, key);
        variable = facts_add_variable(extractor->facts, &described);
    }
    *slot = (void *)variable;
    return variable;
}

struct variable *own_variable(struct extractor *extractor, const struct variable *variable) {
    struct variable *own = map_get(&extractor->facts->variables_by_key, &variable->key, sizeof variable->key);
    return own ? own : facts_add_variable(extractor->facts, variable);
}
