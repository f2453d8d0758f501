/* Evaluates a condition, and works out which options would make it go the other way. */
#include "server/project/scripts/cmake/targets.h"

enum { MOST_ALTERNATIVES = 4, MOST_CHOICES_TOGETHER = 8 };

struct operand {
    const char *text;
    bool is_quoted;
    struct reading origin; /* of the reference that the whole text came from, if one did */
};

struct condition {
    struct cmake *cmake;
    ARRAY(struct operand) operands;
    size_t next;
};

alternatives only_choice(struct cmake *cmake, const char *name, const char *value) {
    choice_list choices = {0};
    alternatives result = {0};
    array_push(cmake->arena, &choices, (struct choice){name, value, false});
    array_push(cmake->arena, &result, choices);
    return result;
}

void offer_values(struct cmake *cmake, const char *option, string_list values) {
    const char *current = or_empty(variable_named(cmake, option)->cached);
    array_each (value, &values)
        if (!equals(*value, current) && script_spend(cmake->run, 1))
            script_offer(cmake->run, only_choice(cmake, option, *value).items, &(string_list){0});
}

alternatives combine_alternatives(struct cmake *cmake, alternatives one, alternatives other) {
    alternatives result = {0};
    array_each (first, &one)
        array_each (second, &other) {
            if (result.count == MOST_ALTERNATIVES || first->count + second->count > MOST_CHOICES_TOGETHER) continue;
            choice_list both = {first->items, first->count, 0};
            array_each (choice, second) array_push(cmake->arena, &both, *choice);
            array_push(cmake->arena, &result, both);
        }
    return result;
}

static alternatives either_alternative(struct cmake *cmake, alternatives one, alternatives other) {
    one.capacity = 0;
    array_each (choices, &other)
        if (one.count < MOST_ALTERNATIVES) array_push(cmake->arena, &one, *choices);
    return one;
}

static bool is_at(const struct condition *condition, size_t ahead, const char *keywords) {
    size_t index = condition->next + ahead;
    return index < condition->operands.count && !condition->operands.items[index].is_quoted &&
           word_is_among(condition->operands.items[index].text, keywords);
}

static bool accept(struct condition *condition, const char *keyword) {
    bool is_there = is_at(condition, 0, keyword);
    condition->next += is_there;
    return is_there;
}

static struct operand take(struct condition *condition) {
    if (condition->next == condition->operands.count) return (struct operand){"", .is_quoted = true};
    return condition->operands.items[condition->next++];
}

/* An operand that names a variable stands for its value. */
static struct reading dereference(struct cmake *cmake, struct operand operand) {
    struct reading reading = operand.is_quoted ? operand.origin : read_variable(cmake, operand.text);
    if (reading.value && !operand.is_quoted) return reading;
    if (operand.origin.option) reading = operand.origin;
    reading.value = operand.text;
    return reading;
}

static bool read_number(const char *text, double *number) {
    char *end;
    *number = strtod(text, &end);
    return end != text;
}

static struct verdict judge_truth(struct cmake *cmake, struct operand operand) {
    char *end;
    double number = strtod(operand.text, &end);
    struct reading reading = operand.origin;
    struct verdict verdict = {is_true_constant(operand.text) || (!*end && number != 0),
                              .is_guess = !is_known(operand.text)};
    if (!verdict.holds && *end && !is_false_constant(operand.text) && !operand.is_quoted) {
        reading = read_variable(cmake, operand.text);
        verdict.is_variable = true;
        verdict.is_guess = reading.value && equals(reading.value, UNKNOWN);
        verdict.holds = !verdict.is_guess && !is_false_constant(reading.value);
    }
    if (reading.option)
        verdict.flips = only_choice(cmake, reading.option, verdict.holds ? "OFF" : "ON");
    else if (!verdict.holds)
        verdict.flips = reading.setters;
    return verdict;
}

