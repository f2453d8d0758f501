/* Runs commands: loops, functions, macros and included scripts. */
#include "server/project/scripts/cmake/targets.h"

#include "support/path.h"

/* A script that is made in memory is parsed in every run, and its tree is larger than its text. */
enum { PARSED_BYTES_PER_STEP = 16 };

struct definition {
    command_handler *handle; /* for a builtin; the rest is for a function or a macro */
    const struct command *opener;
    string_list parameters;
    const struct macro_frame *macro; /* in whose text it was defined */
};

void define_builtins(struct cmake *cmake, const struct builtin *table) {
    for (; table->names; table++) {
        struct definition *definition = arena_new(cmake->arena, struct definition);
        definition->handle = table->handle;
        string_list names = {0};
        words_split_string(cmake->arena, table->names, &names);
        array_each (name, &names) map_put_string(cmake->arena, &cmake->definitions, *name, definition);
    }
}

bool is_command(struct cmake *cmake, const char *name) { return map_get_string(&cmake->definitions, name) != NULL; }

bool is_builtin(struct cmake *cmake, const char *name) {
    const struct definition *definition = map_get_string(&cmake->definitions, name);
    return definition && definition->handle;
}

static void define(struct cmake *cmake, const struct command *opener, string_list arguments) {
    const char *name = lower_case(cmake->arena, word_at(arguments, 0));
    struct definition *definition = arena_new(cmake->arena, struct definition);
    *definition = (struct definition){NULL, opener, words_from(arguments, 1), cmake->macro};
    void *earlier = map_get_string(&cmake->definitions, name);
    if (earlier) map_put_string(cmake->arena, &cmake->definitions, arena_format(cmake->arena, "_%s", name), earlier);
    map_put_string(cmake->arena, &cmake->definitions, name, definition);
}

/* `frame` is NULL for a function. */
static void pass(struct cmake *cmake, struct macro_frame *frame, const char *name, const char *value) {
    if (!script_spend(cmake->run, 1)) return;
    if (frame)
        map_put_string(cmake->arena, &frame->parameters, name, (void *)value);
    else
        set_variable(cmake, name, value);
}

static void pass_arguments(struct cmake *cmake, struct macro_frame *frame, string_list names, string_list arguments) {
    struct arena *arena = cmake->arena;
    /* One doubtful argument says nothing against the others. */
    cmake->has_read_doubt = false;
    pass(cmake, frame, "ARGC", arena_format(arena, "%zu", arguments.count));
    pass(cmake, frame, "ARGV", join_list(arena, arguments));
    pass(cmake, frame, "ARGN", join_list(arena, words_from(arguments, names.count)));
    for (size_t index = 0; index < arguments.count; index++)
        pass(cmake, frame, arena_format(arena, "ARGV%zu", index), arguments.items[index]);
    for (size_t index = 0; index < names.count; index++)
        pass(cmake, frame, names.items[index], word_at(arguments, index));
}

static void call_defined(struct cmake *cmake, const struct definition *definition, string_list arguments) {
    const struct macro_frame *callers = cmake->macro;
    if (equals(definition->opener->name, "macro")) {
        struct macro_frame *frame = arena_new(cmake->arena, struct macro_frame);
        frame->outer = definition->macro;
        script_spend(cmake->run, 4);
        pass_arguments(cmake, frame, definition->parameters, arguments);
        cmake->macro = frame;
        run_commands(cmake, body_of(definition->opener));
    } else {
        push_scope(cmake);
        pass_arguments(cmake, NULL, definition->parameters, arguments);
        const char *script = definition->opener->place.path;
        set_variable(cmake, "CMAKE_CURRENT_FUNCTION", cmake->name);
        set_variable(cmake, "CMAKE_CURRENT_FUNCTION_LIST_DIR", path_parent(cmake->arena, script));
        cmake->macro = definition->macro;
        run_commands(cmake, body_of(definition->opener));
        cmake->flow = FLOW_NEXT;
        pop_scope(cmake);
    }
    cmake->macro = callers;
}

/* The command is probably one of a package that is not installed. It may declare a target, or set any variable that it
 * is given the name of. */
