/* The preamble is the part of a file that can be precompiled: the directives at its top, and a little code between
 * them, up to its last leading #include. A "wide" #if is one that is still open where the preamble ends. */
#ifndef XSPACED_ANALYSIS_DRIVER_LAYERS_PREAMBLE_H
#define XSPACED_ANALYSIS_DRIVER_LAYERS_PREAMBLE_H

#include "analysis/frontend/extract/unit.h"
#include "support/directive.h"

enum { PREAMBLE_CODE_LIMIT = 2048 }; /* in bytes; an edit there compiles the later includes again */

/* One directive of the preamble, or the code between two of them. */
struct preamble_item {
    enum directive_kind kind;
    uint32_t begin, end; /* in the file, or in its header */
    struct text text;    /* to precompile */
    bool is_inner, is_conditional;
    bool is_code;    /* whole declarations. Their text begins with a comment that says where they are from */
    bool ends_group; /* the preamble may be cut after it: something was included, and no #if is open but wide ones */
    unsigned wide_level;        /* from 1, for an #if that is still open where the code begins; else 0 */
    bool is_resolved;           /* see `directive_resolve` */
    struct unsaved_file header; /* the one that an inner or a hoisted directive stands in; else zeroed */
};

struct preamble {
    struct arena *arena; /* the one that it was scanned into, which takes any later change too */
    struct text file;    /* borrowed */
    ARRAY(struct preamble_item) directives;
    size_t hoisted_count;   /* so many of the first directives are a hoisted prefix; see prefixes.h */
    const char *inner_path; /* see `preamble_descend`; or NULL */
    struct text inner_file;
};

struct preamble preamble_scan(struct arena *arena, struct text file);

/* Counts the directives that another file can have too: those before the first code or the first wide #if. */
size_t preamble_plain_count(const struct preamble *preamble);

/* Returns the offset past an include guard's two lines, or `offset` if there are none. */
uint32_t skip_include_guard(struct text text, uint32_t offset);

/* Returns NULL unless the directive is an #include of a written name. */
const char *directive_included_name(struct arena *arena, const struct preamble_item *directive);
bool directive_is_quoted(const struct preamble_item *directive);
/* If it can, rewrites an #include so that it means the same in any folder: a header that is beside the includer gets
 * its absolute path. Files that come to one header by different names then have the same text to precompile. */
void directive_resolve(struct arena *arena, const struct analysis_request *request, struct preamble_item *directive,
                       const char *includer);
/* Resolves all the directives of the request's unit. */
void preamble_resolve(struct preamble *preamble, const struct analysis_request *request);
/* Says whether the directive includes a name that the path ends in. */
bool directive_names_file(struct arena *arena, const struct preamble_item *directive, const char *path);

/* A header that is being edited cannot be precompiled, but its own leading includes can. If the preamble plainly
 * includes this header, those directives take the place of that one and all after it. */
void preamble_descend(struct arena *arena, struct preamble *preamble, const char *path, struct text header);

/* Puts those directives ahead of the file's own, in place of any that were hoisted before. */
void preamble_hoist(struct preamble *preamble, const struct preamble *hoisted);

/* Shortens the preamble so that it ends before the directive with this index. */
void preamble_cut_before(struct preamble *preamble, size_t index);

/* Gives the directives alone, each on its own line, so that files with the same includes give the same text. */
struct text preamble_text(struct arena *arena, const struct preamble *preamble);
/* Returns the index of the directive that has this offset of `preamble_text`. */
size_t preamble_directive_at(const struct preamble *preamble, uint32_t offset);
/* Lists the pieces of code in `preamble_text`. The caller fills in their path. */
struct excerpts preamble_excerpts(struct arena *arena, const struct preamble *preamble);
/* Gives the file with the preamble blanked out, so that every other offset stays. A wide #if keeps its answer. */
char *preamble_remainder(struct arena *arena, const struct preamble *preamble);
/* Does the same for the inner header. */
char *preamble_inner_remainder(struct arena *arena, const struct preamble *preamble);

/* Adds to the start of a file an #endif for each #if that it leaves open. */
struct text with_conditions_closed(struct arena *arena, struct text start);

/* Says whether the directives may find a header beside the file that they stand in. */
bool preamble_depends_on_folder(const struct preamble *preamble);

#endif
