/* Declarations of one function, or of a virtual member and its overrides, that disagree about the space. */
#include "analysis/diagnostics/rules/families.h"

#include "analysis/compilers/libraries/names.h"
#include "analysis/semantics/model/clashes.h"
#include "analysis/semantics/spaces/groups.h"
#include "analysis/sources/explicit_instantiations.h"

const struct rule rule_conflicting_execution_spaces = {
    .name = "conflicting-execution-spaces",
    .kind = RULE_VERDICT,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_ERROR,
    .misled_by = MISLED_BY_DECLARATIONS,
    .summary = "Two declarations with one signature give different execution spaces.",
    .explanation =
        "nvcc does not overload on the space: two definitions are an error, and two declarations add up to "
        "a host-device function, with a warning. Write one function that tests `__CUDA_ARCH__`. An explicit "
        "instantiation counts as a declaration. clang lets "
        "`__host__` and `__device__` overload each other, but nothing may overload a host-device function or "
        "a kernel, and every redeclaration or specialization must repeat the specifiers.",
    .command = "nvcc",
    .flagged = "__host__ int lane() { return 0; }\n"
               "__device__ int lane() { return threadIdx.x; }\n",
    .accepted = "__host__ __device__ int lane() {\n"
                "#ifdef __CUDA_ARCH__\n"
                "    return threadIdx.x;\n"
                "#else\n"
                "    return 0;\n"
                "#endif\n"
                "}\n",
};

const struct rule rule_override_changes_space = {
    .name = "override-changes-space",
    .kind = RULE_VERDICT,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_ERROR,
    .summary = "An override has another execution space than the virtual function that it overrides.",
    .explanation = "The two must match exactly. Repeat the base's specifiers on the override.",
    .command = "nvcc",
    .flagged = "struct Potential { __device__ virtual float energy() const = 0; };\n"
               "struct Flat : Potential { float energy() const override { return 0; } };\n",
    .accepted = "struct Potential { __device__ virtual float energy() const = 0; };\n"
                "struct Flat : Potential { __device__ float energy() const override { return 0; } };\n",
};

const struct rule rule_ignored_specifier = {
    .name = "ignored-specifier",
    .kind = RULE_VERDICT,
    .dialects = FOR_NVCC,
    .severity = SEVERITY_WARNING,
    .misled_by = MISLED_BY_DECLARATIONS,
    .summary = "nvcc ignores a specifier here.",
    .explanation =
        "A member that is defaulted on its first declaration takes the space of its callers (20012). A memory "
        "space means nothing on a data member or a parameter (1835), nor `inline` on a kernel (20050). "
        "Remove the specifier.",
    .command = "nvcc",
    .flagged = "struct Extent { int rows; __host__ __device__ Extent() = default; };\n",
    .accepted = "struct Extent { int rows; Extent() = default; };\n",
};

static const char *specifiers_of_space(unsigned space) {
    return space_specifiers(space & SPECIFIER_GLOBAL ? SPACE_KERNEL : (enum execution_space)space);
}

static void judge_redefinition(struct check *check, const struct program *program, const struct parser_error *error) {
    struct clash clash = clash_behind(check->model, program, error);
    if (!clash.function) return;
    const struct declaration *first = clash.function->function->declarations.items;
    struct candidate *finding =
        flag_error(check, &rule_conflicting_execution_spaces, SEVERITY_ERROR, error,
                   "%s is defined as %s and again as %s, but nvcc does not overload on the execution space",
                   quoted(check->model, clash.function), specifiers_of_space(space_of_declaration(first)),
                   specifiers_of_space(clash.specifiers));
    advise_at_fault(check, finding, "write one __host__ __device__ function that tests __CUDA_ARCH__");
    add_note(check, finding, first->name, "the other one is here");
}

static void finish_override(struct check *check, struct candidate *finding, const struct node *override,
                            const struct node *base) {
    advise_at_fault(check, finding, "repeat those specifiers");
    add_declaration_note(check, finding, base);
    offer_fix(check, finding, (struct offer){OFFER_MATCHING_OVERRIDE, .override = override, .base = base});
}

static void judge_hidden_override(struct check *check, const struct program *program,
                                  const struct parser_error *error) {
    struct clash clash = clash_behind(check->model, program, error);
    const struct node *own = clash.function, *base = clash.base;
    if (!own) return;
    finish_override(check,
                    flag(check, &rule_override_changes_space, SEVERITY_ERROR, own->function->place,
                         "%s is %s, so it does not override %s, which is %s", quoted(check->model, own),
                         space_specifiers(own->space), quoted(check->model, base), space_specifiers(base->space)),
                    own, base);
}

