/* One link in progress. Shared by the files of this folder. */
#ifndef XSPACED_ANALYSIS_DIAGNOSTICS_LINK_LINKAGE_H
#define XSPACED_ANALYSIS_DIAGNOSTICS_LINK_LINKAGE_H

#include "analysis/diagnostics/link/linker.h"
#include "support/map.h"
#include "support/path.h"

struct linked_symbol {
    struct link_unit *unit;
    const struct symbol *symbol;
    struct linked_symbol *next_definition; /* of the same link name, in an earlier unit */
    ARRAY(const struct symbol_use *) device_uses;
    const struct linked_symbol *kernel;         /* the first that reaches it */
    const struct linked_symbol *foreign_kernel; /* the first that reaches it from another file */
};

struct program_link {
    struct arena arena;
    link_units *units;
    const char *architecture; /* NULL for the first link, which takes each unit as it is for its newest */
    bool has_gaps, names_any_kernel;
    ARRAY(struct linked_symbol *) present; /* the symbols that the units have for this architecture */
    struct linked_symbol **symbols;        /* by unit, then by index */
    struct map named_kernels;              /* by link name: those that some unit launches, or takes the address of */
    struct map definitions;                /* the last, by link name */
    struct map absent_definitions;         /* by link name: one that has device code for another architecture */
};

static inline bool has_host_symbol(const struct symbol *symbol) {
    return symbol->has_host_code || symbol->has_host_stub;
}

static inline const char *unit_name(const struct link_unit *unit) {
    return path_name(unit->report->files.items[SUBJECT_FILE]);
}

/* Adds a finding, which is valid until the unit's next one. Returns NULL if the site is empty, or has it already. */
struct finding *link_flag(struct link_unit *unit, const struct rule *rule, struct site site, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
/* Adds a note, whose span is one of the report of `where`. The finding may be NULL. */
void link_note(struct link_unit *unit, struct finding *finding, const struct link_unit *where, struct span span,
               const char *message);
/* Says that this kernel of another file reaches the fault. */
void link_kernel_note(struct link_unit *unit, struct finding *finding, const struct linked_symbol *kernel);
/* The finding rests on the unit's own declaration of this symbol. */
void link_ground(struct link_unit *unit, struct finding *finding, const struct symbol *symbol);
/* Translates a span of the report of `where` into one of the unit's linked report. */
struct span link_span(struct link_unit *unit, const struct link_unit *where, struct span span);
/* Returns the unit's linked report, which is created on first use. */
struct report *linked_report(struct link_unit *unit);

/* Whether the device linker keeps the kernel. */
bool is_kept_kernel(const struct program_link *linkage, const struct symbol *kernel);

/* The checks. Each has a file of its own, which also defines the rules that only a link can find. */
void judge_duplicate_definition(const struct linked_symbol *definition);
void judge_variable_agreement(const struct linked_symbol *variable, const struct linked_symbol *definition);
void link_constant_memory(struct program_link *linkage);
void link_private_variables(struct program_link *linkage);
void link_pointers(struct program_link *linkage);

#endif
