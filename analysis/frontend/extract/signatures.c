/* What nvcc asks of a kernel's declaration, and of the function around an extended lambda. */
#include "analysis/frontend/extract/extractor.h"
#include "analysis/frontend/extract/type_traits.h"

#include "support/buffer.h"

static bool is_pack(struct extractor *extractor, CXCursor parameter) {
    const char *printed = printed_head(&extractor->scratch, parameter);
    const char *after_header = parameter.kind == CXCursor_TemplateTemplateParameter ? strrchr(printed, '>') : NULL;
    const char *dots = strstr(after_header ? after_header : printed, "...");
    return dots && dots < printed + strcspn(printed, "=") && !strpbrk(dots, ">)");
}

static unsigned count_template_parameters(struct extractor *extractor, CXCursor template) {
    struct children children = push_children(extractor, template);
    unsigned count = 0;
    for (size_t index = 0; index < children.count; index++)
        count += is_template_parameter(child_at(extractor, children, index));
    pop_children(extractor, children);
    return count;
}

/* nvcc repeats the definition's names. Outside its class, that lists the class's parameters after its own. */
static void describe_template_parameters(struct extractor *extractor, CXCursor template, struct signature *signature) {
    CXCursor definition = clang_getCursorDefinition(template);
    unsigned left = count_template_parameters(extractor, clang_getCanonicalCursor(template)), packs = 0;
    struct children children = push_children(extractor, definition.kind == template.kind ? definition : template);
    for (size_t index = 0; index < children.count && left; index++) {
        CXCursor parameter = child_at(extractor, children, index);
        if (!is_template_parameter(parameter)) continue;
        left--;
        signature->has_unnamed_template_parameter |= is_named(parameter, "");
        signature->has_misplaced_pack |= packs > 0;
        packs += is_pack(extractor, parameter);
    }
    pop_children(extractor, children);
    signature->has_several_packs = packs > 1;
    /* The template parameter that an `auto` parameter stands for is not listed. */
    CXType type = clang_getCursorType(template);
    for (int index = 0; index < clang_getNumArgTypes(type); index++) {
        const char *spelling =
            take_string(&extractor->scratch, clang_getTypeSpelling(clang_getArgType(type, (unsigned)index)));
        uint32_t length = (uint32_t)strlen(spelling);
        signature->has_auto_parameter |= find_word((struct text){spelling, length}, 0, length, "auto") < length;
    }
}

static void describe_template_arguments(struct extractor *extractor, CXCursor function, struct signature *signature) {
    int count = clang_Cursor_getNumTemplateArguments(function);
    /* The C API shows neither a pack's elements nor a method's arguments. Deduced ones are in the parameters. */
    bool has_hidden = count < 0 && clang_getSpecializedCursorTemplate(function).kind == CXCursor_FunctionTemplate;
    for (int index = 0; index < count; index++) {
        enum CXTemplateArgumentKind kind = clang_Cursor_getTemplateArgumentKind(function, (unsigned)index);
        has_hidden |= kind == CXTemplateArgumentKind_Pack;
        if (kind == CXTemplateArgumentKind_Type)
            add_unnameables(extractor, clang_Cursor_getTemplateArgumentType(function, (unsigned)index),
                            &signature->unnameable_arguments);
    }
    for (int index = 0; has_hidden && index < clang_Cursor_getNumArguments(function); index++)
        add_unnameables(extractor, clang_getCursorType(clang_Cursor_getArgument(function, (unsigned)index)),
                        &signature->unnameable_arguments);
}

static void describe_classes(struct extractor *extractor, CXCursor function, struct signature *signature) {
    for (CXCursor scope = clang_getCursorSemanticParent(function); is_record(scope);
         scope = clang_getCursorSemanticParent(scope)) {
        signature->in_private_class |= is_hidden_member(scope);
        signature->in_unnamed_class |= clang_Cursor_isAnonymous(scope) != 0;
        signature->in_local_class |= is_function(clang_getCursorSemanticParent(scope));
        CXType type = canonical_type_of(scope);
        for (int index = 0; !is_class_template(scope) && index < clang_Type_getNumTemplateArguments(type); index++)
            add_unnameables(extractor, clang_Type_getTemplateArgumentAsType(type, (unsigned)index),
                            &signature->unnameable_arguments);
    }
}

static bool is_va_list(CXType type) {
    for (; type.kind == CXType_Typedef; type = clang_getTypedefDeclUnderlyingType(clang_getTypeDeclaration(type)))
        if (is_named(clang_getTypeDeclaration(type), "__builtin_va_list")) return true;
    return false;
}

static void describe_parameters(struct extractor *extractor, CXCursor function, struct signature *signature) {
    for (int index = 0; index < clang_Cursor_getNumArguments(function); index++) {
        CXCursor cursor = clang_Cursor_getArgument(function, (unsigned)index);
        struct parameter parameter = {
            .name = take_string(extractor->arena, clang_getCursorSpelling(cursor)),
            .specifiers = specifiers_of(extractor, cursor).written,
        };
        parameter.spells_complex =
            contains(take_string(&extractor->scratch, clang_getTypeSpelling(clang_getCursorType(cursor))),
                     "_Complex") &&
            is_null(pattern_of(function));
        CXType type = canonical_type_of(cursor);
        /* libclang gives a parameter's type as it is written, not as it is passed. */
        CXType adjusted = clang_getArgType(canonical_type_of(function), (unsigned)index);
        parameter.type = type_facts_of(extractor, is_array_type(type) || type.kind == CXType_FunctionProto
                                                      ? adjusted
                                                      : clang_getCursorType(cursor));
        parameter.place = *parameter.name ? token_place(extractor, clang_getCursorLocation(cursor), parameter.name)
                                          : extent_of(extractor, cursor);
        parameter.is_va_list = is_va_list(clang_getCursorType(cursor));
        if (extractor->unit->target.build->relocatable_device_code && !is_array_type(type)) {
            parameter.has_user_provided_copy = has_user_provided_copy(extractor, type);
            parameter.has_user_provided_destructor = has_user_provided_destructor(extractor, type);
        }
        array_push(extractor->arena, &signature->parameters, parameter);
    }
}

