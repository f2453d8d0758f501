#include "analysis/diagnostics/link/summarize.h"

#include "analysis/compilers/libraries/names.h"
#include "analysis/diagnostics/rules/pointers.h"
#include "analysis/diagnostics/wording/faults.h"
#include "analysis/diagnostics/wording/memory.h"
#include "analysis/diagnostics/wording/wording.h"
#include "analysis/semantics/model/blame.h"
#include "analysis/semantics/model/symbols.h"
#include "analysis/semantics/model/variables.h"

struct summarizer {
    const struct model *model;
    struct report *report;
    struct unit_summary *summary;
    struct map symbols; /* each one's index, by its link name or else its key */
    uint32_t variant;
};

static const char *kept(const struct summarizer *summarizer, const char *text) {
    return arena_string(&summarizer->report->arena, text);
}

static struct site site_at(const struct summarizer *summarizer, struct place place) {
    const struct model *model = summarizer->model;
    struct place lead = place_seen_from(model->device->facts, place, model->subject);
    if (!lead.file) lead = place_seen_from(model->host->facts, place, model->subject);
    return (struct site){non_system_span_of(summarizer->model, summarizer->report, place),
                         non_system_span_of(summarizer->model, summarizer->report, lead)};
}

static uint32_t symbol_index(struct summarizer *summarizer, fact_key key, struct symbol symbol, struct place place) {
    struct arena *arena = summarizer->model->arena;
    void **slot = symbol.link_name
                      ? map_slot(arena, &summarizer->symbols, symbol.link_name, strlen(symbol.link_name) + 1)
                      : map_slot(arena, &summarizer->symbols, &key, sizeof key);
    if (*slot) return *(uint32_t *)*slot;
    symbol.link_name = kept(summarizer, symbol.link_name);
    symbol.name = kept(summarizer, symbol.name);
    symbol.variant = summarizer->variant;
    symbol.site = site_at(summarizer, place);
    uint32_t index = (uint32_t)summarizer->summary->symbols.count;
    array_push(&summarizer->report->arena, &summarizer->summary->symbols, symbol);
    *slot = arena_copy(arena, &index, sizeof index);
    return index;
}

static uint32_t function_index(struct summarizer *summarizer, const struct node *node) {
    const struct function *function = node->function;
    return symbol_index(summarizer, function->key,
                        (struct symbol){function->link_name, function->name, .space = node->compiled_as,
                                        .is_method = function->kind != FUNCTION_FREE},
                        function->place);
}

/* With link-time optimization, nvlink sees only what the optimizer leaves of the joined files. */
static enum symbol_memory memory_for_nvlink(const struct model *model, const struct variable *variable) {
    const struct build *build = model->build;
    if (!model->dialect->compares_linked_variables || !links_device_code(build) || build->link_time_optimization ||
        variable->specifiers & SPECIFIER_SHARED)
        return IN_UNKNOWN_MEMORY;
    if (variable->specifiers & SPECIFIER_MANAGED) return IN_MANAGED_MEMORY;
    if (variable->specifiers & SPECIFIER_CONSTANT) return IN_CONSTANT_MEMORY;
    return variable->specifiers & SPECIFIER_DEVICE ? IN_GLOBAL_MEMORY : IN_UNKNOWN_MEMORY;
}

static uint32_t variable_index(struct summarizer *summarizer, const struct variable *variable) {
    struct symbol symbol = {variable->link_name, variable->name,
                            .memory = memory_for_nvlink(summarizer->model, variable)};
    if (variable->size > 0 && variable->size <= UINT32_MAX) symbol.bytes = (uint32_t)variable->size;
    return symbol_index(summarizer, variable->key, symbol, variable->place);
}

/* It takes its share of the program's constant memory, also if no other file can name it. */
static bool is_linked_constant(const struct model *model, const struct variable *variable) {
    return variable->form == VARIABLE_DEFINED && memory_for_nvlink(model, variable) == IN_CONSTANT_MEMORY;
}