static struct verdict judge_definition(struct cmake *cmake, const char *name) {
    const char *brace = strchr(name, '{');
    if (brace && ends_with(name, "}")) {
        const char *inner = arena_copy(cmake->arena, brace + 1, strlen(brace) - 2);
        return (struct verdict){.holds = starts_with(name, "ENV") ? environment_variable(cmake, inner)
                                                                  : variable_named(cmake, inner)->cached};
    }
    struct reading reading = read_variable(cmake, name);
    if (reading.value) return (struct verdict){.holds = true};
    return (struct verdict){.flips = reading.option ? only_choice(cmake, name, "ON") : reading.setters};
}

static struct verdict judge_unary(struct cmake *cmake, const char *test, const char *subject) {
    struct verdict verdict = {0};
    if (!is_known(subject))
        verdict.is_guess = true;
    else if (equals(test, "DEFINED"))
        verdict = judge_definition(cmake, subject);
    else if (equals(test, "COMMAND"))
        verdict.holds = is_command(cmake, lower_case(cmake->arena, subject));
    else if (equals(test, "TARGET"))
        verdict.holds = find_target(cmake, subject) != NULL;
    else if (equals(test, "IS_ABSOLUTE"))
        verdict.holds = *subject == '/' || *subject == '~';
    else if (equals(test, "IS_DIRECTORY"))
        verdict.holds = *subject && script_is_folder(cmake->run, source_path(cmake, subject));
    else if (word_is_among(test, "EXISTS IS_READABLE IS_WRITABLE IS_EXECUTABLE"))
        verdict.holds = *subject && path_exists(cmake, source_path(cmake, subject));
    else
        verdict.holds = equals(test, "POLICY");
    verdict.is_variable = true;
    return verdict;
}

static bool compare(struct cmake *cmake, const char *left, const char *test, const char *right) {
    if (equals(test, "MATCHES")) return match_regex(cmake, right, left);
    if (equals(test, "IS_NEWER_THAN")) return true;
    if (equals(test, "PATH_EQUAL")) return equals(source_path(cmake, left), source_path(cmake, right));
    if (starts_with(test, "STR")) return order_satisfies(strcmp(left, right), test + strlen("STR"));
    if (starts_with(test, "VERSION_")) return order_satisfies(compare_versions(left, right), test + strlen("VERSION_"));
    double one, other;
    return read_number(left, &one) && read_number(right, &other) &&
           order_satisfies((one > other) - (one < other), test);
}

static struct verdict judge_membership(struct cmake *cmake, struct reading item, const char *list_name) {
    struct reading list = read_variable(cmake, list_name);
    string_list items = list_items_with_empty(cmake->arena, list.value);
    /* The list is probably of the values that the option may have. */
    if (item.option) offer_values(cmake, item.option, items);
    if (string_list_has(&items, item.value)) return (struct verdict){true, !is_known(item.value), .is_variable = true};
    return (struct verdict){false, !is_known(item.value) || !is_known(or_empty(list.value)), true,
                            list.option ? only_choice(cmake, list.option, item.value) : list.setters};
}

static struct verdict judge_binary(struct cmake *cmake, struct operand first, const char *test, struct operand second) {
    struct reading left = dereference(cmake, first);
    if (equals(test, "IN_LIST")) return judge_membership(cmake, left, second.text);
    struct reading right =
        equals(test, "MATCHES") ? (struct reading){.value = second.text} : dereference(cmake, second);
    if (!is_known(left.value) || !is_known(right.value)) return (struct verdict){.is_guess = true, .is_variable = true};
    struct verdict verdict = {compare(cmake, left.value, test, right.value), .is_variable = true};
    if (verdict.holds || !word_is_among(test, "STREQUAL EQUAL MATCHES")) return verdict;
    /* In `"CUDA" STREQUAL BACKEND`, the option is on the right. */
    bool is_reversed = first.is_quoted && !left.option;
    const struct reading *subject = is_reversed ? &right : &left, *wanted = is_reversed ? &left : &right;
    bool is_plain = *wanted->value && !strpbrk(wanted->value, "^$*+?|([\\");
    verdict.flips = subject->option && is_plain ? only_choice(cmake, subject->option, wanted->value) : subject->setters;
    return verdict;
}

static struct verdict judge_sequence(struct condition *condition);

