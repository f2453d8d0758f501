#include "analysis/semantics/model/variables.h"

#include "analysis/semantics/spaces/groups.h"

enum { DEEPEST_MEMBER = 32 };

const char *memory_space_name(unsigned specifiers) {
    if (specifiers & SPECIFIER_MANAGED) return "__managed__";
    if (specifiers & SPECIFIER_SHARED) return "__shared__";
    if (specifiers & SPECIFIER_CONSTANT) return "__constant__";
    return specifiers & SPECIFIER_DEVICE ? "__device__" : NULL;
}

const char *memory_specifier(const struct variable *variable) {
    return memory_space_name(variable->specifiers | (variable->is_builtin ? SPECIFIER_DEVICE : 0));
}

static unsigned effects_of_variable_use(const struct program *program, const struct use *use) {
    const struct variable *variable = facts_variable(program->facts, use->target);
    if (!variable) return 0;
    /* These have no address until the program runs. */
    if (use->reference.access == ACCESS_ADDRESS)
        return variable->specifiers & (SPECIFIER_MANAGED | SPECIFIER_SHARED) ? RUNS_CODE : 0;
    bool is_scalar = !holds_record(variable) && !variable->is_array && !holds_address(variable);
    bool is_known = variable->is_const && (variable->is_constant || variable->is_constexpr || !is_scalar);
    return use->reference.access == ACCESS_READ && !is_known ? RUNS_CODE : 0;
}

/* nvcc takes a constant initializer, or else a constructor and destructor that are "empty" in the CUDA guide's sense:
 * with no parameter and no virtual table, and calling only others like them. */
static unsigned effects_of(const struct program *program, const struct node *node, int depth) {
    const struct function *function = node->function;
    if (is_constexpr(function) && !is_defaulted(function))
        return function->initialization.does_work ? SETS_CONSTANTS : 0;
    if (function->is_builtin || depth > DEEPEST_MEMBER) return SETS_CONSTANTS;
    bool is_written = function->kind != FUNCTION_INITIALIZER && !is_defaulted(function);
    bool is_special = function->kind == FUNCTION_CONSTRUCTOR || function->kind == FUNCTION_DESTRUCTOR;
    /* The body of a system header's constructor is not looked at, and is taken to be empty. */
    bool is_undefined = !function->has_body && !is_instantiation(function) && is_non_system(function->place);
    if (function->initialization.reads_local ||
        (is_written && (!is_special || is_undefined || function->initialization.does_work || function->has_parameters ||
                        function->initialization.sets_virtual_table)))
        return RUNS_CODE;
    unsigned effects =
        function->initialization.does_work || function->initialization.sets_virtual_table ? SETS_CONSTANTS : 0;
    if (function->initialization.leaves_member_unset || (is_written && function->kind == FUNCTION_CONSTRUCTOR))
        effects |= LEAVES_UNSET;
    array_each (use, &function->uses) {
        if (!is_evaluated(use) || use->is_dead) continue;
        unsigned part = use->kind == USE_VARIABLE ? effects_of_variable_use(program, use) : 0;
        if (use->kind == USE_CALL && target_of(node, use)) part = effects_of(program, target_of(node, use), depth + 1);
        /* Since C++20 a constexpr constructor may leave a member unset, and clang then calls the object a constant. */
        bool is_folded = use->is_constant && !(use->kind == USE_CALL && target_of(node, use) &&
                                               is_defaulted(target_of(node, use)->function));
        effects |= part & RUNS_CODE && (in_constant_expression(use) || is_folded) ? SETS_CONSTANTS : part;
    }
    /* A constructor that sets only some members gives neither a constant nor an empty initializer. */
    bool is_partial = function->kind == FUNCTION_CONSTRUCTOR && effects & SETS_CONSTANTS && effects & LEAVES_UNSET;
    return is_partial ? RUNS_CODE : effects;
}

unsigned initialization_of(const struct program *program, const struct variable *variable) {
    const struct node *initializer = program_node(program, variable->initializer);
    return initializer ? effects_of(program, initializer, 0) : 0;
}

static const struct use *call_that_runs_code(const struct program *program, const struct node *node) {
    array_each (use, &node->function->uses)
        if (use->kind == USE_CALL && is_live(use) && target_of(node, use) &&
            effects_of(program, target_of(node, use), 0) & RUNS_CODE)
            return use;
    return NULL;
}