/* nvcc makes only the host's symbol weak, so two such definitions clash as soon as their device code is linked. */
static bool yields_to_others(const struct model *model, bool is_weak) {
    return is_weak && (model->dialect->has_gnu_device_linkage || !links_device_code(model->build));
}

static bool is_sole_definition(const struct model *model, const struct function *function) {
    array_each (declaration, &function->declarations)
        if (may_be_inline(model, declaration->head)) return false;
    return !is_instantiation(function) && !yields_to_others(model, function->is_weak);
}

static void add_definitions(struct summarizer *summarizer, const struct program *program, enum pass pass) {
    const struct model *model = summarizer->model;
    array_each (item, &program->nodes) {
        const struct node *node = *item;
        if (!node->function->link_name || !node->function->has_body) continue;
        uint32_t index = function_index(summarizer, node);
        struct symbol *symbol = &summarizer->summary->symbols.items[index];
        symbol->is_sole = has_device_side(node->compiled_as) ? is_sole_definition(model, node->function)
                                                             : !is_instantiation(node->function);
        symbol->has_device_code |= pass == PASS_DEVICE && has_device_side(node->compiled_as);
        symbol->has_host_code |= pass == PASS_HOST && node->compiled_as != SPACE_DEVICE;
        symbol->has_host_stub |=
            pass == PASS_HOST && node->compiled_as == SPACE_DEVICE && model->dialect->has_host_stubs;
    }
    array_each (item, &program->variables) {
        const struct variable *variable = *item;
        bool is_on_device = variable->specifiers & MEMORY_SPECIFIERS;
        if (!(variable->link_name || is_linked_constant(model, variable)) || variable->form != VARIABLE_DEFINED ||
            variable->specifiers & SPECIFIER_SHARED || is_on_device != (pass == PASS_DEVICE) ||
            (is_on_device && !links_device_code(model->build)))
            continue;
        uint32_t index = variable_index(summarizer, variable);
        struct symbol *symbol = &summarizer->summary->symbols.items[index];
        *(is_on_device ? &symbol->has_device_code : &symbol->has_host_code) = true;
        symbol->is_used_on_host = is_linked_constant(model, variable) && host_use_of(model, variable).file;
        symbol->is_sole = is_on_device && variable->scope == SCOPE_NAMESPACE &&
                          !may_be_inline(model, variable->declaration) && !yields_to_others(model, variable->is_weak);
    }
}

static void add_use(struct summarizer *summarizer, struct occurrence occurrence, uint32_t used, enum reach reach) {
    struct place place = own_place(summarizer->model, blamed_use(summarizer->model, occurrence, &(enum reach){reach}));
    uint32_t user = function_index(summarizer, occurrence.node);
    array_push(&summarizer->report->arena, &summarizer->summary->uses,
               (struct symbol_use){user, used, site_at(summarizer, place), reach != REACH_HOST});
}

static void add_host_uses(struct summarizer *summarizer, const struct program *program, const struct node *node) {
    if (!node->is_users || !is_reached(node, REACH_HOST)) return;
    array_each (use, &node->function->uses) {
        const struct node *callee = is_among(use, CALLING_USES) && is_live(use) ? target_of(node, use) : NULL;
        if (callee && callee->function->link_name && is_undefined(callee) && !use->call.is_virtual)
            add_use(summarizer, (struct occurrence){program, node, .use = use}, function_index(summarizer, callee),
                    REACH_HOST);
    }
}

static void add_kernel_names(struct summarizer *summarizer, const struct node *kernel) {
    const struct node *on_host = program_node(summarizer->model->host, kernel->function->key);
    bool is_named =
        kernel->is_launched_on_device || kernel->is_launched_on_host || (on_host && on_host->is_launched_on_host);
    if (!is_named && !(is_non_system(kernel->function->place) && kernel->function->has_body)) return;
    uint32_t index = function_index(summarizer, kernel);
    struct symbol *symbol = &summarizer->summary->symbols.items[index];
    symbol->is_named |= is_named;
    symbol->is_droppable = !symbol->is_named && summarizer->model->dialect->drops_unnamed_kernels;
}