static void call_unknown(struct cmake *cmake, string_list arguments) {
    const char *verb = strstr(cmake->name, "_add_");
    if (verb && word_is_among(verb, "_add_library _add_executable _add_module")) {
        string_list rest = words_from(arguments, equals(word_at(arguments, 0), "NAME"));
        add_target(cmake, word_at(rest, 0), "SHARED_LIBRARY", words_from(rest, 1));
        return;
    }
    array_each (word, &arguments)
        if (is_name(*word) && !get_variable(cmake, *word)) variable_named(cmake, *word)->is_doubtful = true;
}

void call_command(struct cmake *cmake, const char *name, string_list arguments) {
    if (!script_enter(cmake->run)) return;
    const struct definition *definition = map_get_string(&cmake->definitions, name);
    /* A builtin that a script has replaced is still there, with an underscore before its name. */
    cmake->name = definition && definition->handle ? name + strspn(name, "_") : name;
    if (!definition)
        call_unknown(cmake, arguments);
    else if (definition->handle)
        definition->handle(cmake, arguments);
    else
        call_defined(cmake, definition, arguments);
    script_leave(cmake->run);
}

/* Returns whether the loop goes on. */
static bool run_iteration(struct cmake *cmake, const struct command *opener) {
    run_commands(cmake, body_of(opener));
    bool goes_on = cmake->flow == FLOW_NEXT || cmake->flow == FLOW_CONTINUE;
    if (cmake->flow != FLOW_RETURN) cmake->flow = FLOW_NEXT;
    return goes_on && script_spend(cmake->run, 1);
}

static string_list range_items(struct cmake *cmake, string_list bounds) {
    string_list items = {0};
    if (!is_known(join_list(cmake->arena, bounds))) return items;
    long first = bounds.count > 1 ? (int)strtol(bounds.items[0], NULL, 10) : 0;
    long last = (int)strtol(word_at(bounds, bounds.count > 1), NULL, 10);
    long step = (int)strtol(word_at(bounds, 2), NULL, 10);
    if (!step) step = last < first ? -1 : 1;
    for (long at = first; (step > 0 ? at <= last : at >= last) && script_spend(cmake->run, 1); at += step)
        array_push(cmake->arena, &items, arena_format(cmake->arena, "%ld", at));
    return items;
}

static string_list loop_items(struct cmake *cmake, string_list words) {
    if (equals(word_at(words, 0), "RANGE")) return range_items(cmake, words_from(words, 1));
    if (!equals(word_at(words, 0), "IN")) return words;
    string_list items = {0};
    size_t literal = find_keyword(words, "ITEMS");
    for (size_t index = 2; index < literal; index++) {
        string_list list = list_items_with_empty(cmake->arena, get_variable(cmake, words.items[index]));
        if (!script_spend(cmake->run, list.count / 4)) break;
        array_each (item, &list) array_push(cmake->arena, &items, *item);
    }
    for (size_t index = literal + 1; index < words.count; index++) array_push(cmake->arena, &items, words.items[index]);
    return items;
}

struct loop_variable {
    const char *name;
    string_list items;
    const char *earlier;
};

static void run_foreach(struct cmake *cmake, const struct command *opener, string_list arguments) {
    ARRAY(struct loop_variable) variables = {0};
    size_t zip = find_keyword(arguments, "ZIP_LISTS"), count = 0;
    for (size_t index = zip + 1; index < arguments.count; index++) {
        size_t position = index - zip - 1;
        const char *name = zip == 2 ? arena_format(cmake->arena, "%s_%zu", arguments.items[0], position)
                                    : word_at(arguments, position);
        string_list items = list_items_with_empty(cmake->arena, get_variable(cmake, arguments.items[index]));
        if (!script_spend(cmake->run, items.count / 4)) return;
        array_push(cmake->arena, &variables, (struct loop_variable){name, .items = items});
    }
    if (!variables.count)
        array_push(cmake->arena, &variables,
                   (struct loop_variable){word_at(arguments, 0), .items = loop_items(cmake, words_from(arguments, 1))});
    array_each (variable, &variables) {
        variable->earlier = get_variable(cmake, variable->name);
        if (variable->items.count > count) count = variable->items.count;
    }
    for (size_t index = 0; index < count && script_spend(cmake->run, variables.count); index++) {
        cmake->has_read_doubt = false;
        cmake->last_reading = (struct reading){0};
        array_each (variable, &variables) set_variable(cmake, variable->name, word_at(variable->items, index));
        if (!run_iteration(cmake, opener)) break;
    }
    array_each (variable, &variables) set_variable(cmake, variable->name, variable->earlier);
}

