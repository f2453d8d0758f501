/* What the commands of recipes compile and link. */
#include "server/project/scripts/make/shell.h"

#include "analysis/compilers/toolchain/invocation.h"
#include "analysis/compilers/toolchain/words.h"
#include "support/path.h"

#include <fnmatch.h>

struct compilation {
    struct built_source source;
    const char *object; /* NULL if the same command links it */
    ARRAY(struct built_target *) targets;
    bool is_tentative;
};

/* The command of a compiler, a linker or an archiver. Its paths are absolute. */
struct tool_command {
    string_list flags, sources, objects, libraries;
    const char *output;
    bool links, only_preprocesses;
};

/* A program that only the user or a probe names may as well be a formatter, so there the options must tell. */
static bool is_compiler(const struct invocation *invocation) {
    const string_list *arguments = &invocation->arguments;
    bool compiles = string_list_has(arguments, "-c") || string_list_has(arguments, "-dc");
    bool has_output = string_list_has(arguments, "-o");
    if (invocation->driver != DRIVER_OTHER) return true;
    if (!invocation->program || !is_known(invocation->program)) return compiles || has_output;
    const char *name = path_name(invocation->program);
    return word_is_among(name, "cc CC gcc icc icx icpc icpx ld") || contains(name, "++") ||
           word_starts_with_any(name, "gcc- mpic mpiC") || (compiles && has_output);
}

/* One flag that is unknown need not cost a list for the host compiler all the others. */
static const char *with_known_host_flags(struct make *make, const char *previous, const char *word) {
    if (is_known(word) || !word_is_among(previous, "-Xcompiler --compiler-options")) return word;
    string_list parts = make_words(make, word);
    array_retain(part, &parts, is_known(*part));
    return make_joined(make, &parts, 0);
}

static void add_sources(struct make *make, struct tool_command *command, const char *pattern) {
    string_list paths = make_expand_wildcards(make, pattern);
    array_each (path, &paths) array_push(make->arena, &command->sources, *path);
}

static struct tool_command sort_arguments(struct make *make, const struct invocation *invocation) {
    struct tool_command command = {.links = true};
    struct arena *arena = make->arena;
    struct word_cursor cursor = {&invocation->arguments, 0};
    const char *previous = "";
    for (const char *word; (word = words_take(&cursor)); previous = word) {
        bool is_file = *word != '-' && !word_is_among(previous, "-include --pre-include -MT -MF -MQ -D");
        if (word_is_among(word, "-o --output-file") && words_peek(&cursor))
            command.output = path_resolve(arena, invocation->directory, words_take(&cursor));
        else if (is_file && path_is_source(word))
            add_sources(make, &command, path_resolve(arena, invocation->directory, word));
        else if (is_file && word_is_among(path_extension(word), ".o .obj .cuo .lo"))
            array_push(arena, &command.objects, path_resolve(arena, invocation->directory, word));
        else if (is_file && word_is_among(path_extension(word), ".a .so"))
            array_push(arena, &command.libraries, path_resolve(arena, invocation->directory, word));
        else
            array_push(arena, &command.flags, with_known_host_flags(make, previous, word));
        command.links &= !word_is_among(word, "-c --compile -dc --device-c -dw --device-w -dlink --device-link -S -ptx "
                                              "--ptx -cubin --cubin -fatbin --fatbin --genco");
        command.only_preprocesses |= word_is_among(word, "-E -M -MM");
    }
    return command;
}

static const char *target_name(const struct make *make, const char *path) {
    return path_relative(make->arena, make->run->folder, path);
}

static void add_object(struct make *make, struct built_target *target, struct compilation *compilation) {
    if (compilation && !(compilation->targets.count && *array_last(&compilation->targets) == target))
        array_push(make->arena, &compilation->targets, target);
}

/* Returns NULL if an earlier command has linked the same file, perhaps with other options. */
static struct built_target *add_target(struct make *make, const char *output, const struct tool_command *command) {
    struct make_products *products = make->products;
    if (products->is_tentative || !is_known(output)) return NULL;
    if (!map_first_sight(make->arena, &products->seen_targets, output, strlen(output))) return NULL;
    struct built_target *target = script_add_target(make->run, target_name(make, output));
    array_each (library, &command->libraries)
        array_push(make->run->arena, &target->links, arena_string(make->run->arena, target_name(make, *library)));
    array_each (object, &command->objects) {
        add_object(make, target, map_get_string(&products->by_object, *object));
        if (!strchr(*object, '*') || !script_spend(make->run, products->compilations.count)) continue;
        array_each (each, &products->compilations)
            if ((*each)->object && fnmatch(*object, (*each)->object, FNM_PATHNAME) == 0)
                add_object(make, target, *each);
    }
    return target;
}

static const char *default_object(struct make *make, const char *directory, const char *source) {
    const char *name = path_name(source);
    int stem_length = (int)(strlen(name) - strlen(path_extension(name)));
    return path_resolve(make->arena, directory, arena_format(make->arena, "%.*s.o", stem_length, name));
}

