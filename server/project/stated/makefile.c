/* The plain cases of a Makefile: variables, included files, and the recipe that compiles GPU code. No condition is
 * evaluated, and no function is called. */
#include "server/project/stated/statements.h"

#include "analysis/compilers/toolchain/invocation.h"
#include "analysis/compilers/toolchain/words.h"
#include "support/buffer.h"
#include "support/map.h"
#include "support/path.h"

enum { INCLUDED_FILES_LIMIT = 16, NESTING_LIMIT = 16, EXPANSION_BUDGET = 1 << 20 };

/* A Makefile is read twice: without what stands under a condition, and with all of it. */
struct make_reader {
    struct statements *statements;
    struct arena *arena;
    const char *folder;
    bool takes_conditional;
    struct map variables;
    size_t expanded_bytes, included_files;
    unsigned conditions;
    bool is_in_definition;

    enum relevance { ABOUT_OTHERS, ABOUT_ITS_KIND, ABOUT_THE_FILE } rule_relevance; /* of the rule at hand */
    ARRAY(struct recipe {
        const char *text;
        enum relevance relevance;
    }) recipes;
};

/* Where it is only asked for, or found by a command, the variable's name tells what it holds. */
static const char *value_of(const struct make_reader *reader, const char *name) {
    const char *value = map_get_string(&reader->variables, name);
    if (word_is_among(name, "NVCC CUDACC CUDACXX") && (!value || !contains(value, "clang"))) return "nvcc";
    if (word_is_among(name, "HIPCC HIPCXX")) return "hipcc";
    if (equals(name, "CURDIR") || equals(name, "PWD")) return ".";
    if (value) return value;
    return ends_with(name, "FLAGS") ? "" : UNKNOWN;
}

static size_t reference_length(const char *text) {
    if (text[1] != '(' && text[1] != '{') return text[1] ? 2 : 1;
    size_t length = 1;
    for (long depth = 0; text[length] && (depth > 0 || length == 1); length++)
        depth += (text[length] == '(' || text[length] == '{') - (text[length] == ')' || text[length] == '}');
    return length;
}

static void expand_into(struct make_reader *reader, struct buffer *out, const char *text, unsigned depth) {
    while (*text && reader->expanded_bytes < EXPANSION_BUDGET) {
        size_t length = *text == '$' ? reference_length(text) : strcspn(text, "$");
        reader->expanded_bytes += length;
        if (*text != '$')
            buffer_add(out, text, length);
        else if (length > 3 && depth < NESTING_LIMIT)
            expand_into(reader, out, value_of(reader, arena_copy(reader->arena, text + 2, length - 3)), depth + 1);
        else
            buffer_add_string(out, UNKNOWN);
        text += length;
    }
}

static const char *expand(struct make_reader *reader, const char *text) {
    struct buffer out = {0};
    expand_into(reader, &out, text, 0);
    return buffer_finish(&out, reader->arena);
}

static string_list expanded_words(struct make_reader *reader, const char *text) {
    string_list words = {0};
    words_split_string(reader->arena, expand(reader, text), &words);
    return words;
}

/* `sign` is the first byte of the operator. Under a condition either branch may count, so both are kept. */
static void assign(struct make_reader *reader, const char *name, char sign, const char *value) {
    const char *old = map_get_string(&reader->variables, name);
    if ((reader->conditions && !reader->takes_conditional) || (sign == '?' && old)) return;
    if (sign == ':') value = expand(reader, value);
    if (sign == '!') value = UNKNOWN;
    if (old && (sign == '+' || reader->conditions) && (reader->expanded_bytes += strlen(old) / 16) < EXPANSION_BUDGET)
        value = arena_format(reader->arena, "%s %s", old, value);
    map_put_string(reader->arena, &reader->variables, name, (void *)value);
}

static void begin_rule(struct make_reader *reader, const char *prerequisites) {
    const char *path = reader->statements->path;
    string_list words = expanded_words(reader, prerequisites);
    reader->rule_relevance = ABOUT_OTHERS;
    array_each (word, &words) {
        if (equals(path_resolve(reader->arena, reader->folder, *word), path)) reader->rule_relevance = ABOUT_THE_FILE;
        if (strchr(*word, '%') && equals(path_extension(*word), path_extension(path)) && !reader->rule_relevance)
            reader->rule_relevance = ABOUT_ITS_KIND;
    }
}

static void read_lines(struct make_reader *reader, struct text text);

static void read_included(struct make_reader *reader, const char *names) {
    string_list words = expanded_words(reader, names);
    struct text text;
    array_each (name, &words)
        if (!contains(*name, UNKNOWN) && reader->included_files++ < INCLUDED_FILES_LIMIT &&
            statements_read(reader->statements, path_resolve(reader->arena, reader->folder, *name), &text))
            read_lines(reader, text);
}

