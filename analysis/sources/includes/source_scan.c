#include "analysis/sources/includes/source_scan.h"

#include "analysis/compilers/libraries/arch_conditionals.h"
#include "analysis/compilers/toolchain/words.h"
#include "analysis/sources/includes/respell.h"
#include "support/directive.h"

struct scanner {
    struct arena *arena;
    struct source_scan scan;
    unsigned depth;          /* of the open conditionals */
    unsigned optional_depth; /* of the outermost one whose current branch is optional; 0 if there is none */
    bool has_taken_branch;   /* that conditional has had a branch that is not optional */
};

bool is_gpu_specifier(struct text word) {
    return text_is(word, "__global__") || text_is(word, "__device__") || text_is(word, "__shared__") ||
           text_is(word, "__constant__") || text_is(word, "__managed__");
}

static void add_header(struct scanner *scanner, include_list *list, struct text text, uint32_t open) {
    struct text name = header_name_at(text, open);
    if (name.length)
        array_push(scanner->arena, list,
                   (struct include){arena_copy(scanner->arena, name.bytes, name.length), text.bytes[open] == '"',
                                    scanner->optional_depth > 0});
}

/* Judges by its start whether the condition holds in C++ with no macro defined, as that of an include guard does. */
static bool holds_by_default(struct directive directive) {
    struct text text = directive.text;
    if (text_contains(text_slice(text, directive.operand, directive.end), "__cplusplus"))
        return !word_is_at(text, directive.keyword, "ifndef") && byte_at(text, directive.operand) != '!';
    return word_is_at(text, directive.keyword, "ifndef") || word_is_at(text, directive.keyword, "else") ||
           byte_at(text, directive.operand) == '!' || word_is_at(text, directive.operand, "1");
}

static void follow_conditional(struct scanner *scanner, struct directive directive) {
    scanner->depth += directive.kind == DIRECTIVE_IF;
    if (!scanner->depth) return;
    bool is_outermost = scanner->optional_depth == scanner->depth;
    if (directive.kind == DIRECTIVE_ENDIF) {
        if (is_outermost) scanner->optional_depth = 0;
        scanner->depth--;
    } else if (!scanner->optional_depth) {
        scanner->has_taken_branch = directive.kind == DIRECTIVE_ELSE;
        if (scanner->has_taken_branch || !holds_by_default(directive)) scanner->optional_depth = scanner->depth;
    } else if (is_outermost && !scanner->has_taken_branch && holds_by_default(directive)) {
        scanner->optional_depth = 0;
    }
}

static bool has_specifier(struct directive directive) {
    struct text text = directive.text;
    for (uint32_t at = directive.operand; (at = next_token(text, at)) < directive.end;)
        if (is_gpu_specifier(text_slice(text, at, skip_token(text, at)))) return true;
    return false;
}

/* Returns the end of the directive. */
static uint32_t read_directive(struct scanner *scanner, struct directive directive) {
    struct source_scan *scan = &scanner->scan;
    struct text text = directive.text;
    uint32_t operand = directive.operand, end = directive.end;
    if (nesting_change(directive.kind) || directive.kind == DIRECTIVE_ELSE) follow_conditional(scanner, directive);
    if (directive.kind == DIRECTIVE_DEFINE) scan->defines_specifier_macro |= has_specifier(directive);
    if (is_inclusion(directive.kind)) add_header(scanner, &scan->includes, text, operand);
    if (is_inclusion(directive.kind) && is_identifier_byte(byte_at(text, operand)))
        array_push(scanner->arena, &scan->computed_includes,
                   arena_copy(scanner->arena, text.bytes + operand, end - operand));
    if (!text_contains(text_slice(text, operand, end), "__has_include")) return end;
    for (uint32_t at = operand; (at = find_word(text, at, end, "__has_include")) < end; at = skip_token(text, at))
        add_header(scanner, &scan->queries, text, next_token(text, next_token(text, at)));
    return end;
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

enum gpu_evidence gpu_evidence_at(struct text text, uint32_t previous, struct text token) {
    uint32_t at = (uint32_t)(token.bytes - text.bytes);
    if (is_launch(text, at, previous) || text_is(token, "hipLaunchKernelGGL")) return GPU_CODE_LAUNCHED;
    if (!is_gpu_specifier(token)) return GPU_CODE_NONE;
    bool is_host_device = word_is_at(text, previous, "__host__") || word_is_at(text, next_token(text, at), "__host__");
    return is_host_device ? GPU_CODE_PORTABLE : GPU_CODE_DECLARED;
}

/* Portable code includes a language's headers under a condition, so that counts only if its GPU code is under one too.
 */
static void tell_language(struct source_scan *scan, bool has_only_optional_code) {
    bool hip = false, cuda = false;
    array_each (include, &scan->includes) {
        if (include->is_optional && !has_only_optional_code) continue;
        hip |= word_starts_with_any(include->name, "hip/ hipcub/ rocprim/");
        cuda |= word_starts_with_any(include->name, "cuda cub/");
    }
    scan->looks_like_hip = hip && !cuda;
    scan->looks_like_cuda = cuda && !hip;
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
    struct scanner scanner = {.arena = arena};
    struct source_scan *scan = &scanner.scan;
    bool has_plain_code = false;
    text = narrowed(&scratch, text_without_bom(text));
    for (uint32_t at = skip_blanks(text, 0), previous = at, end; at < text.length;
         previous = at, at = skip_blanks(text, end)) {
        end = text.bytes[at] == '#' ? read_directive(&scanner, directive_at(text, at)) : skip_token(text, at);
        struct text token = text_slice(text, at, end);
        enum gpu_evidence evidence = gpu_evidence_at(text, previous, token);
        has_plain_code |= evidence && !scanner.optional_depth;
        if (evidence && scanner.optional_depth) evidence = GPU_CODE_PORTABLE;
        if (evidence > scan->gpu_code) scan->gpu_code = evidence;
        scan->has_cpp20_keyword |= is_cpp20_keyword(token);
    }
    tell_language(scan, scan->gpu_code && !has_plain_code);
    scan->has_arch_conditional = text_has_arch_conditional(text);
    scan->needs_respelling = respell_for_clang(&scratch, text).bytes != text.bytes;
    arena_release(&scratch);
    return *scan;
}