static enum compiler_choice compiler_for(const struct invocation *invocation, const char *path) {
    return invocation_builds_gpu_code(invocation, path) ? invocation_compiler(invocation, path) : COMPILER_PLAIN_CPP;
}

static void read_compiler_command(struct make *make, const struct invocation *invocation) {
    struct tool_command command = sort_arguments(make, invocation);
    if (command.only_preprocesses || (!command.sources.count && !command.objects.count)) return;
    const char *output = command.output ? command.output : path_resolve(make->arena, invocation->directory, "a.out");
    struct built_target *target = command.links ? add_target(make, output, &command) : NULL;
    if (!command.sources.count) return;
    string_list flags = script_keep_flags(make->run, &command.flags, make->place);
    array_each (path, &command.sources) {
        if (!is_known(*path) || !script_spend(make->run, 2 + invocation->arguments.count / 8)) continue;
        struct compilation *compilation = arena_new(make->arena, struct compilation);
        compilation->source = (struct built_source){*path, compiler_for(invocation, *path), invocation->directory,
                                                    flags, .script = make->place.path};
        compilation->is_tentative = make->products->is_tentative;
        array_push(make->arena, &make->products->compilations, compilation);
        if (target) add_object(make, target, compilation);
        if (command.links) continue;
        compilation->object = command.output ? command.output : default_object(make, invocation->directory, *path);
        map_put_string(make->arena, &make->products->by_object, compilation->object, compilation);
    }
}

static bool is_archiver(const char *program) {
    return program && (equals(path_name(program), "ar") || ends_with(program, "-ar"));
}

static void read_simple_command(struct make *make, const char *directory, const string_list *words) {
    size_t program = 0;
    while (program < words->count && *words->items[program] != '-' && strchr(words->items[program], '=')) program++;
    if (program == words->count || word_is_among(words->items[program], "echo printf")) return;
    if (word_is_among(path_name(words->items[program]), "make gmake")) {
        make_call(make, directory, &(string_list){words->items, .count = program},
                  &(string_list){words->items + program + 1, .count = words->count - program - 1});
        return;
    }
    make_read_header_command(make, words);
    struct invocation invocation;
    invocation_read(make->arena, &(struct compile_command){directory, .arguments = *words}, &invocation);
    array_each (path, &invocation.response_files.paths) script_read(make->run, *path);
    script_spend(make->run, invocation.arguments.count);
    if (is_compiler(&invocation)) {
        read_compiler_command(make, &invocation);
    } else if (is_archiver(invocation.program)) {
        struct tool_command command = sort_arguments(make, &invocation);
        const char *archive = words_take(&(struct word_cursor){&command.libraries, 0});
        command.libraries.count = 0;
        if (archive) add_target(make, archive, &command);
    }
}

static void read_commands(struct make *make, struct word_cursor *commands, const char *directory);

/* `words` is `for NAME in VALUE...`. It reads the commands up to the loop's `done` once for each value. */
static void read_loop(struct make *make, struct word_cursor *commands, const char *directory,
                      const string_list *words) {
    struct make_variable *variable = make_push_local(make, arena_format(make->arena, "$%s", words->items[1]), "");
    size_t body = commands->next;
    for (size_t index = 3; index < words->count; index++) {
        string_list values = make_expand_wildcards(make, words->items[index]);
        array_each (each, &values) {
            variable->value = as_text(*each);
            commands->next = body;
            read_commands(make, commands, directory);
        }
    }
    make->locals = variable->outer;
}

/* Stops after the `done` or the parenthesis that ends a loop or a subshell. */
static void read_commands(struct make *make, struct word_cursor *commands, const char *directory) {
    if (!script_enter(make->run)) return;
    for (const char *command;
         (command = words_take(commands)) && !word_is_among(command, "done )") && script_spend(make->run, 2);) {
        string_list words = shell_words(make, directory, command);
        if (equals(command, "("))
            read_commands(make, commands, directory);
        else if (words.count == 2 && equals(words.items[0], "cd"))
            directory = path_resolve(make->arena, directory, words.items[1]);
        else if (words.count > 3 && equals(words.items[0], "for"))
            read_loop(make, commands, directory, &words);
        else if (is_known(directory))
            read_simple_command(make, directory, &words);
    }
    script_leave(make->run);
}

void make_read_command(struct make *make, const char *line) {
    string_list commands = shell_commands(make, line);
    read_commands(make, &(struct word_cursor){&commands, 0}, make->directory);
}

void make_report_products(const struct make *make) {
    struct script_run *run = make->run;
    array_each (each, &make->products->compilations) {
        struct built_source source = (*each)->source;
        if ((*each)->is_tentative) {
            if (is_built_for_gpu(&source)) script_add_fallback(run, source);
            continue;
        }
        run->configuration->enables_gpu |= is_built_for_gpu(&source);
        if (!(*each)->targets.count) script_add_source(run, source);
        array_each (target, &(*each)->targets) {
            source.target = *target;
            script_add_source(run, source);
        }
    }
}