/* Of a system header's functions, only an instantiation can lead back to the project's code. */
static bool is_on_the_way(const struct model *model, const struct node *node) {
    return is_callable_on_device(node) && (is_non_system(node->function->place) || is_instantiation(node->function)) &&
           (node->function->has_body || needs_device_definition(model, node));
}

static bool is_imported(const struct variable *variable) {
    return variable->link_name && variable->form == VARIABLE_EXTERN &&
           variable->specifiers & (SPECIFIER_DEVICE | SPECIFIER_CONSTANT | SPECIFIER_MANAGED);
}

static void add_device_uses(struct summarizer *summarizer, const struct program *program, const struct node *node) {
    enum reach reach = is_reached(node, REACH_DEVICE) ? REACH_DEVICE : REACH_EXPORTED;
    if (!is_reached(node, reach)) return;
    array_each (use, &node->function->uses) {
        struct occurrence occurrence = {program, node, .use = use};
        if (!is_live(use)) continue;
        const struct variable *variable =
            use->kind == USE_VARIABLE ? facts_variable(program->facts, use->target) : NULL;
        if (variable && (is_imported(variable) || is_linked_constant(summarizer->model, variable)) &&
            survives_optimization(occurrence))
            add_use(summarizer, occurrence, variable_index(summarizer, variable), reach);
        const struct node *callee = use->kind == USE_CALL ? target_of(node, use) : NULL;
        if (!callee) continue;
        if (is_on_the_way(summarizer->model, callee) && !use->call.is_virtual &&
            (callee->function->has_body || survives_optimization(occurrence)))
            add_use(summarizer, occurrence, function_index(summarizer, callee), reach);
        if (reach != REACH_EXPORTED || !summarizer->model->dialect->has_host_stubs || !is_host_call(occurrence))
            continue;
        struct place place =
            own_place(summarizer->model, blamed_use(summarizer->model, occurrence, &(enum reach){reach}));
        array_push(&summarizer->report->arena, &summarizer->summary->dropped_calls,
                   (struct dropped_call){function_index(summarizer, node), site_at(summarizer, place),
                                         kept(summarizer, callee->function->name)});
    }
}

struct variable_uses {
    const struct variable *variable;
    struct place write, read;
    bool may_be_set;
};

static void note_variable_uses(const struct program *program, enum reach reach, struct map *by_key) {
    array_each (node, &program->nodes)
        array_each (use, &(*node)->function->uses) {
            struct variable_uses *uses =
                use->kind == USE_VARIABLE ? map_get(by_key, &use->target, sizeof use->target) : NULL;
            if (!uses || !is_evaluated(use) || is_pattern((*node)->function) ||
                (reach == REACH_HOST ? !has_host_side((*node)->compiled_as) : !has_device_side((*node)->compiled_as)))
                continue;
            const struct function *taker = facts_function(program->facts, use->reference.receiver);
            bool is_run = is_live(use) && is_reached(*node, reach);
            bool sets = reach == REACH_HOST ? taker && taker->library & LIBRARY_SETS_SYMBOL
                                            : use->reference.access == ACCESS_WRITE;
            struct place place = place_in((*node)->function, use->place);
            if (is_run && sets && !uses->write.file) uses->write = place;
            if (is_run && reach == REACH_DEVICE && use->reference.access == ACCESS_READ && !uses->read.file)
                uses->read = place;
            uses->may_be_set |= use->reference.access != ACCESS_READ &&
                                (is_run || !is_discardable((*node)->function) || (*node)->function->is_virtual);
        }
}

