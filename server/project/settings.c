#include "server/project/settings.h"

#include "analysis/compilers/toolchain/architecture.h"
#include "analysis/compilers/toolchain/words.h"
#include "analysis/diagnostics/rules/table.h"
#include "analysis/report/report.h"
#include "server/project/jsonc.h"
#include "support/buffer.h"
#include "support/lexer.h"
#include "support/path.h"

#include <ctype.h>
#include <stdlib.h>

struct parser {
    struct jsonc_reader reader;
    struct arena *arena;
    struct problem_log *log;
    struct settings *settings;
    const char *directory;
    const char *key; /* the key being read */
    unsigned line;   /* of its value */
};

static void reject_value(struct parser *parser, const char *expected) {
    unsigned line = parser->reader.line;
    jsonc_skip(&parser->reader);
    if (!parser->reader.failed) problem_add(parser->log, line, "'%.80s' must be %s", parser->key, expected);
}

/* Returns NULL, and logs the mistake, if the value is not a string. */
static const char *read_string(struct parser *parser, const char *expected) {
    if (jsonc_peek(&parser->reader) != JSONC_STRING) {
        reject_value(parser, expected);
        return NULL;
    }
    struct text scalar = jsonc_scalar(&parser->reader);
    return parser->reader.failed ? NULL : jsonc_unescape(parser->arena, scalar);
}

/* Takes the next value if it is this word. */
static bool take_word(struct jsonc_reader *reader, const char *word) {
    struct jsonc_reader ahead = *reader;
    if (jsonc_peek(&ahead) != JSONC_WORD || !text_is(jsonc_scalar(&ahead), word)) return false;
    *reader = ahead;
    return true;
}

/* Takes null, "" or [], which editors send for what the user left alone. Lua has no other empty table than []. */
static bool take_unset(struct jsonc_reader *reader) {
    if (take_word(reader, "null")) return true;
    if (reader->end - reader->at < 2 || (memcmp(reader->at, "\"\"", 2) != 0 && memcmp(reader->at, "[]", 2) != 0))
        return false;
    jsonc_skip(reader);
    return true;
}

/* Replaces each `${workspaceFolder}` with the folder that relative paths start at. */
static const char *expanded(const struct parser *parser, const char *text) {
    static const char variable[] = "${workspaceFolder}";
    struct buffer result = {0};
    for (const char *at; parser->directory && (at = strstr(text, variable)); text = at + strlen(variable))
        buffer_format(&result, "%.*s%s", (int)(at - text), text, parser->directory);
    buffer_add_string(&result, text);
    return buffer_finish(&result, parser->arena);
}

/* Reads a path and makes it absolute. Returns NULL, and logs the mistake, if that cannot be done. */
static const char *read_path(struct parser *parser, const char *expected) {
    const char *path = read_string(parser, expected);
    if (!path) return NULL;
    path = expanded(parser, path);
    const char *directory = parser->directory;
    if (starts_with(path, "~/")) {
        directory = getenv("HOME");
        path += 2;
    }
    if (path[0] == '/' || (directory && directory[0] == '/'))
        return path_resolve(parser->arena, directory ? directory : "/", path);
    problem_add(parser->log, parser->line, "'%s' must be an absolute path when no folder is open", parser->key);
    return NULL;
}

static void read_library_folders(struct parser *parser) {
    static const char expected[] = "an array of paths, as strings";
    if (jsonc_peek(&parser->reader) != JSONC_ARRAY) {
        reject_value(parser, expected);
        return;
    }
    jsonc_enter(&parser->reader);
    while (jsonc_next_item(&parser->reader)) {
        const char *folder = take_unset(&parser->reader) ? NULL : read_path(parser, expected);
        if (folder) array_push(parser->arena, &parser->settings->library_folders, folder);
    }
}

