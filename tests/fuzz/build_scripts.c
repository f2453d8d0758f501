/* The interpreters of build scripts, and the search for options. */
#include "server/project/scripts/model.h"
#include "tests/fuzz/fuzz.h"

#include "support/path.h"

/* A script that loops would otherwise take most of the fuzzer's time. */
enum { STEPS_ALLOWED = 40000 };

static void (*interpreter)(struct script_run *run);

static void interpret_briefly(struct script_run *run) {
    run->configuration->steps = SCRIPT_STEPS_LIMIT - STEPS_ALLOWED;
    interpreter(run);
    assert(run->depth == 0);
    run->configuration->steps = SEARCH_STEPS_LIMIT / 4;
}

static void check_sources(const built_sources *sources) {
    array_each (source, sources) {
        assert(*(*source)->path == '/' && *(*source)->directory == '/' && (*source)->flags.count <= SCRIPT_WORDS_LIMIT);
        array_each (flag, &(*source)->flags) assert(is_known(*flag));
    }
}

/* The first part of the input is the top script, and the others are the files a, b, c and so on. */
static void fuzz_interpreter(struct text input, const char *script, void (*interpret)(struct script_run *run)) {
    set_any_file(next_part(&input));
    set_files(input);
    interpreter = interpret;
    struct build_model model = {.script = script, .folder = "/no-such-folder", .interpret = interpret_briefly};
    const struct configuration *configuration = model_configuration_for(&model, "/no-such-folder/a.cu");
    check_sources(&configuration->sources);
    check_sources(&configuration->fallbacks);
    /* A generated header is stored under its path, which must not lead out of its folder in the cache. */
    array_each (file, &configuration->generated)
        assert(equals(file->path, path_resolve(&model.arena, "/", file->path)) && is_known(file->text.bytes));
    arena_release(&model.arena);
    set_any_file((struct text){0});
}

void fuzz_cmake(struct arena *arena, struct text input) {
    (void)arena;
    fuzz_interpreter(input, "/no-such-folder/CMakeLists.txt", interpret_cmake);
}

void fuzz_make(struct arena *arena, struct text input) {
    (void)arena;
    fuzz_interpreter(input, "/no-such-folder/Makefile", interpret_make);
}
