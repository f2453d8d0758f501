#include "server/cli/commands.h"
#include "server/cli/terminal.h"
#include "server/lsp/lsp.h"
#include "server/workers/queue.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

static int run(struct arena *arena, const struct options *options) {
    if (options->wants_help) return command_help(options);
    if (options->wants_version) return command_version(arena);
    switch (options->subcommand) {
    case SUBCOMMAND_CHECK: return command_check(arena, options);
    case SUBCOMMAND_DOCTOR: return command_doctor(arena, options);
    case SUBCOMMAND_EXPLAIN: return command_explain(arena, options);
    case SUBCOMMAND_PORT: return command_port(arena, options);
    case SUBCOMMAND_SPACES: return command_spaces(arena, options);
    default: return lsp_serve(&options->project);
    }
}

/* Results that were lost must not pass for none. A reader that left early, such as `head`, needs no message. */
static bool flush_results(void) {
    int error = flush_output();
    if (error && error != EPIPE) say(TONE_ERROR, "cannot write the results: %s", strerror(error));
    return !error;
}

/* libuv aborts if one of its own descriptors lands in the place of a closed standard stream. */
static void fill_standard_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", stream == STDERR_FILENO ? O_WRONLY : O_RDONLY) < 0) return;
}

int main(int count, char **arguments) {
    fill_standard_streams();
    if (count == 2 && equals(arguments[1], "--worker")) return worker_main();
    struct arena arena = {0};
    struct options options;
    int status = EXIT_TROUBLE;
    if (options_parse(&arena, count, arguments, &options)) {
        options.project.directory = options.directory;
        terminal_choose_colour(options.colour);
        status = run(&arena, &options);
    }
    if (!flush_results()) status = EXIT_TROUBLE;
    arena_release(&arena);
    return status;
}
