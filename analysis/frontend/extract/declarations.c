/* The walk over a translation unit's declarations, where extraction starts. */
#include "analysis/frontend/extract/walk.h"

#include "analysis/ir/traverse.h"
#include "analysis/sources/explicit_instantiations.h"
#include "support/buffer.h"
#include "support/hash.h"

static enum CXChildVisitResult visit_declaration(CXCursor cursor, CXCursor parent, CXClientData data);

static void add_explicit_instantiations(struct buffer *statements, struct text text) {
    for (struct explicit_instantiation statement = {0}; next_explicit_instantiation(text, &statement);) {
        if (statement.is_extern) continue;
        buffer_add(statements, text.bytes + statement.begin, statement.end - statement.begin);
        buffer_add_byte(statements, ' ');
    }
}

static bool is_project_file(const struct source_file *file) {
    return !file->is_system_header && file->key != PREAMBLE_FILE;
}

/* The explicit instantiations are stored with the facts, so that a parse on this layer need not read its files
 * again. */
static void keep_explicit_instantiations(struct extractor *extractor) {
    array_each (file, &extractor->facts->files) {
        struct buffer statements = {0};
        if (is_project_file(*file))
            add_explicit_instantiations(&statements, text_of(extractor, (struct place){.file = (*file)->key}));
        if (statements.length) (*file)->instantiations = arena_string(extractor->arena, statements.bytes);
        buffer_release(&statements);
    }
}

static struct map *words_of_explicit_instantiations(struct extractor *extractor) {
    struct buffer statements = {0};
    for (const struct facts *layer = extractor->facts; layer; layer = layer->below)
        array_each (file, &layer->files) {
            if ((*file)->instantiations) buffer_add_string(&statements, (*file)->instantiations);
            if (layer == extractor->facts && is_project_file(*file))
                add_explicit_instantiations(&statements, text_of(extractor, (struct place){.file = (*file)->key}));
        }
    struct map *words = arena_new(&extractor->scratch, struct map);
    struct text text = {buffer_string(&statements), statements.length};
    for (uint32_t at = skip_blanks(text, 0); at < text.length; at = next_token(text, at))
        map_first_sight(&extractor->scratch, words, text.bytes + at, identifier_end(text, at) - at);
    buffer_release(&statements);
    return words;
}

/* The tree has no node for the statement that instantiates a function, and may not be asked how one came about. */
static bool is_instantiated_explicitly(struct extractor *extractor, CXCursor function) {
    if (!extractor->instantiated_words) extractor->instantiated_words = words_of_explicit_instantiations(extractor);
    if (map_is_empty(extractor->instantiated_words)) return false;
    CXCursor parent = clang_getCursorSemanticParent(function);
    bool is_template = clang_getSpecializedCursorTemplate(function).kind == CXCursor_FunctionTemplate;
    const char *name = take_string(&extractor->scratch, clang_getCursorSpelling(is_template ? function : parent));
    return map_get_string(extractor->instantiated_words, name) != NULL;
}

static void extract_instantiation(struct extractor *extractor, CXCursor declaration) {
    if (!is_null(enclosing_function(declaration))) return;
    if (is_instantiated_explicitly(extractor, declaration)) {
        struct function *function = own_function(extractor, function_of(extractor, declaration));
        if (is_pattern(function)) return;
        function->template_role = EXPLICIT_INSTANTIATION;
        function->linkage = LINKAGE_EXTERNAL;
        describe_link_name(extractor, declaration, function);
    } else if (headers_under(extractor->facts) &&
               facts_function(headers_under(extractor->facts), function_key(extractor, declaration))) {
        /* A header asked for it before its template was defined. */
        function_of(extractor, declaration);
    } else {
        array_push(&extractor->scratch, &extractor->instantiations, declaration);
    }
}

static void add_overridden(struct extractor *extractor, CXCursor method, struct function *function) {
    CXCursor *overridden = NULL;
    unsigned count = 0;
    clang_getOverriddenCursors(method, &overridden, &count);
    for (unsigned index = 0; index < count; index++)
        array_push(extractor->arena, &function->overridden, function_of(extractor, overridden[index])->key);
    clang_disposeOverriddenCursors(overridden);
}

static struct place grid_constant_of(struct extractor *extractor, CXCursor function) {
    for (int index = 0; index < clang_Cursor_getNumArguments(function); index++) {
        CXCursor parameter = clang_Cursor_getArgument(function, (unsigned)index);
        if (clang_Cursor_hasAttrs(parameter) && specifiers_of(extractor, parameter).written & SPECIFIER_GRID_CONSTANT)
            return token_place(extractor, clang_getCursorLocation(parameter), "");
    }
    return (struct place){0};
}

