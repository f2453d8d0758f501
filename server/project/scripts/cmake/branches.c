/* Takes one branch of an `if`, and learns from the text of the others: which options would lead to them, and what is in
 * doubt if the choice was a guess. */
#include "server/project/scripts/cmake/interpreter.h"

#include "analysis/compilers/toolchain/invocation.h"
#include "support/hash.h"

/* Only the conditions nearest to an error are likely to be its cause. */
enum { GUARDS_BLAMED = 2 };

/* The condition under which a branch runs. */
struct guard {
    alternatives flips;
    const struct guard *outer;
};

void note_error(struct cmake *cmake) {
    cmake->run->configuration->errors++;
    const struct guard *guard = cmake->guard;
    for (int level = 0; guard && level < GUARDS_BLAMED; guard = guard->outer, level++)
        array_each (choices, &guard->flips) script_offer_remedy(cmake->run, choices);
}

/* Returns the name of the variable that the command would assign, or NULL. */
static const char *assigned_name(const char *command, string_list arguments) {
    if (word_is_among(command, "set option")) return word_at(arguments, 0);
    bool appends = word_is_among(command, "list string") && word_is_among(word_at(arguments, 0), "APPEND PREPEND");
    return appends ? word_at(arguments, 1) : NULL;
}

static bool is_worth_reading(const struct command *command) {
    return !word_is_among(command->name, "message if elseif else endif endforeach install");
}

static void add_mentions(struct cmake *cmake, const char *command, string_list arguments, string_list *mentions) {
    if (word_is_among(command, "enable_language project")) {
        if (has_keyword(arguments, "CUDA")) array_push(cmake->arena, mentions, "*.cu");
        if (has_keyword(arguments, "HIP")) array_push(cmake->arena, mentions, "*.hip");
    }
    bool may_name_folders = word_is_among(command, "add_subdirectory foreach") || !is_builtin(cmake, command);
    array_each (word, &arguments)
        if (may_name_folders || path_is_source(*word))
            array_push(cmake->arena, mentions, strchr(*word, '*') ? source_path(cmake, *word) : *word);
}

/* Offers each of the ways to the commands, and remembers them for the variables that the commands would set. */
static void offer_commands(struct cmake *cmake, struct commands commands, alternatives ways) {
    if (!ways.count) return;
    bool is_assumption = ways.items->items->is_assumption;
    uint64_t key = hash_number(choices_hash(ways.items), (uintptr_t)commands.first);
    /* In a function, the same branch may name another folder at each call. */
    if (!is_assumption) key = hash_string(key, expand_references(cmake, "${ARGV}"));
    if (!map_first_sight(cmake->arena, &cmake->visited, &key, sizeof key)) return;
    string_list mentions = {0};
    for (const struct command *command = commands.first; command < commands.end; command++) {
        if (!script_spend(cmake->run, 1)) return;
        if (!is_worth_reading(command)) continue;
        string_list arguments = expand_arguments(cmake, command);
        add_mentions(cmake, command->name, arguments, &mentions);
        const char *name = assigned_name(command->name, arguments);
        struct variable *variable = name && !equals(word_at(arguments, 1), "OFF") ? variable_named(cmake, name) : NULL;
        if (variable && (!is_assumption || !variable->setters.count)) variable->setters = ways;
    }
    if (is_assumption && !mentions.count) return;
    array_each (choices, &ways) script_offer(cmake->run, choices, &mentions);
}

static void doubt_definitions(struct cmake *cmake, const char *text, struct script_place place) {
    for (const char *flag = text; (flag = strstr(flag, "-D")); flag++)
        script_doubt_macro(cmake->run, arena_copy(cmake->arena, flag + 2, strcspn(flag + 2, " ;>=-")), place);
}

static void doubt_effects(struct cmake *cmake, struct commands commands, struct script_place place) {
    for (const struct command *command = commands.first; command < commands.end; command++) {
        if (!script_spend(cmake->run, 1)) return;
        if (!is_worth_reading(command)) continue;
        string_list arguments = expand_arguments(cmake, command);
        const char *name = assigned_name(command->name, arguments);
        if (name) variable_named(cmake, name)->is_doubtful = true;
        /* Definitions are often gathered in a list first. */
        bool defines = ends_with(command->name, "_definitions") ||
                       (starts_with(command->name, "set_") && has_keyword(arguments, "COMPILE_DEFINITIONS")) ||
                       (name && contains(upper_case(cmake->arena, name), "DEF"));
        array_each (word, &arguments) {
            doubt_definitions(cmake, *word, place);
            if (defines && *word != name && !word_is_among(*word, "ON OFF APPEND PRIVATE PUBLIC INTERFACE"))
                script_doubt_macro(cmake->run, *word, place);
        }
    }
}

/* Where no option would turn the condition, the search may assume that it comes out the other way on the user's
 * machine, as when a package is installed there. */
static struct verdict judge_part(struct cmake *cmake, const struct command *part) {
    cmake->command = part;
    struct verdict verdict = judge_condition(cmake, part);
    if (!verdict.is_variable) return verdict;
    const char *name = arena_format(cmake->arena, "%s:%u", part->place.path, part->place.line);
    const char *assumed = script_chosen(cmake->run, name);
    if (assumed) return (struct verdict){.holds = equals(assumed, "true")};
    if (verdict.flips.count) return verdict;
    verdict.flips = only_choice(cmake, name, verdict.holds ? "false" : "true");
    verdict.flips.items->items->is_assumption = true;
    return verdict;
}

static alternatives without_assumptions(struct cmake *cmake, alternatives flips) {
    alternatives options = {0};
    array_each (choices, &flips) {
        bool has_assumption = false;
        array_each (choice, choices) has_assumption |= choice->is_assumption;
        if (!has_assumption) array_push(cmake->arena, &options, *choices);
    }
    return options;
}

void run_if(struct cmake *cmake, const struct command *opener, const struct command *end) {
    const struct command *closer = closing_command(opener), *part = opener, *first_guess = NULL;
    struct verdict verdict = {0};
    for (; part != closer && !equals(part->name, "else"); part = part->next_part) {
        verdict = judge_part(cmake, part);
        if (verdict.is_guess && !first_guess) first_guess = part;
        if (verdict.holds) break;
        offer_commands(cmake, body_of(part), verdict.flips);
    }
    size_t source_commands = cmake->source_commands;
    if (part != closer) {
        struct guard guard = {without_assumptions(cmake, verdict.flips), cmake->guard};
        cmake->guard = &guard;
        run_commands(cmake, body_of(part));
        cmake->guard = guard.outer;
        /* A branch that returns passes over all that follows the block too. */
        struct commands passed = {part->next_part, cmake->flow == FLOW_NEXT ? closer : end};
        if (passed.first != passed.end) offer_commands(cmake, passed, verdict.flips);
    }
    /* If the branch has sources of its own, then whoever builds them takes it. */
    if (first_guess && cmake->source_commands == source_commands)
        doubt_effects(cmake, (struct commands){first_guess, closer}, first_guess->place);
}
