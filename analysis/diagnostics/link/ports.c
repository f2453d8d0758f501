#include "analysis/diagnostics/link/ports.h"

#include "analysis/semantics/memory/memory.h"
#include "support/hash.h"

/* What the files say of one pointer of one function, or of one member or variable. */
struct port_entry {
    const struct link_unit *unit;
    ARRAY(struct units_supply) supplies;
    ARRAY(const struct demand *) demands;
    bool is_ambiguous, may_be_pinned;
};

static uint64_t key_of(struct pointer_port port) {
    return hash_string(hash_number(port.path, port.input), port.link_name ? port.link_name : "");
}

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

struct pointer_link gather_ports(struct arena *arena, const link_units *units, bool has_gaps) {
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

static const struct port_entry *find_port(const struct pointer_link *link, struct ends *ends,
                                          const struct pointer_port *port) {
    uint64_t key = key_of(*port);
    const struct port_entry *entry = map_get(&link->ports, &key, sizeof key);
    if (!entry || (is_shared(*port) && !entry->supplies.count)) ends->unanswered = port;
    return entry && !entry->is_ambiguous ? entry : NULL;
}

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
    const struct port_entry *entry = find_port(link, ends, &next.supply->port);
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
            hops < MOST_HOPS && ends->demand->port.link_name ? find_port(link, ends, &ends->demand->port) : NULL;
        ends->demand = NULL;
        if (!entry) return;
        ends->demander = entry->unit;
        array_each (demand, &entry->demands)
            if (refuses(link, *demand, ends->supply) || (!ends->demand && (*demand)->port.link_name))
                ends->demand = *demand;
    }
}

struct ends follow_handover(const struct pointer_link *link, const struct link_unit *unit,
                            const struct handover *handover) {
    struct ends ends = {.demander = unit};
    if (!find_supply(link, &ends, (struct units_supply){&handover->supply, unit}) || !ends.supply ||
        (ends.may_be_pinned && ends.supply->kind == MEMORY_HOST))
        return ends;
    ends.demand = &handover->demand;
    find_refusal(link, &ends);
    return ends;
}
