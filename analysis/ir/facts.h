/* What one pass of the parser saw, as plain data: no cursors, and no verdicts.
 *
 * Facts come in layers, one for each precompiled header and one for the file itself. A layer never changes once
 * another stands on it, and its entities hide those below with the same key. Entities name each other by key. A key is
 * the same in both passes and from one parse to the next, so layers can be stored, reused and compared.
 * A new pointer, array or place must be added to traverse.c. */
#ifndef XSPACED_ANALYSIS_IR_FACTS_H
#define XSPACED_ANALYSIS_IR_FACTS_H

#include "analysis/ir/error.h"
#include "analysis/ir/function.h"
#include "analysis/ir/place_index.h"
#include "analysis/ir/variable.h"
#include "support/map.h"

/* nvcc's `__nv_is_extended_*` traits. prelude/closure_traits.h has these values too. */
enum closure_trait { CLOSURE_DEVICE = 1, CLOSURE_HOST_DEVICE = 2, CLOSURE_PRESERVED_RETURN_TYPE = 4 };

/* Some code has asked for a closure's traits. */
struct closure_question {
    fact_key lambda;
    const char *spelling;
    uint64_t size, identity; /* these let C++ tell the closure from others */
    unsigned guess, answer;  /* the traits that the parse went by, and nvcc's */
};

typedef ARRAY(struct closure_question) closure_questions;

enum rewording_kind {
    REWORD_STATIC_MEMBER,   /* `object.member`, as `Class::member` */
    REWORD_KERNEL_FRIEND,   /* the `void` of a friend declaration, as `__global__ void` */
    REWORD_TYPE_NAME,       /* `T::type`, as `typename T::type` */
    REWORD_MEMBER_TEMPLATE, /* the `f` of `object.f<N>()`, as `template f` */
    REWORD_CONSTEXPR,       /* on a template that can never be evaluated, as `inline` */
    REWORD_ASM_OPERAND,     /* the constraint of one that follows another directly, with a comma before it */
    REWORD_SHARED_LOCAL,    /* `__shared__` on a local that a lambda names, as `static __shared__` */
    REWORD_BRACED_VALUE,    /* `= {` and the token after it, as `= T{` */
    REWORD_POINTER_CAST,    /* `(T)` or `reinterpret_cast<T>` to a smaller integer, by way of a wide one */
    REWORD_LATER_KERNEL,    /* the name in a template's launch, which stays as it is: the template is read later */
};

/* Text that nvcc accepts, and that clang would accept in other words. */
struct rewording {
    enum rewording_kind kind;
    struct place place;
    const char *type; /* for REWORD_BRACED_VALUE */
};

enum pragma_kind { PRAGMA_EXEC_CHECK_DISABLE, PRAGMA_SUPPRESS, PRAGMA_DEFAULT, PRAGMA_ERROR, PRAGMA_PUSH, PRAGMA_POP };

/* One of nvcc's pragmas, outside the toolkit's headers. */
struct pragma {
    enum pragma_kind kind;
    struct place place; /* for the first kind, up to the end of the declaration's head that follows */
    int number;
};

struct source_file {
    fact_key key;
    const char *path;
    const char *included_as;    /* in a precompiled header, the name that the include path was searched for; or NULL */
    const char *instantiations; /* in a precompiled header, the text of its explicit instantiations; or NULL */
    const char *queries;        /* in a precompiled header, the result of `header_queries`; or NULL */
    bool is_system_header;
    bool has_include_guard;   /* or `#pragma once`; known only in a precompiled header */
    bool is_respelled;        /* the parser was given other text than the disk's */
    struct place included_at; /* nowhere for the main file, and for what the command line includes */
};

/* A library function that the toolkit redeclares with specifiers. */
struct redeclaration {
    fact_key function;
    unsigned specifiers;
};

struct facts {
    struct arena arena;
    const struct facts *below;
    bool is_warm;   /* it has instantiations in store: only those that a layer on it uses are part of the program */
    bool is_sketch; /* its own instantiations have no bodies, and those that only templates use are missing. Not stored
                     */
    bool may_lack_instantiations; /* it is for a first answer, and has those that an earlier text made. Not stored */
    bool is_supposed; /* it has functions as an edit would leave them, and the program is only what those reach */
    unsigned counter; /* the value that `__COUNTER__` would have next */
    bool has_listed_templates; /* its uses come from all of the unit's instantiations, and not one body's. Not stored */
    bool has_unmatched_pop;    /* a `#pragma pop_macro` found nothing pushed. Not stored */
    ARRAY(struct source_file *) files;
    ARRAY(struct function *) functions;
    ARRAY(struct variable *) variables;
    ARRAY(struct redeclaration *) redeclarations;
    ARRAY(struct parser_error) errors; /* with those of the layers below, which come first */
    ARRAY(struct pragma) pragmas;
    closure_questions closure_questions; /* not stored */
    ARRAY(struct rewording) rewordings;  /* not stored */
    struct map files_by_key, functions_by_key, variables_by_key, redeclarations_by_key;
};

/* Makes an empty layer, which borrows `below`. The caller frees it. */
struct facts *facts_new(const struct facts *below);
void facts_free(struct facts *facts);

/* These look through all layers, and give NULL for an unknown key. */
const struct source_file *facts_file(const struct facts *facts, fact_key key);
const struct function *facts_function(const struct facts *facts, fact_key key);
const struct variable *facts_variable(const struct facts *facts, fact_key key);
unsigned facts_redeclared_specifiers(const struct facts *facts, fact_key function);

/* These add a shallow copy to the top layer, which must not have the key yet. */
struct source_file *facts_add_file(struct facts *facts, const struct source_file *file);
struct function *facts_add_function(struct facts *facts, const struct function *function);
struct variable *facts_add_variable(struct facts *facts, const struct variable *variable);
/* Adds to what the top layer has for that function. */
void facts_add_redeclaration(struct facts *facts, struct redeclaration redeclaration);

/* Returns the layer below, skipping a warm one, or NULL. */
static inline const struct facts *headers_under(const struct facts *facts) {
    return facts->below && facts->below->is_warm ? facts->below->below : facts->below;
}

/* Indexes each error by its first byte. The index is in the arena, and holds until an error is added or removed. */
struct place_index facts_errors_by_start(struct arena *arena, const struct facts *facts);

fact_key file_key(const char *path);

/* Climbs from the place to the #include of its file, and so on, and returns the first that `is_wanted`, or nowhere. */
struct place climb_includes(const struct facts *facts, struct place place,
                            bool (*is_wanted)(struct place place, const void *context), const void *context);
/* Returns the #include in `file` that leads to the place, at any depth, or the place itself if it is in `file`, or
 * nowhere. */
struct place place_seen_from(const struct facts *facts, struct place place, fact_key file);
/* Returns whether the parser read `first` before `place`. */
bool comes_before(const struct facts *facts, struct place first, struct place place);

#endif