/* A parameter inherits the attribute from an earlier declaration, so only one that is written here counts. */
static parameter_set grid_constants_of(struct extractor *extractor, CXCursor function) {
    parameter_set set = 0;
    for (int index = 0; index < clang_Cursor_getNumArguments(function); index++) {
        CXCursor parameter = clang_Cursor_getArgument(function, (unsigned)index);
        if (clang_Cursor_hasAttrs(parameter) &&
            specifiers_of(extractor, parameter).written_here & SPECIFIER_GRID_CONSTANT)
            set |= parameter_at((size_t)index);
    }
    return set;
}

/* A friend declaration in a class template takes effect only when the class is instantiated. */
static bool is_later_friend(CXCursor declaration, const struct function *function) {
    CXCursor scope = clang_getCursorLexicalParent(declaration);
    return is_record(scope) && function->kind == FUNCTION_FREE && !clang_isCursorDefinition(declaration) &&
           (function->declarations.count || is_dependent_declaration(scope));
}

static void extract_function(struct extractor *extractor, CXCursor cursor) {
    CXCursor pattern = pattern_of(cursor);
    if (!is_null(pattern) && !is_explicit_specialization(extractor, cursor, pattern)) {
        extract_instantiation(extractor, cursor);
        return;
    }
    struct function *function = own_function(extractor, function_of(extractor, cursor));
    struct specifiers specifiers = specifiers_of(extractor, cursor);
    struct declaration declaration = {
        .name = token_place(extractor, clang_getCursorLocation(cursor), function->name),
        .head = extent_of(extractor, cursor),
        .specifiers = specifiers.written_here,
        .kernel_attribute = specifiers.kernel_attribute,
        .grid_constants = specifiers.written & SPECIFIER_GLOBAL ? grid_constants_of(extractor, cursor) : 0,
        .has_both_register_limits = specifiers.has_launch_bounds && specifiers.has_register_limit,
        .has_cluster_dimensions = specifiers.has_cluster_dimensions,
        .form = clang_isInvalidDeclaration(cursor) ? DECLARATION_INVALID : DECLARATION_PLAIN,
    };
    if (!specifiers.written_here && is_later_friend(cursor, function)) {
        declaration.form = DECLARATION_BARE_FRIEND;
        if (cursor.kind == CXCursor_FunctionTemplate && clang_getCursorResultType(cursor).kind == CXType_Void)
            array_push(&extractor->scratch, &extractor->bare_friends, function);
    }
    declaration.head.end =
        declaration.name.begin > declaration.head.begin ? declaration.name.begin : declaration.head.begin;
    function->specifiers |= specifiers.written;
    /* Where spaces do not overload, a specialization has its template's, unless it gives its own. */
    bool inherits_space = !is_null(pattern) && !extractor->dialect->overloads_on_space;
    if (inherits_space && !function->declarations.count) {
        if (specifiers.written_here) function->specifiers = specifiers.written_here;
        declaration.specifiers = function->specifiers;
    } else if (inherits_space) {
        declaration.specifiers = function->specifiers = function->declarations.items[0].specifiers;
    }
    array_push(extractor->arena, &function->declarations, declaration);
    if (function->linkage == LINKAGE_EXTERNAL && clang_Cursor_isFunctionInlined(cursor)) {
        function->linkage = LINKAGE_VAGUE;
        function->link_name = NULL;
    }
    if (function->specifiers & SPECIFIER_GLOBAL && !function->signature)
        function->signature = signature_of(extractor, cursor);
    if (!(function->specifiers & SPECIFIER_GLOBAL) && !declaration.kernel_attribute.file)
        array_last(&function->declarations)->kernel_attribute = grid_constant_of(extractor, cursor);
    if (function->is_virtual && !function->overridden.count) add_overridden(extractor, cursor, function);
    if (!clang_isCursorDefinition(cursor) && cursor.kind != CXCursor_FunctionTemplate)
        for (int index = 0; index < clang_Cursor_getNumArguments(cursor); index++)
            walk_mentions(extractor, clang_Cursor_getArgument(cursor, (unsigned)index));
}

/* `__device__` adds nothing to another memory space. */
static unsigned memory_space_written_on(struct extractor *extractor, CXCursor declaration) {
    unsigned space = specifiers_of(extractor, declaration).written_here & MEMORY_SPECIFIERS;
    return space == SPECIFIER_DEVICE ? space : space & ~(unsigned)SPECIFIER_DEVICE;
}

