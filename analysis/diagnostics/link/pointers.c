/* Memory that one file allocates, and another uses from the wrong side. */
#include "analysis/diagnostics/link/pointers.h"

#include "analysis/diagnostics/link/linkage.h"
#include "analysis/diagnostics/wording/faults.h"
#include "support/hash.h"

/* This limits a chain of wrappers that only hand a pointer on, each in another file. */
enum { MOST_HOPS = 16 };

struct units_supply {
    const struct supply *supply;
    const struct link_unit *unit;
};

/* What the files say of one pointer of one function, or of one member or variable. */
struct port_entry {
    const struct link_unit *unit;
    ARRAY(struct units_supply) supplies;
    ARRAY(const struct demand *) demands;
    bool is_ambiguous, may_be_pinned;
};

struct pointer_link {
    struct arena *arena;
    struct map ports;
    struct map foreign_classes; /* those that a function which no unit defines may change, as a library's does */
    bool may_be_registered, has_gaps;
};

static uint64_t key_of(struct pointer_port port) {
    return hash_string(hash_number(port.path, port.input), port.link_name ? port.link_name : "");
}

static bool is_shared(struct pointer_port port) { return port.kind == PORT_OF_MEMBER || port.kind == PORT_OF_VARIABLE; }

static struct port_entry *add_port(struct pointer_link *link, const struct link_unit *unit, struct pointer_port port) {
    uint64_t key = key_of(port);
    void **slot = map_slot(link->arena, &link->ports, &key, sizeof key);
    if (!*slot) *slot = arena_copy(link->arena, &(struct port_entry){.unit = unit}, sizeof(struct port_entry));
    struct port_entry *entry = *slot;
    entry->is_ambiguous |= entry->unit != unit && port.kind == PORT_OF_FUNCTION;
    return entry;
}

static void add_supply(struct pointer_link *link, const struct link_unit *unit, const struct port_supply *added) {
    struct port_entry *entry = add_port(link, unit, added->port);
    if (added->port.kind != PORT_OF_FUNCTION && added->supply.kind == MEMORY_REGISTERED) {
        entry->may_be_pinned = true;
        return;
    }
    array_each (each, &entry->supplies)
        if (each->supply->kind == added->supply.kind && key_of(each->supply->port) == key_of(added->supply.port))
            return;
    entry->is_ambiguous |= entry->supplies.count == MOST_HOPS;
    if (!entry->is_ambiguous) array_push(link->arena, &entry->supplies, (struct units_supply){&added->supply, unit});
}

static struct pointer_link gather_ports(struct arena *arena, const link_units *units, bool has_gaps) {
    struct pointer_link link = {arena, .has_gaps = has_gaps};
    array_each (unit, units) {
        const struct unit_summary *summary = &unit->report->summary;
        link.may_be_registered |= summary->may_register_memory;
        array_each (each, &summary->supplies) add_supply(&link, unit, each);
        array_each (each, &summary->demands) {
            struct port_entry *entry = add_port(&link, unit, each->port);
            array_push(arena, &entry->demands, &each->demand);
        }
    }
    return link;
}

static const struct port_entry *find_port(const struct pointer_link *link, struct pointer_port port) {
    uint64_t key = key_of(port);
    const struct port_entry *entry = map_get(&link->ports, &key, sizeof key);
    return entry && !entry->is_ambiguous ? entry : NULL;
}

/* The two ends of a pointer's way between files. Either is NULL if it is not known. */
struct ends {
    const struct supply *supply;
    const struct demand *demand;
    const struct link_unit *supplier, *demander;
    struct units_supply hops[MOST_HOPS]; /* the ports on the way to the supply */
    size_t hop_count;
    bool may_be_pinned;
};

/* Returns false unless all that the supply leads to is of one known kind. */
static bool find_supply(const struct pointer_link *link, struct ends *ends, struct units_supply next) {
    struct pointer_port port = next.supply->port;
    if (!port.link_name) {
        if (ends->supply) return next.supply->kind == ends->supply->kind;
        ends->supply = next.supply;
        ends->supplier = next.unit;
        return next.supply->kind != MEMORY_UNKNOWN;
    }
    for (size_t index = 0; index < ends->hop_count; index++)
        if (key_of(ends->hops[index].supply->port) == key_of(port)) return true;
    bool may_lack_stores = link->has_gaps || map_get(&link->foreign_classes, &port.input, sizeof port.input);
    if (ends->hop_count == MOST_HOPS || (is_shared(port) && may_lack_stores)) return false;
    ends->hops[ends->hop_count++] = next;
    const struct port_entry *entry = find_port(link, port);
    if (!entry || !entry->supplies.count) return false;
    ends->may_be_pinned |= entry->may_be_pinned;
    array_each (each, &entry->supplies)
        if (!find_supply(link, ends, *each)) return false;
    return true;
}

