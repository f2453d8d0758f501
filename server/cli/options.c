#include "server/cli/options.h"

#include "server/cli/terminal.h"
#include "support/disk.h"
#include "support/path.h"

#include <stdlib.h>
#include <unistd.h>
#include <uv.h>

enum { MOST_JOBS = 1024, MOST_SHARDS = 1000000 };

enum {
    IN_SERVE = 1 << SUBCOMMAND_SERVE,
    IN_CHECK = 1 << SUBCOMMAND_CHECK,
    IN_EXPLAIN = 1 << SUBCOMMAND_EXPLAIN,
    IN_SPACES = 1 << SUBCOMMAND_SPACES,
    IN_PORT = 1 << SUBCOMMAND_PORT,
    IN_ANALYSES = IN_CHECK | IN_SPACES | IN_PORT | 1 << SUBCOMMAND_DOCTOR,
    IN_ALL = IN_SERVE | IN_ANALYSES | IN_EXPLAIN,
};

struct choice {
    const char *name;
    int value;
};

static const struct choice subcommand_names[] = {{"check", SUBCOMMAND_CHECK},     {"doctor", SUBCOMMAND_DOCTOR},
                                                 {"explain", SUBCOMMAND_EXPLAIN}, {"port", SUBCOMMAND_PORT},
                                                 {"spaces", SUBCOMMAND_SPACES},   {0}};
static const struct choice check_formats[] = {
    {"text", FORMAT_TEXT}, {"json", FORMAT_JSON}, {"sarif", FORMAT_SARIF}, {"github", FORMAT_GITHUB}, {0}};
static const struct choice spaces_formats[] = {{"table", FORMAT_TEXT}, {"json", FORMAT_JSON}, {"dot", FORMAT_DOT}, {0}};
static const struct choice port_formats[] = {{"text", FORMAT_TEXT}, {"json", FORMAT_JSON}, {0}};
static const struct choice colours[] = {{"auto", COLOUR_AUTO}, {"always", COLOUR_ALWAYS}, {"never", COLOUR_NEVER}, {0}};
static const struct choice compilers[] = {{"nvcc", COMPILER_NVCC}, {"clang-cuda", COMPILER_CLANG_CUDA}, {0}};
static const struct choice thresholds[] = {{"error", SEVERITY_ERROR}, {"warning", SEVERITY_WARNING}, {0}};

enum flag_id {
    FLAG_HELP,
    FLAG_VERSION,
    FLAG_IGNORED,
    FLAG_DATABASE,
    FLAG_ALSO,
    FLAG_NO_TOOLKIT,
    FLAG_JOBS,
    FLAG_FORMAT,
    FLAG_MARKDOWN,
    FLAG_COLOUR,
    FLAG_FAIL_ON,
    FLAG_SHARD,
    FLAG_SAVE_SUMMARIES,
    FLAG_LINK_SUMMARIES,
    FLAG_BASELINE,
    FLAG_WRITE_BASELINE,
    FLAG_NO_BASELINE,
    FLAG_FIX,
    FLAG_DIFF,
};

struct flag {
    const char *name;
    enum flag_id id;
    unsigned subcommands;
    const char *value; /* what it takes, in words; NULL for nothing */
    const struct choice *choices;
};

/* Options are not parsed by getopt_long, since it accepts abbreviations, which would then have to keep working. */
static const struct flag flags[] = {
    {"--help", FLAG_HELP, IN_ALL, NULL, NULL},
    {"-h", FLAG_HELP, IN_ALL, NULL, NULL},
    {"--version", FLAG_VERSION, IN_ALL, NULL, NULL},
    {"--stdio", FLAG_IGNORED, IN_SERVE, NULL, NULL},
    {"--clientProcessId", FLAG_IGNORED, IN_SERVE, "a process id", NULL},
    {"-p", FLAG_DATABASE, IN_SERVE | IN_ANALYSES, "a compile_commands.json or its folder", NULL},
    {"--also", FLAG_ALSO, IN_SERVE | IN_CHECK, "nvcc or clang-cuda", compilers},
    {"--no-toolkit", FLAG_NO_TOOLKIT, IN_SERVE | IN_ANALYSES, NULL, NULL},
    {"-j", FLAG_JOBS, IN_CHECK, "a number from 1 to 1024", NULL},
    {"--jobs", FLAG_JOBS, IN_CHECK, "a number from 1 to 1024", NULL},
    {"--format", FLAG_FORMAT, IN_CHECK, "text, json, sarif or github", check_formats},
    {"--format", FLAG_FORMAT, IN_SPACES, "table, json or dot", spaces_formats},
    {"--format", FLAG_FORMAT, IN_PORT, "text or json", port_formats},
    {"--markdown", FLAG_MARKDOWN, IN_EXPLAIN, NULL, NULL},
    {"--color", FLAG_COLOUR, IN_ANALYSES | IN_EXPLAIN, "auto, always or never", colours},
    {"--fail-on", FLAG_FAIL_ON, IN_CHECK, "error or warning", thresholds},
    {"--shard", FLAG_SHARD, IN_CHECK, "I/N, with I from 1 to N", NULL},
    {"--save-summaries", FLAG_SAVE_SUMMARIES, IN_CHECK, "a folder", NULL},
    {"--link-summaries", FLAG_LINK_SUMMARIES, IN_CHECK, "a folder", NULL},
    {"--baseline", FLAG_BASELINE, IN_CHECK, "a file", NULL},
    {"--write-baseline", FLAG_WRITE_BASELINE, IN_CHECK, "a file", NULL},
    {"--no-baseline", FLAG_NO_BASELINE, IN_CHECK, NULL, NULL},
    {"--fix", FLAG_FIX, IN_CHECK, NULL, NULL},
    {"--diff", FLAG_DIFF, IN_CHECK | IN_PORT, NULL, NULL},
};

