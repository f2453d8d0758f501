#include "analysis/semantics/macros/conditions.h"

#include "analysis/compilers/libraries/amd_builtins.h"
#include "support/hash.h"
#include "support/lexer.h"

#include <ctype.h>
#include <stdlib.h>

/* The first limit counts parentheses, macros and enclosing conditions together. Past it, the value is unknown. */
enum { DEEPEST_EVALUATION = 200, DEEPEST_DEFAULT = 12 };

struct reading {
    struct macros *macros;
    struct viewpoint viewpoint;
    struct text text;
    uint32_t at;
};

static struct macro_value known(int64_t number) { return (struct macro_value){true, number}; }

static struct macro_value unknown(uint64_t fingerprint) { return (struct macro_value){false, (int64_t)fingerprint}; }

static struct macro_value mixed(struct macro_value one, struct macro_value other) {
    return unknown(hash_number((uint64_t)one.number, (uint64_t)other.number));
}

static struct macro_value negated(struct macro_value value) { return value.is_known ? known(!value.number) : value; }

static struct macro_value both(struct macro_value one, struct macro_value other) {
    if (is_false(one) || is_false(other)) return known(0);
    return one.is_known && other.is_known ? known(1) : mixed(one, other);
}

static struct macro_value either(struct macro_value one, struct macro_value other) {
    return negated(both(negated(one), negated(other)));
}

/* What is known of one macro. */
struct meaning {
    struct macro_value is_defined;
    struct found_definition live;
    struct macro_value value;
    bool has_value;
};

static struct meaning *meaning_of(struct macros *macros, struct viewpoint viewpoint, const char *name) {
    uint64_t key = hash_string(
        hash_string(hash_number(viewpoint.pass, (uint64_t)viewpoint.cuda_arch), viewpoint.architecture), name);
    void **slot = map_slot(macros->arena, &macros->values, &key, sizeof key);
    if (*slot) return *slot;
    /* While the conditions around a definition are evaluated, the macro must count as not yet defined. */
    struct meaning *meaning = *slot = arena_new(macros->arena, struct meaning);
    *meaning = (struct meaning){known(0), .value = known(0), .has_value = true};
    struct target_macro macro;
    if (read_target_macro(macros->build, viewpoint, name, &macro)) {
        *meaning = (struct meaning){known(macro.is_defined), .value = known(macro.value), .has_value = true};
        return meaning;
    }
    /* Such a name stands in `__has_builtin`, whose answer goes by the architecture. */
    const struct amd_builtin *builtin = amd_builtin_named(name);
    if (builtin) {
        bool is_declared = amd_builtin_support(macros->build, viewpoint.architecture, builtin) != BUILTIN_UNDECLARED;
        meaning->is_defined = meaning->value = unknown(hash_string(is_declared, name));
        return meaning;
    }
    struct meaning found = {may_be_predefined(name) ? unknown(hash_string(0, name)) : known(0),
                            .value = unknown(hash_string(0, name))};
    size_t live_count = 0;
    bool is_undefined_again = false;
    array_each (each, definitions_of(macros, viewpoint.pass, name)) {
        struct macro_value is_taken = takes_branch(macros, viewpoint, each->definition->branch);
        if (is_false(is_taken)) continue;
        is_undefined_again |= each->definition->is_undefinition;
        found.is_defined = either(found.is_defined, is_taken);
        found.live =
            live_count++ == 0 && is_true(is_taken) && !is_undefined_again ? *each : (struct found_definition){0};
        found.value = mixed(mixed(found.value, is_taken), known(each->definition->at));
    }
    if (is_undefined_again) found.is_defined = found.value;
    if (is_false(found.is_defined)) found.value = known(0);
    *meaning = found;
    return meaning;
}

static struct macro_value value_of(struct macros *macros, struct viewpoint viewpoint, const char *name) {
    struct meaning *meaning = meaning_of(macros, viewpoint, name);
    if (meaning->has_value || is_false(meaning->is_defined)) return meaning->value;
    meaning->has_value = true;
    struct macro_value value = meaning->value;
    array_each (each, definitions_of(macros, viewpoint.pass, name))
        if (!is_false(takes_branch(macros, viewpoint, each->definition->branch)))
            value = mixed(value, evaluate(macros, viewpoint, each->definition->body));
    const struct macro_definition *live = meaning->live.definition;
    return meaning->value = live && !live->has_parameters ? evaluate(macros, viewpoint, live->body) : value;
}

static bool take(struct reading *reading, const char *symbol) {
    size_t length = strlen(symbol);
    if (reading->at + length > reading->text.length || memcmp(reading->text.bytes + reading->at, symbol, length) != 0)
        return false;
    reading->at = skip_blanks(reading->text, reading->at + (uint32_t)length);
    return true;
}

