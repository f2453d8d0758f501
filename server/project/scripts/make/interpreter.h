/* What the parts of the Make interpreter share. Like Make, it first reads the Makefiles into variables and rules, and
 * then walks from the goals to the recipes, as if every file were out of date. All is in the run's scratch arena. */
#ifndef XSPACED_SERVER_PROJECT_SCRIPTS_MAKE_INTERPRETER_H
#define XSPACED_SERVER_PROJECT_SCRIPTS_MAKE_INTERPRETER_H

#include "server/project/scripts/make/syntax.h"
#include "server/project/scripts/run.h"
#include "support/buffer.h"

/* A later origin overrides an earlier one. */
enum origin {
    ORIGIN_UNDEFINED,
    ORIGIN_DEFAULT,
    ORIGIN_ENVIRONMENT,
    ORIGIN_FILE,
    ORIGIN_COMMAND_LINE,
    ORIGIN_OVERRIDE,
    ORIGIN_AUTOMATIC,
};

struct make_variable {
    const char *name;
    struct text value;
    size_t capacity; /* of the value's memory, if the variable owns it and so can append in place */
    enum origin origin;
    bool is_recursive; /* its value is expanded at each use */
    bool is_derived;   /* it was last given a value that refers to something */
    bool is_exported, is_being_expanded;
    struct make_variable *outer; /* the next local variable */
};

struct make_command {
    const char *text;
    struct script_place place;
};

struct make_rule {
    const char *pattern;       /* the target of a pattern rule, or the target pattern of a static one; or NULL */
    const char *prerequisites; /* expanded once */
    ARRAY(struct make_command) *recipe;
};

/* A file that a rule names, or that the walk has come to. */
struct make_file {
    const char *name;
    ARRAY(struct make_rule) rules;
    ARRAY(struct make_assignment) assignments; /* of its target-specific variables */
    bool is_phony, is_prerequisite;
    enum { HEADER_UNSEEN, HEADER_PRESENT, HEADER_ABSENT } header; /* whether it is on the disk, if it is one */
    const char *path; /* where it was found; NULL until the walk comes to it */
};

typedef ARRAY(struct make_file *) make_files;

struct make_vpath {
    const char *pattern, *folders;
};

/* What the recipes of a run compile and link, those of its recursive calls of Make included. */
struct make_products {
    ARRAY(struct compilation *) compilations;
    struct map by_object;  /* to the compilation that last wrote it */
    struct map seen_calls; /* of Make */
    struct map seen_makefiles, seen_branches, seen_targets;
    bool is_past_default_goal;
    bool is_tentative; /* the recipes at hand only show how a file would be built, and so give fallbacks */
};

/* One call of Make. */
struct make {
    struct script_run *run;
    struct arena *arena;
    struct make_products *products;
    struct make *caller;   /* NULL at the top */
    const char *directory; /* where it runs */
    struct script_place place;
    unsigned evaluations; /* of `$(eval ...)` around the statement at hand, which keep their own place */

    struct map variables;
    struct make_variable *locals; /* of `call`, `foreach`, targets and recipes, the innermost first */
    bool exports_all;
    unsigned undecided_conditionals; /* around the statement at hand */
    struct map conditional_words;    /* those of the branches that were not taken */

    struct map files;
    make_files targets;  /* that have explicit rules or their own variables, in order */
    make_files patterns; /* that have pattern-specific variables */
    ARRAY(struct make_rule) pattern_rules;
    ARRAY(struct make_vpath) vpaths;
};

/* interpreter.c */

/* Interprets `make ARGUMENTS`. `environment` has the NAME=VALUE words that stand before the command. */
void make_call(struct make *caller, const char *directory, const string_list *environment,
               const string_list *arguments);

/* variables.c */

/* Never returns NULL: a name that has no value has ORIGIN_UNDEFINED. */
struct make_variable *make_variable(struct make *make, const char *name);
/* The variable lasts until `locals` is set back. Its value is not copied, and is not expanded again. */
struct make_variable *make_push_local(struct make *make, const char *name, const char *value);
/* Expands the name, and the value too if it is simple, as Make does when it reads an assignment. */
struct make_assignment make_prepare_assignment(struct make *make, struct make_assignment assignment);
/* Carries out a prepared assignment. */
void make_assign(struct make *make, struct make_variable *variable, const struct make_assignment *assignment,
                 enum origin origin);

/* Gives a variable a value that is not expanded again. */
void make_set(struct make *make, const char *name, const char *value);

/* These give UNKNOWN once the budget is spent. */
void make_expand_into(struct make *make, struct buffer *out, struct text text);
void make_expand_variable(struct make *make, struct buffer *out, struct make_variable *variable);
const char *make_expand(struct make *make, const char *text);
/* Appends to an expansion, and pays for it. */
void make_emit(struct make *make, struct buffer *out, struct text text);

/* functions.c */

/* Returns false if the text between a reference's brackets is no call of a function. */
bool make_call_function(struct make *make, struct buffer *out, struct text reference);
string_list make_words(struct make *make, const char *text);
/* Joins the words from `first` on with spaces. */
const char *make_joined(struct make *make, const string_list *words, size_t first);
/* Returns what the pattern's `%` stands for in the word, or NULL if they do not match. */
const char *make_match(struct make *make, const char *pattern, const char *word);
const char *make_with_stem(struct make *make, const char *pattern, const char *stem);
/* These are `subst` and `patsubst`. */
void make_replace(struct make *make, struct buffer *out, const char *from, const char *to, const char *text);
void make_substitute(struct make *make, struct buffer *out, const char *pattern, const char *replacement,
                     const char *text);
/* Lists the files that match a shell pattern, by relative names if the pattern is relative. */
string_list make_glob(struct make *make, const char *pattern, bool is_recursive);
/* This is like `make_glob`, but a name without wildcards stands for itself, whether or not it exists. */
string_list make_expand_wildcards(struct make *make, const char *name);

/* conditions.c */

void make_read_conditional(struct make *make, const struct make_conditional *conditional, struct make_rule *open_rule);
/* Returns whether the value is empty, or is the output of a probe that is not known. */
bool make_is_likely_empty(const char *value);
/* Notes the macros that the text defines as uncertain. */
void make_doubt_macros(struct make *make, struct text text);
/* Returns the value with UNKNOWN in each of its flags that chooses a standard or an architecture. */
const char *make_without_versions(struct make *make, const char *value);

/* statements.c */

/* `open_rule` is the rule that a line with a tab would add to. Its recipe is NULL if there is none. */
void make_read_statements(struct make *make, const struct make_statement *first, struct make_rule *open_rule);
void make_read_text(struct make *make, const char *text);
/* Returns false if there is no such file. */
bool make_read_file(struct make *make, const char *name);
struct make_file *make_file_named(struct make *make, const char *name);
/* Notes a folder that lacks a Makefile, if it is empty, as that of a submodule is until it is fetched. */
void make_note_missing(struct make *make, const char *folder);

/* goals.c */

/* Returns the path by which recipes know the file. */
const char *make_update(struct make *make, const char *name);
/* Walks the recipe of each pattern rule, for a source that is named by the pattern itself. */
void make_try_pattern_rules(struct make *make);

/* headers.c */

/* Adds the recipe's target to the generated files, if it is a header and this simple command shows its text. */
void make_read_header_command(struct make *make, const string_list *words);

/* recipes.c */

/* Notes what an expanded line of a recipe compiles and links, and follows its calls of Make. */
void make_read_command(struct make *make, const char *line);
/* Moves the products into the run's configuration. */
void make_report_products(const struct make *make);

#endif
