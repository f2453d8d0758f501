#include "analysis/diagnostics/link/suspicions.h"

#include "analysis/diagnostics/link/ports.h"
#include "analysis/diagnostics/link/signs.h"
#include "analysis/semantics/memory/memory.h"

/* One pass over the subjects' handovers. */
struct survey {
    struct suspicions suspicions;
    struct arena *arena;
    struct pointer_link link;
    struct map functions; /* by link name: the symbol of a definition if a unit has one, or else of a declaration */

    /* The handover in turn. */
    struct link_unit *subject;
    struct pointer_link own_link; /* of the subject alone */
    const struct handover *handover;
    struct ends ends;
};

static struct survey begin_survey(struct suspicions suspicions, struct arena *arena) {
    struct survey survey = {suspicions, arena, .link = gather_ports(arena, suspicions.units, suspicions.has_gaps)};
    array_each (unit, suspicions.units)
        array_each (symbol, &unit->report->summary.symbols)
            if (symbol->link_name && (symbol->has_host_code || !map_get_string(&survey.functions, symbol->link_name)))
                map_put_string(arena, &survey.functions, symbol->link_name, symbol);
    return survey;
}

static void for_each_handover(struct survey *survey, void (*visit)(struct survey *survey, void *context),
                              void *context) {
    array_each (unit, survey->suspicions.units) {
        if (!unit->is_subject) continue;
        survey->subject = unit;
        survey->own_link = gather_ports(survey->arena, &(link_units){.items = unit, .count = 1}, false);
        array_each (handover, &unit->report->summary.handovers) {
            survey->handover = handover;
            survey->ends = follow_handover(&survey->link, unit, handover);
            visit(survey, context);
        }
    }
}

static const struct symbol *function_of(const struct survey *survey, const struct pointer_port *port) {
    return port->kind == PORT_OF_FUNCTION ? map_get_string(&survey->functions, port->link_name) : NULL;
}

/* Returns the text that defines the port's function, or stores to its member or variable. */
static text_sites sites_of(const struct survey *survey, const struct pointer_port *port) {
    struct outline *outline = outline_of_sources(survey->suspicions.search, survey->suspicions.sources);
    const struct symbol *function = function_of(survey, port);
    if (function) return sites_of_definitions(outline, survey->arena, function->name);
    return is_shared(*port) ? sites_of_stores(outline, survey->arena, port->link_name) : (text_sites){0};
}

/* Only the functions of GPU code have ports. */
static bool is_plain_function(const struct survey *survey, const struct pointer_port *port) {
    if (!function_of(survey, port)) return false;
    text_sites sites = sites_of(survey, port);
    array_each (site, &sites)
        if (!site->file->is_plain_source) return false;
    return sites.count > 0;
}

/* Nearly any function with a reference parameter leads to a launch at some depth, so only its own text counts. */
static unsigned signs_at(const struct survey *survey, const struct text_site *site) {
    return survey->handover->is_bound ? site->own_signs : site->signs;
}

static unsigned signs_of_port(const struct survey *survey, const struct pointer_port *port) {
    const struct symbol *function = function_of(survey, port);
    text_sites sites = sites_of(survey, port);
    /* A definition that is not in sight may be made by a macro. */
    if (function && !sites.count) return ALL_SIGNS;
    unsigned signs = 0;
    array_each (site, &sites) signs |= signs_at(survey, site);
    return signs;
}

/* A library's inline code has many handovers in every file that uses it, so those in a header need more reason. */
static bool is_in_header(const struct handover *handover) { return handover->site.span.file != SUBJECT_FILE; }

/* Whether the function is seen to do nothing with its pointers but hand them to the device, as a wrapper does. */
static bool only_serves_device(const struct survey *survey, const struct pointer_port *taker) {
    /* To read through a reference leaves no sign. */
    if (survey->handover->is_bound && !taker->path) return false;
    text_sites sites = sites_of(survey, taker);
    array_each (site, &sites)
        if (!(site->signs & (SIGN_USES_DEVICE | SIGN_COPIES)) || site->signs & SIGN_USES_HOST) return false;
    return sites.count > 0;
}

/* Returns the signs of the memory that another file's function may refuse. */
static unsigned signs_refused_by_taker(const struct survey *survey) {
    const struct handover *handover = survey->handover;
    const struct symbol *taker = function_of(survey, &handover->demand.port);
    if (taker && taker->space == SPACE_KERNEL) return SIGN_GIVES_HOST;
    if (is_plain_function(survey, &handover->demand.port)) return 0;
    unsigned uses = SIGN_USES_DEVICE | (is_in_header(handover) ? 0 : SIGN_COPIES);
    bool may_use_on_device = handover->is_buffer || signs_of_port(survey, &handover->demand.port) & uses;
    return (only_serves_device(survey, &handover->demand.port) ? 0 : SIGN_GIVES_DEVICE) |
           (may_use_on_device ? SIGN_GIVES_HOST : 0);
}

/* Returns the signs of the memory that the handover's demand may refuse. */
static unsigned refused_signs(const struct survey *survey) {
    const struct demand *demand = &survey->handover->demand;
    if (demand->port.link_name) return signs_refused_by_taker(survey);
    unsigned kinds = kinds_refused_by((enum need_kind)demand->need);
    return (kinds & 1U << MEMORY_HOST ? SIGN_GIVES_HOST : 0) |
           (kinds & (1U << MEMORY_DEVICE | 1U << MEMORY_MANAGED | 1U << MEMORY_PINNED) ? SIGN_GIVES_DEVICE : 0);
}