struct parser {
    struct arena *arena;
    struct options *options;
    char **next, **end;
    const char *subcommand; /* as written, or NULL */
    unsigned given;         /* a bit for each flag */
};

__attribute__((format(printf, 2, 3))) static bool refuse(const struct parser *parser, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *cause = arena_vformat(parser->arena, format, arguments);
    va_end(arguments);
    const char *name = parser->subcommand;
    say(TONE_ERROR, "%s (see 'xspaced %s%s--help')", cause, name ? name : "", name ? " " : "");
    return false;
}

static bool choose(const struct choice *choices, const char *name, int *value) {
    while (choices->name && !equals(choices->name, name)) choices++;
    *value = choices->value;
    return choices->name != NULL;
}

/* Reads a number from 1 to `most`. Returns the text after it, or NULL if there is no such number. */
static const char *read_count(const char *text, unsigned most, unsigned *count) {
    size_t digits = strspn(text, "0123456789");
    unsigned long number = digits > 0 ? strtoul(text, NULL, 10) : 0;
    *count = (unsigned)number;
    return number >= 1 && number <= most ? text + digits : NULL;
}

static bool read_last_count(const char *text, unsigned most, unsigned *count) {
    const char *rest = read_count(text, most, count);
    return rest && !*rest;
}

static bool read_shard(const char *text, struct options *options) {
    unsigned number = 0;
    const char *rest = read_count(text, MOST_SHARDS, &number);
    options->shard = number - 1;
    return rest && *rest == '/' && read_last_count(rest + 1, MOST_SHARDS, &options->shard_count) &&
           number <= options->shard_count;
}

/* Returns false if the value is not one that the flag takes. */
static bool apply_flag(struct parser *parser, const struct flag *flag, const char *value) {
    struct options *options = parser->options;
    int chosen = 0;
    if (flag->choices && !choose(flag->choices, value, &chosen)) return false;
    parser->given |= 1U << flag->id;
    switch (flag->id) {
    case FLAG_HELP: options->wants_help = true; break;
    case FLAG_VERSION: options->wants_version = true; break;
    case FLAG_IGNORED: break;
    case FLAG_NO_TOOLKIT: options->project.no_toolkit = true; break;
    case FLAG_FORMAT: options->format = chosen; break;
    case FLAG_MARKDOWN: options->format = FORMAT_MARKDOWN; break;
    case FLAG_COLOUR: options->colour = chosen; break;
    case FLAG_FAIL_ON: options->fail_on = chosen; break;
    case FLAG_NO_BASELINE: options->ignores_baseline = true; break;
    case FLAG_FIX: options->fixes = options->fixes ? options->fixes : FIXES_WRITTEN; break;
    case FLAG_DIFF: options->fixes = FIXES_AS_DIFF; break;
    case FLAG_BASELINE:
    case FLAG_WRITE_BASELINE:
        options->writes_baseline = flag->id == FLAG_WRITE_BASELINE;
        options->baseline = disk_resolve(parser->arena, options->directory, value);
        return *value != '\0';
    case FLAG_SAVE_SUMMARIES:
    case FLAG_LINK_SUMMARIES:
        options->saves_summaries = flag->id == FLAG_SAVE_SUMMARIES;
        options->summaries_folder = disk_resolve(parser->arena, options->directory, value);
        return *value != '\0';
    case FLAG_JOBS: return read_last_count(value, MOST_JOBS, &options->jobs);
    case FLAG_SHARD: return read_shard(value, options);
    case FLAG_DATABASE:
        array_push(parser->arena, &options->project.databases, path_resolve(parser->arena, options->directory, value));
        return *value != '\0';
    case FLAG_ALSO: options->project.also = chosen; break;
    }
    return true;
}

/* `value` is what is joined to the flag, as in `--jobs=4` and `-j4`, or NULL. */
static const struct flag *find_flag(const char *argument, unsigned subcommands, const char **value) {
    for (const struct flag *flag = flags; flag < flags + COUNT_OF(flags); flag++) {
        if (!(flag->subcommands & subcommands) || !starts_with(argument, flag->name)) continue;
        const char *rest = argument + strlen(flag->name);
        bool is_short = flag->name[1] != '-';
        if (*rest && *rest != '=' && !(is_short && flag->value)) continue;
        *value = *rest ? rest + (*rest == '=') : NULL;
        return flag;
    }
    return NULL;
}

