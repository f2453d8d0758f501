/* Directories, targets and their properties, as the scripts declare them. Private to this folder. */
#ifndef XSPACED_SERVER_PROJECT_SCRIPTS_CMAKE_TARGETS_H
#define XSPACED_SERVER_PROJECT_SCRIPTS_CMAKE_TARGETS_H

#include "server/project/scripts/cmake/interpreter.h"

/* These properties are the interpreter's own. No script's name has a space. */
#define SYSTEM_FOLDERS "SYSTEM_INCLUDE_DIRECTORIES"
#define DEFINITION_FLAGS "flags of add_definitions"
#define FINDCUDA_FLAGS "flags of FindCUDA"
#define FINDHIP_FLAGS "flags of FindHIP"

struct directory {
    const char *source, *binary, *script;
    struct directory *parent;
    struct map properties;
    struct map final_variables; /* those that a compilation needs, as the script left them */
    ARRAY(struct target *) targets;
    struct target *unlisted; /* stands for one that would build a source which no script lists */
};

/* Its kind is in the property TYPE. */
struct target {
    const char *name;
    struct directory *directory;
    struct script_place place;
    struct map properties;
    bool is_imported;
    bool is_being_read; /* by a generator expression, which must not come back to it */
};

/* properties.c */

/* Returns an empty string if the property is not set. */
static inline const char *property_of(const struct map *properties, const char *name) {
    return or_empty(map_get_string(properties, name));
}
void put_property(struct cmake *cmake, struct map *properties, const char *name, const char *value);
void append_property(struct cmake *cmake, struct map *properties, const char *name, const char *items);
void prepend_property(struct cmake *cmake, struct map *properties, const char *name, const char *items);
struct map *global_properties(struct cmake *cmake);
/* A source's properties hold only for the targets of one directory. */
struct map *source_properties(struct cmake *cmake, const struct directory *directory, const char *path);

/* targets.c */

/* Looks through aliases. Returns NULL if there is no such target. */
struct target *find_target(struct cmake *cmake, const char *name);
struct target *add_target(struct cmake *cmake, const char *name, const char *type, string_list sources);
/* Makes a target that nothing can name, and that links all those of the current directory. */
struct target *new_unlisted_target(struct cmake *cmake);
/* Returns the target of that name, which is made if there is none. */
struct target *import_target(struct cmake *cmake, const char *name);
/* Makes the relative paths among the items absolute, and joins them. */
const char *absolute_paths(struct cmake *cmake, string_list items);

/* directories.c */

/* Runs the script of a folder in a scope of its own. */
void enter_directory(struct cmake *cmake, const char *source, const char *binary);

/* generator_expressions.c */

/* What a generator expression is evaluated for. */
struct compilation {
    struct cmake *cmake;
    struct target *target;
    const char *language;
};

const char *evaluate_text(const struct compilation *compilation, const char *text);
string_list evaluate_list(const struct compilation *compilation, const char *text);
typedef ARRAY(struct target *) target_list;
/* Lists the targets whose usage requirements come through a property of links, each once, in CMake's order. */
target_list linked_targets(const struct compilation *compilation, const struct target *target, const char *property);
/* Lists the items of the target's property, and then those of the INTERFACE_ one of each linked target. */
string_list gather_property(const struct compilation *compilation, const struct target *target, target_list linked,
                            const char *name);

/* compilations.c */

/* Fills in the run's configuration, once all the scripts have run. */
void report_compilations(struct cmake *cmake);

#endif