static void add_private_variables(struct summarizer *summarizer) {
    const struct model *model = summarizer->model;
    ARRAY(struct variable_uses *) all = {0};
    struct map by_key = {0};
    array_each (item, &model->device->variables) {
        const struct variable *variable = *item;
        bool is_in_device_memory = variable->specifiers & (SPECIFIER_DEVICE | SPECIFIER_CONSTANT) &&
                                   !(variable->specifiers & (SPECIFIER_SHARED | SPECIFIER_MANAGED));
        bool is_mutable_global =
            variable->form == VARIABLE_DEFINED && variable->scope == SCOPE_NAMESPACE && !variable->is_const;
        bool is_linked = variable->link_name && links_device_code(model->build);
        if (!is_in_device_memory || !is_mutable_global || is_linked || !is_users(model, variable->place)) continue;
        struct variable_uses *uses = *map_slot(model->arena, &by_key, &variable->key, sizeof variable->key) =
            arena_new(model->arena, struct variable_uses);
        uses->variable = variable;
        array_push(model->arena, &all, uses);
    }
    if (!all.count) return;
    note_variable_uses(model->host, REACH_HOST, &by_key);
    note_variable_uses(model->device, REACH_DEVICE, &by_key);
    array_each (item, &all) {
        const struct variable_uses *uses = *item;
        bool reads_unset = uses->read.file && !uses->may_be_set && !uses->write.file;
        if (uses->write.file || reads_unset)
            array_push(&summarizer->report->arena, &summarizer->summary->private_variables,
                       (struct private_variable){
                           kept(summarizer, uses->variable->name),
                           non_system_span_of(summarizer->model, summarizer->report, uses->variable->place),
                           uses->variable->has_written_initializer, site_at(summarizer, uses->write),
                           site_at(summarizer, reads_unset ? uses->read : (struct place){0})});
    }
}

static struct pointer_port port_of(const struct summarizer *summarizer, struct port port) {
    const struct named_pointer *named = port.stores ? port.stores->named : NULL;
    if (named)
        return (struct pointer_port){kept(summarizer, named->name), (uint32_t)named->class, .path = named->key,
                                     .kind = !port.stores->is_open                    ? PORT_IN_UNIT
                                             : named->visibility == VISIBLE_TO_LINKER ? PORT_OF_VARIABLE
                                                                                      : PORT_OF_MEMBER};
    return (struct pointer_port){port.function ? kept(summarizer, port.function->link_name) : NULL, port.input,
                                 port.path, PORT_OF_FUNCTION};
}

static struct supply supply_of(const struct summarizer *summarizer, const struct memory *memory) {
    return (struct supply){port_of(summarizer, memory->giver), memory->kind,
                           kept(summarizer, memory_words(summarizer->model, memory)),
                           non_system_span_of(summarizer->model, summarizer->report, memory->place)};
}

static struct demand demand_of(const struct summarizer *summarizer, const struct memory_fault *fault) {
    const struct memory_fault *capture = fault->need.capture;
    return (struct demand){port_of(summarizer, fault->need.taker),
                           fault->need.kind,
                           rule_for_fault(fault),
                           kept(summarizer, fault_ending(summarizer->model, fault)),
                           kept(summarizer, fault_advice(summarizer->model, fault)),
                           non_system_span_of(summarizer->model, summarizer->report, fault->need.place),
                           site_at(summarizer, capture ? capture->place : (struct place){0}),
                           kept(summarizer, capture ? fault_subject(summarizer->model, capture) : "")};
}

static void add_stores(struct summarizer *summarizer, const struct store_set *set) {
    struct arena *arena = &summarizer->report->arena;
    struct pointer_port port = port_of(summarizer, set->contents.giver);
    if (set->is_unknown || set->may_be_pinned)
        array_push(
            arena, &summarizer->summary->supplies,
            (struct port_supply){port, {.kind = set->is_unknown ? MEMORY_UNKNOWN : MEMORY_REGISTERED, .words = ""}});
    array_each (source, &set->sources)
        if (!set->is_unknown)
            array_push(arena, &summarizer->summary->supplies,
                       (struct port_supply){port, supply_of(summarizer, *source)});
}

