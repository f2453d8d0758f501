/* Following a unit's #include lines without a preprocessor: to find the folders that its flags lack, and the files
 * whose appearing would change what it includes. A system folder is entered only if its flag is a guess. */
#ifndef XSPACED_ANALYSIS_SOURCES_INCLUDES_SURVEY_H
#define XSPACED_ANALYSIS_SOURCES_INCLUDES_SURVEY_H

#include "analysis/sources/includes/header_choice.h"
#include "analysis/sources/includes/scan_cache.h"

enum { SURVEY_FILES_LIMIT = 20000, DERIVED_FOLDERS_LIMIT = 64, SOUGHT_PATHS_LIMIT = 4096 };

struct survey {
    string_list sought; /* where a header was looked for in vain, or found by __has_include */
    uint64_t found;     /* a hash of the files that #include finds among the project's folders */
    uint64_t unfound;   /* a hash of the names that none of the project's folders has */
    string_list to_respell;
    struct map non_system_files; /* a set of paths */
    /* If the subject is a header, this is the name in the unit's first #include that is sure to lead to it; or NULL. */
    const char *way_to_subject;
    size_t file_count;
    bool has_cpp20_keyword, has_arch_conditional;
};

/* Unless the command is the file's own, this adds to the build's include flags. All is in the finder's arena. */
struct survey survey_includes(const struct header_finder *finder, struct scan_cache *scans, struct build *build);
/* Does the same without reading the headers of libraries, of which there can be thousands. */
struct survey survey_users_includes(const struct header_finder *finder, struct scan_cache *scans, struct build *build);

#endif