static struct verdict judge_term(struct condition *condition) {
    static const char unary[] = "DEFINED COMMAND TARGET POLICY TEST EXISTS IS_DIRECTORY IS_SYMLINK IS_ABSOLUTE "
                                "IS_READABLE IS_WRITABLE IS_EXECUTABLE";
    static const char binary[] = "STREQUAL MATCHES EQUAL IN_LIST LESS GREATER LESS_EQUAL GREATER_EQUAL VERSION_LESS "
                                 "VERSION_GREATER VERSION_EQUAL VERSION_LESS_EQUAL VERSION_GREATER_EQUAL STRLESS "
                                 "STRGREATER STRLESS_EQUAL STRGREATER_EQUAL PATH_EQUAL IS_NEWER_THAN";
    struct cmake *cmake = condition->cmake;
    struct verdict verdict = {0};
    if (is_at(condition, 0, ")") || !script_enter(cmake->run)) return verdict;
    cmake->has_read_doubt = false;
    /* After an empty reference, NOT may be left with no operand, or as the operand of a comparison. */
    bool has_operand = condition->next + 1 < condition->operands.count && !is_at(condition, 1, "AND OR )");
    if (has_operand && !is_at(condition, 1, binary) && accept(condition, "NOT")) {
        verdict = judge_term(condition);
        verdict.holds = !verdict.holds;
    } else if (accept(condition, "(")) {
        verdict = judge_sequence(condition);
        accept(condition, ")");
    } else if (is_at(condition, 1, binary)) {
        struct operand first = take(condition), test = take(condition);
        verdict = judge_binary(cmake, first, test.text, take(condition));
    } else if (has_operand && is_at(condition, 0, unary)) {
        struct operand test = take(condition);
        verdict = judge_unary(cmake, test.text, take(condition).text);
    } else if (accept(condition, "MATCHES")) {
        /* An empty reference before it has left no operand. */
        take(condition);
    } else {
        verdict = judge_truth(cmake, take(condition));
    }
    verdict.is_guess |= cmake->has_read_doubt;
    cmake->has_read_doubt = false;
    script_leave(cmake->run);
    return verdict;
}

/* `decisive` is the value with which one side settles the result: false for AND, and true for OR. */
static struct verdict join_verdicts(struct cmake *cmake, struct verdict one, struct verdict other, bool decisive) {
    bool is_variable = one.is_variable || other.is_variable;
    if (one.holds != other.holds) {
        struct verdict settling = one.holds == decisive ? one : other;
        settling.is_variable = is_variable;
        return settling;
    }
    if (one.holds == decisive)
        return (struct verdict){decisive, one.is_guess && other.is_guess, is_variable,
                                combine_alternatives(cmake, one.flips, other.flips)};
    return (struct verdict){!decisive, one.is_guess || other.is_guess, is_variable,
                            either_alternative(cmake, one.flips, other.flips)};
}

/* In CMake, AND and OR have the same precedence. */
static struct verdict judge_sequence(struct condition *condition) {
    struct verdict verdict = judge_term(condition);
    while (is_at(condition, 0, "AND OR")) {
        bool is_or = equals(take(condition).text, "OR");
        verdict = join_verdicts(condition->cmake, verdict, judge_term(condition), is_or);
    }
    return verdict;
}

struct verdict judge_condition(struct cmake *cmake, const struct command *command) {
    struct condition condition = {.cmake = cmake};
    bool has_reference = false;
    cmake->has_read_doubt = false;
    array_each (argument, &command->arguments) {
        string_list values = {0};
        cmake->last_reading = (struct reading){0};
        if (script_spend(cmake->run, 0)) expand_argument(cmake, argument, &values);
        has_reference |= !argument->is_literal;
        array_each (value, &values) {
            bool is_copy = equals(*value, or_empty(cmake->last_reading.value));
            array_push(
                cmake->arena, &condition.operands,
                (struct operand){*value, argument->is_quoted, is_copy ? cmake->last_reading : (struct reading){0}});
        }
    }
    bool has_doubtful_reference = cmake->has_read_doubt;
    cmake->last_reading = (struct reading){0};
    struct verdict verdict = judge_sequence(&condition);
    verdict.is_guess |= has_doubtful_reference;
    verdict.is_variable |= has_reference;
    return verdict;
}
