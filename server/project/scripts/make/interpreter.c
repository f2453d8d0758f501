/* One call of Make: its command line, what is built into it, and the goals that are walked. */
#include "server/project/scripts/make/shell.h"

#include "analysis/compilers/toolchain/words.h"
#include "support/path.h"

static const char built_in_variables[] = "CC = cc\nCXX = g++\nAR = ar\nARFLAGS = rv\nLD = ld\nRM = rm -f\n"
                                         "SHELL := /bin/sh\nMAKE := make\nMAKE_VERSION := 4.3\n"
                                         "OUTPUT_OPTION = -o $@\n"
                                         "COMPILE.c = $(CC) $(CFLAGS) $(CPPFLAGS) $(TARGET_ARCH) -c\n"
                                         "COMPILE.cc = $(CXX) $(CXXFLAGS) $(CPPFLAGS) $(TARGET_ARCH) -c\n"
                                         "COMPILE.cpp = $(COMPILE.cc)\n"
                                         "LINK.o = $(CC) $(LDFLAGS) $(TARGET_ARCH)\n"
                                         "LINK.cc = $(CXX) $(CXXFLAGS) $(CPPFLAGS) $(LDFLAGS) $(TARGET_ARCH)\n"
                                         "LINK.cpp = $(LINK.cc)\n"
                                         "@D = $(patsubst %/,%,$(dir $@))\n@F = $(notdir $@)\n"
                                         "<D = $(patsubst %/,%,$(dir $<))\n<F = $(notdir $<)\n"
                                         "*D = $(patsubst %/,%,$(dir $*))\n*F = $(notdir $*)\n"
                                         "^D = $(patsubst %/,%,$(dir $^))\n^F = $(notdir $^)\n";

static const char built_in_rules[] = "%: %.o; $(LINK.o) $^ $(LOADLIBES) $(LDLIBS) -o $@\n"
                                     "%: %.cc; $(LINK.cc) $^ $(LOADLIBES) $(LDLIBS) -o $@\n"
                                     "%: %.cpp; $(LINK.cpp) $^ $(LOADLIBES) $(LDLIBS) -o $@\n"
                                     "%.o: %.c; $(COMPILE.c) $(OUTPUT_OPTION) $<\n"
                                     "%.o: %.cc; $(COMPILE.cc) $(OUTPUT_OPTION) $<\n"
                                     "%.o: %.cpp; $(COMPILE.cpp) $(OUTPUT_OPTION) $<\n";

/* Where the rules are in a file that is missing, such as a framework's, the names of variables still tell much. */
static const char usual_flags[] = "$(CPPFLAGS) $(INCLUDES) $(NVCCFLAGS) $(NVCC_FLAGS) $(NVFLAGS) $(CUDAFLAGS) "
                                  "$(CUDA_FLAGS) $(CUFLAGS) $(HIPFLAGS) $(HIPCCFLAGS) $(HIPCC_FLAGS)";

struct command_line {
    const char *directory;
    string_list makefiles, goals, assignments;
};

static struct command_line read_command_line(struct arena *arena, const char *directory, const string_list *arguments) {
    struct command_line line = {.directory = directory};
    struct word_cursor cursor = {arguments, 0};
    for (const char *word; (word = words_take(&cursor));) {
        bool names_folder = word_starts_with_any(word, "-C --directory");
        if (names_folder || word_starts_with_any(word, "-f --file --makefile")) {
            const char *value = word[1] == '-' ? strchrnul(word, '=') : word + 2;
            value = *value ? value + (*value == '=') : words_take(&cursor);
            if (value && names_folder) line.directory = path_resolve(arena, line.directory, value);
            if (value && !names_folder) array_push(arena, &line.makefiles, value);
        } else if (*word != '-' && !word_is_number(word)) {
            array_push(arena, strchr(word, '=') ? &line.assignments : &line.goals, word);
        }
    }
    return line;
}

static void set_variables(struct make *make, const string_list *assignments, enum origin origin) {
    array_each (text, assignments) {
        const struct make_statement *statement = make_parse(make->arena, *text);
        if (!script_spend(make->run, 4) || !statement || statement->kind != MAKE_ASSIGNMENT) continue;
        struct make_assignment assignment = make_prepare_assignment(make, statement->assignment);
        assignment.exports = true;
        make_assign(make, make_variable(make, assignment.name), &assignment, origin);
    }
}

