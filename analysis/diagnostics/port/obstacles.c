#include "analysis/diagnostics/port/obstacles.h"

#include "analysis/diagnostics/fixes/editing.h"
#include "analysis/diagnostics/port/supposition.h"
#include "analysis/diagnostics/wording/wording.h"
#include "analysis/report/porting.h"
#include "analysis/semantics/model/variables.h"

static void add_obstacle(const struct model *model, struct chain *chain, struct obstacle obstacle) {
    if (is_users(model, obstacle.place)) array_push(model->arena, &chain->obstacles, obstacle);
}

/* `problem` follows the name of the function that has the use. */
static struct obstacle at_use(const struct model *model, struct occurrence occurrence, const char *kind,
                              const char *problem, const char *remedy) {
    return (struct obstacle){deed_of(model, occurrence),
                             place_of(occurrence),
                             occurrence,
                             kind,
                             arena_format(model->arena, "%s %s", quoted(model, occurrence.node), problem),
                             .remedy = remedy};
}

/* In a host function, the initializer of a static local is a part of the body. */
static bool is_constant_local(const struct model *model, const struct node *owner, const struct variable *variable) {
    if (variable->is_constant || (variable->is_const && has_constant_initializer(model->device, variable))) return true;
    if (!variable->is_const || !(variable->is_array || holds_record(variable) || holds_address(variable))) return false;
    struct place initializer = variable->place;
    initializer.end = expression_end(text_at(model, initializer), initializer.begin);
    array_each (use, &owner->function->uses) {
        if (!is_live(use) || !place_contains(initializer, place_in(owner->function, use->place))) continue;
        const struct node *callee = use->kind == USE_CALL ? target_of(owner, use) : NULL;
        if (use->kind == USE_VARIABLE || (callee && !is_constexpr(callee->function))) return false;
    }
    return true;
}

static void judge_static_local(const struct model *model, struct chain *chain, struct occurrence occurrence) {
    const struct variable *variable = facts_variable(occurrence.program->facts, occurrence.use->target);
    if (!variable || !variable->owner || memory_specifier(variable) ||
        is_constant_local(model, occurrence.node, variable))
        return;
    const char *problem = arena_format(
        model->arena,
        variable->is_const ? "initializes the static local '%s' at run time, which device code cannot"
                           : "has the static local '%s', of which the GPU would get its own copy, for all threads",
        variable->name);
    struct obstacle obstacle = at_use(model, occurrence, "static-local", problem,
                                      variable->is_const ? "make it constexpr, or a plain local"
                                                         : "make it a plain local, or pass the state as an argument");
    obstacle.place = variable->place;
    add_obstacle(model, chain, obstacle);
}

static const char launch_kind[] = "launch-in-device-code";

static const char *remedy_for_launch(const struct model *model) {
    /* Only nvcc has dynamic parallelism. */
    return model->build->relocatable_device_code && model->dialect->is_imitated
               ? "on the device that is dynamic parallelism, whose results the caller cannot wait for, so keep the "
                 "launch on the host"
               : "keep the launch on the host, or make the kernel's body a function and call that";
}

static void judge_launch(const struct model *model, struct chain *chain, struct occurrence launch) {
    const char *problem = describe_call(model, launch.use, callee_of(launch));
    add_obstacle(model, chain, at_use(model, launch, launch_kind, problem, remedy_for_launch(model)));
}

static void judge_virtual_call(const struct model *model, struct chain *chain, struct occurrence call) {
    const char *problem = arena_format(model->arena, "makes a virtual call of %s", quoted(model, callee_of(call)));
    struct obstacle obstacle = at_use(model, call, "virtual-call", problem,
                                      "construct the object in device code, since one that the host made has the "
                                      "host's virtual table");
    obstacle.is_caution = true;
    add_obstacle(model, chain, obstacle);
}

static void judge_outside_call(const struct model *model, struct chain *chain, struct occurrence call) {
    if (model->build->relocatable_device_code) return;
    const char *problem = arena_format(model->arena, "%s, which this file does not define",
                                       describe_call(model, call.use, callee_of(call)));
    const char *remedy = arena_format(model->arena, "move its definition to a header, or build with %s",
                                      model->dialect->separate_compilation);
    add_obstacle(model, chain, at_use(model, call, DEFINED_ELSEWHERE, problem, remedy));
}

static void judge_use(const struct model *model, struct chain *chain, struct occurrence occurrence) {
    const struct use *use = occurrence.use;
    /* Code that the device can run already was written with the rest of these in mind. */
    if (has_device_side(occurrence.node->space) || !is_evaluated(use)) return;
    if (use->kind == USE_VARIABLE) judge_static_local(model, chain, occurrence);
    if (use->kind == USE_LAUNCH && callee_of(occurrence)) judge_launch(model, chain, occurrence);
    if (use->kind == USE_CALL && use->call.is_virtual && callee_of(occurrence) && is_live(use))
        judge_virtual_call(model, chain, occurrence);
}

