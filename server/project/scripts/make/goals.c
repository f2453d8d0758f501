/* The walk from a goal to the recipes that would update it. */
#include "server/project/scripts/make/interpreter.h"

#include "analysis/compilers/toolchain/invocation.h"
#include "support/path.h"

/* So many pattern rules may be chained, as from a source through an object file to a program. */
enum { LONGEST_CHAIN = 3 };

/* A rule as it applies to one target. */
struct match {
    const struct make_rule *rule;
    const char *folder; /* of the target, if the rule's pattern was matched against its last component alone */
    const char *stem;
};

struct prerequisites {
    string_list normal, order_only;
};

static bool exists(struct make *make, const char *name) {
    return script_path_exists(make->run, path_resolve(make->arena, make->directory, name));
}

static const char *search_folders(struct make *make, const char *list, const char *name) {
    char *spaced = arena_string(make->arena, list);
    for (char *colon = spaced; (colon = strchr(colon, ':'));) *colon = ' ';
    string_list folders = make_words(make, spaced);
    array_each (folder, &folders) {
        const char *path = arena_format(make->arena, "%s%s%s", *folder, ends_with(*folder, "/") ? "" : "/", name);
        if (script_spend(make->run, 1) && exists(make, path)) return path;
    }
    return NULL;
}

/* Returns the file's path as `vpath` and VPATH find it, or NULL. */
static const char *locate(struct make *make, const char *name) {
    if (exists(make, name)) return name;
    array_each (vpath, &make->vpaths) {
        const char *path = make_match(make, vpath->pattern, name) ? search_folders(make, vpath->folders, name) : NULL;
        if (path) return path;
    }
    return search_folders(make, make_expand(make, "$(VPATH)"), name);
}

static void name_target(struct make *make, const char *target, struct match match) {
    make_push_local(make, "@", target);
    const char *plain = arena_copy(make->arena, target, strlen(target) - strlen(path_extension(target)));
    make_push_local(make, "*", match.stem ? arena_format(make->arena, "%s%s", match.folder, match.stem) : plain);
}

static void add_prerequisites(struct make *make, const char *target, struct match match, struct prerequisites *all) {
    const char *text = match.rule->prerequisites;
    if (strchr(text, '$')) {
        /* Only .SECONDEXPANSION gives a meaning to references that are left. */
        struct make_variable *outer = make->locals;
        name_target(make, target, match);
        text = make_expand(make, match.stem ? make_with_stem(make, text, match.stem) : text);
        make->locals = outer;
    }
    const char *bar = strchrnul(text, '|');
    string_list lists[] = {make_words(make, arena_copy(make->arena, text, (size_t)(bar - text))),
                           make_words(make, bar + (*bar != '\0'))};
    for (size_t index = 0; index < COUNT_OF(lists); index++)
        array_each (word, &lists[index]) {
            const char *name = *word;
            if (match.stem && strchr(name, '%'))
                name = arena_format(make->arena, "%s%s", match.folder, make_with_stem(make, name, match.stem));
            string_list names = make_expand_wildcards(make, name);
            array_each (each, &names) array_push(make->arena, index ? &all->order_only : &all->normal, *each);
        }
}

static struct match match_pattern(struct make *make, const struct make_rule *rule, const char *target) {
    const char *name = strchr(rule->pattern, '/') ? target : path_name(target);
    const char *stem = make_match(make, rule->pattern, name);
    if (!stem || !*stem) return (struct match){0};
    return (struct match){rule, arena_copy(make->arena, target, (size_t)(name - target)), stem};
}

static struct match find_pattern_rule(struct make *make, const char *target, unsigned chained);

/* Only the prerequisites that the stem names decide. The others are often headers that a fresh clone lacks. */
static bool can_apply(struct make *make, const char *target, struct match match, unsigned chained, bool may_chain) {
    struct prerequisites prerequisites = {0};
    add_prerequisites(make, target, match, &prerequisites);
    array_each (name, &prerequisites.normal) {
        if (!contains(*name, match.stem) || !is_known(*name)) continue;
        const struct make_file *file = make_file_named(make, *name);
        if (file->rules.count || file->is_prerequisite) continue;
        /* An object file that an earlier build left behind must not change the answer. */
        if (!equals(path_extension(*name), ".o") && locate(make, file->name)) continue;
        if (!may_chain || !find_pattern_rule(make, file->name, chained + 1).rule) return false;
    }
    return true;
}

