/* The walk over one body, which lists what it does as uses. The files that each know a part of C++ share this. */
#ifndef XSPACED_ANALYSIS_FRONTEND_EXTRACT_WALK_H
#define XSPACED_ANALYSIS_FRONTEND_EXTRACT_WALK_H

#include "analysis/frontend/extract/call_shape.h"
#include "analysis/frontend/extract/statement_tree.h"

/* Default arguments and member initialisers can name each other without end. */
enum { DEEPEST_BORROWED_CODE = 16 };

/* A local that a lambda's body names, and so may capture; or a member of `this` that it writes. */
struct local_use {
    CXCursor variable;
    CXSourceLocation location;
    bool in_if_constexpr; /* or in its condition */
    bool may_be_constant_expression, is_write;
};

typedef ARRAY(struct local_use) local_use_list;

struct walk {
    struct extractor *extractor;
    struct function *function;
    CXCursor definition;
    bool is_non_system;         /* library code gets fewer facts */
    local_use_list *local_uses; /* NULL outside the user's lambdas */
    bool tracks_values;         /* the code may run on the device, where the optimizer's work matters */
    struct map changed_locals;  /* by node, the locals and parameters that the code so far may have changed */
    struct walked_body walked;  /* what the lowering will need */
    unsigned borrowed_depth;    /* how deep default arguments are nested in each other */
    bool has_dependents;        /* the body has a local class or a generic lambda */
    bool has_assembly;
    bool has_run_time_variable; /* the body has a static local, or one with no initializer */
    bool is_shaped;             /* `body_shape` is wanted */
};

/* What holds for a whole statement or operand. */
struct context {
    bool is_unevaluated, in_constant_expression, is_dead, is_folded, in_constructor_initializer, in_if_constexpr;
    bool in_constexpr_initializer, in_array_bound, in_if_constexpr_condition, is_discarded;
    bool is_short_circuited, in_return, in_requirement;
    uint32_t condition;      /* see `struct use` */
    uint32_t case_condition; /* the `condition` of the cases of the innermost `switch` */
    bool in_braced_list, in_local_initializer;
    bool is_read_by_address;    /* it is a constant that is read through an address, as `*table` is */
    bool is_only_tested;        /* it is part of an operand that is only compared, or converted to `bool` */
    bool is_argument;           /* the code is a call's argument, or a part of one */
    bool is_unresolved;         /* an error has cost it the conversions which tell how a variable is used */
    bool may_be_in_type;        /* a template's tree does not always tell a template argument from a constructor's */
    enum call_form borrowed_as; /* CALL_WRITTEN, unless the code is borrowed from elsewhere */
    struct place site;          /* where borrowed code is used */
};

/* What is done with one expression's result. */
struct consumer {
    enum access access;
    CXCursor read;           /* the conversion that reads it */
    bool through_pointer;    /* the access is to what it points to */
    bool is_part;            /* the access is to a member or an element */
    bool is_subscripted;     /* that part is an element of an array */
    bool is_part_chosen;     /* that part is chosen at run time, as by an index that is no constant */
    bool is_in_member_array; /* that part is in an array which is a member */
    bool is_unfolded;        /* it is an element that nvcc's front end leaves unfolded, for the operand before it */
    bool is_callee;          /* it names the function of a call that is already listed */
    bool is_kept;            /* it initialises an object that someone else destroys */
    bool is_returned;
};

/* statements.c */

/* Lists the uses of a function's definition. `local_uses` is for a lambda, and may be NULL. */
void walk_definition(struct extractor *extractor, CXCursor definition, struct function *function,
                     local_use_list *local_uses);
void walk_node(struct walk *walk, CXCursor cursor, struct context context, struct consumer consumer);
void walk_children(struct walk *walk, CXCursor parent, struct context context);
/* Walks something that is written inside a type: an array bound, a template argument or the operand of `decltype`. */
void walk_in_type(struct walk *walk, CXCursor cursor, struct context context);
/* Gives a variable with static storage a function that stands for its initialiser. */
void walk_static_initializer(struct extractor *extractor, CXCursor declaration);
/* Lists, for hover, what a declaration names outside any body. */
void walk_mentions(struct extractor *extractor, CXCursor cursor);
/* The use is valid until the next is added. */
struct use *add_use(struct walk *walk, enum use_kind kind, struct place place, struct context context);
/* Lets the lowering find the use by the cursor that it is for. The use may be NULL. */
void note_origin(struct walk *walk, CXCursor cursor, const struct use *use);
void add_keyword_use(struct walk *walk, CXCursor cursor, enum keyword keyword, struct context context);

/* Notes that the function has code which clang rejects on this side, but in a host-device function only if that is
 * compiled. */
void note_deferred_error(struct walk *walk);
/* Adds a statement or a literal to the function's `body_shape`, if that is wanted. */
void add_to_shape(struct walk *walk, CXCursor cursor);
void walk_assembly(struct walk *walk, CXCursor statement, struct context context);

/* control_flow.c */

/* Returns the tree of the statement, in which each part has the range of its uses. */
struct statement *walk_statement(struct walk *walk, CXCursor cursor, struct context context);

/* values.c */

/* Notes that the code from here on may find another value in the local or parameter. */
void note_change(struct walk *walk, CXCursor local);
/* Every value varies unless the walk tracks values. */
struct value value_of(struct walk *walk, CXCursor expression);
/* Returns the context of code that runs only if the condition has that outcome. */
struct context under_condition(struct walk *walk, struct context context, CXCursor condition, bool outcome);
/* Does the same for code that runs for some values of the expression. */
struct context under_selection(struct walk *walk, struct context context, CXCursor expression);

