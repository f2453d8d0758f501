/* Declarations of one function, or of a virtual member and its overrides, that disagree about the space. */
#include "analysis/rules/check.h"

const struct rule rule_conflicting_execution_spaces = {
    .name = "conflicting-execution-spaces",
    .kind = RULE_VERDICT,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_ERROR,
    .summary = "Two declarations with one signature give different execution spaces.",
    .explanation =
        "nvcc does not overload on the space: two definitions are an error, and two declarations add up to "
        "a host-device function, with a warning. Write one function that tests `__CUDA_ARCH__`. clang lets "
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
    .summary = "nvcc ignores a specifier here.",
    .explanation =
        "A member that is defaulted on its first declaration takes the space of its callers (20012). A memory "
        "space means nothing on a data member or a parameter (1835), nor `inline` on a kernel (20050). "
        "Remove the specifier.",
    .command = "nvcc",
    .flagged = "struct Extent { int rows; __host__ __device__ Extent() = default; };\n",
    .accepted = "struct Extent { int rows; Extent() = default; };\n",
};

static unsigned space_of_declaration(const struct declaration *declaration) {
    unsigned written = declaration->specifiers & EXECUTION_SPECIFIERS;
    return written ? written : SPECIFIER_HOST;
}

static const char *specifiers_of_space(unsigned space) {
    return space_specifiers(space & SPECIFIER_GLOBAL ? SPACE_KERNEL : (enum execution_space)space);
}

/* Under nvcc's view, which is parsed without spaces, clang calls an overload on the space a redefinition. */
static void judge_redefinition(struct check *check, const struct program *program, const struct parser_error *error) {
    const struct node *node = program_node(program, error->target);
    if (node && node->pattern) node = node->pattern;
    if (!node || !node->function->declarations.count || !is_nvcc(check)) return;
    const struct declaration *first = node->function->declarations.items;
    struct text text = text_at(check, error->place);
    unsigned space = 0;
    array_each (declaration, &node->function->declarations)
        if (same_start(declaration->name, error->place)) space = space_of_declaration(declaration);
    if (!space) { /* clang has dropped the declaration */
        uint32_t begin = line_start(text, error->place.begin), end = error->place.begin;
        space = find_word(text, begin, end, "__device__") < end ? SPECIFIER_DEVICE : 0;
        space |= !space || find_word(text, begin, end, "__host__") < end ? SPECIFIER_HOST : 0;
    }
    if (space == space_of_declaration(first)) return;
    settle(check, error->place.file, error->place.begin);
    struct finding *finding =
        flag_error(check, &rule_conflicting_execution_spaces, SEVERITY_ERROR, error,
                   "%s is defined as %s and again as %s, but nvcc does not overload on the execution space",
                   quoted(check, node), specifiers_of_space(space_of_declaration(first)), specifiers_of_space(space));
    advise_at_fault(check, finding, "write one __host__ __device__ function that tests __CUDA_ARCH__");
    add_note(check, finding, first->name, "the other one is here");
}

static void judge_hidden_override(struct check *check, const struct program *program,
                                  const struct parser_error *error) {
    const struct node *base = NULL, *own = NULL;
    array_each (node, &program->nodes) {
        if (same_start((*node)->function->place, error->notes.count ? error->notes.items[0].place : error->place))
            base = *node;
        if (place_contains((*node)->function->extent, error->place) && (*node)->function->kind != FUNCTION_LAMBDA)
            own = *node;
    }
    if (!base || !own || base == own || base->space == own->space || is_nvcc(check)) return;
    settle(check, error->place.file, error->place.begin);
    add_declaration_note(
        check,
        advise_at_fault(check,
                        flag(check, &rule_override_changes_space, SEVERITY_ERROR, own->function->place,
                             "%s is %s, so it does not override %s, which is %s", quoted(check, own),
                             space_specifiers(own->space), quoted(check, base), space_specifiers(base->space)),
                        "repeat those specifiers"),
        base);
}

void check_overloads(struct check *check) {
    for_each_error(check, ERROR_REDEFINITION, judge_redefinition);
    for_each_error(check, ERROR_HIDDEN_OVERRIDE, judge_hidden_override);
}

