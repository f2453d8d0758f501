/* Symbols: which definition each use comes to, and what kernels reach. */
#include "analysis/diagnostics/link/linkage.h"
#include "analysis/diagnostics/rules/rules.h"
#include "support/hash.h"
#include "support/text.h"

static struct linked_symbol *symbols_of(const struct program_link *linkage, const struct link_unit *unit) {
    return linkage->symbols[unit - linkage->units->items];
}

enum { NO_VARIANT = INT32_MAX };

/* Returns NO_VARIANT if the unit is not built for the architecture, or could not be analysed for it. */
static uint32_t variant_for(const struct link_unit *unit, const char *architecture) {
    const struct unit_summary *summary = &unit->report->summary;
    if (!architecture || summary->is_plain_cpp) return 0;
    array_each (each, &summary->architectures)
        if (equals(each->name, architecture)) return each->variant;
    return NO_VARIANT;
}

static void enter_unit(struct program_link *linkage, struct link_unit *unit) {
    const struct unit_summary *summary = &unit->report->summary;
    struct linked_symbol *symbols = arena_alloc(&linkage->arena, summary->symbols.count * sizeof *symbols);
    linkage->symbols[unit - linkage->units->items] = symbols;
    uint32_t variant = variant_for(unit, linkage->architecture);
    linkage->has_gaps |= variant == NO_VARIANT;
    array_each (use, &summary->uses)
        if (use->is_on_device) array_push(&linkage->arena, &symbols[use->user].device_uses, use);
    array_each (symbol, &summary->symbols) {
        struct linked_symbol *linked = &symbols[symbol - summary->symbols.items];
        linked->unit = unit;
        linked->symbol = symbol;
        linkage->names_any_kernel |= symbol->is_named;
        if (symbol->is_named && symbol->link_name)
            map_put_string(&linkage->arena, &linkage->named_kernels, symbol->link_name, linked);
        if (symbol->variant != variant) {
            if (symbol->link_name && symbol->has_device_code)
                map_put_string(&linkage->arena, &linkage->absent_definitions, symbol->link_name, linked);
            continue;
        }
        array_push(&linkage->arena, &linkage->present, linked);
        if (!symbol->link_name || !(has_host_symbol(symbol) || symbol->has_device_code)) continue;
        void **last = map_slot(&linkage->arena, &linkage->definitions, symbol->link_name, strlen(symbol->link_name));
        linked->next_definition = *last;
        *last = linked;
        judge_duplicate_definition(linked);
        if (linked->next_definition) judge_variable_agreement(linked, linked->next_definition);
    }
}

static bool serves_device(const struct linked_symbol *definition) {
    return definition->symbol->has_device_code && definition->unit->report->summary.is_relocatable;
}

static bool serves_host(const struct linked_symbol *definition) { return definition->symbol->has_host_code; }

/* Returns a definition that serves, or else any, or NULL. Only a few are tried, since more are a fault already. */
static struct linked_symbol *definition_of(const struct program_link *linkage, const char *link_name,
                                           bool (*serves)(const struct linked_symbol *definition)) {
    enum { MOST_TRIED = 8 };
    struct linked_symbol *last = map_get_string(&linkage->definitions, link_name), *each = last;
    for (int tried = 0; each && tried < MOST_TRIED; each = each->next_definition, tried++)
        if (serves(each)) return each;
    return last;
}

static const char *why_definition_is_unfit(const struct linked_symbol *definition) {
    return definition->symbol->has_device_code
               ? "is not compiled for separate linking: build that file with the same flags"
           : definition->unit->report->summary.is_plain_cpp
               ? "is compiled for the host only: move the definition to a header, or compile that file as GPU code"
               : "has no __device__ on it: give the definition the declaration's specifiers";
}

static void flag_missing(const struct linked_symbol *user, const struct symbol_use *use,
                         const struct linked_symbol *definition, const char *fault) {
    const char *name = definition->symbol->name, *where = unit_name(definition->unit);
    struct finding *finding = link_flag(user->unit, &rule_missing_device_definition, use->site,
                                        "kernel '%s' needs '%s', whose only definition is in %s, which %s",
                                        user->kernel->symbol->name, name, where, fault);
    link_note(user->unit, finding, definition->unit, definition->symbol->site.span, "it is defined here");
    link_ground(user->unit, finding, &user->unit->report->summary.symbols.items[use->used]);
}

