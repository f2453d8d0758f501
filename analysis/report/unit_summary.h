/* A summary is what the other files of a program need to know of one file. It is plain data, keyed by link name, and
 * its spans are those of its report. */
#ifndef XSPACED_ANALYSIS_REPORT_UNIT_SUMMARY_H
#define XSPACED_ANALYSIS_REPORT_UNIT_SUMMARY_H

#include "analysis/report/rule.h"
#include "analysis/report/span.h"
#include "support/array.h"

/* A site is a span, with the line of the report's file that includes it. */
struct site {
    struct span span, lead;
};

enum symbol_memory { IN_UNKNOWN_MEMORY, IN_GLOBAL_MEMORY, IN_CONSTANT_MEMORY, IN_MANAGED_MEMORY };

/* A symbol is a function or variable that is defined here, wanted from elsewhere, or on the way to one that is. */
struct symbol {
    const char *link_name; /* NULL unless other files can name it */
    const char *name;
    struct site site;
    enum execution_space space; /* SPACE_NONE for a variable */
    bool is_method;
    bool has_host_code, has_device_code;
    bool has_host_stub; /* which only ends the process */
    bool is_sole;       /* no other file may define it */
    bool is_droppable;  /* a kernel that this file never names, and that the device linker keeps only if another does */
    bool is_named;      /* a kernel that this file launches, or takes the address of */
    uint32_t variant;   /* the parse that it is from: see `struct linked_architecture` */

    /* These are for a variable. Its memory is known only if nvlink will see it. */
    enum symbol_memory memory;
    uint32_t bytes; /* 0 if its size is not known */
    bool is_used_on_host;
};

/* Device code is linked once for each architecture. Each parse of the file adds symbols of its own, and the uses among
 * them, and stands for the architectures that cannot differ from its own. The newest one's is variant 0. */
struct linked_architecture {
    const char *name;
    uint32_t variant;
};

struct symbol_use {
    uint32_t user, used; /* indexes of symbols */
    struct site site;
    bool is_on_device;
};

/* This is a call of host code, in device code that no kernel of this file reaches. */
struct dropped_call {
    uint32_t caller;
    struct site site;
    const char *callee;
};

/* This is a device variable of which each file has its own copy. */
struct private_variable {
    const char *name;
    struct span declaration;
    bool has_initializer;
    struct site first_write, first_read; /* the second only if nothing here may set it; empty if there is none */
};

enum port_kind {
    PORT_OF_FUNCTION,
    PORT_IN_UNIT, /* a member or a variable that no other file stores to */
    PORT_OF_MEMBER,
    PORT_OF_VARIABLE,
};

/* A port is a pointer by which memory passes between files: one of a function's, such as a parameter, or a member or a
 * variable. */
struct pointer_port {
    const char *link_name; /* NULL for none; for a member or a variable, its qualified name */
    uint32_t input;        /* for a member, a hash of its class */
    uint64_t path;         /* tells apart the pointers inside one input, and the members that have one name */
    enum port_kind kind;
};

/* A supply says where a pointer's memory comes from. */
struct supply {
    struct pointer_port port; /* in another file; if it has no link name, the next field holds */
    uint32_t kind;            /* an `enum memory_kind` */
    const char *words;
    struct span span; /* for the port of a member or a variable, its declaration */
};

/* A demand says what a use of a pointer requires of its memory. */
struct demand {
    struct pointer_port port; /* in another file; if it has no link name, the next field holds */
    uint32_t need;            /* an `enum need_kind` */
    const struct rule *rule;
    const char *words, *advice;
    struct span span;
    struct site capture; /* where a lambda has the pointer, which is at fault for an object that is bound; or empty */
    const char *capture_subject;
};

/* A member or a variable has one for each source of memory. MEMORY_REGISTERED there says that the file may pin it. */
struct port_supply {
    struct pointer_port port;
    struct supply supply;
};

struct port_demand {
    struct pointer_port port;
    struct demand demand;
};

/* At a handover a supply meets a demand, and only another file knows one or both of them. */
struct handover {
    struct site site;
    const char *subject;
    struct supply supply;
    struct demand demand;
    bool is_bound;  /* the memory is an object that is passed by reference */
    bool is_buffer; /* the report's own file passes a pointer to numbers */
};

/* A function of another file is given an object of the class, and so may store to its members. */
struct class_taker {
    const char *link_name;
    uint32_t class;
};

struct unit_summary {
    bool is_whole; /* else it is empty: the file has errors, or is not linked at all */
    bool is_relocatable, is_plain_cpp, may_register_memory;
    ARRAY(struct linked_architecture) architectures;
    ARRAY(struct symbol) symbols;
    ARRAY(struct symbol_use) uses;
    ARRAY(struct dropped_call) dropped_calls;
    ARRAY(struct private_variable) private_variables;
    ARRAY(struct port_supply) supplies;
    ARRAY(struct port_demand) demands;
    ARRAY(struct handover) handovers;
    ARRAY(struct class_taker) class_takers;
};

#endif