const char *member_that_runs_code(const struct model *model, const struct variable *variable) {
    const char *path = NULL;
    const struct node *node = program_node(model->device, variable->initializer);
    for (int depth = 0; node && depth < DEEPEST_MEMBER; depth++) {
        const struct use *call = call_that_runs_code(model->device, node);
        if (call && call->call.member)
            path = path ? arena_format(model->arena, "%s.%s", path, call->call.member) : call->call.member;
        node = call && is_defaulted(target_of(node, call)->function) ? target_of(node, call) : NULL;
    }
    return path;
}

bool has_constant_initializer(const struct program *program, const struct variable *variable) {
    return variable->is_constexpr || (variable->initializer && !(initialization_of(program, variable) & RUNS_CODE));
}

const struct variable *device_variable_of(const struct program *program, const struct node *initializer) {
    const struct function *function = initializer->function;
    const struct variable *variable = function->kind == FUNCTION_INITIALIZER && !is_pattern(function)
                                          ? facts_variable(program->facts, function->enclosing)
                                          : NULL;
    /* clang copies a constant to the device, and emits the copy if other files may name it. */
    bool is_exported_copy = variable && variable->implied && variable->is_exported;
    if (!variable || memory_specifier(variable) || is_exported_copy) return variable;
    const struct node *owner = program_node(program, variable->owner);
    return owner && has_device_side(owner->compiled_as) && is_reached(owner, REACH_COMPILED) ? variable : NULL;
}

bool is_misdeclared(const struct program *program, const struct variable *variable) {
    each_overlap (entry, &program->errors_by_start, variable->declaration)
        if (((const struct parser_error *)entry->item)->kind == ERROR_MEMORY_SPACE) return true;
    return false;
}

const struct variable *host_pointee(const struct program *program, const struct variable *pointer) {
    const struct node *initializer = holds_address(pointer) ? program_node(program, pointer->initializer) : NULL;
    if (!initializer) return NULL;
    array_each (use, &initializer->function->uses) {
        bool is_address = use->kind == USE_VARIABLE && use->reference.access == ACCESS_ADDRESS && is_evaluated(use);
        const struct variable *target = is_address ? facts_variable(program->facts, use->target) : NULL;
        if (target && !target->specifiers && !target->implied) return target;
    }
    return NULL;
}

static bool is_own_static(const struct program *program, const struct variable *variable) {
    const struct node *owner = program_node(program, variable->owner);
    return variable->owner && (!owner || has_device_side(owner->space));
}

bool needs_host_memory(const struct model *model, struct occurrence occurrence, const struct variable *variable) {
    const struct use *use = occurrence.use;
    if (memory_specifier(variable) || variable->implied || is_own_static(occurrence.program, variable)) return false;
    if (use->reference.access == ACCESS_NONE || in_constant_expression(use) || use->is_constant) return false;
    if (!variable->is_const) return true;
    if (model->dialect->copies_constants_to_device) return false;
    if (!is_non_system(variable->place)) return variable->is_array;
    if (use->reference.access != ACCESS_READ || variable->is_array) return true;
    if (holds_address(variable) && variable->is_constexpr) return host_pointee(occurrence.program, variable) != NULL;
    return use->reference.is_part || !holds_record(variable) || !has_constant_initializer(occurrence.program, variable);
}

bool is_folded_reference(const struct model *model, struct occurrence occurrence, const struct variable *variable) {
    const struct program *program = occurrence.program;
    if (variable->element != ELEMENT_REFERENCE || model->dialect->copies_constants_to_device ||
        !has_constant_initializer(program, variable))
        return false;
    const struct variable *referent = host_pointee(program, variable);
    if (!referent) return true;
    return occurrence.use->reference.access == ACCESS_READ && referent->is_const && !referent->is_array &&
           (referent->is_constant || has_constant_initializer(program, referent));
}

struct place host_use_of(const struct model *model, const struct variable *variable) {
    const occurrence_list *uses = uses_of_variable(model->host, variable);
    array_each (each, uses)
        if (is_live(each->use) && is_reached(each->node, REACH_HOST)) return place_of(*each);
    return (struct place){0};
}
