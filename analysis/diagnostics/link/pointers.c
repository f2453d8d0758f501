/* Memory that one file allocates, and another uses from the wrong side. */
#include "analysis/diagnostics/link/linkage.h"
#include "analysis/diagnostics/link/ports.h"
#include "analysis/diagnostics/wording/faults.h"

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