/* Returns the kernel's argument for its template's parameter of that name, if it is a number; or else the name. */
static const char *with_template_argument(struct extractor *extractor, CXCursor kernel, const char *name) {
    CXCursor pattern = pattern_of(kernel);
    if (pattern.kind != CXCursor_FunctionTemplate) return name;
    struct children children = push_children(extractor, pattern);
    unsigned position = 0;
    for (size_t index = 0; index < children.count; index++) {
        CXCursor parameter = child_at(extractor, children, index);
        if (!is_template_parameter(parameter)) continue;
        if (is_named(parameter, name))
            name =
                clang_Cursor_getTemplateArgumentKind(kernel, position) == CXTemplateArgumentKind_Integral
                    ? arena_format(&extractor->scratch, "%lld", clang_Cursor_getTemplateArgumentValue(kernel, position))
                    : "?";
        position++;
    }
    pop_children(extractor, children);
    return name;
}

/* libclang shows no attribute's arguments, so the first is read from the text. */
static const char *launch_bound_at(struct extractor *extractor, CXCursor kernel, CXCursor attribute) {
    struct place place = token_place(extractor, clang_getCursorLocation(attribute), "");
    if (!is_non_system(place)) return NULL;
    struct text text = text_of(extractor, place);
    if (!word_is_at(text, place.begin, "__launch_bounds__")) return NULL;
    uint32_t open = next_token(text, place.begin), close = skip_brackets(text, open) - 1;
    struct buffer bound = {0};
    for (uint32_t at = next_token(text, open); at < close && byte_at(text, at) != ','; at = next_token(text, at)) {
        const char *token = arena_copy(&extractor->scratch, text.bytes + at, skip_token(text, at) - at);
        buffer_add_string(&bound, with_template_argument(extractor, kernel, token));
    }
    return buffer_finish(&bound, extractor->arena);
}

static const char *launch_bound_of(struct extractor *extractor, CXCursor kernel) {
    struct children children = push_children(extractor, kernel);
    const char *bound = NULL;
    for (size_t index = 0; index < children.count && !bound; index++)
        if (clang_isAttribute(child_at(extractor, children, index).kind))
            bound = launch_bound_at(extractor, kernel, child_at(extractor, children, index));
    pop_children(extractor, children);
    return bound;
}

const struct signature *signature_of(struct extractor *extractor, CXCursor function) {
    struct signature *signature = arena_new(extractor->arena, struct signature);
    CXCursor pattern = is_null(pattern_of(function)) ? function : pattern_of(function);
    CXType plain_result = clang_getCanonicalType(clang_getCursorResultType(pattern));
    bool is_dependent = is_dependent_declaration(function);
    if (!is_dependent) plain_result = clang_getCanonicalType(clang_getCursorResultType(function));
    signature->returns_value = plain_result.kind != CXType_Void && plain_result.kind != CXType_Unexposed &&
                               plain_result.kind != CXType_Auto && plain_result.kind != CXType_Dependent;
    signature->is_private = is_hidden_member(function);
    signature->in_inline_unnamed_namespace = is_in_inline_unnamed_namespace(function);
    signature->is_variadic = clang_Cursor_isVariadic(function);
    signature->has_exception_specification =
        clang_getCursorExceptionSpecificationType(function) > CXCursor_ExceptionSpecificationKind_None;
    signature->is_friend_definition = clang_isCursorDefinition(function) &&
                                      is_record(clang_getCursorLexicalParent(function)) &&
                                      !is_record(clang_getCursorSemanticParent(function));
    signature->says_inline = clang_Cursor_isFunctionInlined(function);
    if (pattern.kind == CXCursor_FunctionTemplate) describe_template_parameters(extractor, pattern, signature);
    describe_classes(extractor, function, signature);
    if (is_dependent) return signature;
    signature->launch_bound = launch_bound_of(extractor, function);
    describe_template_arguments(extractor, function, signature);
    describe_parameters(extractor, function, signature);
    add_unnameables(extractor, plain_result, &signature->unnameable_types);
    for (int index = 0; index < clang_Cursor_getNumArguments(function); index++)
        add_unnameables(extractor, clang_getCursorType(clang_Cursor_getArgument(function, (unsigned)index)),
                        &signature->unnameable_types);
    return signature;
}

void note_template_argument(struct extractor *extractor, CXCursor function, CXCursor template) {
    if (!is_function(function) || !is_class_template(template) || !is_hidden_member(template)) return;
    bool takes_template = false;
    for (int index = 0; index < clang_Cursor_getNumTemplateArguments(function); index++)
        takes_template |=
            clang_Cursor_getTemplateArgumentKind(function, (unsigned)index) == CXTemplateArgumentKind_Template;
    if (!takes_template || !function_of(extractor, function)->signature) return;
    struct function *kernel = own_function(extractor, function_of(extractor, function));
    struct signature *signature =
        (struct signature *)arena_copy(extractor->arena, kernel->signature, sizeof *signature);
    signature->unnameable_arguments.capacity = 0;
    array_push(extractor->arena, &signature->unnameable_arguments,
               (struct unnameable){NAMING_PRIVATE, qualified_name(extractor, template), 0,
                                   token_place(extractor, clang_getCursorLocation(template), "")});
    kernel->signature = signature;
}
