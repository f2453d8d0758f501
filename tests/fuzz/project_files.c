/* What a repository holds. None of it may become a flag that loads, writes or runs anything. */
#include "analysis/compilers/toolchain/invocation.h"
#include "analysis/compilers/toolchain/words.h"
#include "analysis/sources/includes/source_scan.h"
#include "server/project/database.h"
#include "server/project/settings.h"
#include "server/project/settings_edit.h"
#include "server/project/stated/statements.h"
#include "tests/fuzz/fuzz.h"

static const char folder[] = "/no-such-folder", source[] = "/no-such-folder/a.cu";

static void check_language_flag(const char *flag) {
    static const char *const acting[] = {"-fplugin",     "-fpass-plugin", "-fmodule", "-fprofile",
                                         "-ftime-trace", "-fcrash",       "-mllvm"};
    assert(starts_with(flag, "-f") || starts_with(flag, "-m") || starts_with(flag, "-O") || equals(flag, "-pthread"));
    for (size_t index = 0; index < COUNT_OF(acting); index++) assert(!starts_with(flag, acting[index]));
}

static void check_build(struct arena *arena, const struct compile_command *command,
                        const struct build_overrides *overrides) {
    struct build build;
    build_resolve(arena, source, command, overrides, &build);
    assert(build.standard && build.architecture && build_summary(arena, &build));
    for (enum pass pass = 0; pass < PASS_COUNT; pass++) {
        array_each (macro, &build.macros[pass])
            assert((starts_with(*macro, "-D") || starts_with(*macro, "-U")) && strlen(*macro) > 2);
        array_each (flag, &build.language_flags[pass]) check_language_flag(*flag);
    }
    assert(build.include_flags.count % 2 == 0);
    for (size_t index = 0; index < build.include_flags.count; index += 2) {
        assert(word_is_among(build.include_flags.items[index], "-I -isystem -iquote -idirafter"));
        assert(build.include_flags.items[index + 1][0] == '/');
    }
    /* clang's driver would read it as a response file. */
    array_each (file, &build.forced_includes) assert(**file != '@');
}

void fuzz_commands(struct arena *arena, struct text input) {
    struct compile_command command = {.directory = folder};
    words_split(arena, next_part(&input), &command.arguments);
    set_files(input);
    check_build(arena, &command, &(struct build_overrides){0});
}

void fuzz_response_files(struct arena *arena, struct text input) {
    set_files(input);
    struct compile_command command = {.directory = folder};
    words_split_string(arena, input.length % 2 ? "nvcc --options-file a,b" : "clang++ -x cuda @a", &command.arguments);
    struct invocation invocation;
    invocation_read(arena, &command, &invocation);
    assert(invocation.response_files.paths.count > 0);
    check_build(arena, &command, &(struct build_overrides){0});
}

/* One text as each kind of script, and as a source. */
void fuzz_scripts(struct arena *arena, struct text input) {
    set_any_file(input);
    struct statements statements = {arena, source, .root = folder};
    statements_gather(&statements, LANGUAGE_CUDA);
    struct compile_command command = {.directory = folder, .origin = COMMAND_GUESSED};
    array_each (flags, &statements.flags) array_push(arena, &command.stated, *flags);
    set_any_file((struct text){0});
    check_build(arena, &command, &(struct build_overrides){0});
    struct source_scan scan = source_scan(arena, input);
    array_each (query, &scan.queries) assert(strlen(query->name) < input.length);
}

static void check_problems(const struct problem_log *log, struct text input) {
    array_each (problem, &log->problems) assert(*problem->message && problem->line <= input.length + 1);
}

void fuzz_settings(struct arena *arena, struct text input) {
    struct problem_log log = {.arena = arena, .path = "/no-such-folder/.xspaced.json"};
    struct settings settings = {0};
    struct text json = {arena_copy(arena, input.bytes, input.length), input.length};
    settings_parse(&settings, json, folder, &log);
    check_problems(&log, input);
    array_each (path, &settings.databases) assert(**path == '/');
    check_build(arena, &(struct compile_command){.directory = folder}, &settings.overrides);

    json = text_without_bom(json);
    struct settings_edit edit = settings_add_flag(arena, json, "-I/added");
    assert(!edit.replacement || (edit.begin <= edit.end && edit.end <= json.length));
}

void fuzz_database(struct arena *arena, struct text input) {
    struct text json = {arena_copy(arena, input.bytes, input.length), input.length};
    struct database *database = database_parse("/no-such-folder/compile_commands.json", json);
    check_problems(&database->log, input);
    database_find(database, source);
    const gpu_entries *entries = database_gpu_entries(database);
    array_each (gpu, entries) {
        struct compile_command command = entry_command(arena, gpu->entry);
        assert(command.directory[0] == '/' && entry_source(arena, gpu->entry)[0] == '/');
        check_build(arena, &command, &(struct build_overrides){0});
    }
    database_free(database);
}
