/* The calls that nobody wrote and the tree does not show, derived from variables, members and bases. */
#include "analysis/frontend/extract/type_traits.h"
#include "analysis/frontend/extract/walk.h"

#include "support/hash.h"

/* clang overloads on the execution space, and a host-device caller gets the function of the pass's side. */
static unsigned callers_side(const struct walk *walk) {
    unsigned sides = sides_of(walk->function);
    if (sides != (SPECIFIER_HOST | SPECIFIER_DEVICE)) return sides;
    return walk->extractor->unit->target.pass == PASS_HOST ? SPECIFIER_HOST : SPECIFIER_DEVICE;
}

static CXCursor overload_for_caller(struct walk *walk, CXCursor method) {
    struct extractor *extractor = walk->extractor;
    if (!extractor->dialect->overloads_on_space || !is_function(method) || clang_CXXMethod_isDefaulted(method))
        return method;
    const struct record *record = record_of(extractor, clang_getCursorType(clang_getCursorSemanticParent(method)));
    if (!record || sides_of(function_of(extractor, method)) & callers_side(walk)) return method;
    const char *name = take_string(&extractor->scratch, clang_getCursorSpelling(method));
    array_each (other, &record->methods)
        if (is_named(*other, name) && has_same_parameters(method, *other) &&
            sides_of(function_of(extractor, *other)) & callers_side(walk))
            return *other;
    return method;
}

static struct use *add_implicit_call(struct walk *walk, CXCursor callee, enum call_form form, struct place place,
                                     struct context context) {
    return add_call(walk, overload_for_caller(walk, callee), form, place, context);
}

static function_list *free_operations(struct extractor *extractor, const struct facts *layer, fact_key class) {
    const uint64_t key[] = {(uintptr_t)layer, class};
    void **slot = map_slot(&extractor->scratch, &extractor->free_operations, key, sizeof key);
    if (!*slot) *slot = arena_new(&extractor->scratch, function_list);
    return *slot;
}

/* Returns the layer's free functions whose first parameter is of the class. The top layer may have grown since the last
 * call. */
static const function_list *free_functions_on(struct extractor *extractor, const struct facts *layer, fact_key class) {
    void **slot = map_slot(&extractor->scratch, &extractor->listed_functions, (const void *)&layer, sizeof(void *));
    if (!*slot) *slot = arena_new(&extractor->scratch, size_t);
    for (size_t *listed = *slot; *listed < layer->functions.count; ++*listed) {
        const struct function *function = layer->functions.items[*listed];
        if (!function->operand_class || function->kind != FUNCTION_FREE) continue;
        function_list *list = free_operations(extractor, layer, function->operand_class);
        array_push(&extractor->scratch, list, function);
    }
    return free_operations(extractor, layer, class);
}

/* Adds a call of the function that argument-dependent lookup would find for the class. The tree does not show which
 * overload was chosen. */
static struct use *add_free_call(struct walk *walk, const char *name, CXType operand, enum call_form form,
                                 struct place place, struct context context) {
    struct extractor *extractor = walk->extractor;
    CXCursor record = clang_getTypeDeclaration(clang_getCanonicalType(without_reference(operand)));
    fact_key class = is_non_system_cursor(extractor, record) ? class_key(operand) : 0;
    const struct function *found = NULL;
    for (const struct facts *layer = extractor->facts; class && layer; layer = layer->below) {
        const function_list *functions = free_functions_on(extractor, layer, class);
        array_each (function, functions)
            if (!is_instantiation(*function) && equals(unqualified_name(*function), name) &&
                (!found || sides_of(*function) & callers_side(walk)))
                found = *function;
    }
    if (!found) return NULL;
    struct use *use = add_use(walk, USE_CALL, place, context);
    use->target = found->key;
    use->form = form;
    return use;
}

