#include "analysis/sources/includes/source_scan.h"

#include "analysis/sources/includes/respell.h"
#include "support/directive.h"

static void add_header(struct arena *arena, include_list *list, struct text text, uint32_t open) {
    struct text name = header_name_at(text, open);
    if (name.length)
        array_push(arena, list, (struct include){arena_copy(arena, name.bytes, name.length), text.bytes[open] == '"'});
}

/* Returns the end of the directive. */
static uint32_t read_directive(struct arena *arena, struct directive directive, struct source_scan *scan) {
    struct text text = directive.text;
    uint32_t operand = directive.operand, end = directive.end;
    if (is_inclusion(directive.kind)) add_header(arena, &scan->includes, text, operand);
    if (is_inclusion(directive.kind) && is_identifier_byte(byte_at(text, operand)))
        array_push(arena, &scan->computed_includes, arena_copy(arena, text.bytes + operand, end - operand));
    if (!text_contains(text_slice(text, operand, end), "__has_include")) return end;
    for (uint32_t at = operand; (at = find_word(text, at, end, "__has_include")) < end; at = skip_token(text, at))
        add_header(arena, &scan->queries, text, next_token(text, next_token(text, at)));
    return end;
}

static bool is_gpu_specifier(struct text word) {
    return text_is(word, "__global__") || text_is(word, "__device__") || text_is(word, "__shared__") ||
           text_is(word, "__constant__") || text_is(word, "__managed__");
}

static bool is_cpp20_keyword(struct text word) {
    return text_is(word, "concept") || text_is(word, "requires") || text_is(word, "consteval") ||
           text_is(word, "constinit") || text_is(word, "co_await") || text_is(word, "char8_t");
}

/* Neither `operator<<<T>` nor the longer run that marks a merge conflict is a launch. */
static bool is_launch(struct text text, uint32_t at, uint32_t previous) {
    return text.bytes[at] == '<' && byte_at(text, at - 1) != '<' && byte_at(text, at + 1) == '<' &&
           byte_at(text, at + 2) == '<' && byte_at(text, at + 3) != '<' && !word_is_at(text, previous, "operator");
}

static bool includes_only_hip(const struct source_scan *scan) {
    bool hip = false, cuda = false;
    array_each (include, &scan->includes) {
        hip |= starts_with(include->name, "hip/") || starts_with(include->name, "hipcub/") ||
               starts_with(include->name, "rocprim/");
        cuda |= starts_with(include->name, "cuda");
    }
    return hip && !cuda;
}

/* No compiler here reads UTF-16 or UTF-32, but such a file must still be known for GPU code, or it would be skipped as
 * plain C++ and look clean. Without its zero bytes, its ASCII is plain again. */
static struct text narrowed(struct arena *arena, struct text text) {
    enum { BYTES_LOOKED_AT = 8 };
    if (!text.length || !memchr(text.bytes, 0, text.length < BYTES_LOOKED_AT ? text.length : BYTES_LOOKED_AT))
        return text;
    char *bytes = arena_alloc(arena, text.length);
    size_t length = 0;
    for (size_t at = 0; at < text.length; at++)
        if (text.bytes[at] && !(text.bytes[at] & 0x80)) bytes[length++] = text.bytes[at];
    return (struct text){bytes, length};
}

struct source_scan source_scan(struct arena *arena, struct text text) {
    struct arena scratch = {0};
    struct source_scan scan = {0};
    text = narrowed(&scratch, text_without_bom(text));
    for (uint32_t at = skip_blanks(text, 0), previous = at, end; at < text.length;
         previous = at, at = skip_blanks(text, end)) {
        end = text.bytes[at] == '#' ? read_directive(arena, directive_at(text, at), &scan) : skip_token(text, at);
        struct text token = text_slice(text, at, end);
        scan.has_gpu_code |= is_gpu_specifier(token) || is_launch(text, at, previous);
        scan.has_cpp20_keyword |= is_cpp20_keyword(token);
    }
    scan.looks_like_hip = includes_only_hip(&scan);
    scan.needs_respelling = respell_for_clang(&scratch, text).bytes != text.bytes;
    arena_release(&scratch);
    return scan;
}
