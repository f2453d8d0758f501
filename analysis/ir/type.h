/* Types that may cross between host and device, and the specifiers of declarations. */
#ifndef XSPACED_ANALYSIS_IR_TYPE_H
#define XSPACED_ANALYSIS_IR_TYPE_H

#include "analysis/ir/place.h"
#include "support/array.h"

/* The first three have the values of `enum execution_space`. */
enum specifier {
    SPECIFIER_HOST = 1,
    SPECIFIER_DEVICE = 2,
    SPECIFIER_GLOBAL = 4,
    SPECIFIER_SHARED = 8,
    SPECIFIER_CONSTANT = 16,
    SPECIFIER_MANAGED = 32,
    SPECIFIER_GRID_CONSTANT = 64,
    EXECUTION_SPECIFIERS = SPECIFIER_HOST | SPECIFIER_DEVICE | SPECIFIER_GLOBAL,
    MEMORY_SPECIFIERS = SPECIFIER_DEVICE | SPECIFIER_SHARED | SPECIFIER_CONSTANT | SPECIFIER_MANAGED,
};

/* A data member, a base, or the size of a record. */
struct layout_entry {
    const char *record, *member; /* `member` is empty for the record itself */
    fact_key instance;           /* tells the instantiations of one template apart */
    const char *type;
    int64_t offset, size;
    struct place place;
};

/* Why nvcc cannot name a type in the code that it generates. */
enum naming_problem { NAMEABLE, NAMING_LOCAL, NAMING_PRIVATE, NAMING_UNNAMED, NAMING_CLOSURE };

struct unnameable {
    enum naming_problem problem;
    const char *type;
    fact_key function; /* a closure type's lambda, or the function that a type is local to */
    struct place place;
};

typedef ARRAY(struct unnameable) unnameable_list;

enum type_form { TYPE_OTHER, TYPE_POINTER, TYPE_LVALUE_REFERENCE, TYPE_RVALUE_REFERENCE, TYPE_INITIALIZER_LIST };

/* A type that may cross between host and device. */
struct type_facts {
    const char *spelling;
    int64_t size, alignment;   /* negative if unknown */
    int64_t long_double_count; /* held by value */
    unsigned array_rank;
    enum type_form form;
    bool is_const;
    const char *polymorphic;           /* the member with a virtual table, empty for the type itself; or NULL */
    const char *long_double;           /* the member of that type, empty for the type itself; or NULL */
    struct place long_double_place;    /* that member */
    ARRAY(struct layout_entry) layout; /* of the records that it holds or points to */
    unnameable_list unnameables;
};

#endif