static void judge_rejected_declaration(struct check *check, const struct program *program,
                                       const struct parser_error *error) {
    (void)program;
    const char *message = error->message, *way = "give both declarations the same specifiers";
    if (error->conflict == CONFLICT_WITH_CONSTEXPR) way = "mark the constexpr function __host__, or remove the other";
    if (error->conflict == CONFLICT_WITH_TEMPLATE)
        message = "this specialization or instantiation has other execution space specifiers than its template";
    /* The parser sees only `__global__` when it imitates nvcc, and would call the other declaration a host function. */
    if (error->conflict == CONFLICT_OF_OVERLOADS && !check->dialect->overloads_on_space)
        message = "this function is declared both with and without __global__";
    if (error->conflict == CONFLICT_WITH_DECLARATION)
        message = "this definition has other execution space specifiers than its declaration";
    struct candidate *finding =
        flag_error(check, &rule_conflicting_execution_spaces, SEVERITY_ERROR, error, "%s", message);
    advise_at_fault(check, finding, "%s", way);
    array_each (note, &error->notes) {
        add_note(check, finding, note->place, "%s", note->message);
        offer_fix(check, finding, (struct offer){OFFER_SAME_SPECIFIERS, .names = {error->place, note->place}});
    }
}

static enum warning redeclaration_warning(unsigned before, const struct declaration *declaration) {
    unsigned now = space_of_declaration(declaration);
    if (before == SPECIFIER_HOST)
        return now == SPECIFIER_DEVICE ? WARNING_HOST_NOW_DEVICE : WARNING_HOST_NOW_HOST_DEVICE;
    if (!declaration->specifiers) return WARNING_DEVICE_NOW_PLAIN;
    return now == SPECIFIER_HOST ? WARNING_DEVICE_NOW_HOST : WARNING_DEVICE_NOW_HOST_DEVICE;
}

static void judge_redeclarations(struct check *check, const struct node *node) {
    const struct function *function = node->function;
    const struct declaration *first = function->declarations.items;
    while (first->form == DECLARATION_BARE_FRIEND && first != array_last(&function->declarations)) first++;
    unsigned before = space_of_declaration(first);
    array_each (declaration, &function->declarations) {
        unsigned now = space_of_declaration(declaration);
        if (declaration->form != DECLARATION_PLAIN || !(now & ~before)) continue;
        struct candidate *finding;
        if ((before | now) & SPECIFIER_GLOBAL)
            finding =
                advise_at_fault(check,
                                flag(check, &rule_conflicting_execution_spaces, SEVERITY_ERROR, declaration->name,
                                     "%s is declared both with and without __global__", quoted(check->model, node)),
                                "write it on every declaration");
        else
            finding = advise_at_fault(
                check,
                flag(check, &rule_conflicting_execution_spaces,
                     severity_of(check, redeclaration_warning(before, declaration), declaration->name),
                     declaration->name, "%s was declared %s and is now %s, so nvcc makes it __host__ __device__",
                     quoted(check->model, node), specifiers_of_space(before), specifiers_of_space(now)),
                "give both declarations the same specifiers");
        add_note(check, finding, first->name, "the first declaration is here");
        offer_fix(check, finding, (struct offer){OFFER_SAME_SPECIFIERS, .names = {declaration->name, first->name}});
        before |= now;
    }
}

static void judge_override(struct check *check, const struct node *node) {
    array_each (key, &node->function->overridden) {
        const struct node *base = program_node(check->device, *key);
        if (!base || is_implicit(base->function) || is_implicit(node->function) || !is_trustworthy(check->model, base))
            continue;
        enum execution_space theirs = adapts_to_caller(base) ? SPACE_HOST : base->compiled_as;
        enum execution_space ours = adapts_to_caller(node) ? SPACE_HOST : node->compiled_as;
        if (theirs == ours) continue;
        finish_override(check,
                        flag(check, &rule_override_changes_space, SEVERITY_ERROR,
                             node->function->declarations.items[0].name, "%s is %s, but overrides %s, which is %s",
                             quoted(check->model, node), space_specifiers(ours), quoted(check->model, base),
                             space_specifiers(theirs)),
                        node, base);
    }
}