static void read_exclude(struct parser *parser) {
    static const char expected[] = "an array of globs, as strings";
    if (jsonc_peek(&parser->reader) != JSONC_ARRAY) {
        reject_value(parser, expected);
        return;
    }
    jsonc_enter(&parser->reader);
    while (jsonc_next_item(&parser->reader)) {
        const char *glob = take_unset(&parser->reader) ? NULL : read_string(parser, expected);
        if (glob && !exclusions_add(parser->arena, &parser->settings->exclusions,
                                    parser->directory ? parser->directory : "/", expanded(parser, glob)))
            problem_add(parser->log, parser->line,
                        "'exclude' may stand for at most %d globs of %d bytes, so '%.80s' "
                        "is left out",
                        MOST_EXCLUSIONS, LONGEST_GLOB, glob);
    }
}

static bool is_qualified_name(const char *name) {
    struct text text = as_text(name);
    for (uint32_t at = 0, end; (end = identifier_end(text, at)) != at && !isdigit((unsigned char)name[at]);
         at = end + 2)
        if (!starts_with(name + end, "::")) return end == text.length;
    return false;
}

static void add_device_memory(struct parser *parser, const char *written) {
    enum { MOST_NAMES = 256, LONGEST_NAME = 256 };
    string_list *names = &parser->settings->overrides.device_memory;
    const char *name = starts_with(written, "::") ? written + 2 : written;
    unsigned line = parser->reader.line;
    if (!is_qualified_name(name))
        problem_add(parser->log, line,
                    "'%.80s' in 'deviceMemory' is no qualified name: write it as \"space::Class::member\", with no "
                    "template arguments or parentheses",
                    written);
    else if (names->count == MOST_NAMES || strlen(name) > LONGEST_NAME)
        problem_add(parser->log, line, "'deviceMemory' may have at most %d names of %d bytes, so '%.80s' is left out",
                    MOST_NAMES, LONGEST_NAME, written);
    else if (!string_list_has(names, name))
        array_push(parser->arena, names, name);
}

static void read_device_memory(struct parser *parser) {
    static const char expected[] = "an array of qualified names, as strings";
    if (jsonc_peek(&parser->reader) != JSONC_ARRAY) {
        reject_value(parser, expected);
        return;
    }
    jsonc_enter(&parser->reader);
    while (jsonc_next_item(&parser->reader)) {
        const char *name = take_unset(&parser->reader) ? NULL : read_string(parser, expected);
        if (name) add_device_memory(parser, name);
    }
}

static void read_baseline(struct parser *parser) {
    const char *path = read_path(parser, "a path, as a string");
    if (path) parser->settings->baseline = path;
}

static void add_database(struct parser *parser, string_list *paths) {
    const char *path = read_path(parser, "a path, or an array of paths, as strings");
    if (path && paths->count == MOST_NAMED_DATABASES)
        problem_add(parser->log, parser->line, "'database' may name at most %d, so '%.80s' is left out",
                    MOST_NAMED_DATABASES, path);
    else if (path && !string_list_has(paths, path))
        array_push(parser->arena, paths, path);
}

static void read_database(struct parser *parser) {
    string_list paths = {0};
    parser->log->hides_code = true;
    if (jsonc_peek(&parser->reader) == JSONC_ARRAY)
        for (jsonc_enter(&parser->reader); jsonc_next_item(&parser->reader);) add_database(parser, &paths);
    else
        add_database(parser, &paths);
    parser->log->hides_code = false;
    if (!paths.count) return;
    parser->settings->databases = paths;
    parser->settings->database_origin = parser->log->path;
    parser->settings->database_line = parser->line;
}

/* The names are in the order of the enumeration. */
static void read_compiler(struct parser *parser, const char *const *names, const char *expected,
                          enum compiler_choice *choice) {
    const char *name = read_string(parser, expected);
    if (!name) return;
    for (size_t index = 0; names[index]; index++) {
        if (!equals(name, names[index])) continue;
        *choice = (enum compiler_choice)index;
        return;
    }
    problem_add(parser->log, parser->line, "unknown dialect '%.80s': use %s", name, expected);
}

static void read_dialect(struct parser *parser) {
    read_compiler(parser, (const char *const[]){"auto", "nvcc", "clang-cuda", "hip", NULL},
                  "\"auto\", \"nvcc\", \"clang-cuda\" or \"hip\"", &parser->settings->overrides.compiler);
}

static void read_also(struct parser *parser) {
    read_compiler(parser, (const char *const[]){"none", "nvcc", "clang-cuda", NULL},
                  "\"none\", \"nvcc\" or \"clang-cuda\"", &parser->settings->also);
}

