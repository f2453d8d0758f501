/* Which of a program's sources may mention some names, in their own text or in their headers'. System headers are not
 * read. A header that the subject of the link includes too can define nothing that the subject's summary does not show,
 * unless the two sources give different values to a macro that decides about it. */
#ifndef XSPACED_ANALYSIS_DIAGNOSTICS_LINK_SOURCE_SEARCH_H
#define XSPACED_ANALYSIS_DIAGNOSTICS_LINK_SOURCE_SEARCH_H

#include "analysis/diagnostics/link/mentions.h"
#include "analysis/diagnostics/link/outline.h"
#include "analysis/sources/includes/include_graph.h"
#include "analysis/sources/request.h"

/* A search keeps what it has read, so no file may change meanwhile. The caller sets the request, which is borrowed, and
 * zeroes the rest. */
struct source_search {
    const struct analysis_request *request; /* of a subject, with the command that its summary is for */
    struct arena arena;
    struct scan_cache scans;
    struct include_graph graph;
    struct map unsaved;             /* the request's files, by identity */
    struct map files, readers;      /* by path */
    struct map identities;          /* of those files */
    ARRAY(struct read_file *) read; /* each of them once, whatever its names */
    struct reader *subject;
    struct map testers; /* by a macro's name: the subject's files that have it in a condition */
    macro_list macros;
    struct outline *outline;
};

/* Returns the candidates that may mention anything that is sought. The list is in the arena of `sought`. */
program_sources search_sources(struct source_search *search, struct sought_names *sought,
                               const program_sources *candidates);
/* Returns the outline of the subject and these sources, which must be the same in each call. The search owns it. */
struct outline *outline_of_sources(struct source_search *search, const program_sources *sources);
void source_search_release(struct source_search *search);

#endif
