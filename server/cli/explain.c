#include "server/cli/commands.h"

#include "analysis/diagnostics/rules/table.h"
#include "server/cli/rule_page.h"
#include "server/cli/terminal.h"

enum { PAGE_WIDTH = 100 };

static void print_wrapped(const char *text, const char *indent) {
    size_t column = 0;
    while (*text) {
        size_t length = strcspn(text, " \n");
        if (column > 0 && column + 1 + length > PAGE_WIDTH) {
            putchar('\n');
            column = 0;
        }
        column += (size_t)printf("%s%.*s", column > 0 ? " " : indent, (int)length, text);
        text += length;
        if (*text == '\n') {
            putchar('\n');
            column = 0;
        }
        if (*text) text++;
    }
    if (column > 0) putchar('\n');
}

static void print_example(const char *code) {
    fputs("\n\n", stdout);
    while (*code) {
        size_t length = strcspn(code, "\n");
        printf("%s%.*s\n", length > 0 ? "    " : "", (int)length, code);
        code += length + (code[length] == '\n');
    }
}

static void print_rule(const struct rule *rule) {
    struct buffer body = {0};
    buffer_format(&body, "\n%s\n\n", rule->summary);
    rule_facts(&body, rule);
    buffer_format(&body, "\n\n%s\n\n", rule->explanation);
    paint(stdout, TONE_STRONG, "%s", rule->name);
    putchar('\n');
    print_wrapped(body.bytes, "");
    buffer_release(&body);
    paint(stdout, TONE_ERROR, "Flagged");
    printf(", with `%s`:", rule->command);
    print_example(rule->flagged);
    putchar('\n');
    paint(stdout, TONE_GOOD, "Accepted");
    putchar(':');
    print_example(rule->accepted);
    if (!rule->other_file) return;
    printf("\nEach is linked with this file:");
    print_example(rule->other_file);
}

static void print_list(void) {
    static const char *const headings[] = {
        [RULE_VERDICT] = "What your compiler reports too",
        [RULE_HAZARD] = "What compiles silently and goes wrong on the GPU",
        [RULE_NOTICE] = "About the analysis itself",
    };
    for (size_t kind = 0; kind < COUNT_OF(headings); kind++) {
        printf("%s%s:\n", kind > 0 ? "\n" : "", headings[kind]);
        for (size_t index = 0; index < rule_count(); index++) {
            if (rule_at(index)->kind != kind) continue;
            paint(stdout, TONE_STRONG, "  %s", rule_at(index)->name);
            putchar('\n');
            print_wrapped(rule_at(index)->summary, "      ");
        }
    }
}

/* Suggests the rule that shares the most words with a misspelt name, or returns NULL. */
static const struct rule *nearest_rule(struct arena *arena, const char *name) {
    const struct rule *nearest = NULL;
    size_t best = 2;
    for (size_t index = 0; index < rule_count(); index++) {
        size_t score = 0;
        char *rest = arena_string(arena, name);
        for (const char *word = strsep(&rest, "-_ "); word; word = strsep(&rest, "-_ "))
            if (strcasestr(rule_at(index)->name, word)) score += strlen(word);
        if (score <= best) continue;
        best = score;
        nearest = rule_at(index);
    }
    return nearest;
}

static enum exit_status refuse_name(struct arena *arena, const char *name) {
    const struct rule *nearest = nearest_rule(arena, name);
    say(TONE_ERROR, "unknown rule '%s': %s'xspaced explain' lists them all", name,
        nearest ? arena_format(arena, "the nearest is '%s', and ", nearest->name) : "");
    return EXIT_TROUBLE;
}

static void print_markdown(const struct rule *rule) {
    struct buffer page = {0};
    if (rule)
        rule_page(&page, rule);
    else
        rule_manual(&page);
    fputs(buffer_string(&page), stdout);
    buffer_release(&page);
}

enum exit_status command_explain(struct arena *arena, const struct options *options) {
    const char *name = options->operands.count > 0 ? options->operands.items[0] : NULL;
    const struct rule *rule = name ? rule_named(name) : NULL;
    if (name && !rule) return refuse_name(arena, name);
    if (options->format == FORMAT_MARKDOWN)
        print_markdown(rule);
    else if (rule)
        print_rule(rule);
    else
        print_list();
    return EXIT_CLEAN;
}