struct use *add_destruction(struct walk *walk, CXType type, struct place place, struct context context) {
    const struct record *record = record_of(walk->extractor, type);
    return record ? add_implicit_call(walk, record->destructor, CALL_DESTRUCTOR, place, context) : NULL;
}

static CXType own_class(const struct walk *walk) {
    return canonical_type_of(clang_getCursorSemanticParent(walk->definition));
}

/* Records which data member the calls from `first_use` on are for. A closure's member has its capture's name. */
static void name_member(struct walk *walk, size_t first_use, CXCursor field) {
    struct extractor *extractor = walk->extractor;
    if (!walk->is_non_system || first_use == walk->function->uses.count) return;
    struct place place = token_place(extractor, clang_getCursorLocation(field), "");
    struct text name = text_slice(text_of(extractor, place), place.begin, place.end);
    const char *member = take_string(extractor->arena, clang_getCursorSpelling(field));
    if (!*member && is_identifier_byte(byte_at(name, 0)) && walk->function->enclosing)
        member = arena_copy(extractor->arena, name.bytes, name.length);
    for (size_t index = first_use; *member && index < walk->function->uses.count; index++) {
        struct use *use = &walk->function->uses.items[index];
        if (use->kind != USE_CALL) continue;
        use->call.member = member;
        if (!is_borrowed(use)) use->expression = relative_to(walk->function, place);
    }
}

void add_member_destructions(struct walk *walk) {
    const struct record *record = is_pattern(walk->function) ? NULL : record_of(walk->extractor, own_class(walk));
    if (!record || record->is_union) return;
    struct place place = walk->function->place;
    array_each (field, &record->fields) {
        size_t first_use = walk->function->uses.count;
        add_destruction(walk, clang_getCursorType(*field), place, (struct context){0});
        name_member(walk, first_use, *field);
    }
    array_each (base, &record->bases) add_destruction(walk, clang_getCursorType(*base), place, (struct context){0});
}

static bool has_data(struct extractor *extractor, CXType type) {
    const struct record *record = record_of(extractor, type);
    if (!record) return true;
    array_each (base, &record->bases)
        if (has_data(extractor, clang_getCursorType(*base))) return true;
    return record->fields.count > 0;
}

static struct part_initializer default_initialize(struct walk *walk, CXCursor part, struct place site,
                                                  struct context context) {
    CXCursor value = part.kind == CXCursor_FieldDecl ? default_member_initializer(part) : clang_getNullCursor();
    if (is_null(value)) {
        const struct record *record = record_of(walk->extractor, clang_getCursorType(part));
        struct use *use =
            record ? add_implicit_call(walk, record->default_constructor, CALL_CONSTRUCTOR, site, context) : NULL;
        if (use) use->call.constructs_base = part.kind == CXCursor_CXXBaseSpecifier;
        walk->function->initialization.leaves_member_unset |=
            !use && has_data(walk->extractor, clang_getCursorType(part));
        return (struct part_initializer){part, value, .use = use ? (uint32_t)walk->function->uses.count : 0};
    }
    struct part_initializer initializer = {part, .value = value};
    if (walk->borrowed_depth >= DEEPEST_BORROWED_CODE) return initializer;
    walk->function->initialization.does_work = true;
    if (!context.site.file) context.site = site;
    context.borrowed_as = CALL_MEMBER_INITIALIZER;
    walk->borrowed_depth++;
    walk_node(walk, value, context, (struct consumer){.is_kept = true});
    walk->borrowed_depth--;
    return initializer;
}

static void initialize_part(struct walk *walk, CXCursor part, struct context context) {
    CXCursor constructor = walk->definition;
    bool is_default = clang_CXXMethod_isDefaulted(constructor);
    bool moves = is_default && clang_CXXConstructor_isMoveConstructor(constructor);
    if (!moves && !(is_default && clang_CXXConstructor_isCopyConstructor(constructor))) {
        array_push(&walk->extractor->scratch, &walk->walked.initializers,
                   default_initialize(walk, part, walk->function->place, context));
        return;
    }
    const struct record *record = record_of(walk->extractor, clang_getCursorType(part));
    if (!record) return;
    CXCursor callee = moves && !is_null(record->move_constructor) ? record->move_constructor : record->copy_constructor;
    add_implicit_call(walk, callee, CALL_CONSTRUCTOR, walk->function->place, context);
}

