/* Finds where a project's build scripts name a macro or a header, as text and in any build system's language. It shows
 * only that the build knows of the name, and never what the build does with it. */
#ifndef XSPACED_ANALYSIS_SOURCES_SCRIPT_WORDS_H
#define XSPACED_ANALYSIS_SOURCES_SCRIPT_WORDS_H

#include "analysis/sources/request.h"

enum { SEARCHED_SCRIPTS_LIMIT = 256, SEARCHED_SCRIPT_SIZE_LIMIT = 1 << 20 };

struct script_mention {
    struct script_place place; /* its path is NULL if no script has the name */
    const char *value;         /* the plain word or number after `-DNAME=`; or NULL */
    bool is_definition;        /* it is spelt `-DNAME` */
    bool has_variable_value;   /* `=$` follows it */
    bool is_interpreted;       /* the script is of a kind that the model of the build reads */
};

/* Searches the scripts in the unit's folder, in those above it up to the project's top, and in their folders for
 * scripts, such as `cmake`. Comments do not count, and nor does a macro that is being turned off. A script that is not
 * interpreted is preferred. The result is in the arena. */
struct script_mention find_in_scripts(struct arena *arena, const struct analysis_request *request, const char *name);

#endif
