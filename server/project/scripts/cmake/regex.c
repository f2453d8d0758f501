#include "server/project/scripts/cmake/regex.h"

#include <stddef.h>

enum { LONGEST_PATTERN = 8192, INSTRUCTIONS_PER_STEP = 64, CHOICE_POINTS_LIMIT = 1 << 20 };

struct instruction {
    enum { OP_BYTE, OP_ANY, OP_SET, OP_START, OP_END, OP_SAVE, OP_JUMP, OP_FORK, OP_FAIL, OP_MATCH } operation;
    /* A byte, the index of a group's bound, or the distance to another instruction. A fork goes on to the next one
     * first, and to the other if that fails. */
    ptrdiff_t operand;
    const char *set; /* what follows the opening bracket */
};

struct regex {
    ARRAY(struct instruction) program;
};

struct compiler {
    struct arena *arena;
    struct regex *regex;
    const char *at;
    int groups;
    bool has_failed;
};

/* Inserts an instruction. Distances are relative, so those in the part that moves stay right. */
static void emit(struct compiler *compiler, size_t index, struct instruction instruction) {
    __typeof__(compiler->regex->program) *program = &compiler->regex->program;
    array_push(compiler->arena, program, instruction);
    memmove(program->items + index + 1, program->items + index, (program->count - 1 - index) * sizeof instruction);
    program->items[index] = instruction;
}

static size_t here(const struct compiler *compiler) { return compiler->regex->program.count; }

static void append(struct compiler *compiler, struct instruction instruction) {
    emit(compiler, here(compiler), instruction);
}

static const char *end_of_set(const char *set) {
    set += *set == '^';
    return *set ? strchr(set + 1, ']') : NULL;
}

static void compile_alternatives(struct compiler *compiler);

static void compile_group(struct compiler *compiler) {
    ptrdiff_t group = ++compiler->groups;
    if ((compiler->has_failed |= group == REGEX_GROUPS)) return;
    append(compiler, (struct instruction){OP_SAVE, .operand = 2 * group});
    compile_alternatives(compiler);
    append(compiler, (struct instruction){OP_SAVE, .operand = (2 * group) + 1});
    if (!(compiler->has_failed |= *compiler->at != ')')) compiler->at++;
}

static void compile_atom(struct compiler *compiler) {
    char byte = *compiler->at++;
    if (byte == '(') {
        compile_group(compiler);
    } else if (byte == '[' && end_of_set(compiler->at)) {
        append(compiler, (struct instruction){OP_SET, .set = compiler->at});
        compiler->at = end_of_set(compiler->at) + 1;
    } else if (strchr(".^$", byte)) {
        append(compiler, (struct instruction){.operation = byte == '.' ? OP_ANY : byte == '^' ? OP_START : OP_END});
    } else if (strchr("[*+?", byte) || (byte == '\\' && !*compiler->at)) {
        compiler->has_failed = true;
    } else {
        append(compiler, (struct instruction){OP_BYTE, .operand = byte == '\\' ? *compiler->at++ : byte});
    }
}

static void compile_piece(struct compiler *compiler) {
    size_t start = here(compiler);
    compile_atom(compiler);
    if (!*compiler->at || !strchr("*+?", *compiler->at)) return;
    char quantifier = *compiler->at++;
    ptrdiff_t length = (ptrdiff_t)(here(compiler) - start);
    if (quantifier == '+')
        append(compiler, (struct instruction){OP_FORK, .operand = 2});
    else
        emit(compiler, start, (struct instruction){OP_FORK, .operand = length + 1 + (quantifier == '*')});
    if (quantifier != '?') append(compiler, (struct instruction){OP_JUMP, .operand = -(length + 1)});
}

static void compile_alternatives(struct compiler *compiler) {
    size_t start = here(compiler), jump = 0;
    for (;;) {
        while (!compiler->has_failed && *compiler->at && !strchr("|)", *compiler->at)) compile_piece(compiler);
        bool goes_on = !compiler->has_failed && *compiler->at == '|';
        if (goes_on)
            emit(compiler, start, (struct instruction){OP_FORK, .operand = (ptrdiff_t)(here(compiler) - start) + 2});
        /* The last alternative's jump lands on this one's, or past the end. */
        if (jump) compiler->regex->program.items[jump].operand = (ptrdiff_t)(here(compiler) - jump);
        if (!goes_on) return;
        compiler->at++;
        jump = here(compiler);
        append(compiler, (struct instruction){.operation = OP_JUMP});
        start = here(compiler);
    }
}

