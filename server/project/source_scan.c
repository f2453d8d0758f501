#include "server/project/source_scan.h"

#include "support/lexer.h"

static void read_directive(struct arena *arena, struct text directive, struct source_scan *scan) {
    uint32_t keyword = next_token(directive, 0), open = next_token(directive, keyword);
    char opener = byte_at(directive, open), closer = opener == '<' ? '>' : '"';
    if (!(word_is_at(directive, keyword, "include") || word_is_at(directive, keyword, "include_next")) ||
        (opener != '"' && opener != '<'))
        return;
    const char *name = directive.bytes + open + 1, *end = memchr(name, closer, directive.length - open - 1);
    if (end)
        array_push(arena, &scan->includes,
                   (struct include){arena_copy(arena, name, (size_t)(end - name)), opener == '"'});
}

static bool is_gpu_specifier(struct text text, uint32_t at) {
    static const char *const specifiers[] = {"__global__", "__device__", "__shared__", "__constant__", "__managed__"};
    for (size_t index = 0; text.bytes[at] == '_' && index < COUNT_OF(specifiers); index++)
        if (word_is_at(text, at, specifiers[index])) return true;
    return false;
}

/* Not `operator<<<T>`, nor the longer run that marks a merge conflict. */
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

struct source_scan source_scan(struct arena *arena, struct text text) {
    struct source_scan scan = {0};
    text = text_without_bom(text);
    for (uint32_t at = skip_blanks(text, 0), previous = at, end; at < text.length;
         previous = at, at = skip_blanks(text, end)) {
        end = text.bytes[at] == '#' ? directive_end(text, at) : skip_token(text, at);
        if (text.bytes[at] == '#') read_directive(arena, text_slice(text, at, end), &scan);
        scan.has_gpu_code |= is_gpu_specifier(text, at) || is_launch(text, at, previous);
    }
    scan.looks_like_hip = includes_only_hip(&scan);
    return scan;
}