static const char *take_token(struct reading *reading) {
    struct text token = text_slice(reading->text, reading->at, skip_token(reading->text, reading->at));
    reading->at = next_token(reading->text, reading->at);
    return arena_copy(reading->macros->arena, token.bytes, token.length);
}

/* Hashes the values of the words up to `end`, for an expression that cannot be evaluated. */
static struct macro_value fingerprint_until(struct reading *reading, uint32_t end, struct macro_value fingerprint) {
    while (reading->at < end) {
        const char *token = take_token(reading);
        bool is_name = is_identifier_byte(*token) && !isdigit((unsigned char)*token);
        fingerprint =
            mixed(fingerprint, is_name ? value_of(reading->macros, reading->viewpoint, token) : known(*token));
    }
    return fingerprint;
}

static struct macro_value read_choice(struct reading *reading);

static struct macro_value read_word(struct reading *reading) {
    const char *token = take_token(reading);
    char *suffix = NULL;
    if (isdigit((unsigned char)*token)) {
        int64_t number = (int64_t)strtoull(token, &suffix, 0);
        return suffix[strspn(suffix, "uUlL")] ? unknown(hash_string(0, token)) : known(number);
    }
    if (equals(token, "true") || equals(token, "false")) return known(equals(token, "true"));
    if (!is_identifier_byte(*token)) return unknown(hash_string(0, token));
    if (equals(token, "defined")) {
        bool has_parentheses = take(reading, "(");
        struct macro_value is_defined =
            meaning_of(reading->macros, reading->viewpoint, take_token(reading))->is_defined;
        if (has_parentheses) take(reading, ")");
        return is_defined;
    }
    struct macro_value value = value_of(reading->macros, reading->viewpoint, token);
    bool is_called = byte_at(reading->text, reading->at) == '(';
    return is_called ? fingerprint_until(reading, skip_brackets(reading->text, reading->at), value) : value;
}

static struct macro_value read_operand(struct reading *reading) {
    if (reading->macros->depth >= DEEPEST_EVALUATION) {
        reading->at = (uint32_t)reading->text.length;
        return unknown(hash_string(0, reading->viewpoint.architecture));
    }
    reading->macros->depth++;
    struct macro_value value;
    if (take(reading, "!")) {
        value = negated(read_operand(reading));
    } else if (take(reading, "-")) {
        value = read_operand(reading);
        value.number = (int64_t)(0 - (uint64_t)value.number);
    } else if (take(reading, "(")) {
        value = read_choice(reading);
        if (!take(reading, ")")) value.is_known = false;
    } else {
        value = read_word(reading);
    }
    reading->macros->depth--;
    return value;
}

enum binary_operator {
    OR,
    AND,
    EQUAL,
    UNEQUAL,
    AT_MOST,
    AT_LEAST,
    LESS,
    GREATER,
    SUM,
    DIFFERENCE,
    PRODUCT,
    QUOTIENT,
    REMAINDER
};

static const struct {
    const char *symbol;
    int precedence;
} operators[] = {[OR] = {"||", 1},      [AND] = {"&&", 2},       [EQUAL] = {"==", 3},  [UNEQUAL] = {"!=", 3},
                 [AT_MOST] = {"<=", 4}, [AT_LEAST] = {">=", 4},  [LESS] = {"<", 4},    [GREATER] = {">", 4},
                 [SUM] = {"+", 5},      [DIFFERENCE] = {"-", 5}, [PRODUCT] = {"*", 6}, [QUOTIENT] = {"/", 6},
                 [REMAINDER] = {"%", 6}};

static struct macro_value apply(enum binary_operator operation, struct macro_value left, struct macro_value right) {
    if (operation == OR) return either(left, right);
    if (operation == AND) return both(left, right);
    int64_t a = left.number, b = right.number;
    if (!left.is_known || !right.is_known || (operation >= QUOTIENT && b <= 0)) return mixed(left, right);
    switch (operation) {
    case EQUAL: return known(a == b);
    case UNEQUAL: return known(a != b);
    case AT_MOST: return known(a <= b);
    case AT_LEAST: return known(a >= b);
    case LESS: return known(a < b);
    case GREATER: return known(a > b);
    case SUM: return known((int64_t)((uint64_t)a + (uint64_t)b));
    case DIFFERENCE: return known((int64_t)((uint64_t)a - (uint64_t)b));
    case PRODUCT: return known((int64_t)((uint64_t)a * (uint64_t)b));
    case QUOTIENT: return known(a / b);
    default: return known(a % b);
    }
}

static struct macro_value read_operations(struct reading *reading, int least_precedence) {
    struct macro_value value = read_operand(reading);
    for (size_t index = 0; index < COUNT_OF(operators);) {
        if (operators[index].precedence < least_precedence || !take(reading, operators[index].symbol)) {
            index++;
            continue;
        }
        value = apply((enum binary_operator)index, value, read_operations(reading, operators[index].precedence + 1));
        index = 0;
    }
    return value;
}

