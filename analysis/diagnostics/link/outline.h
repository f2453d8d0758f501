/* What the text of a program's functions suggests that they do with memory, told from tokens with no parser. The link
 * uses it to decide which pointers are worth the analysis of another source, so it is a guess and proves nothing. */
#ifndef XSPACED_ANALYSIS_DIAGNOSTICS_LINK_OUTLINE_H
#define XSPACED_ANALYSIS_DIAGNOSTICS_LINK_OUTLINE_H

#include "analysis/diagnostics/link/mentions.h"

enum memory_sign {
    SIGN_USES_DEVICE = 1,  /* a launch, a device lambda, or a library call that takes device memory */
    SIGN_GIVES_DEVICE = 2, /* an allocation by the runtime or by a framework */
    SIGN_GIVES_HOST = 4,
    SIGN_COPIES = 8, /* between the sides */
    ALL_SIGNS = 15,
};

/* The definitions in a program's files. The caller sets the first two fields, and zeroes the rest. The outline borrows
 * all that it is given. */
struct outline {
    struct arena *arena;
    const string_list *device_memory; /* the names that the setting `deviceMemory` lists */
    struct map functions, macros;     /* by unqualified name */
    struct map stores;                /* by the name of a member or a variable */
    struct map lists;                 /* the functions that fill an aggregate, by the name of its class */
};

/* `is_private` says that the file is a source, or a header that only one source includes. Only such a file can have
 * what one source's summary shows and another's does not. */
void outline_add_file(struct outline *outline, const char *path, struct text code, bool is_private);
void outline_add_macro(struct outline *outline, const struct macro_definition *macro);

/* A function in a private file. */
struct text_site {
    const char *path;
    unsigned signs;     /* with those of its callees, unless so many have a callee's name that it tells nothing */
    unsigned own_signs; /* only those of its own text and its macros */
};

typedef ARRAY(struct text_site) text_sites;

/* Call these once all has been added. They take a qualified name, and their lists are in the arena. */

text_sites outline_definitions(struct outline *outline, struct arena *arena, const char *function);
/* Returns the functions that may store to a member or a variable. */
text_sites outline_stores(struct outline *outline, struct arena *arena, const char *name);

#endif
