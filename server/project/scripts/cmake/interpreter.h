/* The state of one run of the CMake interpreter, and what its parts ask of each other. Private to this folder.
 * Everything lives in the run's scratch arena, and a string never changes once it is shared. */
#ifndef XSPACED_SERVER_PROJECT_SCRIPTS_CMAKE_INTERPRETER_H
#define XSPACED_SERVER_PROJECT_SCRIPTS_CMAKE_INTERPRETER_H

#include "analysis/compilers/toolchain/words.h"
#include "server/project/scripts/cmake/regex.h"
#include "server/project/scripts/cmake/syntax.h"
#include "server/project/scripts/cmake/values.h"
#include "support/buffer.h"

/* The compiler's own default says nothing of what the code needs, so these are the GPUs of a guessed command. */
#define GUESSED_CUDA_ARCHITECTURE "90"
#define GUESSED_HIP_ARCHITECTURE "gfx90a"

/* Sets of choices, any one of which would have some effect. */
typedef ARRAY(choice_list) alternatives;

struct variable {
    const char *name;
    struct binding *binding; /* the innermost */
    const char *cached;      /* NULL if the cache has no such entry */
    bool is_option;          /* the user may give the cache entry a value */
    bool is_assigned;        /* by some script, at some time */
    bool is_doubtful;        /* its value follows from a guess */
    alternatives setters;    /* would lead to a branch that sets it, and that was not taken */
    /* The last value that was appended to. While nothing else points to it, the next append may use its spare room. */
    struct growing_text {
        char *bytes;
        size_t length, capacity;
    } growing;
};

/* A value, with what could make it another. */
struct reading {
    const char *value;  /* NULL if the variable is not defined */
    const char *option; /* that it is a copy of; or NULL */
    alternatives setters;
};

/* The parameters of a macro, which take the place of references in its text, and are no variables. */
struct macro_frame {
    struct map parameters;
    const struct macro_frame *outer; /* of the macro in whose text this one was defined */
};

struct cmake;
typedef void command_handler(struct cmake *cmake, string_list arguments);

/* A table of these ends with one that has no name. */
struct builtin {
    const char *names; /* with single spaces between them */
    command_handler *handle;
};

struct cmake {
    struct script_run *run;
    struct arena *arena;
    struct map variables, definitions, regexes;
    ARRAY(struct variable *) all_variables;
    struct scope *scope;
    bool cache_hides_variables; /* as it did before CMake 3.21 */

    /* The command at hand. */
    const struct command *command;
    const char *name; /* that it was called by, which tells commands with one handler apart */
    const struct macro_frame *macro;
    const struct guard *guard; /* of the innermost branch */
    enum { FLOW_NEXT, FLOW_BREAK, FLOW_CONTINUE, FLOW_RETURN } flow;
    struct reading last_reading;
    bool has_read_doubt;

    struct map visited; /* what is done only once: leads, and files with an include guard */
    struct map written; /* the files that the scripts write, by path, each as a list of pieces */
    string_list written_paths;

    struct directory *directory;
    ARRAY(struct directory *) directories;
    struct map targets_by_name;
    ARRAY(struct target *) targets;
    struct map entities;    /* the properties of sources and cache entries, and the global ones */
    size_t source_commands; /* how many commands have given a target sources */
    string_list languages;  /* that are enabled */
    const struct build *installed[LANGUAGE_HIP + 1]; /* what a bare command of each language would find */
};

/* variables.c */

