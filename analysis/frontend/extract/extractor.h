/* What the files of this folder share. Nothing outside it includes this header. */
#ifndef XSPACED_ANALYSIS_FRONTEND_EXTRACT_EXTRACTOR_H
#define XSPACED_ANALYSIS_FRONTEND_EXTRACT_EXTRACTOR_H

#include "analysis/compilers/dialect.h"
#include "analysis/compilers/libraries/names.h"
#include "analysis/frontend/extract/cursors.h"
#include "analysis/frontend/extract/extract.h"
#include "analysis/sources/sources.h"

struct pending_body {
    CXCursor definition;
    struct function *function;
};

/* The node of the tree that a use was listed for. */
struct use_origin {
    const void *node;
    uint32_t use; /* counted from 1 */
};

/* How a constructor initializes one member or base, or the whole object if it delegates. */
struct part_initializer {
    CXCursor part;  /* a member or a base; or else the written value, which has the type of what it initializes */
    CXCursor value; /* null if the part is default-initialized */
    uint32_t use;   /* and then the call of its default constructor, counted from 1; or 0 */
    bool is_written;
};

/* What the walk that lists a body's uses leaves for the lowering, so that nothing is derived twice. */
struct walked_body {
    CXCursor definition; /* of the function, or of the variable whose initializer that stands for */
    struct function *function;
    struct statement *statements; /* NULL if it has none */
    ARRAY(struct use_origin) origins;
    ARRAY(struct part_initializer) initializers;
    bool takes_address; /* a rule may ask where an address goes, even if the lowered body is not kept */
};

struct shared_capture {
    struct place lambda;
    CXCursor variable;
};

struct listed_template {
    struct function *user;
    fact_key pattern;
    struct use use; /* that each of its instantiations gets */
};

struct extractor {
    CXTranslationUnit parsed;
    const struct unit *unit;
    const struct dialect *dialect;
    struct facts *facts;
    struct arena *arena; /* the facts' */
    struct arena scratch;
    struct sources sources;
    fact_key main_file, subject_file;
    fact_key excerpted_file; /* that the unit's excerpts are from; or 0 */
    struct map files, functions, variables, names, records, types, constness, allocators,
        walked;                  /* by what libclang calls them */
    struct map system_folders;   /* whether each is one, by its path */
    struct map layouts, members; /* by node, a class's `struct layout` and a field's OP_MEMBER */
    struct map named_pointers;   /* by node, what is known of a member or a variable that may be one */
    struct map runtime_users;    /* by node and depth, whether a system function leads to a call of the runtime */
    struct map captured;         /* by a lambda's key, a `cursor_list` of the variable behind each of its captures */
    ARRAY(struct pending_body) pending;
    ARRAY(struct walked_body) to_lower;
    /* nvcc's `__shared__` locals are static. Parsed as automatic ones they are captured, and so may turn const. */
    ARRAY(struct shared_capture) shared_captures;
    struct place skipped_body; /* where the last error was, if nvcc does not instantiate that in this pass */
    ARRAY(CXCursor) closure_questions;
    ARRAY(CXCursor) instantiations; /* the implicit ones of the user's templates */
    ARRAY(struct listed_template) listed_templates;
    ARRAY(const struct function *) bare_friends; /* templates that return void */
    ARRAY(struct place) failed_calls_on_half;    /* their callees */
    ARRAY(CXCursor) children;                    /* a stack: see `push_children` */
    struct function *mentions;                   /* holds the uses that are in no function, for hover */
    struct map *instantiated_words; /* those of the explicit instantiations in the user's files, once they are needed */
    struct map free_operations;     /* lists of the free functions that have an operand class, by layer and class */
    struct map listed_functions;    /* by layer, how many of its functions have been looked at for those lists */
};

/* places.c */

/* Empty, at the location. */
struct place place_at(struct extractor *extractor, CXSourceLocation location);
/* The token at the location, which is `name` unless a macro is there. */
struct place token_place(struct extractor *extractor, CXSourceLocation location, const char *name);
struct place extent_of(struct extractor *extractor, CXCursor cursor);
struct text text_of(struct extractor *extractor, struct place place);
/* The text where the location is spelt, which may be a macro's body, and the offset there. */
struct text spelled_text(struct extractor *extractor, CXSourceLocation location, uint32_t *offset);
bool is_non_system_cursor(struct extractor *extractor, CXCursor cursor);
void extract_inclusions(struct extractor *extractor);

struct children {
    size_t first, count;
};

/* A cursor's children, on a stack that saves an allocation for each node. Pop them in the order of the calls. */
struct children push_children(struct extractor *extractor, CXCursor parent);
CXCursor child_at(const struct extractor *extractor, struct children children, size_t index);
void pop_children(struct extractor *extractor, struct children children);

/* entities.c */

struct specifiers {
    unsigned written, implied;
    unsigned written_here;                        /* and not inherited from an earlier declaration */
    struct place kernel_attribute;                /* such as `__launch_bounds__`; nowhere if there is none */
    bool is_weak, is_alias, has_target_attribute; /* only outside the system headers */
    bool has_launch_bounds, has_register_limit;   /* likewise; the second is `__maxnreg__` */
    bool has_cluster_dimensions;
};