/* Returns true if this base's constructor is the one that the definition inherits. */
static bool add_inherited_constructor(struct walk *walk, CXCursor base, struct context context) {
    if (!is_implicit(walk->function) || clang_CXXMethod_isDefaulted(walk->definition)) return false;
    const struct record *record = record_of(walk->extractor, clang_getCursorType(base));
    int count = clang_Cursor_getNumArguments(walk->definition);
    for (size_t at = 0; record && at < record->methods.count; at++) {
        CXCursor method = record->methods.items[at];
        bool is_same = method.kind == CXCursor_Constructor && clang_Cursor_getNumArguments(method) == count;
        for (unsigned index = 0; is_same && index < (unsigned)count; index++)
            is_same = clang_equalTypes(clang_getArgType(canonical_type_of(method), index),
                                       clang_getArgType(canonical_type_of(walk->definition), index));
        if (is_same) add_implicit_call(walk, method, CALL_CONSTRUCTOR, walk->function->place, context);
    }
    return true;
}

static void list_written_initializers(struct walk *walk) {
    struct extractor *extractor = walk->extractor;
    struct children children = push_children(extractor, walk->definition);
    for (size_t index = 0; index < children.count; index++) {
        CXCursor child = child_at(extractor, children, index), before = child_at(extractor, children, index - 1);
        bool is_member = before.kind == CXCursor_MemberRef;
        /* Any other expression is in `noexcept`, `requires` or a template argument. */
        if (clang_isExpression(child.kind) && (is_member || canonical_type_of(child).kind == CXType_Record))
            array_push(&extractor->scratch, &walk->walked.initializers,
                       (struct part_initializer){is_member ? clang_getCursorReferenced(before) : child, child,
                                                 .is_written = true});
    }
    pop_children(extractor, children);
}

/* `part` is a member, a base or the class. */
static bool has_written_initializer(const struct walk *walk, CXCursor part) {
    array_each (initializer, &walk->walked.initializers) {
        if (!initializer->is_written) break;
        CXCursor own = initializer->part;
        if (own.kind == CXCursor_FieldDecl
                ? part.kind == CXCursor_FieldDecl && node_of(own) == node_of(part)
                : part.kind != CXCursor_FieldDecl && is_same_class(clang_getCursorType(own), clang_getCursorType(part)))
            return true;
    }
    return false;
}

/* If the part has a written default constructor, `part()` is the same as no initializer. It zeroes any other part. */
static bool runs_written_default_constructor(CXCursor initializer) {
    CXCursor call = strip_expression(initializer), constructor = clang_getCursorReferenced(call);
    return call.kind == CXCursor_CallExpr && constructor.kind == CXCursor_Constructor &&
           clang_Cursor_getNumArguments(constructor) == 0 && !clang_CXXMethod_isDefaulted(constructor);
}

static bool sets_any_member(struct walk *walk, const struct record *record) {
    array_each (field, &record->fields) {
        CXType type = canonical_type_of(*field);
        bool is_anonymous = clang_Cursor_isAnonymousRecordDecl(clang_getTypeDeclaration(type));
        if (has_written_initializer(walk, *field) || !is_null(default_member_initializer(*field)) ||
            (is_anonymous && sets_any_member(walk, parts_of(walk->extractor, type))))
            return true;
    }
    return !record->fields.count;
}

/* The members of a union, and of an anonymous class, have no initializers of their own in the tree unless one is set.
 */
