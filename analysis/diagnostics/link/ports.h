/* The way of a pointer between files: from the ports that the units' summaries have, where its memory comes from and
 * where it is used. */
#ifndef XSPACED_ANALYSIS_DIAGNOSTICS_LINK_PORTS_H
#define XSPACED_ANALYSIS_DIAGNOSTICS_LINK_PORTS_H

#include "analysis/diagnostics/link/linker.h"
#include "support/map.h"

/* This limits a chain of wrappers that only hand a pointer on, each in another file. */
enum { MOST_HOPS = 16 };

struct units_supply {
    const struct supply *supply;
    const struct link_unit *unit;
};

struct pointer_link {
    struct arena *arena;
    struct map ports;
    struct map foreign_classes; /* those that a function which no unit defines may change, as a library's does */
    bool may_be_registered, has_gaps;
};

/* The two ends of a pointer's way between files. Either is NULL if it is not known. */
struct ends {
    const struct supply *supply;
    const struct demand *demand;
    const struct link_unit *supplier, *demander;
    struct units_supply hops[MOST_HOPS]; /* the ports on the way to the supply */
    size_t hop_count;
    bool may_be_pinned;
    const struct pointer_port *unanswered; /* the port where the way ends because no unit has it; or NULL */
};

/* The result is in the arena, and borrows the units. */
struct pointer_link gather_ports(struct arena *arena, const link_units *units, bool has_gaps);
/* The result has a demand only if the handover is a fault. */
struct ends follow_handover(const struct pointer_link *link, const struct link_unit *unit,
                            const struct handover *handover);

static inline bool is_shared(struct pointer_port port) {
    return port.kind == PORT_OF_MEMBER || port.kind == PORT_OF_VARIABLE;
}

#endif
