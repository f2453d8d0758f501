/* The macros of the files that a unit has read, for any target and with no parser. Order is not followed: a macro with
 * several live definitions, or one that is undefined again, has no known value. Files are scanned only when a question
 * needs them. One thread at a time. */
#ifndef XSPACED_ANALYSIS_SEMANTICS_MACROS_MACROS_H
#define XSPACED_ANALYSIS_SEMANTICS_MACROS_MACROS_H

#include "analysis/ir/facts.h"
#include "analysis/sources/includes/scan_cache.h"
#include "analysis/sources/sources.h"

struct scanned_file {
    const struct source_file *file;
    const struct directives *directives;
};
typedef ARRAY(struct scanned_file) scanned_files;

/* The caller sets the first five fields, which are borrowed, and zeroes the rest. */
struct macros {
    struct arena *arena;
    struct scan_cache *scans;
    struct sources *sources;
    const struct build *build;
    const struct facts *facts[PASS_COUNT];

    struct map directives;                     /* by a file's key */
    scanned_files project_files, system_files; /* empty until they are needed */
    scanned_files users_files;                 /* a cache for `users_files` */
    string_list specifier_names;               /* a cache of the macros that stand for specifiers */
    struct map definitions;                    /* by name */
    struct map values;                         /* by name and viewpoint */
    unsigned depth;
};

const struct directives *directives_of(struct macros *macros, const struct source_file *file);
/* Fills the list with the files that are wanted, unless that has been done. */
void scan_files(struct macros *macros, bool (*is_wanted)(const struct source_file *file, const void *context),
                const void *context, scanned_files *files);

/* Returns the files outside the system headers, with their directives. */
const scanned_files *project_files_of(struct macros *macros);

struct found_definition {
    const struct macro_definition *definition;
    const struct source_file *file; /* NULL for the command line */
};
typedef ARRAY(struct found_definition) found_definitions;

/* Returns the command line's definitions if there are any, else the project's, else those of the system headers. */
const found_definitions *definitions_of(struct macros *macros, enum pass pass, const char *name);

#endif