static bool leaves_variant_unset(struct walk *walk, const struct record *record) {
    CXCursor constructor = walk->definition;
    if (!clang_CXXConstructor_isDefaultConstructor(constructor)) return false;
    if (record->is_union) return !sets_any_member(walk, record);
    array_each (field, &record->fields) {
        CXType type = canonical_type_of(*field);
        if (clang_Cursor_isAnonymousRecordDecl(clang_getTypeDeclaration(type)) &&
            !sets_any_member(walk, parts_of(walk->extractor, type)))
            return true;
    }
    return false;
}

void walk_constructor_initializers(struct walk *walk) {
    struct context context = {.in_constructor_initializer = true};
    list_written_initializers(walk);
    array_each (initializer, &walk->walked.initializers) {
        walk->function->initialization.does_work |= !runs_written_default_constructor(initializer->value);
        walk_node(walk, initializer->value, context, (struct consumer){.is_kept = true});
    }
    const struct record *record = is_pattern(walk->function) ? NULL : record_of(walk->extractor, own_class(walk));
    bool delegates = has_written_initializer(walk, clang_getCursorSemanticParent(walk->definition));
    if (!record || delegates) return;
    walk->function->initialization.leaves_member_unset |= leaves_variant_unset(walk, record);
    if (record->is_union) return;
    array_each (base, &record->bases)
        if (!has_written_initializer(walk, *base) && !add_inherited_constructor(walk, *base, context))
            initialize_part(walk, *base, context);
    array_each (field, &record->fields) {
        size_t first_use = walk->function->uses.count;
        if (!has_written_initializer(walk, *field) &&
            !clang_Cursor_isAnonymousRecordDecl(clang_getTypeDeclaration(canonical_type_of(*field))))
            initialize_part(walk, *field, context);
        name_member(walk, first_use, *field);
    }
    walk->function->initialization.sets_virtual_table = record->has_virtual || record->has_virtual_base;
    array_each (method, &record->methods) {
        if (!record->has_virtual || !clang_CXXMethod_isVirtual(*method)) continue;
        fact_key key = function_of(walk->extractor, *method)->key;
        add_use(walk, USE_VIRTUAL_TABLE, walk->function->place, context)->target = key;
    }
}

static CXCursor copy_constructor_for(struct extractor *extractor, CXType source) {
    const struct record *record = record_of(extractor, source);
    return clang_isConstQualifiedType(source) ? record->copy_constructor : record->mutable_copy_constructor;
}

static CXCursor aggregate_element(const struct record *record, size_t index) {
    return index < record->bases.count ? record->bases.items[index] : record->fields.items[index - record->bases.count];
}

/* What a list leaves out is initialized as by an empty list, which for an aggregate calls no constructor. */
static void initialize_omitted(struct walk *walk, CXCursor part, struct place site, struct context context) {
    CXType type = clang_getCursorType(part);
    bool has_default = part.kind == CXCursor_FieldDecl && !is_null(default_member_initializer(part));
    if (has_default || !walk->is_non_system || !is_aggregate_class(walk->extractor, type)) {
        bool was_unset = walk->function->initialization.leaves_member_unset;
        default_initialize(walk, part, site, context);
        walk->function->initialization.leaves_member_unset = was_unset;
        return;
    }
    const struct record *record = record_of(walk->extractor, type);
    if (record->is_union) return;
    array_each (base, &record->bases) initialize_omitted(walk, *base, site, context);
    array_each (field, &record->fields) initialize_omitted(walk, *field, site, context);
}

/* Returns the member that the element's designator starts with, or a null cursor if it has none. */
static CXCursor designated_member(CXCursor element) {
    CXCursor designator = element.kind == CXCursor_UnexposedExpr ? first_child(element) : clang_getNullCursor();
    return designator.kind == CXCursor_MemberRef ? clang_getCursorReferenced(designator) : clang_getNullCursor();
}

