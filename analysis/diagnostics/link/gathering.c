#include "analysis/diagnostics/link/gathering.h"

#include "analysis/compilers/toolchain/gpu_limits.h"
#include "analysis/diagnostics/link/suspicions.h"
#include "analysis/diagnostics/rules/rules.h"

#include <stdlib.h>

void gathering_leave_out(struct gathering *gathering, const char *path) {
    map_put_string(&gathering->arena, &gathering->taken, path, gathering);
}

/* Then a definition that the unit has may be missing for some of the architectures. */
static bool differs_by_architecture(const struct unit_summary *summary) {
    return summary->architectures.count && array_last(&summary->architectures)->variant;
}

void gathering_add(struct gathering *gathering, const struct report *report, enum unit_role role) {
    gathering_leave_out(gathering, report->files.items[SUBJECT_FILE]);
    gathering->has_gaps |= !report->summary.is_whole;
    array_push(&gathering->arena, &gathering->units,
               (struct link_unit){.report = report, .is_subject = role == UNIT_SUBJECT});
    array_each (symbol, &report->summary.symbols)
        if (symbol->link_name && symbol->has_device_code && !differs_by_architecture(&report->summary))
            map_put_string(&gathering->arena, &gathering->defined_on_device, symbol->link_name, gathering);
}

static void seek_definition(struct sought_names *sought, const struct symbol *symbol) {
    seek_symbol(sought, symbol, symbol->space == SPACE_NONE ? MENTION_DEFINES_VARIABLE : MENTION_DEFINES_FUNCTION);
}

static bool is_from_elsewhere(const struct symbol *symbol) { return symbol->link_name && !symbol->has_device_code; }

/* Seeks the definitions of what a unit calls on the device, and those for the device of what a subject calls on the
 * host. */
static void seek_callees(struct sought_names *sought, const struct link_unit *unit) {
    const struct unit_summary *summary = &unit->report->summary;
    array_each (use, &summary->uses) {
        const struct symbol *used = &summary->symbols.items[use->used];
        if (!is_from_elsewhere(used)) continue;
        if (use->is_on_device)
            seek_definition(sought, used);
        else if (unit->is_subject)
            seek_symbol(sought, used, MENTION_DECLARES_FOR_DEVICE_ONLY);
    }
}

/* Seeks second definitions of a subject's symbols, and writes to another copy of a variable that it only reads. */
static void seek_rivals(struct sought_names *sought, const struct report *report) {
    const struct unit_summary *summary = &report->summary;
    array_each (symbol, &summary->symbols) {
        if (symbol->memory && symbol->link_name && symbol->site.span.file == SUBJECT_FILE)
            seek_definition(sought, symbol);
        if (!symbol->link_name || !symbol->is_sole) continue;
        if (symbol->has_device_code) seek_header(sought, report->files.items[symbol->site.span.file]);
        if (symbol->has_device_code)
            seek_definition(sought, symbol);
        else
            seek_symbol(sought, symbol, MENTION_DECLARES_FOR_DEVICE);
    }
    array_each (variable, &summary->private_variables)
        if (variable->first_read.span.end) seek_name(sought, variable->name, MENTION_USES);
}

/* Seeks the other users of constant memory. A file with less than a 64th of it is not worth their parses. */
static void seek_constants(struct sought_names *sought, const struct unit_summary *summary) {
    uint64_t bytes = 0;
    array_each (symbol, &summary->symbols)
        if (symbol->memory == IN_CONSTANT_MEMORY && symbol->has_device_code) bytes += symbol->bytes;
    if (bytes >= KIB) seek_name(sought, "__constant__", MENTION_USES | MENTION_DEFINES_VARIABLE);
}

static void seek_definitions(struct gathering *gathering, struct sought_names *sought) {
    array_each (unit, &gathering->units) {
        seek_callees(sought, unit);
        if (unit->is_subject) seek_rivals(sought, unit->report);
        if (unit->is_subject) seek_constants(sought, &unit->report->summary);
    }
}

