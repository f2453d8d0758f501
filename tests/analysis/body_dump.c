#include "tests/analysis/body_dump.h"

#include "support/buffer.h"

#include <inttypes.h>
#include <string.h>

/* Each list has a word for each value of its enumeration, in order. */
static const char opcodes[] =
    "parameter local temporary global string new null function virtual_table elements side placed member offset "
    "unknown constant coordinate convert neg complement not mul div rem add sub shl shr and xor or lt gt le ge eq ne "
    "logical_and logical_or device_type load store copy forget touch delete assembly argument configure call launch "
    "lambda name "
    "if loop switch block try else while next case default catch label end break continue return goto stop";
static const char types[] = "void bool i8 u8 i16 u16 i32 u32 i64 u64 f32 f64 ptr other";
static const char touches[] = "read write call virtual_base";
static const char modes[] = "value pointer reference copy";

static void add_word(struct buffer *out, const char *before, const char *words, unsigned position) {
    while (position--) words = strchr(words, ' ') + 1;
    buffer_format(out, "%s%.*s", before, (int)strcspn(words, " "), words);
}

static void add_arguments(struct buffer *out, const struct operation *call) {
    for (const struct operation *argument = call - call->argument_count; argument != call; argument++) {
        buffer_add_string(out, argument == call - call->argument_count ? " (" : ", ");
        if (argument->mode != BY_VALUE) add_word(out, "", modes, argument->mode);
        if (argument->mode != BY_VALUE) buffer_add_byte(out, ' ');
        argument->a ? buffer_format(out, "%%%u", argument->a) : buffer_add_byte(out, '_');
    }
    if (call->argument_count) buffer_add_byte(out, ')');
}

/* A member's key is a hash, so the dump shows the first operation that has the same key. */
static value_id first_with_key(const struct body *body, const struct operation *member) {
    const struct operation *first = body->operations.items;
    while (first->opcode != OP_MEMBER || first->key != member->key) first++;
    return (value_id)(first - body->operations.items) + 1;
}

static void add_operands(struct buffer *out, const struct facts *facts, const struct body *body,
                         const struct operation *operation) {
    enum opcode opcode = operation->opcode;
    const struct function *function = facts_function(facts, operation->key);
    const struct variable *variable = opcode == OP_GLOBAL ? facts_variable(facts, operation->key) : NULL;
    if (function || variable) buffer_format(out, " %s", function ? function->name : variable->name);
    if (opcode == OP_TOUCH) add_word(out, " ", touches, operation->touch);
    if (operation->a) buffer_format(out, " %%%u", operation->a);
    if (operation->b) buffer_format(out, operation->a || opcode == OP_LAUNCH ? ", %%%u" : " _, %%%u", operation->b);
    if (opcode == OP_CONSTANT && (operation->type == SCALAR_F32 || operation->type == SCALAR_F64))
        buffer_format(out, " %g", operation->real);
    else if (opcode == OP_PARAMETER || opcode == OP_CONSTANT || opcode == OP_COORDINATE)
        buffer_format(out, " %" PRId64, operation->constant);
    if (opcode == OP_OFFSET && operation->b) buffer_format(out, " * %" PRIu64, operation->key);
    if (opcode == OP_MEMBER) buffer_format(out, ", #%u", first_with_key(body, operation));
    if (has_arguments(opcode)) add_arguments(out, operation);
}

const char *dump_body(struct arena *arena, const struct facts *facts, const struct function *function) {
    const struct body *body = function->lowered_body;
    struct buffer out = {0};
    int depth = 0;
    for (value_id number = 1; number <= body->operations.count; number++) {
        const struct operation *operation = operation_at(body, number);
        enum opcode opcode = operation->opcode;
        if (opcode == OP_ARGUMENT) continue;
        depth -= opcode == OP_END;
        buffer_format(&out, "%*s", 2 * (depth - (opcode == OP_ELSE)), "");
        if (opcode == OP_CONFIGURE || (operation->type && opcode != OP_STORE)) buffer_format(&out, "%%%u = ", number);
        add_word(&out, "", opcodes, opcode);
        if (operation->type && opcode >= OP_UNKNOWN) add_word(&out, ".", types, operation->type);
        add_operands(&out, facts, body, operation);
        if (operation->use) buffer_format(&out, " ; use %u", operation->use);
        buffer_add_byte(&out, '\n');
        depth += opens_region(opcode);
    }
    return buffer_finish(&out, arena);
}