static void run_while(struct cmake *cmake, const struct command *opener) {
    /* A loop that waits for an unknown value to change would never end. */
    enum { GUESSED_ITERATIONS_LIMIT = 64 };
    for (int guesses = 0; guesses < GUESSED_ITERATIONS_LIMIT;) {
        struct verdict verdict = judge_condition(cmake, opener);
        if (!verdict.holds || !run_iteration(cmake, opener)) return;
        guesses += verdict.is_guess;
    }
}

static void propagate(struct cmake *cmake, string_list arguments) {
    string_list names = words_from(arguments, find_keyword(arguments, "PROPAGATE") + 1);
    array_each (name, &names) set_in_parent_scope(cmake, *name, get_variable(cmake, *name));
}

static void run_scoped_block(struct cmake *cmake, const struct command *opener, string_list arguments) {
    bool has_scope = !has_keyword(arguments, "SCOPE_FOR") || has_keyword(arguments, "VARIABLES");
    if (has_scope) push_scope(cmake);
    run_commands(cmake, body_of(opener));
    if (!has_scope) return;
    propagate(cmake, arguments);
    pop_scope(cmake);
}

static void run_block(struct cmake *cmake, const struct command *opener, const struct command *end) {
    if (!script_enter(cmake->run)) return;
    if (equals(opener->name, "if"))
        run_if(cmake, opener, end);
    else if (equals(opener->name, "while"))
        run_while(cmake, opener);
    else if (equals(opener->name, "foreach"))
        run_foreach(cmake, opener, expand_arguments(cmake, opener));
    else if (equals(opener->name, "block"))
        run_scoped_block(cmake, opener, expand_arguments(cmake, opener));
    else
        define(cmake, opener, expand_arguments(cmake, opener));
    script_leave(cmake->run);
}

void run_commands(struct cmake *cmake, struct commands commands) {
    const struct command *caller = cmake->command;
    for (const struct command *command = commands.first;
         command < commands.end && cmake->flow == FLOW_NEXT && script_spend(cmake->run, 1);
         command = closing_command(command) + 1) {
        cmake->command = command;
        cmake->has_read_doubt = false;
        cmake->last_reading = (struct reading){0};
        if (command->next_part)
            run_block(cmake, command, commands.end);
        else
            call_command(cmake, command->name, expand_arguments(cmake, command));
    }
    cmake->command = caller;
}

static const struct commands *parsed_script(struct cmake *cmake, const char *path) {
    const char *written = written_text(cmake, path);
    struct script_file *file = written ? &(struct script_file){as_text(written), NULL} : script_read(cmake->run, path);
    if (!file || file->parsed) return file ? file->parsed : NULL;
    struct arena *arena = written ? cmake->arena : cmake->run->arena;
    if (written) script_spend(cmake->run, file->text.length / PARSED_BYTES_PER_STEP);
    struct commands *commands = file->parsed = arena_new(arena, struct commands);
    *commands = cmake_parse(arena, path, file->text.bytes);
    return commands;
}

static void set_current_script(struct cmake *cmake, const char *path) {
    cmake->has_read_doubt = false;
    set_variable(cmake, "CMAKE_CURRENT_LIST_FILE", path);
    set_variable(cmake, "CMAKE_CURRENT_LIST_DIR", path_parent(cmake->arena, path));
}

bool run_script(struct cmake *cmake, const char *path) {
    const struct commands *commands = parsed_script(cmake, path);
    if (!commands) return false;
    const char *includer = variable_or_empty(cmake, "CMAKE_CURRENT_LIST_FILE");
    const struct macro_frame *macro = cmake->macro;
    cmake->macro = NULL;
    set_current_script(cmake, path);
    run_commands(cmake, *commands);
    cmake->flow = FLOW_NEXT;
    set_current_script(cmake, includer);
    cmake->macro = macro;
    return true;
}