static bool lacks_device_code(const struct gathering *gathering, const struct unit_summary *summary,
                              const struct symbol_use *use) {
    const struct symbol *used = &summary->symbols.items[use->used];
    return use->is_on_device && is_from_elsewhere(used) &&
           !map_get_string(&gathering->defined_on_device, used->link_name);
}

/* The symbols that lead to a fault of a subject which counts only if some kernel reaches it. */
struct fault_paths {
    struct sought_names *sought;
    struct map symbols, link_names;
    size_t count;
};

static void add_to_paths(struct fault_paths *paths, const struct symbol *symbol) {
    void **slot = map_slot(paths->sought->arena, &paths->symbols, &(uintptr_t){(uintptr_t)symbol}, sizeof(uintptr_t));
    if (*slot) return;
    *slot = paths;
    paths->count++;
    if (!symbol->link_name) return;
    map_put_string(paths->sought->arena, &paths->link_names, symbol->link_name, paths);
    if (symbol->space != SPACE_KERNEL || symbol->is_droppable) seek_name(paths->sought, symbol->name, MENTION_USES);
}

static bool is_on_paths(const struct fault_paths *paths, const struct symbol *symbol) {
    return map_get(&paths->symbols, &(uintptr_t){(uintptr_t)symbol}, sizeof(uintptr_t)) ||
           (symbol->link_name && map_get_string(&paths->link_names, symbol->link_name));
}

static void seek_callers(struct gathering *gathering, struct sought_names *sought) {
    struct fault_paths paths = {.sought = sought};
    array_each (unit, &gathering->units) {
        const struct unit_summary *summary = &unit->report->summary;
        if (!unit->is_subject || !summary->is_relocatable) continue;
        array_each (call, &summary->dropped_calls) add_to_paths(&paths, &summary->symbols.items[call->caller]);
        array_each (use, &summary->uses)
            if (lacks_device_code(gathering, summary, use)) add_to_paths(&paths, &summary->symbols.items[use->user]);
    }
    for (size_t known = 0; known < paths.count;) {
        known = paths.count;
        array_each (unit, &gathering->units) {
            const struct symbol *symbols = unit->report->summary.symbols.items;
            array_each (use, &unit->report->summary.uses)
                if (use->is_on_device && is_on_paths(&paths, &symbols[use->used]))
                    add_to_paths(&paths, &symbols[use->user]);
        }
    }
}

static bool names_any_kernel(const struct gathering *gathering) {
    array_each (unit, &gathering->units)
        array_each (symbol, &unit->report->summary.symbols)
            if (symbol->is_named) return true;
    return false;
}

static struct suspicions suspicions_of(struct gathering *gathering) {
    return (struct suspicions){&gathering->units, gathering->has_gaps, &gathering->search, gathering->sources};
}

/* Another file can take a finding back: by registering host memory with the device, or by launching the program's first
 * kernel, after which the device linker drops those that nothing names. */
static void seek_excuses(struct gathering *gathering, struct sought_names *sought) {
    link_units units = {0};
    array_each (unit, &gathering->units) array_push(sought->arena, &units, *unit);
    link_program(&units, gathering->has_gaps);
    bool may_drop_kernels = !names_any_kernel(gathering);
    array_each (unit, &units) {
        if (unit->is_subject && unit->linked)
            array_each (finding, &unit->linked->findings) {
                if (unit->report->summary.handovers.count) seek_registration(sought);
                if (may_drop_kernels &&
                    (finding->rule == &rule_missing_device_definition || finding->rule == &rule_too_much_static_memory))
                    seek_everything(sought);
            }
        report_free(unit->linked);
    }
}

static void seek_host_definitions(struct gathering *gathering, struct sought_names *sought) {
    array_each (unit, &gathering->units) {
        const struct unit_summary *summary = &unit->report->summary;
        array_each (use, &summary->uses)
            if (!gathering->has_gaps && lacks_device_code(gathering, summary, use))
                seek_definition(sought, &summary->symbols.items[use->used]);
    }
}

static void seek_functions(struct gathering *gathering, struct sought_names *sought) {
    seek_suspected_functions(suspicions_of(gathering), sought);
}

