#include "analysis/facts/codec.h"

#include "analysis/facts/traverse.h"
#include "support/hash.h"

/* Written by the build, from the sources that make facts. */
extern const char facts_fingerprint[];

uint64_t facts_format(void) { return hash_string(0, facts_fingerprint); }

void encode_block(struct buffer *output, const void *bytes, size_t size) {
    buffer_add(output, &size, sizeof size);
    buffer_add(output, bytes, size);
}

void *decode_block(struct text *input, struct arena *arena, size_t *size) {
    size_t length;
    if (input->length < sizeof length) return NULL;
    memcpy(&length, input->bytes, sizeof length);
    if (input->length - sizeof length < length) return NULL;
    void *block = arena_copy(arena, input->bytes + sizeof length, length);
    *input = (struct text){input->bytes + sizeof length + length, input->length - sizeof length - length};
    if (size) *size = length;
    return block;
}

struct encoder {
    struct traversal traversal;
    struct buffer *output;
    struct arena scratch;
};

/* The traversal writes to what it visits, and the layer must not change: so it goes on in a copy. */
static void *write_block(struct traversal *traversal, const void *block, size_t size) {
    struct encoder *encoder = (struct encoder *)traversal;
    if (size == 0) size = strlen(block);
    encode_block(encoder->output, block, size);
    return arena_copy(&encoder->scratch, block, size);
}

struct counts {
    size_t files, functions, variables, redeclarations, pragmas;
};

void facts_encode(struct buffer *output, const struct facts *facts) {
    struct encoder encoder = {{write_block, NULL}, output, {0}};
    struct traversal *traversal = &encoder.traversal;
    struct counts counts = {facts->files.count, facts->functions.count, facts->variables.count,
                            facts->redeclarations.count, facts->pragmas.count};
    encode_block(output, &counts, sizeof counts);
    array_each (file, &facts->files) traverse_file(traversal, write_block(traversal, *file, sizeof **file));
    array_each (function, &facts->functions)
        traverse_function(traversal, write_block(traversal, *function, sizeof **function));
    array_each (variable, &facts->variables)
        traverse_variable(traversal, write_block(traversal, *variable, sizeof **variable));
    array_each (redeclaration, &facts->redeclarations) encode_block(output, *redeclaration, sizeof **redeclaration);
    array_each (pragma, &facts->pragmas) encode_block(output, pragma, sizeof *pragma);
    arena_release(&encoder.scratch);
}

struct decoder {
    struct traversal traversal;
    struct text *input;
    struct facts *facts;
    bool failed;
};

static void *read_sized(struct decoder *decoder, size_t size) {
    size_t length = 0;
    void *block = decoder->failed ? NULL : decode_block(decoder->input, &decoder->facts->arena, &length);
    decoder->failed = !block || (size && length != size);
    return decoder->failed ? NULL : block;
}

/* The stored pointer says only that there was a block. */
static void *read_block(struct traversal *traversal, const void *stale, size_t size) {
    (void)stale;
    return read_sized((struct decoder *)traversal, size);
}

struct facts *facts_decode(struct text *input, const struct facts *below) {
    struct facts *facts = facts_new(below);
    struct decoder decoder = {{read_block, NULL}, input, facts, false};
    const struct counts *stored = read_sized(&decoder, sizeof *stored);
    struct counts left = stored ? *stored : (struct counts){0};
    for (struct source_file *file; left.files-- && (file = read_sized(&decoder, sizeof *file));)
        traverse_file(&decoder.traversal, facts_add_file(facts, file));
    for (struct function *function; left.functions-- && (function = read_sized(&decoder, sizeof *function));)
        traverse_function(&decoder.traversal, facts_add_function(facts, function));
    for (struct variable *variable; left.variables-- && (variable = read_sized(&decoder, sizeof *variable));)
        traverse_variable(&decoder.traversal, facts_add_variable(facts, variable));
    for (struct redeclaration *known; left.redeclarations-- && (known = read_sized(&decoder, sizeof *known));)
        facts_add_redeclaration(facts, *known);
    for (struct pragma *pragma; left.pragmas-- && (pragma = read_sized(&decoder, sizeof *pragma));)
        array_push(&facts->arena, &facts->pragmas, *pragma);
    if (!decoder.failed) return facts;
    facts_free(facts);
    return NULL;
}