static void read_architecture(struct parser *parser) {
    static const char expected[] = "a name such as \"sm_80\" or \"gfx90a\"";
    const char *name = read_string(parser, expected);
    if (name && architecture_is_name(name))
        parser->settings->overrides.architecture = name;
    else if (name)
        problem_add(parser->log, parser->line, "unknown architecture '%.80s': use %s", name, expected);
}

/* A path or a macro's value may hold " -", so after one only a well-known flag counts as another. */
static bool starts_another_flag(const char *flag, const char *at) {
    if (at[0] != '-' || at[-1] != ' ') return false;
    if (!word_starts_with_any(flag, "-I -D -i")) return flag[0] == '-';
    return word_starts_with_any(at, "-- -I -D -U -X -W -O -std= -arch -gencode -isystem -include -rdc -fgpu- -fopenmp");
}

/* One string may hold several flags, as on a command line. Nothing between double quotes is split. */
static void add_flags(const struct parser *parser, string_list *flags, const char *text) {
    bool is_quoted = false;
    for (const char *at = text; *at; at++) {
        is_quoted ^= *at == '"';
        if (at == text || is_quoted || !starts_another_flag(text, at)) continue;
        const char *end = at;
        while (end[-1] == ' ') end--;
        words_split_flag(parser->arena, expanded(parser, arena_copy(parser->arena, text, (size_t)(end - text))), flags);
        text = at;
    }
    words_split_flag(parser->arena, expanded(parser, text), flags);
}

static void read_extra_flags(struct parser *parser) {
    static const char expected[] = "an array of strings";
    if (jsonc_peek(&parser->reader) != JSONC_ARRAY) {
        reject_value(parser, expected);
        return;
    }
    string_list *flags = &parser->settings->overrides.extra_flags;
    if (parser->directory)
        array_push(parser->arena, flags, arena_format(parser->arena, EXTRA_FLAGS_DIRECTORY "%s", parser->directory));
    jsonc_enter(&parser->reader);
    while (jsonc_next_item(&parser->reader)) {
        const char *flag = read_string(parser, expected);
        if (flag) add_flags(parser, flags, flag);
    }
}

static void read_rule(struct parser *parser, const char *name) {
    static const char expected[] = "\"error\", \"warning\", \"information\", \"hint\" or \"off\"";
    unsigned line = parser->reader.line;
    const struct rule *rule = rule_named(name);
    parser->key = name;
    const char *level = read_string(parser, expected);
    if (!rule) problem_add(parser->log, line, "unknown rule '%.80s': 'xspaced explain' lists the rules", name);
    if (!rule || !level) return;
    for (enum severity severity = SEVERITY_OFF; severity <= SEVERITY_HINT; severity++) {
        if (!equals(level, severity_name(severity))) continue;
        array_push(parser->arena, &parser->settings->rules, (struct rule_setting){rule, severity});
        return;
    }
    problem_add(parser->log, line, "unknown severity '%.80s' for '%s': use %s", level, name, expected);
}

static void read_rules(struct parser *parser) {
    if (jsonc_peek(&parser->reader) != JSONC_OBJECT) {
        reject_value(parser, "an object that gives rules their severities");
        return;
    }
    jsonc_enter(&parser->reader);
    for (struct text name; jsonc_next_member(&parser->reader, &name);)
        if (!take_unset(&parser->reader)) read_rule(parser, jsonc_unescape(parser->arena, name));
}

static void read_switch(struct parser *parser, bool *value) {
    if (take_word(&parser->reader, "true"))
        *value = true;
    else if (take_word(&parser->reader, "false"))
        *value = false;
    else
        reject_value(parser, "true or false");
}

static void read_show_compiler_errors(struct parser *parser) {
    read_switch(parser, &parser->settings->show_compiler_errors);
}

static void read_host_memory_access(struct parser *parser) {
    read_switch(parser, &parser->settings->overrides.device_reads_host_memory);
}

/* A switch that is on by default is kept as its opposite, so that zeroed settings are the defaults. */
static void read_opposite(struct parser *parser, bool *is_off) {
    bool is_on = !*is_off;
    read_switch(parser, &is_on);
    *is_off = !is_on;
}

