#include "server/project/scripts/cmake/syntax.h"

#include "analysis/compilers/toolchain/words.h"
#include "server/project/scripts/cmake/values.h"
#include "support/lexer.h"

typedef ARRAY(struct command) command_list;

/* Returns the end of a `[==[ ... ]==]` that starts here, and gives its content. Returns NULL if none starts here. */
static const char *read_bracketed(const char *at, struct text *content) {
    size_t level = *at == '[' ? strspn(at + 1, "=") : 0;
    if (*at != '[' || at[level + 1] != '[') return NULL;
    const char *start = at + level + 2, *close = start;
    while (*(close += strcspn(close, "]")) && (strspn(close + 1, "=") != level || close[level + 1] != ']')) close++;
    start += starts_with(start, "\r\n") ? 2 : *start == '\n';
    *content = (struct text){start, (size_t)(close - start)};
    return *close ? close + level + 2 : close;
}

static const char *skip_space(const char *at) {
    while (*(at += strspn(at, " \t\r\n")) == '#') {
        const char *end = read_bracketed(at + 1, &(struct text){0});
        at = end ? end : at + strcspn(at, "\n");
    }
    return at;
}

static const char *closing_quote(const char *quote) {
    const char *at = quote + 1;
    while (*at && *at != '"') at += *at == '\\' && at[1] ? 2 : 1;
    return at;
}

/* An unquoted argument may hold quotes, as -DNAME="a b" does, and references of Make, as in $(NAME). */
static const char *end_of_unquoted(const char *at) {
    while (*at && !strchr(" \t\r\n()#", *at)) {
        if (*at == '"')
            at = closing_quote(at);
        else if (*at == '\\' && at[1])
            at++;
        else if (starts_with(at, "$("))
            at += strcspn(at, ")\n");
        at += *at != '\0';
    }
    return at;
}

static struct argument read_argument(struct arena *arena, const char **cursor) {
    const char *at = *cursor;
    struct text content;
    const char *end = read_bracketed(at, &content);
    if (end) {
        *cursor = end;
        return (struct argument){arena_copy(arena, content.bytes, content.length), true, true};
    }
    bool is_quoted = *at == '"';
    end = is_quoted ? closing_quote(at) : strchr("()", *at) ? at + 1 : end_of_unquoted(at);
    *cursor = end + (is_quoted && *end);
    const char *text = arena_copy(arena, at + is_quoted, (size_t)(end - at) - is_quoted);
    return (struct argument){text, is_quoted, !strpbrk(text, is_quoted ? "$\\" : "$\\;")};
}

/* Returns the end of the command, or NULL if none starts here. */
static const char *read_command(struct arena *arena, const char *name, struct command *command) {
    const char *at = name;
    while (is_identifier_byte(*at)) at++;
    command->name = lower_case(arena, arena_copy(arena, name, (size_t)(at - name)));
    at += strspn(at, " \t");
    if (!*command->name || *at++ != '(') return NULL;
    for (long depth = 0; *(at = skip_space(at));) {
        depth += (*at == '(') - (*at == ')');
        if (depth < 0) return at + 1;
        array_push(arena, &command->arguments, read_argument(arena, &at));
    }
    return NULL;
}

static bool opens_block(const char *name) { return word_is_among(name, "if foreach while function macro block"); }

static bool closes(const char *name, const char *opener) {
    return starts_with(name, "end") && equals(name + strlen("end"), opener);
}

static void close_open_blocks(struct arena *arena, struct arena *scratch, command_list *commands) {
    string_list open = {0};
    array_each (command, commands) {
        if (opens_block(command->name)) array_push(scratch, &open, command->name);
        if (open.count && closes(command->name, *array_last(&open))) open.count--;
    }
    while (open.count)
        array_push(scratch, commands,
                   (struct command){arena_format(arena, "end%s", open.items[--open.count]),
                                    .place = array_last(commands)->place});
}

static void link_blocks(struct arena *scratch, struct command *commands, size_t count) {
    ARRAY(struct open_block {
        const char *opener;
        struct command *part;
    }) open = {0};
    for (struct command *command = commands; command < commands + count; command++) {
        struct open_block *block = open.count ? array_last(&open) : NULL;
        if (opens_block(command->name)) {
            array_push(scratch, &open, (struct open_block){command->name, command});
        } else if (block && closes(command->name, block->opener)) {
            block->part->next_part = command;
            open.count--;
        } else if (block && equals(block->opener, "if") && word_is_among(command->name, "elseif else")) {
            block->part->next_part = command;
            block->part = command;
        }
    }
}

struct commands cmake_parse(struct arena *arena, const char *path, const char *text) {
    struct arena scratch = {0};
    command_list list = {0};
    struct script_place place = {arena_string(arena, path), 1};
    for (const char *at = text, *counted = text; at;) {
        for (at = skip_space(at); counted < at; counted++) place.line += *counted == '\n';
        struct command command = {.place = place};
        if ((at = read_command(arena, at, &command))) array_push(&scratch, &list, command);
    }
    close_open_blocks(arena, &scratch, &list);
    struct command *commands = (struct command *)arena_copy(arena, list.items, list.count * sizeof *list.items);
    link_blocks(&scratch, commands, list.count);
    arena_release(&scratch);
    return (struct commands){commands, commands + list.count};
}