static void judge_function(struct check *check, const struct program *program, const struct node *node) {
    (void)program;
    const struct function *function = node->function;
    if (!function->declarations.count || !is_trustworthy(check->model, node)) return;
    struct place name = function->declarations.items[0].name;
    if (!(library_traits(function->name) & LIBRARY_ALLOCATION_FUNCTION)) judge_redeclarations(check, node);
    judge_override(check, node);
    if (is_defaulted(function) && function->kind != FUNCTION_FREE && !function->is_virtual && function->specifiers)
        advise_at_fault(check,
                        flag(check, &rule_ignored_specifier, severity_of(check, WARNING_SPECIFIER_ON_DEFAULTED, name),
                             name,
                             "%s is defaulted on its first declaration, so nvcc ignores its specifiers and gives it "
                             "its callers' space",
                             quoted(check->model, node)),
                        "remove them");
    if (node->space == SPACE_KERNEL && function->signature &&
        (node->instance ? node->instance->function : function)->signature->says_inline &&
        function->kind == FUNCTION_FREE && !is_constexpr(function) && !function->signature->is_friend_definition)
        advise_at_fault(check,
                        flag(check, &rule_ignored_specifier, severity_of(check, WARNING_INLINE_KERNEL, name), name,
                             "nvcc ignores 'inline' on %s", describe(check->model, node)),
                        "remove it, or write 'static'");
}

/* Returns the last name before the parameters that is no template argument, or no place if the statement has no
 * parameters. A parenthesis may also be in a class's template arguments. */
static struct place instantiated_name(fact_key file, struct text text, struct explicit_instantiation statement) {
    struct place name = {0};
    uint32_t at = statement.begin;
    while (at < statement.end) {
        if (is_identifier_byte(text.bytes[at])) name = (struct place){file, at, identifier_end(text, at), false};
        at = text.bytes[at] == '<' ? skip_blanks(text, skip_brackets(text, at)) : next_token(text, at);
    }
    return byte_at(text, at) == '(' ? name : (struct place){0};
}

/* Returns NULL unless every function of this name is device-only, and one of them is a template. */
static const struct node *device_template_named(const struct program *program, struct text text, uint32_t name) {
    const struct node *found = NULL;
    const node_list *namesakes = nodes_named(program, text_slice(text, name, identifier_end(text, name)));
    array_each (node, namesakes) {
        if ((*node)->compiled_as != SPACE_DEVICE) return NULL;
        if (is_pattern((*node)->function)) found = *node;
    }
    return found;
}

/* The keyword also stands inside macros, where something else is before it on its line. */
static bool starts_statement(struct text text, struct explicit_instantiation statement) {
    uint32_t start = line_start(text, statement.begin), first = skip_blanks(text, start);
    bool continues_macro = start >= 2 && byte_at(text, start - 2) == '\\';
    return !continues_macro && word_is_at(text, first, statement.is_extern ? "extern" : "template") &&
           skip_blanks(text, next_token(text, statement.is_extern ? next_token(text, first) : first)) ==
               statement.begin;
}

/* A specifier may stand anywhere from `begin` to the end of the statement, also after the parameters. */
static bool may_have_specifier(const struct model *model, struct text text, uint32_t begin) {
    uint32_t end = begin;
    while (end < text.length && text.bytes[end] != ';') end = next_token(text, end);
    struct text statement = text_slice(text, begin, end);
    struct viewpoint viewpoint = viewpoint_on(model, PASS_DEVICE);
    return !is_false(expands_to_word(model->macros, viewpoint, statement, "__device__")) ||
           !is_false(expands_to_word(model->macros, viewpoint, statement, "__host__"));
}

/* To nvcc, an explicit instantiation is one more declaration of the function. */
static void judge_explicit_instantiations(struct check *check) {
    const struct model *model = check->model;
    const struct source_file *file = facts_file(check->device->facts, model->subject);
    struct text text = text_at(model, (struct place){.file = model->subject});
    for (struct explicit_instantiation statement = {0}; file && next_explicit_instantiation(text, &statement);) {
        struct place name = instantiated_name(model->subject, text, statement);
        const struct node *pattern = name.file ? device_template_named(check->device, text, name.begin) : NULL;
        if (!pattern || !starts_statement(text, statement) || may_have_specifier(model, text, statement.begin) ||
            !is_true(takes_branch(model->macros, viewpoint_on(model, PASS_DEVICE),
                                  branch_at(directives_of(model->macros, file), name.begin))))
            continue;
        struct candidate *finding = flag(
            check, &rule_conflicting_execution_spaces, severity_of(check, WARNING_DEVICE_NOW_PLAIN, name), name,
            "%s is instantiated without its __device__, so nvcc makes it __host__ __device__", quoted(model, pattern));
        advise_at_fault(check, finding, "write __device__ after 'template'");
        add_declaration_note(check, finding, pattern);
    }
}

void check_declarations(struct check *check) {
    for_each_error(check, ERROR_REDEFINITION, judge_redefinition);
    for_each_error(check, ERROR_HIDDEN_OVERRIDE, judge_hidden_override);
    for_each_error(check, ERROR_SPACE_CONFLICT, judge_rejected_declaration);
    if (check->dialect->overloads_on_space) return;
    for_each_function(check, PASS_DEVICE, judge_function);
    judge_explicit_instantiations(check);
}
