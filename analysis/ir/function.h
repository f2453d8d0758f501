/* A function's summary. It stands alone: it names other entities only by key, and all that its body holds is placed
 * relative to its `extent`. Text that moves changes only its head: `place`, `extent`, `body`, and its declarations. */
#ifndef XSPACED_ANALYSIS_IR_FUNCTION_H
#define XSPACED_ANALYSIS_IR_FUNCTION_H

#include "analysis/ir/body.h"
#include "analysis/ir/use.h"

struct parameter {
    const char *name;
    struct place place;
    unsigned specifiers;
    bool spells_complex; /* `_Complex` is written in its type, not behind a typedef */
    bool is_va_list;
    bool has_user_provided_copy, has_user_provided_destructor; /* only for a kernel that device code may launch */
    const struct type_facts *type;
};

enum capture_kind {
    CAPTURE_COPY,
    CAPTURE_REFERENCE,
    CAPTURE_THIS,
    CAPTURE_THIS_COPY,
    CAPTURE_FUNCTION, /* a copy of a reference to a function, which is still a reference */
};
enum capture_form { CAPTURE_LISTED, CAPTURE_IMPLICIT, CAPTURE_INITIALIZED };

/* This says why the placeholder of an extended lambda cannot hold a capture, although its closure can. */
enum capture_obstacle {
    CAPTURE_FITS,
    CAPTURE_NOT_COPYABLE,
    CAPTURE_ARRAY_IN_INITIALIZER,
    CAPTURE_VARIABLE_LENGTH,
    CAPTURE_ELEMENT_NOT_CONSTRUCTIBLE,
    CAPTURE_ELEMENT_NOT_ASSIGNABLE,
};

struct capture {
    const char *name;
    enum capture_kind kind;
    enum capture_form form;
    enum capture_obstacle obstacle;
    struct relative_place place; /* in the capture list, or else the first use */
    const struct type_facts *type;
    bool is_used;     /* by the body */
    bool is_modified; /* by the body, which a copy would not allow */
    bool is_pack_element;
    bool holds_local_address; /* an init-capture such as `p = &local` */
    bool may_be_anywhere;     /* a reference variable, or the `this` of a class that allocates its own objects */
};

/* A local that a lambda with a default capture first names inside `if constexpr`. */
struct late_capture {
    const char *name;
    struct relative_place place;
};

struct lambda {
    struct relative_place introducer; /* from `[` to `]` */
    struct relative_place signature;  /* from there to the body */
    char capture_default;             /* '=', '&' or NUL */
    uint64_t call_type;               /* a hash of its call operator's type */
    bool is_generic, has_ellipsis, has_return_type, says_constexpr, has_specifier_after_parameters;
    ARRAY(struct capture) captures;
    ARRAY(struct late_capture) late_captures;
    unnameable_list unnameable_types; /* those of its parameters and result, if it is host-device under nvcc */
};

enum declaration_form {
    DECLARATION_PLAIN,
    DECLARATION_INVALID,
    DECLARATION_BARE_FRIEND, /* with no specifier, after another declaration or in a class template: it adds no side */
};

struct declaration {
    struct place name;
    struct place head;             /* from where its text begins, to its name */
    struct place kernel_attribute; /* under nvcc, such as `__launch_bounds__`; nowhere if there is none */
    unsigned specifiers;           /* written on this one */
    enum declaration_form form;
    parameter_set grid_constants;  /* the parameters that say `__grid_constant__` on this one */
    bool has_both_register_limits; /* it says `__launch_bounds__` and `__maxnreg__` */
    bool has_cluster_dimensions;   /* under nvcc, it says `__cluster_dims__` */
};

/* What nvcc asks of a kernel, or of the function around an extended lambda. Other functions have none. */
struct signature {
    bool is_private, in_private_class, in_local_class, in_unnamed_class, is_friend_definition;
    bool in_inline_unnamed_namespace;
    bool returns_value, is_variadic, has_exception_specification, says_inline;
    bool has_auto_parameter, has_unnamed_template_parameter, has_misplaced_pack, has_several_packs;
    const char *launch_bound; /* the first argument of `__launch_bounds__`, with template arguments put in; or NULL */
    ARRAY(struct parameter) parameters;
    unnameable_list unnameable_arguments;
    unnameable_list unnameable_types; /* of its parameters and result */
};

enum function_kind {
    FUNCTION_FREE,
    FUNCTION_METHOD,
    FUNCTION_CONSTRUCTOR,
    FUNCTION_DESTRUCTOR,
    FUNCTION_CONVERSION,
    FUNCTION_LAMBDA,
    FUNCTION_INITIALIZER, /* stands for the initialiser of a variable outside any function */
};

enum linkage {
    LINKAGE_EXTERNAL, /* compiled wherever it is defined, for any file to call */
    LINKAGE_VAGUE,    /* inline or implicitly instantiated: each file that uses it compiles it */
    LINKAGE_INTERNAL,
};

enum template_role {
    NO_TEMPLATE,
    TEMPLATE_PATTERN, /* a template, or inside one */
    IMPLICIT_INSTANTIATION,
    EXPLICIT_INSTANTIATION,
};

enum constness { NOT_CONSTEXPR, CONSTEXPR, CONSTEVAL };
enum definition { DEFINITION_WRITTEN, DEFINITION_DEFAULTED, DEFINITION_IMPLICIT };

/* What decides whether an object in device memory needs code to run. */
struct initialization {
    bool does_work;                               /* it has statements, or gives a member a value */
    bool leaves_member_unset, sets_virtual_table; /* a constructor */
    bool reads_local;                             /* an initialiser that needs a parameter or local of its function */
};

