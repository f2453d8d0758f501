#include "analysis/link/gathering.h"

#include "analysis/input/sources.h"
#include "support/lexer.h"
#include "support/path.h"

#include <stdlib.h>

/* What a source must have of a word to be wanted. */
struct wish {
    bool definition, mention;
    string_list device_symbols; /* of that name, which a kernel may lack: only these make a plain source wanted */
};

static struct wish *wish_for(struct gathering *gathering, const char *name) {
    for (const char *colons; !starts_with(name, "operator") && (colons = strstr(name, "::"));) name = colons + 2;
    struct text text = {name + (*name == '~'), strlen(name + (*name == '~'))};
    void **slot = map_slot(&gathering->arena, &gathering->wishes, text.bytes, identifier_end(text, 0));
    if (!*slot) *slot = arena_new(&gathering->arena, struct wish);
    gathering->wish_count++;
    return *slot;
}

static void wish_for_symbol(struct gathering *gathering, const struct symbol *symbol) {
    struct wish *wish = wish_for(gathering, symbol->name);
    /* Neither of those has parentheses right after its word. */
    *(symbol->space == SPACE_NONE || contains(symbol->name, "operator") ? &wish->mention : &wish->definition) = true;
}

static void wish_for_uses(struct gathering *gathering, const struct unit_summary *summary, enum unit_role role) {
    struct map forwarded = {0};
    array_each (each, &summary->demands)
        if (each->demand.port.link_name)
            map_put_string(&gathering->arena, &forwarded, each->demand.port.link_name, each);
    array_each (each, &summary->supplies)
        if (each->supply.port.link_name)
            map_put_string(&gathering->arena, &forwarded, each->supply.port.link_name, each);
    array_each (use, &summary->uses) {
        const struct symbol *used = &summary->symbols.items[use->used];
        if (!used->link_name || used->has_device_code) continue;
        if (use->is_on_device || role == UNIT_SUBJECT || map_get_string(&forwarded, used->link_name))
            wish_for_symbol(gathering, used);
        struct wish *wish = use->is_on_device ? wish_for(gathering, used->name) : NULL;
        if (wish && !string_list_has(&wish->device_symbols, used->link_name))
            array_push(&gathering->arena, &wish->device_symbols, used->link_name);
    }
}

static void wish_for_definitions(struct gathering *gathering, const struct report *report) {
    const struct unit_summary *summary = &report->summary;
    array_each (symbol, &summary->symbols) {
        if (!symbol->link_name || !symbol->has_device_code) continue;
        wish_for_symbol(gathering, symbol);
        /* For the kernels that reach it, the launches that keep it, and the other files that include its definition. */
        if (summary->is_relocatable && (symbol->space != SPACE_KERNEL || symbol->is_droppable))
            wish_for(gathering, symbol->name)->mention = true;
        if (symbol->is_sole && symbol->site.span.file != SUBJECT_FILE)
            wish_for(gathering, path_name(report->files.items[symbol->site.span.file]))->mention = true;
    }
    array_each (variable, &summary->private_variables)
        if (variable->first_read.span.end) wish_for(gathering, variable->name)->mention = true;
}

void gathering_leave_out(struct gathering *gathering, const char *path) {
    map_put_string(&gathering->arena, &gathering->taken, path, gathering);
}

void gathering_add(struct gathering *gathering, const struct report *report, enum unit_role role) {
    gathering_leave_out(gathering, report->files.items[SUBJECT_FILE]);
    gathering->has_gaps |= !report->summary.is_whole;
    array_push(&gathering->arena, &gathering->units,
               (struct link_unit){.report = report, .is_subject = role == UNIT_SUBJECT});
    array_each (symbol, &report->summary.symbols)
        if (symbol->link_name && symbol->has_device_code)
            map_put_string(&gathering->arena, &gathering->defined_on_device, symbol->link_name, gathering);
    wish_for_uses(gathering, &report->summary, role);
    if (role == UNIT_SUBJECT) wish_for_definitions(gathering, report);
}

/* Parentheses, then a body or initializers. */
static bool is_definition_at(struct text text, uint32_t name) {
    uint32_t at = next_token(text, name);
    if (byte_at(text, at) != '(') return false;
    at = skip_blanks(text, skip_brackets(text, at));
    while (is_identifier_byte(byte_at(text, at)) || byte_at(text, at) == '&') at = next_token(text, at);
    return at < text.length && strchr("{:-(#", text.bytes[at]);
}

static bool lacks_device_code(const struct gathering *gathering, const struct wish *wish) {
    array_each (link_name, &wish->device_symbols)
        if (!map_get_string(&gathering->defined_on_device, *link_name)) return true;
    return false;
}

static bool is_wanted(const struct gathering *gathering, const struct program_source *source) {
    struct arena scratch = {0};
    struct sources sources = {&scratch,
                              .request = gathering->request ? gathering->request : &(struct analysis_request){0}};
    struct text text = sources_text(&sources, source->path);
    bool is_found = false;
    /* Words in strings count too, for an #include's sake. */
    for (uint32_t at = 0, end; at < text.length && !is_found; at = end + 1) {
        end = identifier_end(text, at);
        const struct wish *wish = end > at ? map_get(&gathering->wishes, text.bytes + at, end - at) : NULL;
        is_found = wish && (source->is_gpu_code || lacks_device_code(gathering, wish)) &&
                   (wish->mention || (wish->definition && is_definition_at(text, at)));
    }
    arena_release(&scratch);
    return is_found;
}

static program_sources take_wanted(struct gathering *gathering, bool is_gpu_code) {
    program_sources wanted = {0};
    array_each (source, gathering->sources) {
        if (source->is_gpu_code != is_gpu_code || map_get_string(&gathering->taken, source->path) ||
            !is_wanted(gathering, source))
            continue;
        gathering_leave_out(gathering, source->path);
        /* Its summary would be for other flags. */
        gathering->has_gaps |= !source->command.arguments.count;
        if (source->command.arguments.count) array_push(&gathering->arena, &wanted, *source);
    }
    return wanted;
}

static bool any_symbol_lacks_device_code(const struct gathering *gathering) {
    array_each (unit, &gathering->units) {
        const struct unit_summary *summary = &unit->report->summary;
        array_each (use, &summary->uses) {
            const char *link_name = summary->symbols.items[use->used].link_name;
            if (use->is_on_device && link_name && !map_get_string(&gathering->defined_on_device, link_name))
                return true;
        }
    }
    return false;
}

program_sources gathering_next(struct gathering *gathering) {
    program_sources wanted =
        gathering->wishes_tried == gathering->wish_count ? (program_sources){0} : take_wanted(gathering, true);
    gathering->wishes_tried = gathering->wish_count;
    if (wanted.count || gathering->has_tried_plain_sources || gathering->has_gaps) return wanted;
    gathering->has_tried_plain_sources = true;
    return any_symbol_lacks_device_code(gathering) ? take_wanted(gathering, false) : wanted;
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
        qsort(units->items, units->count, sizeof *units->items, gathering->request ? subjects_last : by_path);
    link_program(units, gathering->has_gaps);
}

void gathering_release(struct gathering *gathering) {
    array_each (unit, &gathering->units) report_free(unit->linked);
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
