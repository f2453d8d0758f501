/* Prints what the tables of instructions and limits say, for the tests that hold them to the real tools.
 *
 * The arguments are a compile command. Each line of input is a PTX statement, or the name of an AMD builtin. Its line
 * of output has the number of the row that it matches, or -1, and a digit for each of the command's architectures, the
 * newest first: an `enum builtin_support`, which for PTX is never BUILTIN_DECLARED. A first line has the number of rows
 * and, for each architecture, NAME:SHARED:CONSTANT:PARAMETERS with its limits. */
#include "analysis/compilers/libraries/amd_builtins.h"
#include "analysis/compilers/libraries/assembly.h"
#include "analysis/compilers/libraries/ptx_instructions.h"
#include "analysis/compilers/toolchain/gpu_limits.h"

#include <stdio.h>

static void answer_for_ptx(struct arena *arena, const struct build *build, const char *statement) {
    const struct ptx_instruction *row = NULL;
    string_list words = opcodes_and_registers(arena, statement);
    array_each (word, &words)
        if (!row) row = ptx_instruction_named(*word);
    printf("%td ", row ? row - ptx_instruction_at(0) : -1);
    array_each (architecture, &build->architectures)
        printf("%d", !row || has_ptx_instruction(architecture->name, row) ? BUILTIN_SUPPORTED : BUILTIN_UNDECLARED);
}

static void answer_for_builtin(const struct build *build, const char *name) {
    const struct amd_builtin *row = amd_builtin_named(name);
    printf("%td ", row ? row - amd_builtin_at(0) : -1);
    array_each (architecture, &build->architectures)
        printf("%d", row ? (int)amd_builtin_support(build, architecture->name, row) : BUILTIN_SUPPORTED);
}

int main(int count, char **arguments) {
    struct arena arena = {0};
    struct compile_command command = {.directory = "/"};
    for (int index = 1; index < count; index++) array_push(&arena, &command.arguments, arguments[index]);
    struct build build;
    build_resolve(&arena, "/a.cu", &command, &(struct build_overrides){0}, &build);
    bool is_hip = build.language == LANGUAGE_HIP;
    size_t rows = 0;
    while (is_hip ? amd_builtin_at(rows) != NULL : ptx_instruction_at(rows) != NULL) rows++;
    printf("%zu", rows);
    array_each (architecture, &build.architectures)
        printf(" %s:%d:%d:%d", architecture->name, shared_memory_limit(&build, architecture), CONSTANT_LIMIT,
               parameter_limit(&build, architecture));
    for (char line[BUFSIZ]; putchar('\n'), fgets(line, sizeof line, stdin);) {
        line[strcspn(line, "\n")] = '\0';
        if (is_hip)
            answer_for_builtin(&build, line);
        else
            answer_for_ptx(&arena, &build, line);
    }
    arena_release(&arena);
    return 0;
}
