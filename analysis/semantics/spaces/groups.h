/* A program's nodes and uses, sorted into groups by a key, for questions that are asked once for each finding.
 * The first call with a key function walks the program, and the later ones only look their group up. So the function
 * must give the same answer for as long as the program lives. A key of 0 is in no group. Each list keeps the order of
 * the program, and lives in its arena. */
#ifndef XSPACED_ANALYSIS_SEMANTICS_SPACES_GROUPS_H
#define XSPACED_ANALYSIS_SEMANTICS_SPACES_GROUPS_H

#include "analysis/semantics/spaces/program.h"
#include "support/hash.h"

typedef ARRAY(struct occurrence) occurrence_list;

const node_list *nodes_with_key(const struct program *program, uint64_t (*key_of)(const struct node *), uint64_t key);
const occurrence_list *uses_with_key(const struct program *program, uint64_t (*key_of)(struct occurrence),
                                     uint64_t key);

static inline uint64_t key_of_start(struct place place) { return hash_number(place.file, place.begin); }

/* Returns the nodes that have this name, in whichever scope. */
const node_list *nodes_named(const struct program *program, struct text unqualified);
static inline const node_list *namesakes_of(const struct program *program, const struct function *function) {
    return nodes_named(program, as_text(unqualified_name(function)));
}
const node_list *instances_of(const struct program *program, const struct node *pattern);
const occurrence_list *uses_of_variable(const struct program *program, const struct variable *variable);
/* Returns the uses of the function, its template and that template's other instantiations. The node may be the other
 * pass's. */
const occurrence_list *uses_of_function(const struct program *program, const struct node *node);

#endif