struct specifiers specifiers_of(struct extractor *extractor, CXCursor declaration);
const char *qualified_name(struct extractor *extractor, CXCursor declaration);
/* Does the same in another arena than that of the facts. */
const char *qualified_name_in(struct arena *arena, struct extractor *extractor, CXCursor declaration);
/* The `enum library_trait`s of a class or template in a namespace; else 0. */
unsigned traits_of_type_declaration(struct extractor *extractor, CXCursor declaration);
/* Likewise. */
enum memory_role role_of_type_declaration(struct extractor *extractor, CXCursor declaration);
bool says_constexpr(struct extractor *extractor, CXCursor declaration);
bool is_explicit_specialization(struct extractor *extractor, CXCursor function, CXCursor pattern);
/* The same for a class and for each instantiation of its template; 0 unless the type is one, or a reference to one. */
fact_key class_key(CXType type);
fact_key function_key(struct extractor *extractor, CXCursor declaration);
void describe_link_name(struct extractor *extractor, CXCursor declaration, struct function *function);
/* What the linker needs of a variable, which it has from this declaration, unless it has been defined already. */
void describe_storage(struct extractor *extractor, CXCursor declaration, struct variable *variable);
/* These add the entity if it is new, and queue a function's body if it is worth a walk. */
const struct function *function_of(struct extractor *extractor, CXCursor declaration);
const struct variable *variable_of(struct extractor *extractor, CXCursor declaration);
/* The same entity in the top layer, where it may be changed. */
struct function *own_function(struct extractor *extractor, const struct function *function);
struct variable *own_variable(struct extractor *extractor, const struct variable *variable);

/* declarations.c */

/* One of the user's. */
void extract_declaration(struct extractor *extractor, CXCursor cursor);
/* Adds a variable if the declaration is a structured binding that has a memory space. */
void note_binding_with_space(struct extractor *extractor, CXCursor declaration);

/* signatures.c */

const struct signature *signature_of(struct extractor *extractor, CXCursor function);
/* The function is named with this template among its template arguments, which its own declaration does not show. */
void note_template_argument(struct extractor *extractor, CXCursor function, CXCursor template);

/* types.c */

const struct type_facts *type_facts_of(struct extractor *extractor, CXType written);
/* Visits the members of a class as they are written, which for an instantiation is in its template. */
void visit_written_members(CXType type, CXCursorVisitor visitor, CXClientData data);
/* Adds the parts of the type that nvcc cannot name. */
void add_unnameables(struct extractor *extractor, CXType type, unnameable_list *list);

typedef ARRAY(CXCursor) cursor_list;

struct record {
    cursor_list bases, fields, methods;
    /* Null cursors where there are none. One that is trivial and unused may be missing. */
    CXCursor default_constructor, copy_constructor, move_constructor, destructor;
    CXCursor mutable_copy_constructor; /* the one that is chosen for an object which is not const */
    bool is_union, has_virtual, has_virtual_base;
    bool has_methods; /* they, and all that follows from them, have been filled in */
};

/* NULL unless the type is a class, or an array of one. */
const struct record *record_of(struct extractor *extractor, CXType type);

/* The same for a class, with only its bases and fields: loading its methods from a precompiled header is slow. */
struct record *parts_of(struct extractor *extractor, CXType type);
/* Tells from the layout of a class that it has no virtual table, so that its methods need not be loaded. */
bool has_no_room_for_virtual_table(struct extractor *extractor, CXType type);

/* As classes do whose objects live in managed memory. */
bool allocates_itself(struct extractor *extractor, CXType type);

/* Also true where a constructor template or an inherited constructor may serve. */
bool may_be_default_constructible(struct extractor *extractor, CXType type);

/* system_bodies.c */

/* Whether the definition is a system header's, and the memory analysis should follow it all the same. */
bool is_worth_lowering(struct extractor *extractor, CXCursor definition, const struct function *function);

/* gaps.c */

/* Whether a function that has no definition is an instantiation that failed. */
bool is_lost_instantiation(CXCursor declaration);

/* listed_templates.c */

/* Once all bodies are walked. True if it has named any, whose bodies are then pending. */
bool name_listed_instantiations(struct extractor *extractor);

/* body/ */

/* Gives the function its `lowered_body`, and its uses what follows from that, once all bodies have been walked. */
void lower_definition(struct extractor *extractor, const struct walked_body *walked);

/* errors.c */

void extract_diagnostics(struct extractor *extractor);

/* pragmas.c */

void extract_pragma(struct extractor *extractor, CXSourceLocation location);

/* closure_traits.c */

/* Whether the lambda says `__device__`, and is written in host code. */
bool is_extended_lambda(const struct facts *facts, const struct function *lambda);
/* Any declaration of a system header: most are no question. */
void note_closure_question(struct extractor *extractor, CXCursor declaration);
/* Once the lambdas are described. */
void answer_closure_questions(struct extractor *extractor);

#endif
