/* The settings of `.xspaced.json` and of the editor. */
#ifndef XSPACED_SERVER_PROJECT_SETTINGS_H
#define XSPACED_SERVER_PROJECT_SETTINGS_H

#include "server/project/exclusion.h"
#include "server/project/problem.h"

#define SETTINGS_FILE_NAME ".xspaced.json"
enum { SETTINGS_SIZE_LIMIT = 1 << 20 };

/* In a zeroed one, nothing is set. */
struct settings {
    string_list databases;       /* absolute */
    const char *database_origin; /* the file that set them; NULL for the editor */
    unsigned database_line;
    struct build_overrides overrides;
    ARRAY(struct rule_setting) rules;
    string_list library_folders; /* absolute */
    exclusion_list exclusions;
    const char *baseline; /* absolute */
    enum compiler_choice also;
    bool show_compiler_errors;
    struct editor_switches editor;
    uint32_t cache_megabytes;
};

/* Applies the JSON on top of what is set already: flags, folders, globs and rules add up, and other keys replace. A key
 * with a mistake is logged and left out. Relative paths start at `directory`, which may be NULL. It allocates in the
 * log's arena. */
void settings_parse(struct settings *settings, struct text json, const char *directory, struct problem_log *log);

#endif