static void initialize_undesignated(struct walk *walk, CXCursor list, const struct record *record, struct place site,
                                    struct context context) {
    struct children children = push_children(walk->extractor, list);
    array_each (field, &record->fields) {
        bool is_named_or_unsure =
            clang_Cursor_isAnonymousRecordDecl(clang_getTypeDeclaration(canonical_type_of(*field)));
        for (size_t index = 0; index < children.count; index++) {
            CXCursor member = designated_member(child_at(walk->extractor, children, index));
            is_named_or_unsure |= is_null(member) || node_of(member) == node_of(*field);
        }
        if (!is_named_or_unsure) initialize_omitted(walk, *field, site, context);
    }
    pop_children(walk->extractor, children);
}

/* libclang shows a braced list as it is written: without its conversions, its copies, or what it leaves out. */
void walk_braced_list(struct walk *walk, CXCursor list, struct context context, struct consumer consumer) {
    struct extractor *extractor = walk->extractor;
    CXType type = canonical_type_of(list);
    const struct record *record = type.kind == CXType_Record ? record_of(extractor, type) : NULL;
    bool is_field_by_field = record && !record->is_union;
    size_t base_count = record ? record->bases.count : 0;
    struct children children = push_children(extractor, list);
    context.in_braced_list = true;
    for (size_t index = 0; index < children.count; index++) {
        CXCursor element = child_at(extractor, children, index);
        CXType element_type = canonical_type_of(element);
        bool has_field = is_field_by_field && index < base_count + record->fields.count;
        CXType field_type = has_field ? canonical_type_of(aggregate_element(record, index)) : type;
        bool is_bound = is_array_type(element_type) || is_reference_type(field_type);
        struct consumer inner = {.access = is_bound ? ACCESS_ADDRESS : ACCESS_READ, .read = element, .is_kept = true};
        walk_node(walk, element, context, inner);
        if (!is_bound && names_object(element) && is_same_class(element_type, field_type) &&
            (has_field || is_array_type(type)))
            add_implicit_call(walk, copy_constructor_for(extractor, element_type), CALL_CONSTRUCTOR,
                              extent_of(extractor, element), context);
        /* Designators and elided braces break the count. */
        bool is_aggregate =
            is_array_type(field_type) || (field_type.kind == CXType_Record && !is_same_class(element_type, field_type));
        if (element_type.kind == CXType_Void || (is_aggregate && element.kind != CXCursor_InitListExpr))
            is_field_by_field = false;
    }
    pop_children(extractor, children);
    bool omits_elements = type.kind == CXType_ConstantArray && element_type(type).kind == CXType_Record &&
                          clang_getArraySize(type) > (long long)children.count;
    if (!record && !omits_elements) return;
    struct place place = token_place(extractor, clang_getCursorLocation(list), "{");
    if (omits_elements) {
        initialize_omitted(walk, list, place, context);
        return;
    }
    bool is_copy = children.count == 1 && is_same_class(canonical_type_of(first_child(list)), type);
    for (size_t index = children.count; is_field_by_field && !is_copy && index < base_count + record->fields.count;
         index++)
        initialize_omitted(walk, aggregate_element(record, index), place, context);
    if (!record->is_union && !is_null(designated_member(first_child(list))))
        initialize_undesignated(walk, list, record, place, context);
    if (!consumer.is_kept) add_destruction(walk, type, place, context);
}

static CXCursor method_named(struct extractor *extractor, CXType type, const char *name, int parameter_count,
                             CXCursor like) {
    const struct record *record = record_of(extractor, type);
    for (size_t index = 0; record && index < record->methods.count; index++) {
        CXCursor method = record->methods.items[index];
        if (is_named(method, name) &&
            (parameter_count < 0 || clang_Cursor_getNumArguments(method) == parameter_count) &&
            (is_null(like) || clang_CXXMethod_isConst(method) == clang_CXXMethod_isConst(like)))
            return method;
    }
    return clang_getNullCursor();
}

