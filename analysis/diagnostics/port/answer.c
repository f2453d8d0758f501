#include "analysis/diagnostics/port/answer.h"

#include "analysis/diagnostics/port/edits.h"
#include "analysis/diagnostics/port/lookup.h"
#include "analysis/diagnostics/wording/wording.h"
#include "analysis/report/porting.h"

static struct note note_at(const struct model *model, struct report *report, struct place place, const char *message) {
    return (struct note){span_of(model, report, place), arena_string(&report->arena, message), OFF_THE_PATH};
}

static void add_members(const struct model *model, struct report *report, const struct chain *chain,
                        const struct port_edits *edits) {
    struct arena *arena = &report->arena;
    array_each (member, &chain->members) {
        const struct function *function = (*member)->function;
        const char *specifiers = edits->specifiers[member - chain->members.items];
        /* A unit that only declares the function must give it the same place as the one that defines it. */
        struct span span = span_of(
            model, report, function->declarations.count ? function->declarations.items[0].name : function->place);
        if (specifiers)
            array_push(
                arena, &report->porting->functions,
                (struct ported_function){span, arena_string(arena, function->name), arena_string(arena, specifiers)});
        else if (!equals(function->name, "main") && !is_defined_elsewhere(model, *member))
            array_push(
                arena, &report->porting->obstacles,
                (struct port_obstacle){span, OBSTACLE_LEFT, "cannot-be-marked",
                                       arena_format(arena, "%s needs specifiers, and its declaration cannot be edited",
                                                    quoted(model, *member)),
                                       "write __host__ __device__ by hand, in the macro if it comes from one"});
    }
}

static void add_obstacles(const struct model *model, struct report *report, const struct chain *chain,
                          const struct port_edits *edits) {
    struct arena *arena = &report->arena;
    array_each (obstacle, &chain->obstacles) {
        /* The caller of this analysis looks for the definition, and can then say more. */
        const struct node *callee = obstacle->occurrence.node ? callee_of(obstacle->occurrence) : NULL;
        if (equals(obstacle->kind, DEFINED_ELSEWHERE) && callee && callee->function->link_name) continue;
        const char *edit = edits->remedies[obstacle - chain->obstacles.items];
        enum obstacle_outcome outcome = edit                   ? OBSTACLE_EDITED
                                        : obstacle->is_caution ? OBSTACLE_CAUTION
                                                               : OBSTACLE_LEFT;
        array_push(arena, &report->porting->obstacles,
                   (struct port_obstacle){span_of(model, report, obstacle->place), outcome, obstacle->kind,
                                          arena_string(arena, obstacle->problem),
                                          arena_string(arena, edit ? edit : obstacle->remedy)});
    }
}

static void add_outside_function(const struct model *model, struct report *report, const struct function *function,
                                 struct place call, const char *deed) {
    struct arena *arena = &report->arena;
    if (!function->link_name) return;
    array_push(arena, &report->porting->outside_functions,
               (struct outside_function){arena_string(arena, function->name), arena_string(arena, function->link_name),
                                         arena_string(arena, deed), span_of(model, report, call),
                                         span_of(model, report, function->place)});
}

static void add_outside_functions(const struct model *model, struct report *report, const struct chain *chain) {
    struct map called = {0};
    array_each (call, &chain->outside_calls) {
        const struct function *callee = callee_of(*call)->function;
        map_first_sight(model->arena, &called, &callee->key, sizeof callee->key);
        if (is_users(model, place_of(*call)))
            add_outside_function(model, report, callee, place_of(*call), deed_of(model, *call));
    }
    /* An override, or the function that was asked about, has no call of its own. */
    array_each (node, &chain->reached) {
        const struct function *function = (*node)->function;
        if (is_defined_elsewhere(model, *node) && !map_get(&called, &function->key, sizeof function->key))
            add_outside_function(model, report, function, function->place,
                                 arena_format(model->arena, "the device needs %s", quoted(model, *node)));
    }
}