/* As in Make, a rule that needs no chain wins, then the shortest stem, and then the first rule. */
static struct match find_pattern_rule(struct make *make, const char *target, unsigned chained) {
    struct match best = {0};
    for (int may_chain = 0; may_chain <= (chained + 1 < LONGEST_CHAIN) && !best.rule; may_chain++)
        /* A second expansion can add rules, so the list may grow meanwhile. */
        for (size_t index = 0; index < make->pattern_rules.count && script_spend_bytes(make->run, 1); index++) {
            const struct make_rule *rule = &make->pattern_rules.items[index];
            if (!rule->recipe->count || (chained && equals(rule->pattern, "%"))) continue;
            struct match match = match_pattern(make, rule, target);
            if (!match.rule ||
                (best.rule && strlen(match.folder) + strlen(match.stem) >= strlen(best.folder) + strlen(best.stem)))
                continue;
            if (script_spend(make->run, 2) && can_apply(make, target, match, chained, may_chain)) best = match;
        }
    return best;
}

static void apply_assignments(struct make *make, const struct make_file *file) {
    array_each (assignment, &file->assignments) {
        struct make_variable inherited = *make_variable(make, assignment->name);
        struct make_variable *local = make_push_local(make, assignment->name, "");
        inherited.outer = local->outer;
        inherited.capacity = 0;
        *local = inherited;
        make_assign(make, local, assignment, ORIGIN_FILE);
    }
}

/* They hold for the target's prerequisites too. */
static void apply_specific_variables(struct make *make, const struct make_file *file) {
    array_each (pattern, &make->patterns) {
        const char *stem = make_match(make, (*pattern)->name, file->name);
        if (*pattern != file && stem && *stem) apply_assignments(make, *pattern);
    }
    apply_assignments(make, file);
}

static void read_recipe(struct make *make, const char *target, struct match match, const string_list *inputs) {
    struct buffer all = {0}, unique = {0};
    struct map seen = {0};
    script_spend(make->run, 8 + inputs->count);
    array_each (input, inputs) {
        buffer_format(&all, "%s%s", all.length ? " " : "", *input);
        if (map_first_sight(make->arena, &seen, *input, strlen(*input)))
            buffer_format(&unique, "%s%s", unique.length ? " " : "", *input);
    }
    name_target(make, target, match);
    make_push_local(make, "<", inputs->count ? inputs->items[0] : "");
    make_push_local(make, "+", buffer_finish(&all, make->arena));
    make_push_local(make, "^", buffer_finish(&unique, make->arena));
    make_push_local(make, "?", make->locals->value.bytes);
    array_each (command, match.rule->recipe) {
        make->place = command->place;
        /* A variable that `define` made can hold several commands. */
        char *rest = arena_string(make->arena, make_expand(make, command->text));
        for (char *line; (line = strtok_r(rest, "\n", &rest));) make_read_command(make, line + strspn(line, " \t@+-"));
    }
}

static struct match match_explicit(struct make *make, const struct make_rule *rule, const char *target) {
    return (struct match){rule, "", rule->pattern ? make_match(make, rule->pattern, target) : NULL};
}

static struct match find_recipe(struct make *make, const struct make_file *file) {
    struct match match = {0};
    array_each (rule, &file->rules)
        if (rule->recipe->count) match = match_explicit(make, rule, file->name);
    /* Nobody edits a source that the build would write over. */
    if (match.rule || file->is_phony || (path_is_source(file->name) && locate(make, file->name))) return match;
    return find_pattern_rule(make, file->name, 0);
}

static void update_file(struct make *make, struct make_file *file) {
    apply_specific_variables(make, file);
    struct match match = find_recipe(make, file);
    struct prerequisites prerequisites = {0};
    if (match.rule) add_prerequisites(make, file->name, match, &prerequisites);
    array_each (rule, &file->rules)
        if (rule != match.rule)
            add_prerequisites(make, file->name, match_explicit(make, rule, file->name), &prerequisites);
    array_each (input, &prerequisites.normal) *input = make_update(make, *input);
    array_each (input, &prerequisites.order_only) make_update(make, *input);
    const char *found = !match.rule && path_is_source(file->name) ? locate(make, file->name) : NULL;
    if (found) file->path = found;
    if (match.rule) read_recipe(make, file->name, match, &prerequisites.normal);
}

const char *make_update(struct make *make, const char *name) {
    struct make_file *file = make_file_named(make, name);
    if (file->path || !script_enter(make->run)) return file->path ? file->path : name;
    file->path = file->name;
    struct make_variable *outer = make->locals;
    update_file(make, file);
    make->locals = outer;
    script_leave(make->run);
    return file->path;
}

void make_try_pattern_rules(struct make *make) {
    __auto_type rules = make->pattern_rules;
    array_each (rule, &rules) {
        string_list inputs = make_words(make, rule->prerequisites);
        if (!inputs.count || !path_is_source(inputs.items[0])) continue;
        inputs.count = 1;
        struct make_variable *outer = make->locals;
        apply_specific_variables(make, make_file_named(make, rule->pattern));
        read_recipe(make, rule->pattern, (struct match){rule, "", "%"}, &inputs);
        make->locals = outer;
    }
}