static enum CXChildVisitResult find_iterator(CXCursor cursor, CXCursor parent, CXClientData found) {
    (void)parent;
    CXCursor declaration = clang_getCursorReferenced(cursor);
    if (cursor.kind != CXCursor_DeclRefExpr || declaration.kind != CXCursor_VarDecl) return CXChildVisit_Recurse;
    *(CXCursor *)found = declaration;
    return CXChildVisit_Break;
}

static CXType value_type(CXType type) {
    return clang_getUnqualifiedType(clang_getCanonicalType(without_reference(type)));
}

/* Returns the `operator!=` that takes the result of `end`, which may be a sentinel and no iterator. */
static CXCursor comparison_with(struct extractor *extractor, CXType iterator, CXCursor end) {
    const struct record *record = is_function(end) ? record_of(extractor, iterator) : NULL;
    for (size_t index = 0; record && index < record->methods.count; index++) {
        CXCursor method = record->methods.items[index];
        if (is_named(method, "operator!=") &&
            clang_equalTypes(value_type(clang_getArgType(canonical_type_of(method), 0)),
                             value_type(clang_getCursorResultType(end))))
            return method;
    }
    return method_named(extractor, iterator, "operator!=", 1, clang_getNullCursor());
}

/* The loop's variable is initialised from the hidden iterator, whose own initialiser is the call to `begin`. */
void add_range_for_calls(struct walk *walk, CXCursor variable, CXCursor range, struct context context) {
    struct extractor *extractor = walk->extractor;
    CXCursor iterator = clang_getNullCursor(), none = iterator;
    clang_visitChildren(variable, find_iterator, &iterator);
    CXCursor call = strip_expression(clang_Cursor_getVarDeclInitializer(iterator));
    if (call.kind != CXCursor_CallExpr) return;
    CXCursor begin = clang_getCursorReferenced(call);
    CXType container = canonical_type_of(clang_getCursorSemanticParent(begin)), position = canonical_type_of(iterator);
    CXCursor end = method_named(extractor, container, "end", 0, begin);
    const struct {
        const char *name;
        CXCursor method;
        CXType operand;
    } steps[] = {
        {"begin", begin, container},
        {"end", end, canonical_type_of(range)},
        {"operator!=", comparison_with(extractor, position, end), position},
        {"operator++", method_named(extractor, position, "operator++", 0, none), position},
    };
    struct place place = extent_of(extractor, range);
    struct place loop = {place.file, extent_of(extractor, variable).begin, place.end, place.in_system_header};
    for (size_t index = 0; index < COUNT_OF(steps); index++) {
        bool is_free = is_null(steps[index].method) && (index > 1 || begin.kind == CXCursor_FunctionDecl);
        struct use *use =
            is_free ? add_free_call(walk, steps[index].name, steps[index].operand, CALL_RANGE_FOR, place, context)
                    : add_implicit_call(walk, steps[index].method, CALL_RANGE_FOR, place, context);
        if (use && loop.begin < loop.end) use->expression = relative_to(walk->function, loop);
    }
}

struct use *add_unnamed_call(struct walk *walk, struct function function, CXCursor class, struct place place,
                             struct context context) {
    struct extractor *extractor = walk->extractor;
    if (!is_null(class)) function.place = token_place(extractor, clang_getCursorLocation(class), "");
    function.key = hash_number(hash_string(0, function.name), function.place.file);
    if (!facts_function(extractor->facts, function.key)) facts_add_function(extractor->facts, &function);
    struct use *use = add_use(walk, USE_CALL, place, context);
    use->target = function.key;
    return use;
}