static void seek_likeliest(struct gathering *gathering, struct sought_names *sought) {
    seek_likely_sources(suspicions_of(gathering), sought);
}

static void seek_hidden_stores(struct gathering *gathering, struct sought_names *sought) {
    seek_clearing_stores(suspicions_of(gathering), sought);
}

enum { AMONG_GPU_CODE = 1, AMONG_PLAIN_CODE = 2, AMONG_ALL = AMONG_GPU_CODE | AMONG_PLAIN_CODE };

struct round {
    void (*seek)(struct gathering *gathering, struct sought_names *sought);
    unsigned among;
    bool is_piecemeal; /* one source may settle the matter, so it takes one, and then twice as many each time */
};

static program_sources take_wanted(struct gathering *gathering, struct round round) {
    struct arena scratch = {0};
    program_sources candidates = {0}, found = {0}, wanted = {0};
    array_each (source, gathering->sources)
        if (round.among & (source->is_gpu_code ? AMONG_GPU_CODE : AMONG_PLAIN_CODE) &&
            !map_get_string(&gathering->taken, source->path))
            array_push(&scratch, &candidates, *source);
    struct sought_names sought = {.arena = &scratch};
    if (candidates.count) round.seek(gathering, &sought);
    const uint64_t key[] = {sought.hash, round.among};
    if (!map_get(&gathering->searches, key, sizeof key))
        found = search_sources(&gathering->search, &sought, &candidates);
    if (round.is_piecemeal && found.count > gathering->taken_piecemeal + 1)
        found.count = gathering->taken_piecemeal + 1;
    else
        map_first_sight(&gathering->arena, &gathering->searches, key, sizeof key);
    if (round.is_piecemeal) gathering->taken_piecemeal += found.count;
    array_each (source, &found) {
        gathering_leave_out(gathering, source->path);
        array_push(&gathering->arena, &wanted, *source);
    }
    arena_release(&scratch);
    return wanted;
}

program_sources gathering_next(struct gathering *gathering) {
    /* What each round seeks depends on all that those before it have found. */
    static const struct round rounds[] = {{seek_definitions, AMONG_GPU_CODE, false},
                                          {seek_callers, AMONG_GPU_CODE, false},
                                          {seek_likeliest, AMONG_ALL, true},
                                          {seek_functions, AMONG_GPU_CODE, false},
                                          {seek_hidden_stores, AMONG_ALL, true},
                                          {seek_excuses, AMONG_GPU_CODE, false},
                                          {seek_host_definitions, AMONG_PLAIN_CODE, false}};
    program_sources wanted = {0};
    for (size_t index = 0; index < COUNT_OF(rounds) && !wanted.count; index++)
        wanted = take_wanted(gathering, rounds[index]);
    return wanted;
}

static int by_path(const void *one, const void *other) {
    const struct link_unit *a = one, *b = other;
    return strcmp(a->report->files.items[SUBJECT_FILE], b->report->files.items[SUBJECT_FILE]);
}

static int subjects_last(const void *one, const void *other) {
    const struct link_unit *a = one, *b = other;
    return a->is_subject != b->is_subject ? a->is_subject - b->is_subject : by_path(one, other);
}

void gathering_link(struct gathering *gathering) {
    link_units *units = &gathering->units;
    if (units->count)
        qsort(units->items, units->count, sizeof *units->items, gathering->is_for_editor ? subjects_last : by_path);
    link_program(units, gathering->has_gaps);
}

void gathering_release(struct gathering *gathering) {
    array_each (unit, &gathering->units) report_free(unit->linked);
    source_search_release(&gathering->search);
    arena_release(&gathering->arena);
}

struct analysis_request request_for_summary(const struct analysis_request *like, const struct program_source *source) {
    struct analysis_request request = {source->path,
                                       source->path,
                                       source->command,
                                       like->overrides,
                                       .project_folders = like->project_folders,
                                       .library_folders = like->library_folders,
                                       .header_roots = like->header_roots,
                                       .cache_megabytes = like->cache_megabytes,
                                       .wants_summary = true};
    if (!source->is_gpu_code) request.overrides.compiler = COMPILER_PLAIN_CPP;
    return request;
}