static void read_assignment_or_rule(struct make_reader *reader, const char *line) {
    const char *mark = line;
    while (*(mark += strcspn(mark, "$:=")) == '$') mark += reference_length(mark);
    if (!*mark) return;
    const char *equals_sign = mark + strspn(mark, ":");
    if (*equals_sign != '=') {
        begin_rule(reader, equals_sign);
        return;
    }
    if (mark > line && strchr("+?!", mark[-1])) mark--;
    const char *name = arena_copy(reader->arena, line, (size_t)(mark - line));
    assign(reader, arena_copy(reader->arena, name, strcspn(name, " \t")), *mark,
           equals_sign + 1 + strspn(equals_sign + 1, " \t"));
}

static void read_line(struct make_reader *reader, const char *line) {
    bool is_recipe = *line == '\t';
    line += strspn(line, " \t");
    const char *keyword = arena_copy(reader->arena, line, strcspn(line, " \t(")), *rest = line + strlen(keyword);
    if (word_is_among(keyword, "define endef"))
        reader->is_in_definition = equals(keyword, "define");
    else if (reader->is_in_definition)
        return;
    else if (word_is_among(keyword, "ifeq ifneq ifdef ifndef"))
        reader->conditions++;
    else if (equals(keyword, "endif"))
        reader->conditions -= reader->conditions > 0;
    else if (is_recipe)
        array_push(reader->arena, &reader->recipes,
                   (struct recipe){line + strspn(line, "@-+"), reader->rule_relevance});
    else if (word_is_among(keyword, "include -include sinclude"))
        read_included(reader, rest);
    else
        read_assignment_or_rule(reader, word_is_among(keyword, "export override") ? rest + strspn(rest, " \t") : line);
}

static void read_lines(struct make_reader *reader, struct text text) {
    struct buffer line = {0};
    for (const char *at = text.bytes; *at;) {
        size_t length = strcspn(at, "\r\n");
        bool goes_on = length && at[length - 1] == '\\';
        buffer_format(&line, "%.*s%s", (int)(length - goes_on), at, goes_on ? " " : "");
        at += length + (starts_with(at + length, "\r\n") ? 2 : at[length] != '\0');
        if (goes_on && *at) continue;
        const char *whole = buffer_finish(&line, reader->arena);
        length = strcspn(whole, "#");
        while (length && strchr(" \t", whole[length - 1])) length--;
        read_line(reader, arena_copy(reader->arena, whole, length));
    }
}

/* The command that is most about the file, of those that run a GPU compiler. Its program is NULL if there is none. */
static struct invocation likeliest_command(struct make_reader *reader, enum relevance *relevance) {
    struct invocation best = {0};
    array_each (recipe, &reader->recipes) {
        if (best.program && recipe->relevance <= *relevance) continue;
        struct compile_command command = {.directory = reader->folder,
                                          .arguments = expanded_words(reader, recipe->text)};
        struct invocation invocation;
        invocation_read(reader->arena, &command, &invocation);
        if (invocation.driver == DRIVER_OTHER || (invocation.driver == DRIVER_CLANG && !recipe->relevance)) continue;
        best = invocation;
        *relevance = recipe->relevance;
    }
    return best;
}

static void note_compiler(struct statements *statements, const struct invocation *invocation) {
    if (path_is_gpu_source(statements->path)) statements->compiler = invocation_compiler(invocation, statements->path);
}

static void state_flags(struct make_reader *reader, const char *source) {
    static const char usual[] = "$(CPPFLAGS) $(INCLUDES) $(NVCCFLAGS) $(NVCC_FLAGS) $(NVFLAGS) $(CUDAFLAGS) "
                                "$(CUDA_FLAGS) $(CUFLAGS) $(HIPFLAGS) $(HIPCCFLAGS) $(HIPCC_FLAGS)";
    enum relevance relevance = ABOUT_OTHERS;
    struct invocation command = likeliest_command(reader, &relevance);
    if (relevance && !reader->takes_conditional) note_compiler(reader->statements, &command);
    string_list words = command.program ? command.arguments : expanded_words(reader, usual);
    struct stated_flags flags = {source, reader->folder, .is_conditional = reader->takes_conditional};
    array_each (word, &words) statements_add_word(reader->arena, &flags.words, *word);
    statements_add(reader->statements, flags);
}

bool read_makefile(struct statements *statements, const char *folder) {
    static const char *const names[] = {"GNUmakefile", "makefile", "Makefile"};
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        const char *path = path_resolve(statements->arena, folder, names[index]);
        struct text text;
        if (!statements_read(statements, path, &text)) continue;
        for (int takes_conditional = 1; takes_conditional >= 0; takes_conditional--) {
            struct make_reader reader = {statements, statements->arena, folder, .takes_conditional = takes_conditional};
            read_lines(&reader, text);
            state_flags(&reader, path);
        }
        return true;
    }
    return false;
}