static void note_space_change(struct extractor *extractor, CXCursor declaration) {
    CXCursor first = clang_getCanonicalCursor(declaration);
    if (node_of(first) == node_of(declaration) || !is_non_system_cursor(extractor, first)) return;
    struct space_change change = {token_place(extractor, clang_getCursorLocation(declaration), ""),
                                  memory_space_written_on(extractor, first),
                                  memory_space_written_on(extractor, declaration)};
    if (change.before == change.now) return;
    struct variable *variable = own_variable(extractor, variable_of(extractor, declaration));
    if (!variable->space_change.place.file) variable->space_change = change;
}

void note_binding_with_space(struct extractor *extractor, CXCursor declaration) {
    if (clang_Cursor_hasAttrs(declaration) && specifiers_of(extractor, declaration).written &&
        starts_with(take_string(&extractor->scratch, clang_getCursorSpelling(declaration)), "["))
        own_variable(extractor, variable_of(extractor, declaration))->is_binding = true;
}

void extract_declaration(struct extractor *extractor, CXCursor cursor) {
    if (is_function(cursor)) {
        extract_function(extractor, cursor);
    } else if (cursor.kind == CXCursor_VarDecl) {
        walk_static_initializer(extractor, cursor);
        note_space_change(extractor, cursor);
        walk_mentions(extractor, cursor);
    } else if (is_record(cursor) || cursor.kind == CXCursor_FriendDecl) {
        if (is_record(cursor) && !is_class_template(cursor)) walk_mentions(extractor, cursor);
        clang_visitChildren(cursor, visit_declaration, extractor);
    } else if (cursor.kind == CXCursor_UnexposedDecl) {
        note_binding_with_space(extractor, cursor);
    } else {
        if (cursor.kind == CXCursor_FieldDecl && specifiers_of(extractor, cursor).written)
            variable_of(extractor, cursor);
        walk_mentions(extractor, cursor);
    }
}

/* nvcc's headers redeclare the C library with specifiers. A call may name the first declaration, and the prelude makes
 * overloads of those in `std`, so they are noted by key. */
static void note_redeclaration(struct extractor *extractor, CXCursor declaration) {
    if (!extractor->dialect->is_imitated ||
        (declaration.kind != CXCursor_FunctionDecl && declaration.kind != CXCursor_FunctionTemplate))
        return;
    bool is_first = node_of(clang_getCanonicalCursor(declaration)) == node_of(declaration);
    if (is_first && clang_getCursorSemanticParent(declaration).kind != CXCursor_Namespace) return;
    unsigned specifiers = specifiers_of(extractor, declaration).written;
    if (specifiers)
        facts_add_redeclaration(extractor->facts,
                                (struct redeclaration){function_key(extractor, declaration), specifiers});
}

static enum CXChildVisitResult visit_declaration(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    struct extractor *extractor = data;
    bool is_skimmed =
        skims_includes(extractor->unit) && clang_Location_isInSystemHeader(clang_getCursorLocation(cursor));
    bool is_system = is_skimmed || !is_non_system_cursor(extractor, cursor);
    if (cursor.kind == CXCursor_LinkageSpec) return CXChildVisit_Recurse;
    if (cursor.kind == CXCursor_Namespace)
        return !is_system || is_named(cursor, "std") ? CXChildVisit_Recurse : CXChildVisit_Continue;
    if (is_system) {
        note_redeclaration(extractor, cursor);
        note_closure_question(extractor, cursor);
    } else if (!extractor->unit->skips_bodies) { /* a sketch describes what its file names, when it comes to that */
        extract_declaration(extractor, cursor);
    }
    return CXChildVisit_Continue;
}

static void note_kernel_friend(struct extractor *extractor, const struct declaration *friend) {
    struct place result = friend->head;
    result.begin = find_word(text_of(extractor, result), result.begin, result.end, "void");
    if (result.begin == result.end) return;
    result.end = result.begin + (uint32_t)strlen("void");
    array_push(extractor->arena, &extractor->facts->rewordings,
               (struct rewording){REWORD_KERNEL_FRIEND, .place = result});
}