static void read_background_summaries(struct parser *parser) {
    read_opposite(parser, &parser->settings->editor.omits_other_files);
}

static void read_closed_file_problems(struct parser *parser) {
    read_opposite(parser, &parser->settings->editor.hides_closed_file_problems);
}

static void read_code_lens(struct parser *parser) {
    read_opposite(parser, &parser->settings->editor.hides_code_lenses);
}

static void read_cache_size(struct parser *parser) {
    struct jsonc_reader ahead = parser->reader;
    struct text word = jsonc_peek(&ahead) == JSONC_WORD ? jsonc_scalar(&ahead) : (struct text){"", 0};
    const char *digits = arena_copy(parser->arena, word.bytes, word.length);
    unsigned long megabytes = word_is_number(digits) ? strtoul(digits, NULL, 10) : 0;
    if (!megabytes) {
        reject_value(parser, "a whole number of megabytes, from 1 to 999999999");
        return;
    }
    parser->settings->cache_megabytes = (uint32_t)megabytes;
    parser->reader = ahead;
}

static void read_version(struct parser *parser) {
    if (!take_word(&parser->reader, "1")) reject_value(parser, "1, the only version that this xspaced knows");
}

static void read_schema(struct parser *parser) { read_string(parser, "a string"); }

static void read_member(struct parser *parser) {
    static const struct {
        const char *key;
        void (*read)(struct parser *parser);
    } members[] = {
        {"database", read_database},
        {"dialect", read_dialect},
        {"also", read_also},
        {"extraFlags", read_extra_flags},
        {"architecture", read_architecture},
        {"libraryFolders", read_library_folders},
        {"exclude", read_exclude},
        {"rules", read_rules},
        {"baseline", read_baseline},
        {"showCompilerErrors", read_show_compiler_errors},
        {"gpuReadsHostMemory", read_host_memory_access},
        {"deviceMemory", read_device_memory},
        {"backgroundSummaries", read_background_summaries},
        {"closedFileProblems", read_closed_file_problems},
        {"codeLens", read_code_lens},
        {"cacheMegabytes", read_cache_size},
        {"version", read_version},
        {"$schema", read_schema},
    };
    for (size_t index = 0; index < COUNT_OF(members); index++) {
        if (!equals(parser->key, members[index].key)) continue;
        if (!take_unset(&parser->reader)) members[index].read(parser);
        return;
    }
    /* VS Code keeps its client's own settings in the same section. */
    bool is_clients = !parser->log->path && word_is_among(parser->key, "path arguments showBar trace");
    if (!is_clients)
        problem_add(parser->log, parser->line,
                    "unknown setting '%.80s': use database, dialect, also, extraFlags, architecture, libraryFolders, "
                    "exclude, rules, baseline, showCompilerErrors, gpuReadsHostMemory, deviceMemory, "
                    "backgroundSummaries, closedFileProblems, codeLens or cacheMegabytes",
                    parser->key);
    jsonc_skip(&parser->reader);
}

void settings_parse(struct settings *settings, struct text json, const char *directory, struct problem_log *log) {
    struct parser parser = {
        .reader = jsonc_open(json, log), .arena = log->arena, .log = log, .settings = settings, .directory = directory};
    struct jsonc_reader *reader = &parser.reader;
    if (jsonc_at_end(reader) || jsonc_peek(reader) == JSONC_ERROR || take_unset(reader)) return;
    if (jsonc_peek(reader) != JSONC_OBJECT) {
        problem_add(log, reader->line, "the settings must be a JSON object");
        return;
    }
    jsonc_enter(reader);
    for (struct text key; jsonc_next_member(reader, &key);) {
        parser.key = jsonc_unescape(parser.arena, key);
        parser.line = reader->line;
        read_member(&parser);
    }
    /* What follows a mistake in the syntax is never read. */
    if (reader->failed && log->problems.count && settings->database_origin != log->path)
        array_last(&log->problems)->hides_code |= text_contains(json, "\"database\"");
    if (!reader->failed && !jsonc_at_end(reader)) problem_add(log, reader->line, "there is text after the closing '}'");
}
