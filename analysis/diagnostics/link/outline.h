/* Where the text of a program defines its functions and macros, and where it may store to members and variables. It is
 * told from tokens with no parser, and by unqualified names. */
#ifndef XSPACED_ANALYSIS_DIAGNOSTICS_LINK_OUTLINE_H
#define XSPACED_ANALYSIS_DIAGNOSTICS_LINK_OUTLINE_H

#include "analysis/sources/includes/directives.h"
#include "support/map.h"

struct outlined_file {
    const char *path;
    struct text code;
    /* It is a source, or a header that only one source includes. Only such a file can have what one source's summary
     * shows and another's does not. */
    bool is_private;
    bool is_plain_source; /* of C or C++, whose summary says nothing of its functions' pointers */
};

enum { DEEPEST_SCAN = 8 };

/* A function, a macro, a class, a variable outside the functions with its initializer, or a statement that stores. */
struct definition_text {
    const struct outlined_file *file; /* NULL for a macro */
    struct text scope; /* that qualifies a function's name, or that a stored name is looked up in; or empty */
    struct text parameters;
    struct text body;                      /* for a constructor, with its initializers */
    struct definition_text *function;      /* of a statement whose value may come from earlier ones; else NULL */
    unsigned char signs[DEEPEST_SCAN + 1]; /* signs.c keeps its results here, by depth */
};

typedef ARRAY(struct definition_text *) definitions;

/* The caller sets the first two fields, and zeroes the rest. The outline borrows all that it is given. */
struct outline {
    struct arena *arena;
    const string_list *device_memory; /* the names that the setting `deviceMemory` lists */
    struct map functions, macros;
    struct map classes; /* whose `body` is the list of their bases */
    struct map stores;  /* the statements of private files, by the name that they may store to */
    struct map lists;   /* the functions of private files that fill an aggregate, by its class */
};

void outline_add_file(struct outline *outline, const struct outlined_file *file);
void outline_add_macro(struct outline *outline, const struct macro_definition *macro);
/* Whether a name that is looked up in the scope may be a member of `owner`. It may unless both are known classes, and
 * the scope does not derive from the owner. */
bool may_see_members(const struct outline *outline, struct text scope, struct text owner);
/* Looks a name up in one of an outline's maps. */
definitions definitions_named(const struct map *by_name, struct text name);

#endif
