/* Which branch of a conditional is taken, and which choice of options would take the other. */
#include "server/project/scripts/make/interpreter.h"

#include "analysis/compilers/toolchain/words.h"
#include "support/lexer.h"

#include <strings.h>

static string_list words_in(struct make *make, struct text text) {
    if (!text.length || !script_spend_bytes(make->run, text.length)) return (string_list){0};
    char *copy = arena_copy(make->arena, text.bytes, text.length);
    for (char *at = copy; (at = strpbrk(at, "=:,()\"'\\\r"));) *at = ' ';
    return make_words(make, copy);
}

void make_doubt_macros(struct make *make, struct text text) {
    string_list words = words_in(make, text);
    array_each (word, &words)
        if (starts_with(*word, "-D") && (*word)[2]) script_doubt_macro(make->run, *word + 2, make->place);
}

/* Makefiles choose these by the version of the toolkit, so a guess at the branch could give some that do not suit it.
 * Without them the defaults apply. */
const char *make_without_versions(struct make *make, const char *value) {
    struct buffer kept = {0};
    for (size_t length; *value; value += length) {
        length = strspn(value, MAKE_BLANKS) ? 1 : strcspn(value, MAKE_BLANKS);
        if (word_starts_with_any(value,
                                 "-std= --std= c++1 c++2 -arch= arch= -gencode= --generate-code= --offload-arch= sm_"))
            buffer_add_string(&kept, UNKNOWN);
        buffer_add(&kept, value, length);
    }
    return buffer_finish(&kept, make->arena);
}

/* Returns the name in an operand such as `$(GPU)` or `"$(strip $(GPU))"`, or NULL if it has any other form. */
static const char *variable_in(struct make *make, const char *operand) {
    operand += *operand == '"' || *operand == '\'';
    if (starts_with(operand, "$(strip ")) operand += strlen("$(strip ");
    if (!word_starts_with_any(operand, "$( ${")) return NULL;
    const char *name = operand + 2, *end = name;
    while (is_identifier_byte(*end)) end++;
    return end > name && !end[strspn(end, ")}\"' ")] ? arena_copy(make->arena, name, (size_t)(end - name)) : NULL;
}

static const char *opposite_of(const char *value) {
    static const char *const pairs[][2] = {{"0", "1"},    {"", "1"},         {"no", "yes"},
                                           {"NO", "YES"}, {"n", "y"},        {"off", "on"},
                                           {"OFF", "ON"}, {"false", "true"}, {"FALSE", "TRUE"}};
    for (size_t index = 0; index < 2 * COUNT_OF(pairs); index++)
        if (equals(value, pairs[index / 2][index % 2])) return pairs[index / 2][!(index % 2)];
    return NULL;
}

static bool names_other_system(const char *text) {
    static const char *const systems[] = {"windows", "win32", "darwin", "mingw", "cygwin", "msys", "android", "qnx"};
    for (size_t index = 0; index < COUNT_OF(systems); index++)
        if (strcasestr(text, systems[index])) return true;
    return false;
}

/* A conditional with its operands expanded. */
struct test {
    const struct make_conditional *conditional;
    const char *left, *right;
    const char *assumption; /* the name of the choice that decides it by force */
};

static struct test expand_test(struct make *make, const struct make_conditional *conditional) {
    const char *left = make_expand(make, conditional->left);
    if (conditional->right)
        return (struct test){conditional, left, make_expand(make, conditional->right),
                             arena_format(make->arena, "ifeq (%s,%s)", conditional->left, conditional->right)};
    /* `ifdef` looks at the value without expanding it. */
    struct text value = make_variable(make, left)->value;
    bool is_unknown = !is_known(left) || *value.bytes == *UNKNOWN;
    const char *outcome = value.length ? "1" : "";
    return (struct test){conditional, is_unknown ? UNKNOWN : outcome, "", arena_format(make->arena, "ifndef %s", left)};
}

/* Returns the choice that makes `$(findstring Cuda,$(DEVICES))` or `$(filter cuda hip,$(BACKEND))` find something. Its
 * name is NULL if the operand has any other form. */
static struct choice choice_that_matches(struct make *make, const char *operand) {
    const char *comma = strchr(operand, ',');
    if (!comma || !word_starts_with_any(operand, "$(findstring $(filter") || starts_with(operand, "$(filter-"))
        return (struct choice){0};
    const char *wanted = operand + strcspn(operand, " ,");
    wanted += strspn(wanted, " ");
    size_t length = strcspn(wanted, " ,$%");
    if (!length || !strchr(" ,", wanted[length])) return (struct choice){0};
    return (struct choice){variable_in(make, comma + 1 + strspn(comma + 1, " ")),
                           .value = arena_copy(make->arena, wanted, length)};
}