static bool read_flag(struct parser *parser, const char *argument) {
    const char *value = NULL;
    const struct flag *flag = find_flag(argument, 1U << parser->options->subcommand, &value);
    if (!flag && find_flag(argument, IN_ALL, &value))
        return refuse(parser, "'%s' belongs to another command", argument);
    if (!flag && (1U << parser->options->subcommand & IN_ANALYSES))
        return refuse(parser, "unknown option '%s': a compiler's flags go after '--'", argument);
    if (!flag) return refuse(parser, "unknown option '%s'", argument);
    if (!flag->value) return value ? refuse(parser, "'%s' takes no value", flag->name) : apply_flag(parser, flag, "");
    if (!value && (parser->next == parser->end || equals(*parser->next, "--")))
        return refuse(parser, "'%s' needs %s", flag->name, flag->value);
    if (!value) value = *parser->next++;
    return apply_flag(parser, flag, value) || refuse(parser, "'%s' needs %s, not '%s'", flag->name, flag->value, value);
}

static bool read_operand(struct parser *parser, const char *argument) {
    if (parser->subcommand) {
        array_push(parser->arena, &parser->options->operands, argument);
        return true;
    }
    int subcommand = 0;
    if (equals(argument, "help")) return apply_flag(parser, &(struct flag){.id = FLAG_HELP}, "");
    if (!choose(subcommand_names, argument, &subcommand))
        return refuse(parser, "unknown command '%s': the commands are check, doctor, explain, port and spaces",
                      argument);
    parser->subcommand = argument;
    parser->options->subcommand = subcommand;
    return true;
}

static bool read_command(struct parser *parser) {
    if (!(1U << parser->options->subcommand & IN_ANALYSES)) return refuse(parser, "no compile command belongs here");
    if (parser->next == parser->end) return refuse(parser, "'--' needs a compile command after it");
    while (parser->next < parser->end) array_push(parser->arena, &parser->options->command, *parser->next++);
    return true;
}

static bool check_operands(const struct parser *parser) {
    const struct options *options = parser->options;
    size_t count = options->operands.count;
    if (options->project.databases.count > MOST_NAMED_DATABASES)
        return refuse(parser, "'-p' may be given at most %d times", MOST_NAMED_DATABASES);
    switch (options->subcommand) {
    case SUBCOMMAND_SERVE: return true;
    case SUBCOMMAND_CHECK:
        return count > 0 || options->command.count == 0 || refuse(parser, "name the files to check before '--'");
    case SUBCOMMAND_EXPLAIN: return count <= 1 || refuse(parser, "'explain' takes one rule");
    case SUBCOMMAND_PORT:
        return (count == 2 && *options->operands.items[1]) ||
               refuse(parser, "'port' takes a file and the name of a function");
    default: return count == 1 || refuse(parser, "'%s' takes one file", parser->subcommand);
    }
}

static const char *name_of(enum flag_id id) {
    const struct flag *flag = flags;
    while (flag->id != id) flag++;
    return flag->name;
}

static bool check_clashes(const struct parser *parser) {
    static const enum flag_id clashes[][2] = {
        {FLAG_WRITE_BASELINE, FLAG_BASELINE},
        {FLAG_WRITE_BASELINE, FLAG_NO_BASELINE},
        {FLAG_WRITE_BASELINE, FLAG_FIX},
        {FLAG_WRITE_BASELINE, FLAG_DIFF},
        {FLAG_BASELINE, FLAG_NO_BASELINE},
        {FLAG_DIFF, FLAG_FORMAT},
        {FLAG_SAVE_SUMMARIES, FLAG_LINK_SUMMARIES},
        {FLAG_SAVE_SUMMARIES, FLAG_WRITE_BASELINE},
        {FLAG_SAVE_SUMMARIES, FLAG_FIX},
        {FLAG_SAVE_SUMMARIES, FLAG_DIFF},
    };
    for (size_t index = 0; index < COUNT_OF(clashes); index++) {
        const enum flag_id *pair = clashes[index];
        if (parser->given >> pair[0] & parser->given >> pair[1] & 1)
            return refuse(parser, "'%s' cannot go with '%s'", name_of(pair[0]), name_of(pair[1]));
    }
    return true;
}

bool options_parse(struct arena *arena, int count, char **arguments, struct options *options) {
    char *directory = getcwd(NULL, 0);
    *options = (struct options){
        .directory = arena_string(arena, directory ? directory : "/"),
        .fail_on = SEVERITY_WARNING,
        .jobs = uv_available_parallelism(),
        .shard_count = 1,
    };
    free(directory);
    struct parser parser = {arena, options, arguments + 1, arguments + count, NULL, 0};
    while (parser.next < parser.end) {
        const char *argument = *parser.next++;
        bool is_read = false;
        if (equals(argument, "--"))
            is_read = read_command(&parser);
        else
            is_read =
                argument[0] == '-' && argument[1] ? read_flag(&parser, argument) : read_operand(&parser, argument);
        if (!is_read) return false;
    }
    return options->wants_help || options->wants_version || (check_operands(&parser) && check_clashes(&parser));
}