/* The device linker drops kernels only once the host code names any at all. */
bool is_kept_kernel(const struct program_link *linkage, const struct symbol *kernel) {
    return !kernel->is_droppable || !linkage->names_any_kernel ||
           (kernel->link_name && map_get_string(&linkage->named_kernels, kernel->link_name));
}

/* Returns the symbol that the use resolves to, or NULL if the device linker finds none. */
static struct linked_symbol *follow_device_use(const struct program_link *linkage, const struct linked_symbol *user,
                                               const struct symbol_use *use) {
    struct linked_symbol *used = &symbols_of(linkage, user->unit)[use->used];
    if (!used->symbol->link_name || used->symbol->has_device_code) return used;
    struct linked_symbol *definition = definition_of(linkage, used->symbol->link_name, serves_device);
    if (definition && serves_device(definition)) return definition;
    if (linkage->has_gaps || !is_kept_kernel(linkage, user->kernel->symbol)) return NULL;
    const struct linked_symbol *absent = map_get_string(&linkage->absent_definitions, used->symbol->link_name);
    /* Only the link for a named architecture is sure that both files are built for it. */
    if (absent && linkage->architecture)
        flag_missing(
            user, use, absent,
            "compiles it for other architectures only: define it for this one too, or put the use under the same #if");
    else if (!absent && definition && definition != used)
        flag_missing(user, use, definition, why_definition_is_unfit(definition));
    return NULL;
}

enum kernel_fate { KERNEL_KEPT, KERNEL_DROPPED };

/* Each symbol is visited at most twice: for a kernel of its own file, and for one of another. */
static void follow_kernels(struct program_link *linkage, enum kernel_fate fate) {
    ARRAY(struct linked_symbol *) queue = {0};
    array_each (each, &linkage->present) {
        struct linked_symbol *kernel = *each;
        if (kernel->symbol->space != SPACE_KERNEL || is_kept_kernel(linkage, kernel->symbol) != (fate == KERNEL_KEPT))
            continue;
        array_push(&linkage->arena, &queue, kernel);
        kernel->kernel = kernel;
    }
    for (size_t next = 0; next < queue.count; next++) {
        const struct linked_symbol *user = queue.items[next];
        array_each (use, &user->device_uses) {
            struct linked_symbol *used = follow_device_use(linkage, user, *use);
            if (!used) continue;
            const struct linked_symbol *foreign =
                user->kernel->unit != used->unit ? user->kernel : user->foreign_kernel;
            if (foreign && foreign->unit == used->unit) foreign = NULL;
            if (used->kernel && (used->foreign_kernel || !foreign)) continue;
            if (!used->kernel) used->kernel = user->kernel;
            used->foreign_kernel = foreign;
            array_push(&linkage->arena, &queue, used);
        }
    }
}

static void judge_host_use(const struct program_link *linkage, struct link_unit *unit, const struct symbol_use *use) {
    const struct linked_symbol *user = &symbols_of(linkage, unit)[use->user],
                               *used = &symbols_of(linkage, unit)[use->used];
    struct linked_symbol *definition =
        used->symbol->link_name ? definition_of(linkage, used->symbol->link_name, serves_host) : NULL;
    if (!definition || serves_host(definition) || !definition->symbol->has_host_stub ||
        !(used->symbol->space & SPACE_HOST))
        return;
    struct finding *finding =
        link_flag(unit, &rule_device_function_runs_on_host, use->site,
                  "'%s' calls '%s', which %s defines for the device only; that links to a stub, and the "
                  "process exits with status 1 there: mark the definition __host__ __device__",
                  user->symbol->name, used->symbol->name, unit_name(definition->unit));
    link_note(unit, finding, definition->unit, definition->symbol->site.span, "it is defined here");
    link_ground(unit, finding, used->symbol);
}

/* nvcc warned of this call, but could not know that a kernel runs it. `report_merge` joins the two findings. */
static void add_kernel_to(struct link_unit *unit, const struct finding *warning, struct site site,
                          const struct linked_symbol *kernel) {
    struct finding *finding = link_flag(unit, warning->rule, site, "%s", warning->message);
    if (finding) finding->severity = warning->severity;
    link_kernel_note(unit, finding, kernel);
}

