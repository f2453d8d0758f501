#include "analysis/ir/codec.h"

#include "analysis/ir/traverse.h"
#include "support/hash.h"

/* The build computes this from the sources. */
extern const char facts_fingerprint[];

uint64_t facts_format(void) { return hash_string(0, facts_fingerprint); }

struct encoder {
    struct traversal traversal;
    struct codec *codec;
    struct arena scratch;
};

/* The traversal writes to what it visits, and the layer must not change, so it goes on in a copy of the block. */
static void *write_block(struct traversal *traversal, const void *block, size_t size) {
    struct encoder *encoder = (struct encoder *)traversal;
    if (size == 0) size = strlen(block);
    code_block(encoder->codec, block, size);
    return arena_copy(&encoder->scratch, block, size);
}

struct counts {
    size_t files, functions, variables, redeclarations, pragmas, errors;
};

void facts_encode(struct codec *codec, const struct facts *facts) {
    struct encoder encoder = {{.on_block = write_block}, codec, {0}};
    struct traversal *traversal = &encoder.traversal;
    struct counts counts = {facts->files.count,          facts->functions.count, facts->variables.count,
                            facts->redeclarations.count, facts->pragmas.count,   facts->errors.count};
    code_block(codec, &counts, sizeof counts);
    code_value(codec, facts->counter, UINT32_MAX);
    array_each (file, &facts->files) traverse_file(traversal, write_block(traversal, *file, sizeof **file));
    array_each (function, &facts->functions)
        traverse_function(traversal, write_block(traversal, *function, sizeof **function));
    array_each (variable, &facts->variables)
        traverse_variable(traversal, write_block(traversal, *variable, sizeof **variable));
    array_each (redeclaration, &facts->redeclarations) code_block(codec, *redeclaration, sizeof **redeclaration);
    array_each (pragma, &facts->pragmas) code_block(codec, pragma, sizeof *pragma);
    array_each (error, &facts->errors) traverse_error(traversal, write_block(traversal, error, sizeof *error));
    arena_release(&encoder.scratch);
}

struct decoder {
    struct traversal traversal;
    struct codec *codec;
};

/* The stored pointer says only that there was a block. */
static void *read_block(struct traversal *traversal, const void *stale, size_t size) {
    (void)stale;
    return code_block(((struct decoder *)traversal)->codec, NULL, size);
}

struct facts *facts_decode(struct codec *codec, const struct facts *below) {
    struct facts *facts = facts_new(below);
    struct decoder decoder = {{.on_block = read_block}, codec};
    codec->arena = &facts->arena;
    const struct counts *stored = code_block(codec, NULL, sizeof *stored);
    struct counts left = stored ? *stored : (struct counts){0};
    facts->counter = code_value(codec, 0, UINT32_MAX);
    for (struct source_file *file; left.files-- && (file = code_block(codec, NULL, sizeof *file));)
        traverse_file(&decoder.traversal, facts_add_file(facts, file));
    for (struct function *function; left.functions-- && (function = code_block(codec, NULL, sizeof *function));)
        traverse_function(&decoder.traversal, facts_add_function(facts, function));
    for (struct variable *variable; left.variables-- && (variable = code_block(codec, NULL, sizeof *variable));)
        traverse_variable(&decoder.traversal, facts_add_variable(facts, variable));
    for (struct redeclaration *known; left.redeclarations-- && (known = code_block(codec, NULL, sizeof *known));)
        facts_add_redeclaration(facts, *known);
    for (struct pragma *pragma; left.pragmas-- && (pragma = code_block(codec, NULL, sizeof *pragma));)
        array_push(&facts->arena, &facts->pragmas, *pragma);
    for (struct parser_error *error; left.errors-- && (error = code_block(codec, NULL, sizeof *error));) {
        traverse_error(&decoder.traversal, error);
        array_push(&facts->arena, &facts->errors, *error);
    }
    if (!codec->failed) return facts;
    facts_free(facts);
    return NULL;
}
