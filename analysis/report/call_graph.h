/* A call graph holds the functions of one unit that belong to the project, in whichever file, and the calls between
 * them on both sides. A library is there only as the functions that the project calls, with a direct call to whatever
 * they call back. It is plain data that lives in its report's arena, and a report has one even if its file has
 * errors. */
#ifndef XSPACED_ANALYSIS_REPORT_CALL_GRAPH_H
#define XSPACED_ANALYSIS_REPORT_CALL_GRAPH_H

#include "analysis/report/span.h"
#include "support/codec.h"

enum function_trait {
    TRAIT_UNDEFINED = 1 << 0, /* the unit only declares it, so another may define it */
    TRAIT_INTERNAL = 1 << 1,  /* no other unit's declaration can stand for it */
    TRAIT_PRIVATE = 1 << 2,   /* no other unit can call it, not even by including its definition */
    TRAIT_TEMPLATE = 1 << 3,  /* it is a template or lies in one, so its calls run only in its instantiations */
    TRAIT_INSTANTIATION = 1 << 4,
    TRAIT_LAMBDA = 1 << 5,
    TRAIT_UNWRITTEN = 1 << 6, /* it is an implicit member, or stands for a variable's initializer */
    TRAIT_LIBRARY = 1 << 7,
    TRAIT_SYSTEM = 1 << 8,
    TRAIT_LIBRARY_KERNEL = 1 << 9,     /* it stands for the kernels that the library function of this name launches */
    TRAIT_MAY_RUN_ON_DEVICE = 1 << 10, /* in a way that the calls do not show, such as through a table of pointers */
    TRAIT_IN_SOURCE = 1 << 11,         /* it is written in the unit's own source, and not in a header */
    TRAIT_INFERRED_SPACE = 1 << 12,
    ALL_FUNCTION_TRAITS = (1 << 13) - 1,
};

struct graph_function {
    uint64_t key; /* the same in every unit, though two functions of different files may share one */
    const char *name;
    const char *arguments; /* the template arguments of an instantiation, abridged; or NULL */
    struct span span;      /* its name, which an instantiation shares with its template */
    uint32_t begin, end;   /* all its text, in the same file */
    uint32_t declaring_file;
    enum execution_space space;
    unsigned traits;
};

enum call_kind {
    CALL_IS_DIRECT,
    CALL_IS_VIRTUAL,
    CALL_IS_LAUNCH,
    CALL_IS_ADDRESS,  /* the address is taken, which is as much as is known of a call through a pointer */
    CALL_IS_OVERRIDE, /* no call: the caller overrides the callee, and so may run in its place */
};

struct graph_call {
    uint32_t caller, callee; /* indexes of functions */
    struct span span;        /* empty if the project has no text for it */
    enum call_kind kind;
    enum execution_space sides; /* on which it is made when its caller runs there */
    bool is_wrong_side;
};

struct call_graph {
    string_list files; /* which its spans refer to; the report's subject comes first */
    ARRAY(struct graph_function) functions;
    ARRAY(struct graph_call) calls; /* by caller, and then in the order of the text */
};

void code_call_graph(struct codec *codec, struct call_graph *graph);
/* Appends a copy of the graph of another parse of the same unit. A function that both have is then there twice. */
void call_graph_append(struct arena *arena, struct call_graph *graph, const struct call_graph *other);

#endif