const struct regex *regex_compile(struct script_run *run, const char *pattern) {
    struct compiler compiler = {run->scratch, arena_new(run->scratch, struct regex), .at = pattern};
    size_t length = strlen(pattern);
    compiler.has_failed = length > LONGEST_PATTERN || !script_spend_bytes(run, length * 2 * sizeof(struct instruction));
    compile_alternatives(&compiler);
    if (compiler.has_failed || *compiler.at) emit(&compiler, 0, (struct instruction){.operation = OP_FAIL});
    append(&compiler, (struct instruction){.operation = OP_MATCH});
    return compiler.regex;
}

/* Adds the length of the set to the work. */
static bool set_has(const char *set, char byte, size_t *work) {
    const char *end = end_of_set(set);
    bool is_negated = *set == '^', has = false;
    *work += (size_t)(end - set) / 4;
    for (set += is_negated; set < end && !has; set++) {
        unsigned char low = (unsigned char)*set;
        if (set[1] == '-' && set + 2 < end) set += 2;
        has = (unsigned char)byte >= low && (unsigned char)byte <= (unsigned char)*set;
    }
    return has != is_negated;
}

/* Where to go on after a failure, or, for an `OP_SAVE`, the bound to put back on the way there. */
struct choice_point {
    const struct instruction *instruction;
    const char *at;
    bool restores;
};

struct matcher {
    struct script_run *run;
    struct arena arena;
    ARRAY(struct choice_point) points;
    const char *text, *bounds[2 * REGEX_GROUPS];
    size_t work;
};

/* Carries out one instruction, and returns the next, or NULL if it fails. */
static const struct instruction *advance(struct matcher *matcher, const struct instruction *now, const char **at) {
    switch (now->operation) {
    case OP_BYTE: return *(*at)++ == now->operand ? now + 1 : NULL;
    case OP_ANY: return *(*at)++ ? now + 1 : NULL;
    case OP_SET: return **at && set_has(now->set, *(*at)++, &matcher->work) ? now + 1 : NULL;
    case OP_START: return *at == matcher->text ? now + 1 : NULL;
    case OP_END: return **at ? NULL : now + 1;
    case OP_JUMP: return now + now->operand;
    case OP_FORK:
        array_push(&matcher->arena, &matcher->points, (struct choice_point){now + now->operand, *at, false});
        return now + 1;
    case OP_SAVE:
        array_push(&matcher->arena, &matcher->points, (struct choice_point){now, matcher->bounds[now->operand], true});
        matcher->bounds[now->operand] = *at;
        return now + 1;
    default: return NULL;
    }
}

/* Returns the end of a match that starts here, or NULL. */
static const char *match_at(struct matcher *matcher, const struct instruction *now, const char *at) {
    while (now->operation != OP_MATCH) {
        if (++matcher->work >= INSTRUCTIONS_PER_STEP) {
            if (matcher->points.count > CHOICE_POINTS_LIMIT) script_give_up(matcher->run, "they nest too deeply");
            if (!script_spend(matcher->run, matcher->work / INSTRUCTIONS_PER_STEP)) return NULL;
            matcher->work = 0;
        }
        for (now = advance(matcher, now, &at); !now;) {
            if (!matcher->points.count) return NULL;
            struct choice_point point = matcher->points.items[--matcher->points.count];
            if (point.restores) matcher->bounds[point.instruction->operand] = point.at;
            now = point.restores ? NULL : point.instruction;
            at = point.at;
        }
    }
    return at;
}

bool regex_find(struct script_run *run, const struct regex *regex, const char *text, struct regex_match *match) {
    struct matcher matcher = {run, .text = text};
    const char *start = text, *end = NULL;
    for (bool is_last = false; !is_last && script_spend(run, 0); start++) {
        is_last = !*start;
        if ((end = match_at(&matcher, regex->program.items, start))) break;
    }
    arena_release(&matcher.arena);
    *match = (struct regex_match){0};
    if (!end) return false;
    matcher.bounds[0] = start;
    matcher.bounds[1] = end;
    for (size_t group = 0; group < REGEX_GROUPS; group++) {
        const char *first = matcher.bounds[2 * group], *last = matcher.bounds[(2 * group) + 1];
        if (first && last) match->groups[group] = (struct text){first, (size_t)(last - first)};
    }
    return true;
}