/* A tuple-like binding calls `get`. Its instantiations are out of reach, but a member template's space is theirs. */
void add_binding_call(struct walk *walk, CXCursor binding, struct context context) {
    struct extractor *extractor = walk->extractor;
    CXString name_type = clang_getTypeSpelling(clang_getCursorType(first_child(binding)));
    bool is_tuple_like = contains(clang_getCString(name_type), "tuple_element");
    clang_disposeString(name_type);
    if (!is_tuple_like) return;
    CXCursor record = clang_getTypeDeclaration(without_reference(canonical_type_of(binding)));
    CXCursor template = clang_getSpecializedCursorTemplate(record), get = clang_getNullCursor();
    struct children members = push_children(extractor, is_null(first_child(record)) ? template : record);
    for (size_t index = 0; index < members.count; index++)
        if (is_named(child_at(extractor, members, index), "get")) get = child_at(extractor, members, index);
    pop_children(extractor, members);
    struct place place = token_place(extractor, clang_getCursorLocation(binding), "[");
    if (extractor->dialect->is_imitated && traits_of_type_declaration(extractor, record) & LIBRARY_STANDARD)
        add_unnamed_call(walk, (struct function){.name = "std::get", .constness = CONSTEXPR, .linkage = LINKAGE_VAGUE},
                         record, place, context)
            ->form = CALL_BINDING;
    else if (is_null(get))
        add_free_call(walk, "get", canonical_type_of(binding), CALL_BINDING, place, context);
    else
        add_implicit_call(walk, get, CALL_BINDING, place, context);
}

/* nvcc has no device version of `operator new(std::nothrow_t)`, and the tree does not name it. */
static void add_nothrow_allocation(struct walk *walk, CXCursor operand, struct place place, struct context context) {
    struct extractor *extractor = walk->extractor;
    CXCursor tag = clang_getTypeDeclaration(canonical_type_of(operand));
    if (!extractor->dialect->lacks_nothrow_new || !(traits_of_type_declaration(extractor, tag) & LIBRARY_NOTHROW_TAG))
        return;
    add_unnamed_call(walk, (struct function){.name = "operator new(std::nothrow_t)"}, tag, place, context);
}

/* nvcc lets device code delete an object whose virtual destructor is the host's, since that call goes by the table. */
static bool is_unchecked_deletion(struct walk *walk, CXType object) {
    const struct record *record = walk->extractor->dialect->is_imitated ? record_of(walk->extractor, object) : NULL;
    return record && clang_CXXMethod_isVirtual(record->destructor) && sides_of(walk->function) & SPECIFIER_DEVICE &&
           !(function_of(walk->extractor, record->destructor)->specifiers & SPECIFIER_DEVICE);
}

void add_allocation(struct walk *walk, CXCursor expression, struct context context) {
    struct extractor *extractor = walk->extractor;
    bool is_new = expression.kind == CXCursor_CXXNewExpr;
    CXType object = clang_getPointeeType(canonical_type_of(is_new ? expression : last_child(expression)));
    struct place place = token_place(extractor, clang_getCursorLocation(expression), "");
    struct children children = push_children(extractor, expression);
    unsigned operands = 0;
    for (size_t index = 0; index < children.count; index++) {
        CXCursor child = child_at(extractor, children, index);
        operands += clang_isExpression(child.kind);
        if (is_new && index == 0 && is_null(method_named(extractor, object, "operator new", 2, clang_getNullCursor())))
            add_nothrow_allocation(walk, child, place, context);
        walk_node(walk, child, context, (struct consumer){.is_kept = true});
    }
    pop_children(extractor, children);
    if (is_pattern(walk->function)) return;
    if (!is_new && !is_unchecked_deletion(walk, object)) add_destruction(walk, object, place, context);
    /* With more operands it is an array or placement form, and with `::` the global one. */
    if (operands <= 1 &&
        byte_at(text_of(extractor, is_non_system(place) ? place : (struct place){0}), place.begin) != ':')
        add_implicit_call(
            walk,
            method_named(extractor, object, is_new ? "operator new" : "operator delete", 1, clang_getNullCursor()),
            CALL_WRITTEN, place, context);
}
