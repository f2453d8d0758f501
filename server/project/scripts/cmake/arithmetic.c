/* The `math` command. Its numbers have 64 bits, and wrap around. */
#include "server/project/scripts/cmake/interpreter.h"

#include <ctype.h>
#include <inttypes.h>

struct calculation {
    struct script_run *run;
    const char *at;
    bool has_failed;
};

static char peek(struct calculation *calculation) {
    while (*calculation->at && isspace((unsigned char)*calculation->at)) calculation->at++;
    return *calculation->at;
}

/* Returns 0 for what is no binary operator. A shift goes by its first byte. */
static int precedence_of(char sign) {
    static const char *const levels[] = {"|", "^", "&", "<>", "+-", "*/%"};
    for (size_t level = 0; sign && level < COUNT_OF(levels); level++)
        if (strchr(levels[level], sign)) return (int)level + 1;
    return 0;
}

static uint64_t apply(struct calculation *calculation, uint64_t left, char sign, uint64_t right) {
    enum { SHIFT_MASK = 63 };
    switch (sign) {
    case '|': return left | right;
    case '^': return left ^ right;
    case '&': return left & right;
    case '<': return left << (right & SHIFT_MASK);
    case '>': return (uint64_t)((int64_t)left >> (right & SHIFT_MASK));
    case '+': return left + right;
    case '-': return left - right;
    case '*': return left * right;
    default:
        if (!right || (int64_t)left == INT64_MIN) break;
        return (uint64_t)(sign == '/' ? (int64_t)left / (int64_t)right : (int64_t)left % (int64_t)right);
    }
    calculation->has_failed = true;
    return 0;
}

static uint64_t calculate(struct calculation *calculation, int least_precedence);

static uint64_t read_operand(struct calculation *calculation) {
    char first = peek(calculation);
    if (isdigit((unsigned char)first)) {
        bool is_hexadecimal = first == '0' && tolower((unsigned char)calculation->at[1]) == 'x';
        return strtoull(calculation->at, (char **)&calculation->at, is_hexadecimal ? 16 : 10);
    }
    if (!first || !strchr("(+-~", first) || !script_enter(calculation->run)) {
        calculation->has_failed = true;
        return 0;
    }
    calculation->at++;
    uint64_t value = first == '(' ? calculate(calculation, 1) : read_operand(calculation);
    script_leave(calculation->run);
    if (first == '(' && !(calculation->has_failed |= peek(calculation) != ')')) calculation->at++;
    return first == '-' ? -value : first == '~' ? ~value : value;
}

static uint64_t calculate(struct calculation *calculation, int least_precedence) {
    uint64_t value = read_operand(calculation);
    for (char sign; !calculation->has_failed && precedence_of(sign = peek(calculation)) >= least_precedence;) {
        calculation->at += strchr("<>", sign) && calculation->at[1] == sign ? 2 : 1;
        value = apply(calculation, value, sign, calculate(calculation, precedence_of(sign) + 1));
    }
    return value;
}

static void handle_math(struct cmake *cmake, string_list arguments) {
    struct calculation calculation = {cmake->run, word_at(arguments, 2), false};
    uint64_t value = calculate(&calculation, 1);
    const char *name = word_at(arguments, 1);
    if (calculation.has_failed || peek(&calculation))
        set_variable(cmake, name, UNKNOWN);
    else if (has_keyword(arguments, "HEXADECIMAL"))
        set_variable(cmake, name, arena_format(cmake->arena, "0x%" PRIx64, value));
    else
        set_number(cmake, name, (int64_t)value);
}

const struct builtin arithmetic_commands[] = {{"math", handle_math}, {0}};