struct function {
    fact_key key;
    const char *name;      /* qualified, without template arguments */
    const char *link_name; /* mangled, if the linkage is external and it is outside the system headers; else NULL */
    const char *template_arguments; /* of an instantiation outside the system headers, abridged for display; or NULL */
    enum linkage linkage;
    enum function_kind kind;
    enum template_role template_role;
    enum constness constness;
    enum definition definition;
    unsigned specifiers; /* written, on any declaration */
    unsigned implied;    /* added by clang */
    unsigned library;    /* its `enum library_trait`s */
    bool is_virtual, is_builtin, is_noreturn, has_deduced_return, has_parameters;
    bool is_weak;
    bool deduces_void;         /* its return type is deduced, and it returns nothing */
    bool is_non_literal;       /* under nvcc, its template is constexpr, but its arguments keep it from being so */
    bool has_target_attribute; /* which may give it instructions that the build's architecture lacks */
    bool is_alias;             /* an asm label or an attribute makes it stand for another symbol */

    bool redeclares_library; /* a system header declared it first */
    fact_key pattern;        /* the template that it comes from */
    fact_key enclosing;      /* the function around a lambda; a closure's lambda; an initialiser's variable */
    fact_key operand_class;  /* outside the system headers: a member's class, or a free function's first parameter's */
    fact_key operator_type;  /* a hash of the name and operands of an operator that is looked up late */
    const char *holder;      /* the local variable that a lambda initialises; or NULL */
    ARRAY(fact_key) overridden;

    struct place place;                     /* its name */
    struct place extent, body;              /* nowhere in a system header */
    ARRAY(struct declaration) declarations; /* likewise none */
    const struct signature *signature;

    bool has_body;            /* and its uses are listed. Library code that cannot lead to a fault has none */
    bool is_followed_library; /* it is in a system header, but may get a pointer to the device, and so is lowered */
    bool has_statements;
    bool is_damaged;        /* this pass has an error in its text, and so may have lost some of its uses */
    bool has_gap;           /* one of its uses is a USE_GAP */
    bool concerns_gpu;      /* it has no specifier, but launches a kernel, names what is device-only or allocates shared
                               memory */
    bool has_launch;        /* its body has a `<<<>>>`, though perhaps only through a pointer, which is no use */
    bool depends_on_line;   /* it has `__LINE__` where the value may decide a type or a branch */
    bool may_defer_error;   /* clang rejects something in it once it is compiled for this side, and no use shows that */
    bool is_self_contained; /* nothing outside its body depends on what is in it */
    uint64_t body_shape;    /* of a user's constexpr function: differs between passes if its code does */
    struct initialization initialization;
    const struct lambda *lambda;
    ARRAY(struct use) uses;
    ARRAY(struct branch_condition) conditions; /* only in device code outside the system headers */
    parameter_set unread_parameters;           /* those that its lowered body neither reads nor reads through */
    /* This is NULL in most system functions and in a sketch, for a template, for device code in the host pass, for
     * constexpr arithmetic that is instantiated, and if the function is damaged or nests too deeply. */
    const struct body *lowered_body;
};

typedef ARRAY(const struct function *) function_list;

static inline bool is_pattern(const struct function *function) { return function->template_role == TEMPLATE_PATTERN; }
static inline bool is_instantiation(const struct function *function) {
    return function->template_role == IMPLICIT_INSTANTIATION || function->template_role == EXPLICIT_INSTANTIATION;
}
static inline bool is_constexpr(const struct function *function) { return function->constness != NOT_CONSTEXPR; }
static inline bool stays_constexpr(const struct function *function) {
    return is_constexpr(function) && !function->is_non_literal;
}
static inline bool is_defaulted(const struct function *function) { return function->definition != DEFINITION_WRITTEN; }
static inline bool is_implicit(const struct function *function) { return function->definition == DEFINITION_IMPLICIT; }
/* Whether the function is compiled only where it is used. */
static inline bool is_discardable(const struct function *function) { return function->linkage != LINKAGE_EXTERNAL; }

/* Returns where one of the summary's places is, given where the function now stands. */
static inline struct place place_in(const struct function *function, struct relative_place place) {
    struct place extent = function->extent;
    if (place.file != OWN_TEXT) return (struct place){place.file, place.begin, place.end, place.in_system_header};
    return (struct place){extent.file, extent.begin + place.begin, extent.begin + place.end, place.in_system_header};
}

/* This is the reverse of `place_in`. */
static inline struct relative_place relative_to(const struct function *function, struct place place) {
    struct place extent = function->extent;
    if (!place_contains(extent, place))
        return (struct relative_place){place.file, place.begin, place.end, place.in_system_header};
    return (struct relative_place){OWN_TEXT, place.begin - extent.begin, place.end - extent.begin,
                                   place.in_system_header};
}

/* Whether no type and no constant can depend on what is in its body. */
static inline bool has_opaque_body(const struct function *function) {
    return function->kind != FUNCTION_LAMBDA && !is_constexpr(function) && !function->has_deduced_return;
}

/* Returns SPECIFIER_HOST, SPECIFIER_DEVICE or both, by its declarations alone. */
unsigned sides_of(const struct function *function);
/* The result points into the function's name. */
const char *without_scopes(const char *name);
static inline const char *unqualified_name(const struct function *function) { return without_scopes(function->name); }
/* Whether its name is one like `operator+` or `operator()`. */
bool is_operator_symbol(const struct function *function);

#endif
