/* A variable that either side may name. */
#ifndef XSPACED_ANALYSIS_IR_VARIABLE_H
#define XSPACED_ANALYSIS_IR_VARIABLE_H

#include "analysis/ir/type.h"

enum variable_scope { SCOPE_NAMESPACE, SCOPE_CLASS, SCOPE_STATIC_LOCAL, SCOPE_LOCAL, SCOPE_FIELD, SCOPE_PARAMETER };

enum element_kind { ELEMENT_SCALAR, ELEMENT_POINTER, ELEMENT_REFERENCE, ELEMENT_RECORD, ELEMENT_EMPTY_RECORD };

enum variable_form { VARIABLE_OTHER, VARIABLE_EXTERN, VARIABLE_DEFINED }; /* a template's instance is OTHER */

/* A variable with static storage, or with a memory space specifier. */
struct variable {
    fact_key key;
    fact_key owner; /* the function that it is local to */
    const char *name;
    struct place place;
    struct place declaration; /* up to its name; nowhere in a system header */
    enum variable_scope scope;
    unsigned specifiers, implied;
    fact_key initializer; /* the function that stands for its initialiser, if there is one */
    bool has_written_initializer, lacks_default_constructor;
    bool is_constexpr, is_constant; /* a constant is a `const` scalar whose value is known when compiling */
    enum element_kind element;      /* of an array, or else of itself */
    bool is_const, is_array, is_thread_local, is_pattern, is_builtin, is_weak, has_value;
    int64_t value;
    enum variable_form form;
    bool is_binding;                      /* it is the object of a structured binding */
    bool is_exported;                     /* this file defines it outside any class, for other files to name */
    bool in_inline_unnamed_namespace;     /* this is set only for a variable with a memory space */
    unnameable_list unnameable_arguments; /* likewise, for an instance of a variable template */
    struct space_change {
        struct place place; /* the first declaration with another memory space than the one before it; or nowhere */
        unsigned before, now;
    } space_change;
    int64_t size; /* of an array or with a memory space, unless it is a template's; negative if it is not known */
    const char *link_name;         /* if the linkage is external and it is outside the system headers; else NULL */
    const struct type_facts *type; /* for the user's variables in device memory */
};

static inline bool holds_address(const struct variable *variable) {
    return variable->element == ELEMENT_POINTER || variable->element == ELEMENT_REFERENCE;
}
static inline bool holds_record(const struct variable *variable) {
    return variable->element == ELEMENT_RECORD || variable->element == ELEMENT_EMPTY_RECORD;
}

#endif