/* Returns the value of a variable that turns the test round, as in `make GPU=1`, or else an assumption that does. */
static struct choice choice_against(struct make *make, struct test test, bool is_same) {
    const struct make_conditional *conditional = test.conditional;
    const char *name = conditional->right ? variable_in(make, conditional->left) : make_expand(make, conditional->left);
    const char *other = test.right;
    if (!name && conditional->right) {
        name = variable_in(make, conditional->right);
        other = test.left;
    }
    other += strspn(other, "\"'");
    other = arena_copy(make->arena, other, strcspn(other, "\"'"));
    const char *value = is_same ? opposite_of(other) : other;
    struct choice choice = {name, .value = value};
    if (!name && conditional->right && is_same && !*test.left)
        choice = choice_that_matches(make, *conditional->left ? conditional->left : conditional->right);
    if (!choice.name || !choice.value || !is_known(choice.name) || !is_known(choice.value))
        return (struct choice){test.assumption, is_same ? "false" : "true", true};
    /* A value that the Makefile works out from others is not meant to be given, and might contradict them. */
    choice.is_assumption = make_variable(make, choice.name)->is_derived;
    return choice;
}

/* Returns the choice that it has offered, if any. */
static choice_list offer_other_branch(struct make *make, struct test test, bool is_same) {
    const struct make_conditional *conditional = test.conditional;
    const struct make_branch *taken = is_same ? &conditional->if_same : &conditional->if_different;
    const struct make_branch *other = is_same ? &conditional->if_different : &conditional->if_same;
    /* Where the script demands a value, such as a path, none can be made up for it. */
    bool demands_value = taken->stops_build && is_same && !*test.left;
    if (other->stops_build || demands_value || names_other_system(test.assumption)) return (choice_list){0};
    /* Each recursive call of Make may read the same rules again. */
    bool is_new = map_first_sight(make->arena, &make->products->seen_branches, &other, sizeof(void *));
    string_list mentions = is_new ? words_in(make, other->text) : (string_list){0};
    array_each (word, &mentions)
        if (script_spend(make->run, 1)) map_put_string(make->arena, &make->conditional_words, *word, make);
    choice_list choices = {0};
    array_push(make->arena, &choices, choice_against(make, test, is_same));
    script_offer(make->run, &choices, &mentions);
    return choices;
}

/* Most tests of what is not known ask whether something optional is installed. Taking it that the probe found nothing
 * leaves out the code that would need more headers, and a search for a file's options can still assume otherwise. */
bool make_is_likely_empty(const char *value) {
    value += strspn(value, MAKE_BLANKS "\"'");
    return !*value || *value == *UNKNOWN;
}

static bool is_likelier_same(struct test test) {
    const struct make_conditional *conditional = test.conditional;
    if (conditional->if_same.stops_build != conditional->if_different.stops_build)
        return conditional->if_different.stops_build;
    return make_is_likely_empty(test.left) && make_is_likely_empty(test.right);
}

void make_read_conditional(struct make *make, const struct make_conditional *conditional, struct make_rule *open_rule) {
    struct test test = expand_test(make, conditional);
    if (!script_spend_bytes(make->run, strlen(test.assumption)) || !script_enter(make->run)) return;
    const char *assumed = script_chosen(make->run, test.assumption);
    bool is_undecided = !is_known(test.left) || !is_known(test.right);
    bool is_same = assumed        ? equals(assumed, "true")
                   : is_undecided ? is_likelier_same(test)
                                  : equals(test.left, test.right);
    if (is_undecided && map_first_sight(make->arena, &make->products->seen_branches, &conditional, sizeof(void *))) {
        make_doubt_macros(make, conditional->if_same.text);
        make_doubt_macros(make, conditional->if_different.text);
    }
    choice_list against = offer_other_branch(make, test, is_same);
    unsigned errors = make->run->configuration->errors;
    make->undecided_conditionals += is_undecided;
    make_read_statements(make, (is_same ? conditional->if_same : conditional->if_different).first, open_rule);
    make->undecided_conditionals -= is_undecided;
    if (make->run->configuration->errors > errors) script_offer_remedy(make->run, &against);
    script_leave(make->run);
}
