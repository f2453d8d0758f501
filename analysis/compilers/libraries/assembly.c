#include "analysis/compilers/libraries/assembly.h"

#include "support/buffer.h"
#include "support/lexer.h"

#include <ctype.h>

const char *assembly_written_at(struct arena *arena, struct text source, uint32_t offset) {
    uint32_t at = offset;
    while (is_identifier_byte(byte_at(source, at))) at = next_token(source, at);
    struct buffer assembly = {0};
    for (at = next_token(source, at); byte_at(source, at) == '"'; at = next_token(source, at))
        for (uint32_t inner = at + 1, end = skip_token(source, at) - 1; inner < end; inner++) {
            const char *byte = source.bytes + inner;
            if (*byte == '\\') byte = source.bytes[++inner] == 'n' ? "\n" : " ";
            buffer_add(&assembly, byte, 1);
        }
    if (!strchr(":)", byte_at(source, at))) buffer_add_string(&assembly, "%");
    return buffer_finish(&assembly, arena);
}

/* libclang renders a label's `%=` like this. */
static const char unique_number[] = "${:uid}";

/* Past the label that is here, with its colon; or else the offset itself. */
static uint32_t skip_label(struct text text, uint32_t offset) {
    uint32_t at = offset;
    while (is_identifier_byte(byte_at(text, at)) || byte_at(text, at) == '%' || byte_at(text, at) == '=')
        at += starts_with(text.bytes + at, unique_number) ? strlen(unique_number) : 1;
    at = skip_blanks(text, at);
    return byte_at(text, at) == ':' ? at + 1 : offset;
}

/* Past a brace, a label or a predicate. For an x86 host, libclang renders the braces as `$(` and `$)`. */
static uint32_t skip_prefix(struct text text, uint32_t at) {
    const char *rest = text.bytes + at;
    if (*rest == '{' || *rest == '}') return at + 1;
    if (starts_with(rest, "$(") || starts_with(rest, "$)")) return at + 2;
    if (*rest != '@') return skip_label(text, at);
    return identifier_end(text, at + (uint32_t)strspn(rest, "@! \t%"));
}

static uint32_t opcode_start(struct text text, uint32_t at) {
    for (uint32_t next; at = skip_blanks(text, at), (next = skip_prefix(text, at)) != at;) at = next;
    return at;
}

string_list opcodes_and_registers(struct arena *arena, const char *assembly) {
    struct text text = as_text(assembly);
    string_list words = {0};
    for (uint32_t at = 0; at < text.length; at++) {
        at = opcode_start(text, at);
        size_t length = strcspn(assembly + at, " \t\r\n;[{(/");
        if (isalpha((unsigned char)assembly[at])) array_push(arena, &words, arena_copy(arena, assembly + at, length));
        for (at = skip_blanks(text, at + (uint32_t)length); at < text.length && assembly[at] != ';';
             at = next_token(text, at))
            if (assembly[at] == '%' && isalpha((unsigned char)assembly[at + 1]))
                array_push(arena, &words, arena_copy(arena, assembly + at, identifier_end(text, at + 1) - at));
    }
    return words;
}

/* No CPU that hosts a GPU has such opcodes: AArch64's only dot is that of a branch, as in `b.eq`, and POWER's comes
 * last. */
static bool is_gpu_opcode(struct text opcode) {
    static const char *const amd_prefixes[] = {"v_", "s_", "ds_", "buffer_", "flat_", "global_"};
    for (size_t index = 0; index < COUNT_OF(amd_prefixes); index++)
        if (starts_with(opcode.bytes, amd_prefixes[index])) return true;
    uint32_t dot = identifier_end(opcode, 0);
    return (dot > 1 && byte_at(opcode, dot) == '.' && is_identifier_byte(byte_at(opcode, dot + 1))) ||
           text_is(opcode, "exit") || text_is(opcode, "brkpt");
}

bool is_gpu_assembly(struct arena *arena, const char *assembly) {
    string_list words = opcodes_and_registers(arena, assembly);
    array_each (word, &words)
        if (is_gpu_opcode(as_text(*word))) return true;
    return false;
}