/* expressions.c */

void walk_expression(struct walk *walk, CXCursor cursor, struct context context, struct consumer consumer);
void note_type(struct walk *walk, CXCursor cursor, CXType type, struct context context);

/* gaps.c */

/* Whether an error has left the expression without a type. */
bool is_unresolved(const struct walk *walk, CXCursor expression);
void note_gap(struct walk *walk, CXCursor cursor, enum gap_kind kind, struct context context);
/* These three note a gap if there is one. The first is for an unresolved expression that is no call. */
void note_unresolved(struct walk *walk, CXCursor expression, struct context context);
void note_lost_call(struct walk *walk, CXCursor call, CXCursor callee, struct context context);
void note_lost_variable(struct walk *walk, CXCursor declaration, struct context context);
/* Returns the one function that an unresolved call can mean, or else `callee`, which is what the call names. */
CXCursor sole_candidate(struct walk *walk, CXCursor call, CXCursor callee);

/* listed_templates.c */

/* Takes a name in a braced list, which refers to a set of `overloads`. */
void note_listed_templates(struct walk *walk, CXCursor reference, CXCursor overloads, struct context context);

/* restrictions.c */

/* Adds a use if the declaration, statement or expression itself is a construct that nvcc restricts. */
void note_restrictions(struct walk *walk, CXCursor cursor, struct context context);
/* Adds a call if the expression is one of GCC's atomic builtins, which name no function in the tree. */
void add_atomic_builtin(struct walk *walk, CXCursor expression, struct context context);
/* Does the same for a reference to a managed variable. */
void note_managed_variable(struct walk *walk, CXCursor reference, fact_key variable, struct context context);
/* Does the same for the function's whole body, and returns the context in which to walk that. */
struct context context_of_body(struct walk *walk, CXCursor body);

/* attribute_calls.c */

void add_alignment_calls(struct walk *walk, CXCursor declaration, struct context context);
void add_unroll_calls(struct walk *walk, CXCursor statement, struct context context);

/* constant_pointers.c */

/* libclang has no kind of cursor for an instance of a variable template. */
static inline bool may_be_variable(CXCursor declaration) {
    return declaration.kind == CXCursor_VarDecl || declaration.kind == CXCursor_UnexposedDecl;
}
/* Returns a null cursor unless the variable is a constexpr pointer or reference to a function that is not virtual. */
CXCursor function_behind(struct extractor *extractor, CXCursor variable);
/* Adds a use of the host function, if the reference names such a pointer to one. */
void note_constant_pointer(struct walk *walk, CXCursor reference, CXCursor variable, struct context context);

/* constexpr_instances.c */

/* These set the function's `is_non_literal`: the first by a local's type, the second by its signature and its members.
 */
void note_literal_requirement(struct walk *walk, CXType type);
void note_constexpr_requirements(struct walk *walk);

/* half_casts.c */

void note_half_cast(struct walk *walk, CXCursor cast, CXCursor operand, struct context context);
/* clang's error for an ambiguous call does not name the arguments' types. */
void note_failed_call_on_half(struct walk *walk, CXCursor expression);

/* template_arguments.c */

/* Notes where a call of an instantiation names each class and function that it hands to the template. */
void note_template_arguments(struct walk *walk, const struct call_shape *call, struct place site,
                             struct context context);

/* shared_allocations.c */

/* Notes the classes that a call names, if it allocates memory that both sides can read. */
void note_shared_allocation(struct walk *walk, CXCursor call, CXCursor callee, struct context context);

/* calls.c */

void walk_call(struct walk *walk, CXCursor cursor, struct context context, struct consumer consumer);
/* Returns NULL if the callee is null or trivial. */
struct use *add_call(struct walk *walk, CXCursor callee, enum call_form form, struct place place,
                     struct context context);

/* implicit_calls.c */

/* Returns NULL if the destructor is trivial. */
struct use *add_destruction(struct walk *walk, CXType type, struct place place, struct context context);
void walk_constructor_initializers(struct walk *walk);
void add_member_destructions(struct walk *walk);
void walk_braced_list(struct walk *walk, CXCursor list, struct context context, struct consumer consumer);
void add_range_for_calls(struct walk *walk, CXCursor variable, CXCursor range, struct context context);
void add_binding_call(struct walk *walk, CXCursor binding, struct context context);
void add_allocation(struct walk *walk, CXCursor expression, struct context context);
/* Adds a call of a function that the tree does not name. That is placed at the class which it is declared for, unless
 * this is a null cursor. */
struct use *add_unnamed_call(struct walk *walk, struct function function, CXCursor class, struct place place,
                             struct context context);

/* first_captures.c */

/* `listed` are the references in its capture list, and `uses` those in its body. */
void find_late_captures(struct extractor *extractor, CXCursor expression, const cursor_list *listed,
                        const local_use_list *uses, const struct function *function, struct lambda *lambda);

/* lambdas.c */

void walk_lambda(struct walk *walk, CXCursor expression, struct context context);

/* closure_queries.c */

/* Takes a reference to a template or a type, and adds a use if that takes the address of a lambda's call operator. */
void note_inspection(struct walk *walk, CXCursor reference, struct context context);
/* Takes a reference to `invoke_result` or `result_of`. */
void note_result_query(struct walk *walk, CXCursor reference, struct context context);

#endif
