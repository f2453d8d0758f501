/* Which of the project's folders an #include means, when no flag says. */
#ifndef XSPACED_ANALYSIS_SOURCES_INCLUDES_HEADER_CHOICE_H
#define XSPACED_ANALYSIS_SOURCES_INCLUDES_HEADER_CHOICE_H

#include "analysis/sources/includes/header_index.h"
#include "analysis/sources/includes/source_scan.h"
#include "analysis/sources/request.h"

enum { HEADER_CHOICES_LIMIT = 8 };

/* A finder borrows all that it points to. */
struct header_finder {
    struct arena *arena; /* for the results */
    struct header_index *index;
    const struct analysis_request *request;
};

/* Returns the folders that have the header and are nearest to the includer, in order of name. There are several only if
 * they are equally likely and their headers differ. */
string_list likeliest_folders(const struct header_finder *finder, const char *includer, const char *name);

/* This is like `likeliest_folders`, but returns none if the compiler's own header of that name is more likely meant. */
string_list folders_for_include(const struct header_finder *finder, const struct build *build, const char *includer,
                                struct include include);

/* Returns the flag that lets the folder serve such an #include while hiding the fewest other headers. */
const char *flag_for_folder(struct arena *arena, const char *folder, bool is_quoted);

#endif
