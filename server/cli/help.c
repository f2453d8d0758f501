#include "server/cli/commands.h"

#include "analysis/driver/analysis.h"

#include <stdio.h>

#define PROJECT_OPTIONS                                                                                                \
    "  -p DIR               use this compile_commands.json, or the one in this folder\n"                               \
    "  --no-toolkit         use the built-in declarations, even if CUDA or ROCm is installed\n"
#define LAST_OPTIONS                                                                                                   \
    "  --color WHEN         auto (the default), always or never; NO_COLOR turns auto off\n"                            \
    "  -h, --help           show this help\n"
#define BUILD_OPTIONS                                                                                                  \
    "  -p DIR -p DIR...     check each file under every one of these builds that has it; up to 9\n"                    \
    "  --also COMPILER      nvcc or clang-cuda: check each command under its rules too\n"
#define COMMAND_OPTION "  -- COMMAND           use this compile command, as in: -- nvcc -std=c++20 -Iinclude\n"

static const char serve_help[] =
    "xspaced shows where CUDA and HIP code runs, and what goes wrong between host and device.\n"
    "\n"
    "Usage: xspaced [OPTION...]\n"
    "       xspaced COMMAND [ARGUMENT...]\n"
    "\n"
    "With no command it is a language server on standard input and output.\n"
    "\n"
    "Commands:\n"
    "  check [FILE...]      report the findings in some files, or in the whole project\n"
    "  doctor FILE          show how a file is analysed, and what is missing\n"
    "  explain [RULE]       explain a rule, or list them all\n"
    "  port FILE FUNCTION   list what keeps a function off the GPU, or print the edits that port it\n"
    "  spaces FILE          list where each function and lambda runs, or draw the call graph\n"
    "\n"
    "Options:\n" PROJECT_OPTIONS BUILD_OPTIONS "  --stdio              accepted for editors that pass it\n"
    "  --clientProcessId N  likewise\n"
    "  --version            show the version, and libclang's\n"
    "  -h, --help           show this help; each command has its own\n";

static const char check_help[] =
    "Usage: xspaced check [OPTION...] [FILE...] [-- COMMAND]\n"
    "\n"
    "Reports what the compiler would reject, and what would go wrong on the GPU. With no FILE, it\n"
    "checks every CUDA and HIP source of the project; with a folder, those under it.\n"
    "A header is checked through every source that includes it.\n"
    "\n"
    "Options:\n" PROJECT_OPTIONS COMMAND_OPTION BUILD_OPTIONS
    "  -j, --jobs N         check N files at once (default: the number of cores)\n"
    "  --format FORMAT      text (the default), json, sarif or github\n"
    "  --fail-on SEVERITY   warning (the default) or error: the least that gives exit status 1\n"
    "  --shard I/N          check only the Ith of N equal shares of the files, counting from 1\n"
    "  --save-summaries DIR for a shard: save its files' summaries there, and leave the link to a last step\n"
    "  --link-summaries DIR that step: check everything, with the shards' summaries in place of an analysis\n"
    "  --baseline FILE      show only the findings that this baseline does not hold\n"
    "  --no-baseline        show all findings, though the settings name a baseline\n"
    "  --write-baseline FILE\n"
    "                       record the findings there; entries for files that go unchecked stay\n"
    "  --fix                make the safe fixes, and check again\n"
    "  --diff               print those fixes as a unified diff, and change nothing\n" LAST_OPTIONS "\n"
    "Exit status: 0 if clean, 1 on an error or warning, 2 on a wrong call or an incomplete analysis.\n";

static const char doctor_help[] =
    "Usage: xspaced doctor [OPTION...] FILE [-- COMMAND]\n"
    "\n"
    "Shows the database entry, dialect, rule flags, toolkit, cache and parser arguments in use for a\n"
    "file. Then it analyses the file, and says what to do about anything that is missing.\n"
    "\n"
    "Options:\n" PROJECT_OPTIONS COMMAND_OPTION LAST_OPTIONS;

static const char explain_help[] =
    "Usage: xspaced explain [OPTION...] [RULE]\n"
    "\n"
    "Explains a rule, with code that it flags and code that it accepts. With no RULE, lists them all.\n"
    "\n"
    "Options:\n"
    "  --markdown           print Markdown; with no RULE, the page of every rule\n" LAST_OPTIONS;

static const char port_help[] =
    "Usage: xspaced port [OPTION...] FILE FUNCTION [-- COMMAND]\n"
    "\n"
    "Lists everything that keeps a function off the GPU, in all that it reaches, each with its remedy.\n"
    "FUNCTION is a name that FILE or its headers declare. To choose among several, add a scope, the\n"
    "parameters' types or a line, as in Mesh::area, 'area(float)' and area:12.\n"
    "\n"
    "Options:\n" PROJECT_OPTIONS COMMAND_OPTION "  --format FORMAT      text (the default) or json\n"
    "  --diff               print the edits that can be made as a unified diff, and change nothing\n" LAST_OPTIONS "\n"
    "Exit status: 0 if it needs only specifiers, 1 if it has obstacles, 2 on a wrong call or an\n"
    "incomplete analysis.\n";

static const char spaces_help[] =
    "Usage: xspaced spaces [OPTION...] FILE [-- COMMAND]\n"
    "\n"
    "Lists a file's functions and lambdas, each with its execution space.\n"
    "\n"
    "Options:\n" PROJECT_OPTIONS COMMAND_OPTION
    "  --format FORMAT      table (the default), json, or dot for the call graph\n" LAST_OPTIONS "\n"
    "To draw the graph: xspaced spaces --format dot FILE | dot -Tsvg > graph.svg\n";

enum exit_status command_help(const struct options *options) {
    static const char *const pages[] = {
        [SUBCOMMAND_SERVE] = serve_help,     [SUBCOMMAND_CHECK] = check_help, [SUBCOMMAND_DOCTOR] = doctor_help,
        [SUBCOMMAND_EXPLAIN] = explain_help, [SUBCOMMAND_PORT] = port_help,   [SUBCOMMAND_SPACES] = spaces_help,
    };
    fputs(pages[options->subcommand], stdout);
    return EXIT_CLEAN;
}

enum exit_status command_version(struct arena *arena) {
    printf("xspaced %s\nlibclang: %s\n", XSPACED_VERSION, analysis_libclang_version(arena));
    return EXIT_CLEAN;
}