/* A call through a pointer names no function, so it is no use, and only the body shows it. */
static void judge_calls_through_pointers(const struct model *model, struct chain *chain, const struct node *node) {
    const struct body *body = node->function->lowered_body;
    if (!body || has_device_side(node->space)) return;
    array_each (operation, &body->operations) {
        if (!is_call_or_launch(operation->opcode) || operation->key || operation->use) continue;
        bool is_call = operation->opcode == OP_CALL;
        const char *problem = arena_format(model->arena, "%s %s through a function pointer", quoted(model, node),
                                           is_call ? "calls" : "launches a kernel");
        const char *remedy = is_call ? "take its address in device code, since the host's is not valid there, or take "
                                       "a functor as a template parameter"
                                     : remedy_for_launch(model);
        add_obstacle(model, chain,
                     (struct obstacle){problem, place_in(node->function, operation->place),
                                       .kind = is_call ? "function-pointer" : launch_kind, problem, remedy, is_call});
    }
}

static void judge_member(const struct model *model, struct chain *chain, const struct node *member) {
    const struct function *function = member->function;
    const char *name = quoted(model, member);
    struct place assembly = find_assembly(model, function->body, PASS_DEVICE, ASSEMBLY_FOR_CPU);
    if (assembly.file) {
        const char *problem = arena_format(model->arena, "%s has assembly for the CPU", name);
        add_obstacle(model, chain,
                     (struct obstacle){problem, assembly, .kind = "cpu-assembly", problem,
                                       .remedy = "give the device code of its own, under a test of the pass"});
    }
    if (equals(function->name, "main"))
        add_obstacle(model, chain,
                     (struct obstacle){NULL, function->place, .kind = "cannot-be-marked",
                                       "'main' runs only on the host", .remedy = "move its work to another function"});
}

static int compare_obstacles(const void *one, const void *other) {
    const struct obstacle *a = one, *b = other;
    if (!same_start(a->place, b->place))
        return a->place.file != b->place.file ? compare_numbers(a->place.file, b->place.file)
                                              : compare_numbers(a->place.begin, b->place.begin);
    if (a->is_caution != b->is_caution) return a->is_caution - b->is_caution;
    /* A macro's faults are all at its name, and its `throw` stands for the calls that make the exception. */
    bool a_throws = a->occurrence.use && a->occurrence.use->kind == USE_EXCEPTION;
    bool b_throws = b->occurrence.use && b->occurrence.use->kind == USE_EXCEPTION;
    if (a_throws != b_throws) return b_throws - a_throws;
    if (a->occurrence.node && a->occurrence.node == b->occurrence.node && a->occurrence.use != b->occurrence.use)
        return a->occurrence.use < b->occurrence.use ? -1 : 1;
    return strcmp(a->problem, b->problem);
}

/* Whether removing the earlier obstacle is sure to remove this one. */
static bool is_part_of(const struct model *model, const struct obstacle *obstacle, const struct obstacle *earlier) {
    const struct use *use = earlier->occurrence.use;
    return use && use->kind == USE_EXCEPTION ? place_contains(throw_expression(model, earlier->place), obstacle->place)
                                             : same_start(earlier->place, obstacle->place);
}

/* A line that loops over a container makes half a dozen calls, with one remedy. */
static bool repeats(const struct obstacle *obstacle, const struct obstacle *earlier) {
    const struct use *use = obstacle->occurrence.use, *earlier_use = earlier->occurrence.use;
    if (!use || !earlier_use || !equals(obstacle->remedy, earlier->remedy)) return false;
    const struct node *callee = target_of(obstacle->occurrence.node, use);
    return use->target == earlier_use->target ||
           (callee && (callee->function->kind != FUNCTION_FREE || is_operator_symbol(callee->function)) &&
            !callee->is_users && !is_constexpr(callee->function));
}

static void drop_repetitions(const struct model *model, obstacle_list *obstacles) {
    size_t kept = 0;
    array_each (obstacle, obstacles) {
        bool is_new = !kept || !is_part_of(model, obstacle, &obstacles->items[kept - 1]);
        struct place line = obstacle->place;
        line.begin = line_start(text_at(model, line), line.begin);
        for (size_t index = kept; is_new && index > 0 && place_contains(line, obstacles->items[index - 1].place);
             index--)
            is_new = !repeats(obstacle, &obstacles->items[index - 1]);
        if (is_new) obstacles->items[kept++] = *obstacle;
    }
    obstacles->count = kept;
}

void find_obstacles(const struct model *model, struct chain *chain) {
    add_supposed_findings(model, chain);
    array_each (node, &chain->reached) {
        if (!(*node)->is_users) continue;
        array_each (use, &(*node)->function->uses)
            judge_use(model, chain, (struct occurrence){model->device, *node, .use = use});
        judge_calls_through_pointers(model, chain, *node);
    }
    array_each (call, &chain->outside_calls) judge_outside_call(model, chain, *call);
    array_each (member, &chain->members) judge_member(model, chain, *member);
    array_sort(&chain->obstacles, compare_obstacles);
    drop_repetitions(model, &chain->obstacles);
}