/* This rests only on the subject and on the program's text, and not on the other units. */
static bool is_suspected(const struct survey *survey) {
    const struct handover *handover = survey->handover;
    struct ends own = follow_handover(&survey->own_link, survey->subject, handover);

    if (own.supply)
        return refused_signs(survey) & (own.supply->kind == MEMORY_HOST ? SIGN_GIVES_HOST : SIGN_GIVES_DEVICE);
    bool is_taken_elsewhere = handover->demand.port.link_name;
    if (is_taken_elsewhere && is_in_header(handover)) return false;
    unsigned refused = refused_signs(survey), signs = 0;
    /* Most objects hold host memory. A taker that gives a member to the device has that fault in its own file. */
    if (is_taken_elsewhere && !handover->is_buffer) refused &= ~(unsigned)SIGN_GIVES_HOST;
    for (size_t index = 0; index < own.hop_count; index++)
        signs |= signs_of_port(survey, &own.hops[index].supply->port);
    /* Host memory has many origins that show no sign, so the device's buffer must be seen to be allocated for it. */
    if (handover->is_buffer && !is_taken_elsewhere && !(signs & SIGN_GIVES_DEVICE)) signs |= SIGN_GIVES_HOST;
    return signs & refused;
}

/* Whether the handover is a fault, or a unit that is not at hand could make it one. */
static bool may_be_fault(const struct survey *survey) {
    const struct ends *ends = &survey->ends;
    const struct demand *demand = &survey->handover->demand;
    bool is_cleared = ends->supply && !demand->port.link_name &&
                      !(kinds_refused_by((enum need_kind)demand->need) >> ends->supply->kind & 1);
    return ends->demand || (ends->unanswered && !is_cleared && is_suspected(survey));
}

/* Returns the function whose definition a suspected pointer's way waits for, or NULL. */
static const struct symbol *awaited_function(const struct survey *survey) {
    const struct symbol *function = survey->ends.unanswered ? function_of(survey, survey->ends.unanswered) : NULL;
    if (!function || function->has_host_code || is_plain_function(survey, survey->ends.unanswered)) return NULL;
    return may_be_fault(survey) ? function : NULL;
}

static void seek_awaited_function(struct survey *survey, void *sought) {
    const struct symbol *function = awaited_function(survey);
    if (function) seek_symbol(sought, function, MENTION_DEFINES_FUNCTION);
}

static void seek_callers_of_captures(struct sought_names *sought, const struct unit_summary *summary) {
    struct map capturing = {0};
    array_each (each, &summary->demands)
        if (each->demand.capture.span.end) map_put_string(sought->arena, &capturing, each->port.link_name, &capturing);
    array_each (symbol, &summary->symbols)
        if (symbol->link_name && map_get_string(&capturing, symbol->link_name))
            seek_name(sought, symbol->name, MENTION_USES);
}

void seek_suspected_functions(struct suspicions suspicions, struct sought_names *sought) {
    struct survey survey = begin_survey(suspicions, sought->arena);
    for_each_handover(&survey, seek_awaited_function, sought);
    array_each (unit, suspicions.units)
        if (unit->is_subject) seek_callers_of_captures(sought, &unit->report->summary);
}

/* Seeks the sites that have one of the signs, or all if none has. */
static void seek_sites(const struct survey *survey, struct sought_names *sought, const struct pointer_port *port,
                       unsigned signs) {
    bool has_sign = signs_of_port(survey, port) & signs;
    text_sites sites = sites_of(survey, port);
    array_each (site, &sites)
        if (!has_sign || signs_at(survey, site) & signs) seek_header(sought, site->file->path);
}

static void seek_next_sites(struct survey *survey, void *sought) {
    const struct ends *ends = &survey->ends;
    if (ends->demand && ends->hop_count) {
        for (const struct units_supply *hop = ends->hops; hop != ends->hops + ends->hop_count; hop++)
            if (is_shared(hop->supply->port)) seek_sites(survey, sought, &hop->supply->port, 0);
    } else if (awaited_function(survey)) {
        seek_sites(survey, sought, ends->unanswered, 0);
    } else if (ends->unanswered && is_shared(*ends->unanswered) && may_be_fault(survey)) {
        seek_sites(survey, sought, ends->unanswered, refused_signs(survey));
    }
}

void seek_likely_sources(struct suspicions suspicions, struct sought_names *sought) {
    struct survey survey = begin_survey(suspicions, sought->arena);
    for_each_handover(&survey, seek_next_sites, sought);
}

static void seek_any_stores(struct survey *survey, void *sought) {
    const struct ends *ends = &survey->ends;
    if (!ends->demand) return;
    for (const struct units_supply *hop = ends->hops; hop != ends->hops + ends->hop_count; hop++)
        if (hop->supply->port.kind == PORT_OF_VARIABLE)
            seek_name(sought, hop->supply->port.link_name, MENTION_DEFINES_VARIABLE | MENTION_USES);
        else if (hop->supply->port.kind == PORT_OF_MEMBER)
            seek_header(sought, hop->unit->report->files.items[hop->supply->span.file]);
}

void seek_clearing_stores(struct suspicions suspicions, struct sought_names *sought) {
    struct survey survey = begin_survey(suspicions, sought->arena);
    for_each_handover(&survey, seek_any_stores, sought);
}
