/* What the interpreters of build scripts share: unknown values, the budget, the disk, options, and the configuration
 * that they fill in. An interpreter follows one path through the scripts, and never runs a program. What it does not
 * understand it passes over without a word, since the files are other tools'. */
#ifndef XSPACED_SERVER_PROJECT_SCRIPTS_RUN_H
#define XSPACED_SERVER_PROJECT_SCRIPTS_RUN_H

#include "server/project/scripts/configuration.h"

enum {
    SCRIPT_SIZE_LIMIT = 1 << 20,
    SCRIPT_FILES_LIMIT = 20000, /* files and folders that one model looks at */
    SCRIPT_DEPTH_LIMIT = 100,   /* of calls, included files and nested expressions together */
    SCRIPT_VALUE_LIMIT = 1 << 20,
    SCRIPT_WORDS_LIMIT = 20000,  /* in one command */
    SCRIPT_HEADERS_LIMIT = 1000, /* that one configuration generates */
    SCRIPT_HEADER_BYTES_LIMIT = 16 << 20,
    SCRIPT_STEPS_LIMIT = 4000000, /* for one configuration */
    SCRIPT_BYTES_PER_STEP = 128,  /* making or searching so much text costs one step, which bounds memory too */
    SCRIPT_STEPS_PER_DISK_LOOK = 8,
};

/* Stands in a string for a part that only running something would give. The rest of the string is still known. */
#define UNKNOWN "\x01"

static inline bool is_known(const char *value) { return !strchr(value, *UNKNOWN); }

/* One interpretation of a project's scripts. */
struct script_run {
    const char *script;                  /* the top one */
    const char *folder;                  /* that holds it */
    struct configuration *configuration; /* has its choices, and is to be filled in */
    struct arena *arena;                 /* lasts as long as the model: for the configuration, and parsed scripts */
    struct arena *scratch;               /* is released when the run ends */

    /* The rest is private to this folder. */
    struct script_files *files;
    struct map *strings;
    struct map noted;
    size_t unpaid_bytes, generated_bytes;
    unsigned depth;
    bool has_stopped;
};

/* The budget. Once a limit is passed these return false, and the interpreter unwinds and reports what it has. */

bool script_spend(struct script_run *run, size_t steps);
bool script_spend_bytes(struct script_run *run, size_t bytes);
/* Call `script_leave` only if this returned true. */
bool script_enter(struct script_run *run);
void script_leave(struct script_run *run);
/* Stops the run for another limit. The reason is a constant, and says "they" for the scripts. */
void script_give_up(struct script_run *run, const char *limit);
/* Gives a run that a limit has stopped enough steps to report what it has. Call it before each later phase. */
void script_begin_results(struct script_run *run);

/* The disk. Each path is looked at once for all runs, and a change to it makes the model stale. */

struct script_file {
    struct text text; /* without a BOM, and with a NUL after it */
    void *parsed;     /* for the interpreter to keep its tree in, in the run's `arena` */
};

/* Returns NULL if there is no such regular file, or it is too large. */
struct script_file *script_read(struct script_run *run, const char *path);
bool script_path_exists(struct script_run *run, const char *path);
bool script_is_folder(struct script_run *run, const char *path);
/* Lists the paths that match an absolute shell pattern, sorted, in the scratch arena. A recursive search matches the
 * last component against the files of all subfolders too, and follows no link to a folder. */
string_list script_glob(struct script_run *run, const char *pattern, bool is_recursive);

/* Options. The model runs the scripts again with the choices of the likeliest leads, until they build a wanted file.
 * All the functions from here on copy what they are given. */

/* Returns the value that this run gives an option, or NULL if it keeps its default. */
const char *script_chosen(const struct script_run *run, const char *name);
/* Says that these choices together would lead elsewhere. `mentions` may be empty. */
void script_offer(struct script_run *run, const choice_list *choices, const string_list *mentions);
/* Says that these choices may avoid one of the configuration's `errors`. */
void script_offer_remedy(struct script_run *run, const choice_list *choices);
/* The hash does not depend on the order of the choices. */
uint64_t choices_hash(const choice_list *choices);

/* Results. */

struct built_target *script_add_target(struct script_run *run, const char *name);
/* Returns the words for a source's `flags`, which several sources may share. A word that is not known is left out,
 * along with the flag whose value it is, and a macro that it would define becomes uncertain. */
string_list script_keep_flags(struct script_run *run, const string_list *words, struct script_place place);
/* The flags must be those of `script_keep_flags`. A source that is not on the disk is left out. */
void script_add_source(struct script_run *run, struct built_source source);
void script_add_fallback(struct script_run *run, struct built_source source);
/* Notes that the script of this folder has been entered. */
void script_add_folder(struct script_run *run, const char *folder);
/* What is not known in the contents is replaced by a name that nothing declares. */
void script_add_generated(struct script_run *run, const char *path, const char *contents);
void script_note_absence(struct script_run *run, enum absence_kind kind, const char *name, struct script_place place);
/* The name may be followed by its parameters or value, as it is after `-D`. */
void script_doubt_macro(struct script_run *run, const char *name, struct script_place place);

/* The interpreters. */

void interpret_cmake(struct script_run *run);
void interpret_make(struct script_run *run);

#endif
