#include "server/project/scripts/make/shell.h"

#include "analysis/compilers/toolchain/words.h"
#include "support/lexer.h"

/* Returns the length of the substitution that starts with a dollar sign or a backquote. */
static size_t substitution_length(const char *at, const char *end) {
    if (*at == '`') {
        const char *close = strchrnul(at + 1, '`');
        return (size_t)(close - at) + (close < end);
    }
    size_t length = 1;
    while (is_identifier_byte(at[length])) length++;
    return length > 1 || !at[1] || !strchr("({@?", at[1])
               ? length
               : make_reference_length((struct text){at, (size_t)(end - at)});
}

/* Returns the length of the byte, escape or substitution at the cursor, and keeps track of the open quote. */
static size_t piece_length(const char *at, const char *end, char *quote) {
    if (*at == *quote)
        *quote = '\0';
    else if (!*quote && (*at == '"' || *at == '\''))
        *quote = *at;
    else if (*quote != '\'' && *at == '\\')
        return at[1] ? 2 : 1;
    else if (*quote != '\'' && (*at == '$' || *at == '`'))
        return substitution_length(at, end);
    return 1;
}

string_list shell_commands(struct make *make, const char *line) {
    string_list commands = {0};
    const char *start = line, *end = line + strlen(line);
    char quote = '\0';
    for (const char *at = line; script_spend_bytes(make->run, 1); at += piece_length(at, end, &quote)) {
        bool is_comment = !quote && *at == '#' && (at == start || strchr(MAKE_BLANKS, at[-1]));
        bool is_redirection = *at == '&' && ((at > start && at[-1] == '>') || at[1] == '>');
        if (at < end && !is_comment && (quote || is_redirection || !strchr(";&|()", *at))) continue;
        const char *command = make_trimmed(make->arena, (struct text){start, (size_t)(at - start)});
        if (*command && script_spend(make->run, 1)) array_push(make->arena, &commands, command);
        if (at == end || is_comment) break;
        if (*at == '(' || *at == ')') array_push(make->arena, &commands, *at == '(' ? "(" : ")");
        start = at + 1;
    }
    return commands;
}

static const char *substitute(struct make *make, const char *directory, struct text text) {
    size_t opening = *text.bytes == '`' || !strchr("({", text.bytes[1]) ? 1 : 2;
    size_t closing = *text.bytes == '`' || opening == 2;
    if (text.length <= opening + closing) return UNKNOWN;
    const char *inner = arena_copy(make->arena, text.bytes + opening, text.length - opening - closing);
    if (*text.bytes == '`' || text.bytes[1] == '(') return shell_output(make, directory, inner);
    if (equals(inner, "PWD")) return directory;
    const struct make_variable *variable = make_variable(make, arena_format(make->arena, "$%s", inner));
    return variable->origin ? variable->value.bytes : UNKNOWN;
}

static const char *with_substitutions(struct make *make, const char *directory, const char *command) {
    struct buffer out = {0};
    char quote = '\0';
    const char *end = command + strlen(command);
    for (struct text piece = {command, 0}; (piece.bytes += piece.length) < end;) {
        piece.length = piece_length(piece.bytes, end, &quote);
        bool is_substitution = piece.length > 1 && *piece.bytes != '\\';
        make_emit(make, &out, is_substitution ? as_text(substitute(make, directory, piece)) : piece);
    }
    return buffer_finish(&out, make->arena);
}

string_list shell_words(struct make *make, const char *directory, const char *command) {
    string_list all = {0}, words = {0};
    words_split_string(make->arena, with_substitutions(make, directory, command), &all);
    script_spend_bytes(make->run, 32 * all.count);
    struct word_cursor cursor = {&all, 0};
    for (const char *word; (word = words_take(&cursor));) {
        const char *sign = word + strspn(word, "012&");
        if (*sign == '<' || *sign == '>')
            cursor.next += !sign[strspn(sign, "<>")] && words_peek(&cursor);
        else if (words.count || !word_is_among(word, "if then else elif do { ! exec"))
            array_push(make->arena, &words, word);
    }
    return words;
}
