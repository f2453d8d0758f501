/* What nvcc asks of a kernel's declaration, and of the function around an extended lambda. */
#include "analysis/facts/extract/extractor.h"

static bool is_template_parameter(CXCursor cursor) {
    return cursor.kind >= CXCursor_TemplateTypeParameter && cursor.kind <= CXCursor_TemplateTemplateParameter;
}

static bool is_pack(struct extractor *extractor, CXCursor parameter) {
    const char *printed = printed_head(&extractor->scratch, parameter);
    const char *after_header = parameter.kind == CXCursor_TemplateTemplateParameter ? strrchr(printed, '>') : NULL;
    const char *dots = strstr(after_header ? after_header : printed, "...");
    return dots && dots < printed + strcspn(printed, "=") && !strpbrk(dots, ">)");
}

static void describe_template_parameters(struct extractor *extractor, CXCursor template, struct signature *signature) {
    struct children children = push_children(extractor, template);
    unsigned packs = 0;
    for (size_t index = 0; index < children.count; index++) {
        CXCursor parameter = child_at(extractor, children, index);
        if (!is_template_parameter(parameter)) continue;
        signature->has_unnamed_template_parameter |= is_named(parameter, "");
        signature->has_misplaced_pack |= packs > 0;
        packs += is_pack(extractor, parameter);
    }
    signature->has_several_packs |= packs > 1;
    pop_children(extractor, children);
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
        signature->in_local_class |= is_function(clang_getCursorSemanticParent(scope));
        CXType type = canonical_type_of(scope);
        for (int index = 0; !is_class_template(scope) && index < clang_Type_getNumTemplateArguments(type); index++)
            add_unnameables(extractor, clang_Type_getTemplateArgumentAsType(type, (unsigned)index),
                            &signature->unnameable_arguments);
    }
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
        CXType passed = clang_getArgType(canonical_type_of(function), (unsigned)index);
        parameter.type = type_facts_of(
            extractor, is_array_type(type) || type.kind == CXType_FunctionProto ? passed : clang_getCursorType(cursor));
        parameter.place = *parameter.name ? token_place(extractor, clang_getCursorLocation(cursor), parameter.name)
                                          : extent_of(extractor, cursor);
        array_push(extractor->arena, &signature->parameters, parameter);
    }
}

const struct signature *signature_of(struct extractor *extractor, CXCursor function) {
    struct signature *signature = arena_new(extractor->arena, struct signature);
    CXCursor pattern = is_null(pattern_of(function)) ? function : pattern_of(function);
    CXType result = clang_getCursorResultType(pattern), plain_result = clang_getCanonicalType(result);
    const char *written_result = take_string(&extractor->scratch, clang_getTypeSpelling(result));
    while (result.kind == CXType_Pointer || is_reference_type(result)) result = clang_getPointeeType(result);
    signature->has_deduced_return = result.kind == CXType_Auto || equals(written_result, "decltype(auto)");
    bool is_dependent = is_dependent_declaration(function);
    if (!is_dependent) plain_result = clang_getCanonicalType(clang_getCursorResultType(function));
    signature->returns_value = plain_result.kind != CXType_Void && plain_result.kind != CXType_Unexposed &&
                               plain_result.kind != CXType_Auto && plain_result.kind != CXType_Dependent;
    signature->is_private = is_hidden_member(function);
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
    describe_template_arguments(extractor, function, signature);
    describe_parameters(extractor, function, signature);
    return signature;
}
