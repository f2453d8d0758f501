/* What else must change for a function to run on the other side, and what keeps it from running there. All of it lives
 * in the model's arena. */
#ifndef XSPACED_ANALYSIS_DIAGNOSTICS_FIXES_CHAIN_H
#define XSPACED_ANALYSIS_DIAGNOSTICS_FIXES_CHAIN_H

#include "analysis/semantics/model/model.h"

/* The first limit is for one search, and the second for all those that a model's findings ask for. */
enum { MOST_FUNCTIONS_REACHED = 2000, MOST_FUNCTIONS_SEARCHED = 10000 };

/* Something in a chain that no specifier can mend. Those on the way to the host have only a deed. */
struct obstacle {
    const char *deed; /* a few words, such as `'check' uses exceptions`; NULL if it is about a declaration */
    struct place place;
    struct occurrence occurrence; /* zeroed if it is not about a use */
    const char *kind, *problem, *remedy;
    bool is_caution; /* the code builds, and works on a condition that only its callers can meet */
};

typedef ARRAY(struct obstacle) obstacle_list;
typedef ARRAY(const struct node *) chain_nodes;

struct chain {
    enum execution_space side;
    chain_nodes members; /* the user's functions, as they are written, that must gain the side; the first one leads */
    chain_nodes reached; /* all whose bodies would run there, including instantiations and defaulted members */
    chain_nodes overloaded; /* callees that stay as they are, since the side has an overload of its own */
    ARRAY(struct occurrence) outside_calls; /* on the way to the device, of functions that are defined elsewhere */
    obstacle_list obstacles;                /* on the way to the device, in the order of their text */
    bool is_cut_short;                      /* it has passed one of the limits */
};

/* Returns the chain that starts at a function or lambda. The first call for each costs a walk over what it reaches. */
const struct chain *chain_of(const struct model *model, const struct node *first, enum execution_space side);
/* Searches for one chain that starts at all of these functions. */
const struct chain *chain_of_all(const struct model *model, const chain_nodes *firsts, enum execution_space side);
/* Returns the chain if specifiers on its members are all that it takes, or else NULL. */
const struct chain *clear_chain(const struct model *model, const struct node *first, enum execution_space side);
/* Returns the deed of the first obstacle that has one and is no mere caution, or NULL. */
const char *obstacle_to(const struct model *model, const struct node *node, enum execution_space side);

/* Returns a deed for the use, which does not work on the chain's side. */
const char *deed_of(const struct model *model, struct occurrence occurrence);
/* Whether another file must supply the code of this function of the user's. */
bool is_defined_elsewhere(const struct model *model, const struct node *node);
/* Whether the chain reaches such a function. */
bool leaves_unit(const struct model *model, const struct chain *chain);
/* Whether the use of a variable works on the host. */
bool variable_works_on_host(struct occurrence occurrence);

#endif