struct variable *variable_named(struct cmake *cmake, const char *name);
struct reading read_variable(struct cmake *cmake, const char *name);
/* Returns NULL if the variable is not defined. */
const char *get_variable(struct cmake *cmake, const char *name);
/* Returns the value of the variable whose name the format gives, or an empty string. */
const char *variable_or_empty(struct cmake *cmake, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Lists the names of all that are defined. */
const char *defined_variables(struct cmake *cmake);
/* A value of NULL unsets the variable. */
void set_variable(struct cmake *cmake, const char *name, const char *value);
/* The separator goes between the old value and the new, unless the old one is empty. */
void append_to_variable(struct cmake *cmake, const char *name, const char *separator, const char *added);
void set_in_parent_scope(struct cmake *cmake, const char *name, const char *value);
void set_prefixed(struct cmake *cmake, const char *prefix, const char *suffix, const char *value);
void set_number(struct cmake *cmake, const char *name, long long number);
/* Sets the variable to what a usual machine would give, where only running something could tell. */
void set_guess(struct cmake *cmake, const char *name, const char *value);
/* Makes an entry of the cache that the user may override. An entry that exists keeps its value. */
void declare_option(struct cmake *cmake, const char *name, const char *value);
/* Sets NAME and its `_MAJOR`, `_MINOR` and `_PATCH`. */
void set_version(struct cmake *cmake, const char *name, const char *version);
void push_scope(struct cmake *cmake);
void pop_scope(struct cmake *cmake);
const char *environment_variable(struct cmake *cmake, const char *name);

/* expansion.c */

/* Replaces the references and escapes in the text of an argument. */
const char *expand_references(struct cmake *cmake, const char *text);
void expand_argument(struct cmake *cmake, const struct argument *argument, string_list *values);
string_list expand_arguments(struct cmake *cmake, const struct command *command);
/* Charges the run for the text, and moves it to the arena. Past a limit the result is unknown. */
const char *finish_text(struct cmake *cmake, struct buffer *text);

/* conditions.c */

struct verdict {
    bool holds;
    bool is_guess;      /* it rests on a value that is unknown or doubtful */
    bool is_variable;   /* it rests on something besides constants */
    alternatives flips; /* would give the opposite verdict */
};

struct verdict judge_condition(struct cmake *cmake, const struct command *command);
/* Each set of the result has one set of either side. */
alternatives combine_alternatives(struct cmake *cmake, alternatives one, alternatives other);
alternatives only_choice(struct cmake *cmake, const char *name, const char *value);
/* Offers each value that the option does not have now as a lead. */
void offer_values(struct cmake *cmake, const char *option, string_list values);

/* branches.c */

/* Runs an `if` block. `end` is that of the commands that it stands among. */
void run_if(struct cmake *cmake, const struct command *opener, const struct command *end);
/* Notes that the scripts would stop here, and what might avoid that. */
void note_error(struct cmake *cmake);

/* control.c */

void run_commands(struct cmake *cmake, struct commands commands);
void call_command(struct cmake *cmake, const char *name, string_list arguments);
bool is_command(struct cmake *cmake, const char *name);
bool is_builtin(struct cmake *cmake, const char *name);
void define_builtins(struct cmake *cmake, const struct builtin *table);
/* Runs a script in the current scope. Returns false if there is none at the path. */
bool run_script(struct cmake *cmake, const char *path);
/* Returns the path of NAME.cmake in the project's module path, or NULL. */
const char *find_module(struct cmake *cmake, const char *name);

/* strings.c, lists.c, arithmetic.c */

/* Searches the text, and sets the variables that hold the groups. */
bool match_regex(struct cmake *cmake, const char *pattern, const char *text);
const struct regex *compiled_regex(struct cmake *cmake, const char *pattern);
const char *replace_regex(struct cmake *cmake, const char *pattern, const char *replacement, const char *text);
/* Keeps the items that match if the mode is INCLUDE, and otherwise the rest. */
void filter_items(struct cmake *cmake, string_list *items, const char *mode, const char *pattern);

/* files.c, templates.c */

const char *source_path(struct cmake *cmake, const char *path);
const char *binary_path(struct cmake *cmake, const char *path);
/* These see the files that the scripts have written too. The text is NULL if there is no such file. */
bool path_exists(struct cmake *cmake, const char *path);
const char *text_of_file(struct cmake *cmake, const char *path);
/* Returns NULL unless the scripts have written the file. */
const char *written_text(struct cmake *cmake, const char *path);
void write_file(struct cmake *cmake, const char *path, const char *text);
void copy_file(struct cmake *cmake, const char *from, const char *to);
bool may_be_header(const char *path);
/* Adds the headers that the scripts have written to the run's configuration. */
void report_written_headers(struct cmake *cmake);
/* `options` are those of `configure_file`. */
const char *configure_text(struct cmake *cmake, const char *text, string_list options);

/* toolchain.c, packages.c */

/* Sets what CMake knows before it reads a script, as it would be on this machine. */
void describe_machine(struct cmake *cmake);

/* If none is installed, the folder and the version are the usual ones. */
struct gpu_toolkit {
    const char *root, *version;
    bool is_installed;
};

struct gpu_toolkit describe_toolkit(struct cmake *cmake, enum gpu_language language);
/* Sets what a well-known package would. Returns false for any other, and for one that is missing. */
bool provide_known_package(struct cmake *cmake, const char *name, bool is_required);
/* Returns the path of the first of a list of headers that the system's folders have, or NULL. */
const char *find_system_header(struct cmake *cmake, const char *names);

extern const struct builtin variable_commands[], control_commands[], string_commands[], list_commands[],
    arithmetic_commands[], file_commands[], path_commands[], template_commands[], directory_commands[],
    target_commands[], property_commands[], toolchain_commands[], package_commands[], probe_commands[],
    download_commands[];

#endif
