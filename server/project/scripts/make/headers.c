/* Headers that a recipe makes from its first prerequisite: by copying it, or by filling it in with `sed`. */
#include "server/project/scripts/make/interpreter.h"

#include "analysis/compilers/toolchain/invocation.h"
#include "analysis/compilers/toolchain/words.h"
#include "support/path.h"

/* Takes one part of `s/from/to/`, and moves past the delimiter after it. Returns NULL if it is not plain text. */
static const char *take_literal(struct make *make, const char **cursor, char delimiter, const char *special) {
    char *literal = arena_alloc(make->arena, strlen(*cursor) + 1), *out = literal;
    const char *at = *cursor;
    for (; *at != delimiter; at++) {
        bool is_escaped = *at == '\\' && at[1] && (at[1] == delimiter || strchr("$./&*[", at[1]));
        if (!*at || (!is_escaped && strchr(special, *at))) return NULL;
        at += is_escaped;
        *out++ = *at;
    }
    *cursor = at + 1;
    return literal;
}

/* Returns NULL if the text is, or if the script does anything but replace one plain text with another. */
static const char *apply_sed_script(struct make *make, const char *script, const char *text) {
    while (text && *(script += strspn(script, "; "))) {
        if (*script != 's' || !script[1] || !script_spend_bytes(make->run, strlen(script) + strlen(text))) return NULL;
        char delimiter = script[1];
        script += 2;
        const char *from = take_literal(make, &script, delimiter, "\\^*[" UNKNOWN);
        const char *to = from ? take_literal(make, &script, delimiter, "\\&") : NULL;
        if (!to || !*from || ends_with(from, "$")) return NULL;
        script += *script == 'g';
        struct buffer replaced = {0};
        make_replace(make, &replaced, from, to, text);
        text = buffer_finish(&replaced, make->arena);
    }
    return text;
}

static const char *filled_in(struct make *make, const char *template, const string_list *words) {
    const struct script_file *file = script_read(make->run, template);
    const char *text = file ? file->text.bytes : NULL;
    for (size_t index = 1; index < words->count; index++) {
        const char *word = words->items[index];
        if (!equals(word, "-e") && !equals(path_resolve(make->arena, make->directory, word), template))
            text = apply_sed_script(make, word, text);
    }
    return text;
}

static const char *automatic_path(struct make *make, const char *name) {
    return path_resolve(make->arena, make->directory, make_variable(make, name)->value.bytes);
}

void make_read_header_command(struct make *make, const string_list *words) {
    const char *program = path_name(words->items[0]);
    if (!word_is_among(program, "cp install ln sed")) return;
    const char *header = automatic_path(make, "@"), *input = automatic_path(make, "<");
    bool is_installed = word_starts_with_any(header, "/usr/ /opt/") && !path_is_inside(header, make->run->folder);
    if (!path_is_header(header) || !is_known(header) || is_installed || !script_path_exists(make->run, input)) return;
    if (script_is_folder(make->run, input) || strpbrk(input, "\"\n")) return;
    /* A copy stands for the original, so that findings and edits go to the file that the user keeps. */
    const char *text =
        equals(program, "sed") ? filled_in(make, input, words) : arena_format(make->arena, "#include \"%s\"\n", input);
    if (text && map_first_sight(make->arena, &make->products->seen_targets, header, strlen(header)))
        script_add_generated(make->run, header, text);
}