/* nvcc lets a friend declaration of a kernel template do without `__global__`. clang takes it for another function. */
static void find_kernel_friends(struct extractor *extractor) {
    struct map kernels = {0};
    for (const struct facts *layer = extractor->facts; layer && extractor->bare_friends.count; layer = layer->below)
        array_each (function, &layer->functions)
            if (is_pattern(*function) && (*function)->specifiers & SPECIFIER_GLOBAL)
                map_put_string(&extractor->scratch, &kernels, (*function)->name, *function);
    array_each (friend, &extractor->bare_friends)
        array_each (declaration, &(*friend)->declarations)
            if (declaration->form == DECLARATION_BARE_FRIEND && map_get_string(&kernels, (*friend)->name))
                note_kernel_friend(extractor, declaration);
}

static void walk_pending_bodies(struct extractor *extractor) {
    for (size_t index = 0; index < extractor->pending.count; index++) {
        struct pending_body body = extractor->pending.items[index];
        if (map_first_sight(&extractor->scratch, &extractor->walked, &body.function->key, sizeof(fact_key)))
            walk_definition(extractor, body.definition, body.function, NULL);
    }
    extractor->pending.count = 0;
}

static bool concerns_gpu(const struct facts *facts, const struct use *use) {
    if (use->kind == USE_LAUNCH || use->kind == USE_SHARED_ALLOCATION) return true;
    const struct variable *variable = use->kind == USE_VARIABLE ? facts_variable(facts, use->target) : NULL;
    const struct function *function = is_among(use, FUNCTION_USES) ? facts_function(facts, use->target) : NULL;
    return (variable && (variable->specifiers || variable->is_builtin)) ||
           (function && function->specifiers && !(function->specifiers & SPECIFIER_HOST));
}

static void sum_up(const struct facts *facts, const struct place_index *errors, struct function *function) {
    each_overlap (entry, errors, function->extent) {
        if (function->is_damaged) break;
        function->is_damaged = !((const struct parser_error *)entry->item)->is_deferred;
    }
    array_each (use, &function->uses)
        function->concerns_gpu = function->concerns_gpu || (!function->specifiers && concerns_gpu(facts, use));
}

/* A lambda that is called before it is described is walked twice, and only its last walk matches its uses. */
static void lower_definitions(struct extractor *extractor) {
    struct map lowered = {0};
    for (size_t index = extractor->to_lower.count; index-- > 0;) {
        const struct walked_body *walked = &extractor->to_lower.items[index];
        if (walked->function->kind != FUNCTION_LAMBDA ||
            map_first_sight(&extractor->scratch, &lowered, &walked->function->key, sizeof(fact_key)))
            lower_definition(extractor, walked);
    }
}

struct facts *extract_facts(CXTranslationUnit parsed, const struct unit *unit) {
    struct facts *facts = facts_new(unit->below);
    facts->is_sketch = unit->is_for_sketch;
    if (unit->below)
        array_each (error, &unit->below->errors) add_copy_of_error(facts, error);
    fact_key excerpted_file = unit->excerpts.path ? file_key(unit->request->unit_path) : 0;
    struct extractor extractor = {
        .parsed = parsed,
        .unit = unit,
        .dialect = dialect_of(unit->target.build),
        .facts = facts,
        .arena = &facts->arena,
        .main_file = unit->mode == UNIT_PRECOMPILE ? PREAMBLE_FILE : file_key(unit->path),
        .subject_file = unit->mode != UNIT_PRECOMPILE ? file_key(unit->request->path)
                        : excerpted_file              ? excerpted_file
                                                      : PREAMBLE_FILE,
        .excerpted_file = excerpted_file,
    };
    extractor.sources = (struct sources){.arena = &extractor.scratch, .request = unit->request};
    struct function mentions = {.key = hash_string(file_key(unit->path), "mentions"),
                                .name = "",
                                .kind = FUNCTION_INITIALIZER,
                                .has_body = true};
    extractor.mentions = facts_add_function(facts, &mentions);
    extract_inclusions(&extractor);
    if (unit->mode == UNIT_PRECOMPILE) keep_explicit_instantiations(&extractor);
    clang_visitChildren(clang_getTranslationUnitCursor(parsed), visit_declaration, &extractor);
    do walk_pending_bodies(&extractor);
    while (name_listed_instantiations(&extractor));
    if (extractor.dialect->is_imitated) find_kernel_friends(&extractor);
    answer_closure_questions(&extractor);
    extract_diagnostics(&extractor);
    walk_pending_bodies(&extractor);
    struct place_index errors = facts_errors_by_start(&extractor.scratch, facts);
    array_each (function, &facts->functions) sum_up(facts, &errors, *function);
    lower_definitions(&extractor);
    arena_release(&extractor.scratch);
    return facts;
}