static void add_pointers(struct summarizer *summarizer) {
    const struct model *model = summarizer->model;
    struct unit_summary *summary = summarizer->summary;
    struct arena *arena = &summarizer->report->arena;
    summary->may_register_memory = model->memory.may_register;
    array_each (contract, &model->memory.contracts) {
        struct pointer_port port = port_of(summarizer, contract->port);
        if (contract->memory)
            array_push(arena, &summary->supplies, (struct port_supply){port, supply_of(summarizer, contract->memory)});
        if (!contract->need || !can_fail(model->build, contract->need->kind)) continue;
        struct memory_fault fault = {*contract->need, {.kind = MEMORY_ELSEWHERE}, .callee = contract->node};
        array_push(arena, &summary->demands, (struct port_demand){port, demand_of(summarizer, &fault)});
    }
    array_each (fault, &model->memory.crossings)
        if (can_fail(model->build, fault->need.kind) && is_users(model, fault->place))
            array_push(arena, &summary->handovers,
                       (struct handover){site_at(summarizer, fault->place),
                                         kept(summarizer, fault_subject(model, fault)),
                                         supply_of(summarizer, &fault->memory), demand_of(summarizer, fault),
                                         fault->is_bound, fault->is_buffer && fault->place.file == model->subject});
}

static void add_symbols(struct summarizer *summarizer) {
    const struct model *model = summarizer->model;
    const struct build *build = model->build;
    array_each (target, &model->targets)
        if (assembled_targets(model) >> (target - model->targets.items) & 1)
            array_push(&summarizer->report->arena, &summarizer->summary->architectures,
                       (struct linked_architecture){kept(summarizer, target->architecture->name), summarizer->variant});
    add_definitions(summarizer, model->device, PASS_DEVICE);
    add_definitions(summarizer, model->host, PASS_HOST);
    if (build->is_plain_cpp) return;
    if (links_device_code(build))
        array_each (node, &model->device->nodes) add_device_uses(summarizer, model->device, *node);
    array_each (node, &model->device->nodes)
        if ((*node)->space == SPACE_KERNEL && !is_pattern((*node)->function) &&
            (links_device_code(build) || is_undefined(*node)))
            add_kernel_names(summarizer, *node);
}

void summarize_unit(const struct model *model, struct report *report) {
    const struct build *build = model->build;
    if (!knows_whole_unit(model) || build->omits_pass[PASS_HOST] ||
        (build->omits_pass[PASS_DEVICE] && !build->is_plain_cpp))
        return;
    struct summarizer summarizer = {model, report, .summary = &report->summary};
    report->summary = (struct unit_summary){true, links_device_code(build), .is_plain_cpp = build->is_plain_cpp};
    add_symbols(&summarizer);
    array_each (set, &model->memory.store_sets) add_stores(&summarizer, *set);
    array_each (shared, &model->memory.shared_classes)
        array_push(&report->arena, &report->summary.class_takers,
                   (struct class_taker){kept(&summarizer, shared->function->link_name), (uint32_t)shared->class});
    if (build->is_plain_cpp) return;
    array_each (node, &model->host->nodes) add_host_uses(&summarizer, model->host, *node);
    add_private_variables(&summarizer);
    add_pointers(&summarizer);
}

void summarize_other_architecture(const struct model *model, struct report *report) {
    struct unit_summary *summary = &report->summary;
    if (!summary->is_whole || !summary->is_relocatable || !knows_whole_unit(model) || !assembled_targets(model)) return;
    uint32_t last = summary->architectures.count ? array_last(&summary->architectures)->variant : 0;
    add_symbols(&(struct summarizer){model, report, summary, .variant = last + 1});
}