static void judge_dropped_call(const struct program_link *linkage, struct link_unit *unit,
                               const struct dropped_call *call) {
    const struct linked_symbol *caller = &symbols_of(linkage, unit)[call->caller], *kernel = caller->foreign_kernel;
    if (!kernel) return;
    array_each (finding, &unit->report->findings) {
        if (finding->span.file != call->site.span.file || finding->span.begin != call->site.span.begin) continue;
        if (!finding->is_reached_by_kernel) add_kernel_to(unit, finding, call->site, kernel);
        return;
    }
    struct finding *finding =
        link_flag(unit, &rule_silenced_host_call, call->site,
                  "kernel '%s' in %s reaches '%s', which calls the host-only '%s' on the device; nvcc says "
                  "nothing, and leaves that path out of the kernel",
                  kernel->symbol->name, unit_name(kernel->unit), caller->symbol->name, call->callee);
    link_kernel_note(unit, finding, kernel);
}

static void link_device_code(struct program_link *linkage) {
    link_units *units = linkage->units;
    linkage->symbols =
        (struct linked_symbol **)arena_alloc(&linkage->arena, units->count * sizeof(struct linked_symbol *));
    array_each (unit, units) enter_unit(linkage, unit);
    /* The kernels that the device linker keeps come first, since only what they reach must be defined. */
    follow_kernels(linkage, KERNEL_KEPT);
    follow_kernels(linkage, KERNEL_DROPPED);
    array_each (each, &linkage->present) {
        const struct symbol *symbol = (*each)->symbol;
        if (!symbol->memory || !symbol->link_name || symbol->has_device_code) continue;
        const struct linked_symbol *definition = definition_of(linkage, symbol->link_name, serves_device);
        if (definition) judge_variable_agreement(*each, definition);
    }
    link_constant_memory(linkage);
    array_each (unit, units)
        array_each (call, &unit->report->summary.dropped_calls) judge_dropped_call(linkage, unit, call);
}

/* Says of each verdict that this link adds which architecture it is for. */
static void link_for_architecture(link_units *units, bool has_gaps, const char *architecture) {
    struct program_link linkage = {.units = units, .architecture = architecture, .has_gaps = has_gaps};
    size_t *counts = arena_alloc(&linkage.arena, units->count * sizeof *counts);
    array_each (unit, units) counts[unit - units->items] = unit->linked ? unit->linked->findings.count : 0;
    link_device_code(&linkage);
    array_each (unit, units)
        for (size_t index = counts[unit - units->items]; unit->linked && index < unit->linked->findings.count;
             index++) {
            struct finding *finding = &unit->linked->findings.items[index];
            if (finding->rule->is_link_verdict)
                finding->message = arena_format(&unit->linked->arena, "for %s, %s", architecture, finding->message);
        }
    arena_release(&linkage.arena);
}

/* Architectures for which each unit has the same variant need only one link. */
static void link_each_architecture(struct arena *arena, link_units *units, bool has_gaps) {
    string_list names = {0};
    bool can_differ = false;
    array_each (unit, units)
        array_each (each, &unit->report->summary.architectures) {
            can_differ |= each->variant != 0;
            if (!string_list_has(&names, each->name)) array_push(arena, &names, each->name);
        }
    if (!can_differ) return;
    struct map linked = {0};
    array_each (name, &names) {
        uint64_t variants = 0;
        array_each (unit, units) variants = hash_number(variants, variant_for(unit, *name));
        if (map_first_sight(arena, &linked, &variants, sizeof variants)) link_for_architecture(units, has_gaps, *name);
    }
}

void link_program(link_units *units, bool has_gaps) {
    struct program_link linkage = {.units = units, .has_gaps = has_gaps};
    link_device_code(&linkage);
    array_each (unit, units)
        array_each (use, &unit->report->summary.uses)
            if (!use->is_on_device) judge_host_use(&linkage, unit, use);
    link_private_variables(&linkage);
    link_pointers(&linkage);
    link_each_architecture(&linkage.arena, units, has_gaps);
    arena_release(&linkage.arena);
}