static void judge_rejected_declaration(struct check *check, const struct program *program,
                                       const struct parser_error *error) {
    (void)program;
    const char *message = error->message, *way = "give both declarations the same specifiers";
    if (error->conflict == CONFLICT_WITH_CONSTEXPR) way = "mark the constexpr function __host__, or remove the other";
    if (error->conflict == CONFLICT_WITH_TEMPLATE)
        message = "this specialization has other execution space specifiers than its template";
    if (error->conflict == CONFLICT_WITH_DECLARATION)
        message = "this definition has other execution space specifiers than its declaration";
    struct finding *finding =
        flag_error(check, &rule_conflicting_execution_spaces, SEVERITY_ERROR, error, "%s", message);
    advise_at_fault(check, finding, "%s", way);
    array_each (note, &error->notes) add_note(check, finding, note->place, "%s", note->message);
}

static int redeclaration_warning(unsigned before, const struct declaration *declaration) {
    unsigned now = space_of_declaration(declaration);
    if (before == SPECIFIER_HOST) return now == SPECIFIER_DEVICE ? 20039 : 20040;
    return !declaration->specifiers ? 20037 : now == SPECIFIER_HOST ? 20035 : 20036;
}

static void judge_redeclarations(struct check *check, const struct node *node) {
    const struct function *function = node->function;
    const struct declaration *first = function->declarations.items;
    while (first->form == DECLARATION_BARE_FRIEND && first != array_last(&function->declarations)) first++;
    unsigned before = space_of_declaration(first);
    array_each (declaration, &function->declarations) {
        unsigned now = space_of_declaration(declaration);
        if (declaration->form != DECLARATION_PLAIN || !(now & ~before)) continue;
        struct finding *finding;
        if ((before | now) & SPECIFIER_GLOBAL)
            finding = advise_at_fault(check,
                                      flag(check, &rule_conflicting_execution_spaces, SEVERITY_ERROR, declaration->name,
                                           "%s is declared both with and without __global__", quoted(check, node)),
                                      "write it on every declaration");
        else
            finding = advise_at_fault(
                check,
                flag(check, &rule_conflicting_execution_spaces,
                     nvcc_warning(check, redeclaration_warning(before, declaration), declaration->name),
                     declaration->name, "%s was declared %s and is now %s, so nvcc makes it __host__ __device__",
                     quoted(check, node), specifiers_of_space(before), specifiers_of_space(now)),
                "give both declarations the same specifiers");
        add_note(check, finding, first->name, "the first declaration is here");
        before |= now;
    }
}

static void judge_override(struct check *check, const struct node *node) {
    array_each (key, &node->function->overridden) {
        const struct node *base = program_node(check->device, *key);
        if (!base || is_implicit(base->function) || is_implicit(node->function) || !is_trustworthy(check, base))
            continue;
        enum execution_space theirs = adapts_to_caller(base) ? SPACE_HOST : base->compiled_as;
        enum execution_space ours = adapts_to_caller(node) ? SPACE_HOST : node->compiled_as;
        if (theirs == ours) continue;
        add_declaration_note(
            check,
            advise_at_fault(check,
                            flag(check, &rule_override_changes_space, SEVERITY_ERROR,
                                 node->function->declarations.items[0].name, "%s is %s, but overrides %s, which is %s",
                                 quoted(check, node), space_specifiers(ours), quoted(check, base),
                                 space_specifiers(theirs)),
                            "repeat those specifiers"),
            base);
    }
}

static void judge_function(struct check *check, const struct node *node) {
    const struct function *function = node->function;
    if (!function->declarations.count || !is_trustworthy(check, node)) return;
    struct place name = function->declarations.items[0].name;
    judge_redeclarations(check, node);
    judge_override(check, node);
    if (is_defaulted(function) && !function->is_virtual && function->specifiers)
        advise_at_fault(check,
                        flag(check, &rule_ignored_specifier, nvcc_warning(check, 20012, name), name,
                             "%s is defaulted on its first declaration, so nvcc ignores its specifiers and gives it "
                             "its callers' space",
                             quoted(check, node)),
                        "remove them");
    if (node->space == SPACE_KERNEL && function->signature &&
        (node->instance ? node->instance->function : function)->signature->says_inline &&
        function->kind == FUNCTION_FREE && !is_constexpr(function) && !function->signature->is_friend_definition)
        advise_at_fault(check,
                        flag(check, &rule_ignored_specifier, nvcc_warning(check, 20050, name), name,
                             "nvcc ignores 'inline' on %s", describe(check, node)),
                        "remove it, or write 'static'");
}

void check_declarations(struct check *check) {
    for_each_error(check, ERROR_SPACE_CONFLICT, judge_rejected_declaration);
    if (!is_nvcc(check)) return;
    array_each (node, &check->device->nodes) judge_function(check, *node);
}