static bool refuses(const struct pointer_link *link, const struct demand *demand, const struct supply *supply) {
    return kinds_refused_by((enum need_kind)demand->need) >> supply->kind & 1 &&
           !(link->may_be_registered && assumes_separate_memory((enum need_kind)demand->need));
}

/* A function has at most one demand that leads on. */
static void find_refusal(const struct pointer_link *link, struct ends *ends) {
    for (int hops = 0; ends->demand && !refuses(link, ends->demand, ends->supply); hops++) {
        const struct port_entry *entry =
            hops < MOST_HOPS && ends->demand->port.link_name ? find_port(link, ends->demand->port) : NULL;
        ends->demand = NULL;
        if (!entry) return;
        ends->demander = entry->unit;
        array_each (demand, &entry->demands)
            if (refuses(link, *demand, ends->supply) || (!ends->demand && (*demand)->port.link_name))
                ends->demand = *demand;
    }
}

/* The result has a demand only if the handover is a fault. */
static struct ends follow_handover(const struct pointer_link *link, const struct link_unit *unit,
                                   const struct handover *handover) {
    struct ends ends = {.demander = unit};
    if (!find_supply(link, &ends, (struct units_supply){&handover->supply, unit}) || !ends.supply ||
        (ends.may_be_pinned && ends.supply->kind == MEMORY_HOST))
        return ends;
    ends.demand = &handover->demand;
    find_refusal(link, &ends);
    return ends;
}

static void judge_handover(const struct pointer_link *link, struct link_unit *caller, const struct handover *handover) {
    struct ends ends = follow_handover(link, caller, handover);
    if (!ends.demand) return;
    /* The capture is the line to change, but a finding must stand in a file that was asked about. */
    bool is_at_capture = handover->is_bound && ends.demand->capture.span.end && ends.demander->is_subject;
    struct link_unit *unit = is_at_capture ? caller + (ends.demander - caller) : caller;
    struct finding *finding =
        link_flag(unit, ends.demand->rule, is_at_capture ? ends.demand->capture : handover->site, "%s %s, and %s: %s",
                  is_at_capture ? ends.demand->capture_subject : handover->subject, ends.supply->words,
                  ends.demand->words, is_at_capture ? CAPTURE_ADVICE : ends.demand->advice);
    const struct pointer_port *port = &handover->supply.port;
    link_note(unit, finding, ends.supplier, ends.supply->span,
              port->kind == PORT_OF_FUNCTION ? "it comes from here" : stores_note(link->arena, port->link_name));
    if (is_at_capture)
        link_note(unit, finding, caller, handover->site.span, "the object is passed here");
    else if (ends.demander != unit)
        link_note(unit, finding, ends.demander, ends.demand->span, "it is used here");
}

void link_pointers(struct program_link *linkage) {
    struct pointer_link link = gather_ports(&linkage->arena, linkage->units, linkage->has_gaps);
    array_each (unit, linkage->units)
        array_each (taker, &unit->report->summary.class_takers)
            if (!map_get_string(&linkage->definitions, taker->link_name))
                map_first_sight(link.arena, &link.foreign_classes, &taker->class, sizeof taker->class);
    array_each (unit, linkage->units)
        array_each (handover, &unit->report->summary.handovers) judge_handover(&link, unit, handover);
}

static void seek_stores(struct sought_names *sought, struct units_supply hop, bool wants_all) {
    const char *name = hop.supply->port.link_name, *member = strrchr(name, ':');
    if (hop.supply->port.kind == PORT_OF_VARIABLE)
        seek_name(sought, name, MENTION_DEFINES_VARIABLE | (wants_all ? MENTION_USES : 0));
    else if (wants_all)
        seek_header(sought, hop.unit->report->files.items[hop.supply->span.file]);
    else if (member)
        seek_name(sought, arena_copy(sought->arena, name, (size_t)(member - 1 - name)), MENTION_DEFINES_FUNCTION);
}

static void seek_callers_of_captures(struct sought_names *sought, const struct unit_summary *summary) {
    struct map capturing = {0};
    array_each (each, &summary->demands)
        if (each->demand.capture.span.end) map_put_string(sought->arena, &capturing, each->port.link_name, &capturing);
    array_each (symbol, &summary->symbols)
        if (symbol->link_name && map_get_string(&capturing, symbol->link_name))
            seek_name(sought, symbol->name, MENTION_USES);
}

void seek_for_pointers(const link_units *units, bool has_gaps, struct sought_names *sought) {
    struct pointer_link link = gather_ports(sought->arena, units, has_gaps);
    array_each (unit, units) {
        if (!unit->is_subject) continue;
        seek_callers_of_captures(sought, &unit->report->summary);
        array_each (handover, &unit->report->summary.handovers) {
            struct ends ends = follow_handover(&link, unit, handover);
            for (const struct units_supply *hop = ends.hops; hop != ends.hops + ends.hop_count; hop++)
                if (is_shared(hop->supply->port) && (ends.demand || !ends.supply))
                    seek_stores(sought, *hop, ends.demand != NULL);
        }
    }
}
