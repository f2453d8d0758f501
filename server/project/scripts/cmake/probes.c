/* The commands that would run a program or a compiler. None is run: each result is unknown, or is a guess. */
#include "server/project/scripts/cmake/interpreter.h"

#include "support/path.h"

/* Scripts often tell which compiler they have by asking for its version. */
static const char *output_of(struct cmake *cmake, string_list command) {
    if (!has_keyword(command, "--version") || has_keyword(command, "COMMAND")) return UNKNOWN;
    array_each (word, &command) {
        if (!word_is_among(path_name(*word), "nvcc nvcc_wrapper")) continue;
        const char *version = describe_toolkit(cmake, LANGUAGE_CUDA).version;
        return arena_format(cmake->arena,
                            "nvcc: NVIDIA (R) Cuda compiler driver\nCuda compilation tools, release %.*s, V%s",
                            (int)(strrchr(version, '.') - version), version, version);
    }
    bool is_gcc = equals(word_at(command, 0), variable_or_empty(cmake, "CMAKE_CXX_COMPILER")) &&
                  equals(variable_or_empty(cmake, "CMAKE_CXX_COMPILER_ID"), "GNU");
    return is_gcc ? arena_format(cmake->arena, "c++ (GCC) %s", variable_or_empty(cmake, "CMAKE_CXX_COMPILER_VERSION"))
                  : UNKNOWN;
}

static void make_outputs_unknown(struct cmake *cmake, string_list arguments) {
    for (size_t index = 0; index + 1 < arguments.count; index++)
        if (ends_with(arguments.items[index], "_VARIABLE") ||
            word_is_among(arguments.items[index], "RESULT RETURN_VALUE"))
            set_variable(cmake, arguments.items[index + 1], UNKNOWN);
}

static void handle_execute_process(struct cmake *cmake, string_list arguments) {
    make_outputs_unknown(cmake, arguments);
    const char *output = output_of(cmake, words_from(arguments, find_keyword(arguments, "COMMAND") + 1));
    if (!is_known(output)) return;
    set_variable(cmake, word_after(arguments, "OUTPUT_VARIABLE"), output);
    set_variable(cmake, word_after(arguments, "RESULT_VARIABLE"), "0");
}

static void handle_try(struct cmake *cmake, string_list arguments) {
    bool runs = equals(cmake->name, "try_run");
    make_outputs_unknown(cmake, arguments);
    if (runs) set_variable(cmake, word_at(arguments, 0), UNKNOWN);
    set_guess(cmake, word_at(arguments, runs), "TRUE");
}

/* The result goes into the cache, where the user may already have put one. */
static void record_check(struct cmake *cmake, const char *name, const char *value, bool is_guess) {
    if (get_variable(cmake, name)) return;
    struct variable *variable = variable_named(cmake, name);
    variable->cached = value;
    variable->is_assigned = true;
    variable->is_doubtful = is_guess;
}

/* Compilers take nearly all the flags that scripts try. */
static void handle_flag_check(struct cmake *cmake, string_list arguments) {
    record_check(cmake, last_word(arguments), "1", true);
}

static void handle_source_check(struct cmake *cmake, string_list arguments) {
    record_check(cmake, word_at(arguments, starts_with(cmake->name, "check_source") ? 2 : 1), UNKNOWN, true);
}

static void handle_symbol_check(struct cmake *cmake, string_list arguments) {
    record_check(cmake, last_word(words_between(arguments, 0, find_keyword(arguments, "LANGUAGE"))), UNKNOWN, true);
}

static void handle_header_check(struct cmake *cmake, string_list arguments) {
    const char *header = last_word(list_items(cmake->arena, word_at(arguments, 0)));
    /* The compiler has folders of its own, which are not searched here. */
    bool is_found = find_system_header(cmake, header);
    record_check(cmake, word_at(arguments, 1), is_found ? "1" : UNKNOWN, !is_found);
}

static void handle_unknown_result(struct cmake *cmake, string_list arguments) {
    set_variable(cmake, word_at(arguments, 0), UNKNOWN);
}

const struct builtin probe_commands[] = {
    {"execute_process exec_program cmake_host_system_information", handle_execute_process},
    {"try_compile try_run", handle_try},
    {"check_c_compiler_flag check_cxx_compiler_flag check_compiler_flag check_linker_flag", handle_flag_check},
    {"check_c_source_compiles check_cxx_source_compiles check_source_compiles check_c_source_runs "
     "check_cxx_source_runs check_source_runs check_type_size",
     handle_source_check},
    {"check_symbol_exists check_cxx_symbol_exists check_function_exists check_library_exists check_struct_has_member",
     handle_symbol_check},
    {"check_include_file check_include_file_cxx check_include_files", handle_header_check},
    {"cuda_select_nvcc_arch_flags cuda_detect_installed_gpus processorcount site_name test_big_endian",
     handle_unknown_result},
    {0},
};