const char *find_module(struct cmake *cmake, const char *name) {
    string_list folders = list_items(cmake->arena, get_variable(cmake, "CMAKE_MODULE_PATH"));
    array_each (folder, &folders) {
        const char *path = source_path(cmake, arena_format(cmake->arena, "%s/%s.cmake", *folder, name));
        if (path_exists(cmake, path)) return path;
    }
    return NULL;
}

static void handle_include(struct cmake *cmake, string_list arguments) {
    const char *name = word_at(arguments, 0);
    bool is_module = *name != '/' && !ends_with(name, ".cmake");
    const char *path = is_module ? find_module(cmake, name) : NULL;
    if (!path && word_is_among(name, "FindCUDA FindCUDAToolkit FindOpenMP FindMPI")) {
        call_command(cmake, "find_package", list_items(cmake->arena, name + strlen("Find")));
        return;
    }
    if (!path && equals(name, "CTest")) declare_option(cmake, "BUILD_TESTING", "ON");
    if (!path) path = source_path(cmake, name);
    bool is_found = run_script(cmake, path);
    if (has_keyword(arguments, "RESULT_VARIABLE"))
        set_variable(cmake, word_after(arguments, "RESULT_VARIABLE"), is_found ? path : "NOTFOUND");
    const char *folder = path_parent(cmake->arena, path);
    if (!is_found && ends_with(name, ".cmake") && !has_keyword(arguments, "OPTIONAL") &&
        !script_glob(cmake->run, path_resolve(cmake->arena, folder, "*"), false).count)
        script_note_absence(cmake->run, ABSENT_FOLDER, folder, cmake->command->place);
}

static void handle_include_guard(struct cmake *cmake, string_list arguments) {
    const char *mark = arena_format(cmake->arena, "guard of %s", variable_or_empty(cmake, "CMAKE_CURRENT_LIST_FILE"));
    if (get_variable(cmake, mark)) cmake->flow = FLOW_RETURN;
    set_variable(cmake, mark, "TRUE");
    if (has_keyword(arguments, "GLOBAL")) declare_option(cmake, mark, "TRUE");
}

static void handle_jump(struct cmake *cmake, string_list arguments) {
    propagate(cmake, arguments);
    cmake->flow = equals(cmake->name, "return")  ? FLOW_RETURN
                  : equals(cmake->name, "break") ? FLOW_BREAK
                                                 : FLOW_CONTINUE;
}

static void handle_language(struct cmake *cmake, string_list arguments) {
    if (equals(word_at(arguments, 0), "CALL")) {
        call_command(cmake, lower_case(cmake->arena, word_at(arguments, 1)), words_from(arguments, 2));
    } else if (equals(word_at(arguments, 0), "EVAL")) {
        const char *code = join_with(cmake->arena, words_from(arguments, 2), " ");
        if (script_spend(cmake->run, strlen(code) / PARSED_BYTES_PER_STEP))
            run_commands(cmake, cmake_parse(cmake->arena, cmake->command->place.path, code));
    }
}

/* An error does not end the run, since its cause may be only that something is unknown here. */
static void handle_message(struct cmake *cmake, string_list arguments) {
    if (word_is_among(word_at(arguments, 0), "FATAL_ERROR SEND_ERROR")) note_error(cmake);
}

static void ignore_command(struct cmake *cmake, string_list arguments) {
    (void)cmake;
    (void)arguments;
}

const struct builtin control_commands[] = {
    {"include", handle_include},
    {"include_guard", handle_include_guard},
    {"return break continue", handle_jump},
    {"cmake_language", handle_language},
    {"message", handle_message},
    {"cmake_policy install export add_test enable_testing set_tests_properties add_dependencies mark_as_advanced "
     "source_group link_directories add_link_options target_link_options target_link_directories define_property "
     "target_precompile_headers add_feature_info feature_summary set_package_properties cmake_print_variables "
     "configure_package_config_file write_basic_package_version_file gtest_discover_tests variable_watch",
     ignore_command},
    {0},
};