static struct macro_value read_choice(struct reading *reading) {
    struct macro_value condition = read_operations(reading, 0);
    if (!take(reading, "?")) return condition;
    reading->macros->depth++;
    struct macro_value first = read_choice(reading);
    struct macro_value second = take(reading, ":") ? read_choice(reading) : unknown(0);
    reading->macros->depth--;
    if (!condition.is_known) return mixed(condition, mixed(first, second));
    return condition.number ? first : second;
}

struct macro_value evaluate(struct macros *macros, struct viewpoint viewpoint, struct text expression) {
    struct reading reading = {macros, viewpoint, expression, skip_blanks(expression, 0)};
    struct macro_value value = read_choice(&reading);
    macros->depth++;
    if (macros->depth < DEEPEST_EVALUATION) value = fingerprint_until(&reading, (uint32_t)expression.length, value);
    macros->depth--;
    return value;
}

static struct macro_value holds(struct macros *macros, struct viewpoint viewpoint, const struct branch *branch) {
    if (!branch->default_for) {
        struct macro_value value = evaluate(macros, viewpoint, branch->condition);
        return value.is_known ? known(value.number != 0) : value;
    }
    const found_definitions *definitions = definitions_of(macros, viewpoint.pass, branch->default_for);
    if (definitions->count && !definitions->items[0].file) return known(0);
    /* A definition that is sure to hold, and is no default itself, is taken to come first. */
    struct macro_value is_missing = known(1);
    macros->depth++;
    array_each (each, definitions) {
        const struct branch *own = each->definition->branch;
        bool is_default = own && own->default_for && equals(own->default_for, branch->default_for);
        if (!is_default && !each->definition->is_undefinition && macros->depth < DEEPEST_DEFAULT &&
            is_true(takes_branch(macros, viewpoint, own)))
            is_missing = known(0);
    }
    macros->depth--;
    return is_missing;
}

struct macro_value takes_arm(struct macros *macros, struct viewpoint viewpoint, const struct branch *branch) {
    struct macro_value is_taken = holds(macros, viewpoint, branch);
    for (const struct branch *earlier = branch->earlier; earlier && !is_false(is_taken); earlier = earlier->earlier)
        is_taken = both(is_taken, negated(holds(macros, viewpoint, earlier)));
    return is_taken;
}

struct macro_value takes_branch(struct macros *macros, struct viewpoint viewpoint, const struct branch *branch) {
    struct macro_value is_taken = known(1);
    for (; branch && !is_false(is_taken); branch = branch->outer)
        is_taken = both(is_taken, takes_arm(macros, viewpoint, branch));
    return is_taken;
}

struct found_definition live_definition(struct macros *macros, struct viewpoint viewpoint, const char *name) {
    return meaning_of(macros, viewpoint, name)->live;
}

static struct macro_value name_expands_to(struct macros *macros, struct viewpoint viewpoint, const char *name,
                                          const char *word, struct map *seen);

static struct macro_value text_expands_to(struct macros *macros, struct viewpoint viewpoint, struct text text,
                                          const char *word, struct map *seen) {
    struct macro_value has_it = known(find_word(text, 0, (uint32_t)text.length, word) < text.length);
    struct reading words = {macros, viewpoint, text, skip_blanks(text, 0)};
    while (words.at < text.length && !is_true(has_it))
        has_it = either(has_it, name_expands_to(macros, viewpoint, take_token(&words), word, seen));
    return has_it;
}

static struct macro_value name_expands_to(struct macros *macros, struct viewpoint viewpoint, const char *name,
                                          const char *word, struct map *seen) {
    /* Reserved names are the compiler's own words. */
    if (!is_identifier_byte(*name) || starts_with(name, "__") || macros->depth >= DEEPEST_EVALUATION ||
        !map_first_sight(macros->arena, seen, name, strlen(name)))
        return known(0);
    bool may_have_it = false, may_lack_it = false;
    macros->depth++;
    array_each (each, definitions_of(macros, viewpoint.pass, name)) {
        if (each->definition->is_undefinition || is_false(takes_branch(macros, viewpoint, each->definition->branch)))
            continue;
        struct macro_value has_it = text_expands_to(macros, viewpoint, each->definition->body, word, seen);
        may_have_it |= !is_false(has_it);
        may_lack_it |= !is_true(has_it);
    }
    macros->depth--;
    return may_have_it && may_lack_it ? unknown(0) : known(may_have_it);
}

struct macro_value expands_to_word(struct macros *macros, struct viewpoint viewpoint, struct text text,
                                   const char *word) {
    return text_expands_to(macros, viewpoint, text, word, &(struct map){0});
}