/* Returns false if there is no Makefile. */
static bool read_makefiles(struct make *make, const struct command_line *line) {
    make_read_text(make, built_in_variables);
    make->place = (struct script_place){make->run->script, 1};
    make_set(make, "CURDIR", make->directory);
    make_set(make, "PWD", make->directory);
    make_set(make, "MAKECMDGOALS", make_joined(make, &line->goals, 0));
    bool has_read = false;
    array_each (name, &line->makefiles) has_read |= make_read_file(make, *name);
    if (!line->makefiles.count)
        has_read =
            make_read_file(make, "GNUmakefile") || make_read_file(make, "makefile") || make_read_file(make, "Makefile");
    if (has_read) make_read_text(make, built_in_rules);
    return has_read;
}

/* A target that only an option adds to the build is meant to be built with that option, which may define macros. */
static void update_other_targets(struct make *make, bool are_conditional) {
    make->products->is_tentative = are_conditional;
    for (size_t index = 0; index < make->targets.count; index++) {
        const char *name = make->targets.items[index]->name;
        if ((map_get_string(&make->conditional_words, name) != NULL) == are_conditional) make_update(make, name);
    }
}

static void update_goals(struct make *make, string_list goals) {
    if (!goals.count) goals = make_words(make, make_expand(make, "$(.DEFAULT_GOAL)"));
    array_each (goal, &goals) make_update(make, *goal);
    bool was_tentative = make->products->is_tentative;
    if (!make->caller) {
        make->products->is_past_default_goal = true;
        update_other_targets(make, false);
        update_other_targets(make, true);
    }
    make->products->is_tentative = true;
    make_try_pattern_rules(make);
    make->products->is_tentative = was_tentative;
}

/* Goals such as `clean` and `install` call the same Makefiles once more, and reading those again would tell nothing. */
static bool is_worth_following(struct make *caller, const struct command_line *line) {
    struct arena *arena = caller->arena;
    struct make_products *products = caller->products;
    const char *makefile = arena_format(arena, "%s\n%s", line->directory, make_joined(caller, &line->makefiles, 0));
    const char *call = arena_format(arena, "%s\n%s\n%s", makefile, make_joined(caller, &line->goals, 0),
                                    make_joined(caller, &line->assignments, 0));
    bool is_new_makefile = map_first_sight(arena, &products->seen_makefiles, makefile, strlen(makefile));
    bool is_new_call = map_first_sight(arena, &products->seen_calls, call, strlen(call));
    bool calls_itself = equals(line->directory, caller->directory) && !caller->caller;
    return is_known(line->directory) &&
           (products->is_past_default_goal && !calls_itself ? is_new_makefile : is_new_call);
}

void make_call(struct make *caller, const char *directory, const string_list *environment,
               const string_list *arguments) {
    struct arena *arena = caller->arena;
    struct command_line line = read_command_line(arena, directory, arguments);
    if (!is_worth_following(caller, &line) || !script_enter(caller->run)) return;
    struct make make = {caller->run, arena, caller->products, caller, .directory = line.directory};
    set_variables(&make, environment, ORIGIN_ENVIRONMENT);
    set_variables(&make, &line.assignments, ORIGIN_COMMAND_LINE);
    if (read_makefiles(&make, &line))
        update_goals(&make, line.goals);
    else
        make_note_missing(caller, line.directory);
    script_leave(caller->run);
}

void interpret_make(struct script_run *run) {
    struct make make = {run, run->scratch, arena_new(run->scratch, struct make_products), .directory = run->folder};
    if (!read_makefiles(&make, &(struct command_line){0})) return;
    /* The rules that were read before a limit was passed are still worth the walk. */
    script_begin_results(run);
    update_goals(&make, (string_list){0});
    script_begin_results(run);
    make_report_products(&make);
    if (run->configuration->gpu_source_count || run->configuration->fallbacks.count) return;
    string_list words = shell_words(&make, make.directory, make_expand(&make, usual_flags));
    struct built_source usual = {run->script, COMPILER_FROM_COMMAND, run->folder,
                                 script_keep_flags(run, &words, make.place), .script = run->script};
    if (usual.flags.count) script_add_fallback(run, usual);
}