/* Returns why obstacles in the function may have been missed, or NULL. */
static const char *why_partly_seen(const struct model *model, const struct node *node) {
    const struct function *function = node->function;
    if (function->is_damaged && has_parse_errors(model)) return "has a C++ error, which may hide obstacles";
    /* A call that clang rejects leaves a gap too, but its error tells what it calls. */
    if (function->has_gap && !function->is_damaged)
        return "has code that libclang could not read, which may hide obstacles";
    if (is_pattern(function) && !node->instance && function->has_body && !node->lambda)
        return "is a template that nothing here instantiates, so what depends on its arguments is not checked";
    return NULL;
}

static void add_chain(const struct model *model, struct report *report, const struct chain *chain) {
    struct porting *porting = report->porting;
    struct port_edits edits = port_edits_of(model, chain);
    add_members(model, report, chain, &edits);
    add_obstacles(model, report, chain, &edits);
    add_outside_functions(model, report, chain);
    array_each (node, &chain->reached) {
        const char *why = (*node)->is_users ? why_partly_seen(model, *node) : NULL;
        if (why)
            array_push(&report->arena, &porting->gaps,
                       note_at(model, report, (*node)->function->place,
                               arena_format(model->arena, "%s %s", quoted(model, *node), why)));
    }
    if (chain->is_cut_short)
        array_push(&report->arena, &porting->gaps,
                   note_at(model, report, chain->reached.items[0]->function->place,
                           arena_format(model->arena, "it reaches more than %d functions, and only those were searched",
                                        MOST_FUNCTIONS_REACHED)));
    array_each (replacement, &edits.patch.replacements)
        array_push(
            &report->arena, &porting->edits,
            (struct edit){span_of(model, report, replacement->place), arena_string(&report->arena, replacement->text)});
    porting->needs_gpu_compiler = edits.patch.needs_gpu_compiler;
}

static void refuse(const struct model *model, struct report *report, const chain_nodes *found) {
    const char *name = model->request->port.name;
    struct porting *porting = report->porting;
    if (!name)
        porting->refusal = "no function of the project has its name there";
    else if (found->count)
        porting->refusal =
            arena_format(&report->arena, "'%s' names %zu functions: add its scope, its parameters' types or its line",
                         name, found->count);
    else
        porting->refusal = arena_format(
            &report->arena, "neither this file nor a project header that it includes declares a function '%s'", name);
    array_each (node, found)
        array_push(&report->arena, &porting->overloads,
                   note_at(model, report, (*node)->function->place, name_with_parameters(model, (*node)->function)));
}

void add_porting(const struct model *model, struct report *report) {
    const struct port_query *query = &model->request->port;
    struct porting *porting = report->porting = arena_new(&report->arena, struct porting);
    if (!model->build->relocatable_device_code)
        porting->separate_compilation_flag = model->dialect->separate_compilation;
    chain_nodes found = functions_asked_for(model, query);
    bool names_one = query->name || query->path;
    if (names_one && found.count != 1) {
        refuse(model, report, &found);
        return;
    }
    if (!found.count) return;
    porting->name = arena_string(&report->arena, found.items[0]->function->name);
    porting->span = span_of(model, report, found.items[0]->function->place);
    array_each (node, &found)
        if (!names_one)
            array_push(&report->arena, &porting->defined_names,
                       arena_string(&report->arena, (*node)->function->link_name));
    add_chain(model, report, chain_of_all(model, &found, SPACE_DEVICE));
}

void add_port_sites(const struct model *model, struct report *report) {
    array_each (item, &model->device->nodes) {
        const struct node *node = *item;
        if (!is_non_system(node->function->place)) break;
        if (node->space != SPACE_HOST || node->pattern || node->lambda || is_defaulted(node->function) ||
            equals(node->function->name, "main"))
            continue;
        array_each (declaration, &node->function->declarations) {
            if (declaration->name.file != model->subject) continue;
            struct span name = span_of(model, report, declaration->name);
            array_push(&report->arena, &report->port_sites,
                       (struct port_site){name, name, .name = arena_string(&report->arena, quoted(model, node))});
        }
    }
}
