/* Memory that one file allocates, and another uses from the wrong side. */
#include "analysis/diagnostics/link/linkage.h"
#include "analysis/semantics/memory/memory.h"
#include "support/hash.h"

/* This limits a chain of wrappers that only hand a pointer on, each in another file. */
enum { MOST_HOPS = 16 };

/* What the files say of one pointer of one function. */
struct port_entry {
    const struct link_unit *unit;
    const struct supply *supply;
    ARRAY(const struct demand *) demands;
    bool is_ambiguous;
};

struct pointer_link {
    struct arena *arena;
    struct map ports;
    bool may_be_registered;
};

static uint64_t key_of(struct pointer_port port) {
    return hash_string(port.input, port.link_name ? port.link_name : "");
}

static struct port_entry *add_port(struct pointer_link *link, const struct link_unit *unit, struct pointer_port port) {
    uint64_t key = key_of(port);
    void **slot = map_slot(link->arena, &link->ports, &key, sizeof key);
    if (!*slot) *slot = arena_copy(link->arena, &(struct port_entry){.unit = unit}, sizeof(struct port_entry));
    struct port_entry *entry = *slot;
    entry->is_ambiguous |= entry->unit != unit;
    return entry;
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
};

static void find_supply(const struct pointer_link *link, struct ends *ends) {
    for (int hops = 0; ends->supply && ends->supply->port.link_name; hops++) {
        const struct port_entry *entry = hops < MOST_HOPS ? find_port(link, ends->supply->port) : NULL;
        ends->supply = entry ? entry->supply : NULL;
        ends->supplier = entry ? entry->unit : NULL;
    }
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

static void judge_handover(const struct pointer_link *link, struct link_unit *unit, const struct handover *handover) {
    struct ends ends = {&handover->supply, &handover->demand, unit, unit};
    find_supply(link, &ends);
    if (!ends.supply) return;
    find_refusal(link, &ends);
    if (!ends.demand) return;
    struct finding *finding = link_flag(unit, ends.demand->rule, handover->site, "%s %s, and %s: %s", handover->subject,
                                        ends.supply->words, ends.demand->words, ends.demand->advice);
    link_note(unit, finding, ends.supplier, ends.supply->span, "it comes from here");
    if (ends.demander != unit) link_note(unit, finding, ends.demander, ends.demand->span, "it is used here");
}

void link_pointers(struct program_link *linkage) {
    struct pointer_link link = {.arena = &linkage->arena};
    array_each (unit, linkage->units) {
        const struct unit_summary *summary = &unit->report->summary;
        link.may_be_registered |= summary->may_register_memory;
        array_each (each, &summary->supplies) add_port(&link, unit, each->port)->supply = &each->supply;
        array_each (each, &summary->demands) {
            struct port_entry *entry = add_port(&link, unit, each->port);
            array_push(link.arena, &entry->demands, &each->demand);
        }
    }
    array_each (unit, linkage->units)
        array_each (handover, &unit->report->summary.handovers) judge_handover(&link, unit, handover);
}
