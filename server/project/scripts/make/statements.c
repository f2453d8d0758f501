/* Reading a Makefile's statements into variables and rules. */
#include "server/project/scripts/make/interpreter.h"

#include "analysis/compilers/toolchain/invocation.h"
#include "support/path.h"

#include <ctype.h>

static const char *without_leading_dot(const char *name) {
    while (starts_with(name, "./") && name[strspn(name, "./")]) name += 1 + strspn(name + 1, "/");
    return name;
}

struct make_file *make_file_named(struct make *make, const char *name) {
    name = without_leading_dot(name);
    struct make_file *file = map_get_string(&make->files, name);
    if (file) return file;
    script_spend(make->run, 2);
    file = arena_new(make->arena, struct make_file);
    file->name = name;
    map_put_string(make->arena, &make->files, name, file);
    return file;
}

/* `.cu.o:` means `%.o: %.cu`, and `.cu:` means `%: %.cu`. Make's own targets are in capitals. */
static bool add_suffix_rule(struct make *make, const char *target, struct make_rule rule) {
    if (*target != '.' || !islower((unsigned char)target[1]) || strchr(target, '/') || *rule.prerequisites)
        return false;
    const char *second = strchrnul(target + 1, '.');
    rule.pattern = arena_format(make->arena, "%%%s", second);
    rule.prerequisites = arena_format(make->arena, "%%%.*s", (int)(second - target), target);
    array_push(make->arena, &make->pattern_rules, rule);
    return true;
}

/* Make's own targets, such as `.PHONY`, are no goals. */
static bool is_special(const struct make_file *file) { return *file->name == '.' && !strchr(file->name, '/'); }

/* Returns the file for a name that is given a rule or a variable. */
static struct make_file *target_named(struct make *make, const char *name) {
    struct make_file *file = make_file_named(make, name);
    if (!file->rules.count && !file->assignments.count && !is_special(file))
        array_push(make->arena, strchr(name, '%') ? &make->patterns : &make->targets, file);
    return file;
}

static void add_explicit_rule(struct make *make, const char *target, struct make_rule rule) {
    struct make_file *file = target_named(make, target);
    array_push(make->arena, &file->rules, rule);
    if (!is_special(file) && !make_variable(make, ".DEFAULT_GOAL")->value.length)
        make_set(make, ".DEFAULT_GOAL", file->name);
}

/* Objects often depend on every header of the project. Those would take most of the walk, and change no flag. */
static bool is_existing_header(struct make *make, const char *name) {
    if (!path_is_header(name)) return false;
    struct make_file *file = make_file_named(make, name);
    if (file->header == HEADER_UNSEEN)
        file->header = script_path_exists(make->run, path_resolve(make->arena, make->directory, name)) ? HEADER_PRESENT
                                                                                                       : HEADER_ABSENT;
    return file->header == HEADER_PRESENT;
}

static struct make_rule read_rule(struct make *make, const struct make_statement *statement) {
    string_list targets = make_words(make, make_expand(make, statement->text));
    struct make_rule rule = {.prerequisites = make_expand(make, statement->prerequisites)};
    rule.recipe = arena_alloc(make->arena, sizeof *rule.recipe);
    if (statement->first_command)
        array_push(make->arena, rule.recipe, (struct make_command){statement->first_command, make->place});
    const char *colon = rule.prerequisites + strcspn(rule.prerequisites, ":$");
    if (*colon == ':') {
        struct text pattern = {rule.prerequisites, (size_t)(colon - rule.prerequisites)};
        rule.pattern = without_leading_dot(make_trimmed(make->arena, pattern));
        rule.prerequisites = colon + 1;
    }
    string_list prerequisites = make_words(make, rule.prerequisites);
    array_retain(name, &prerequisites, name == prerequisites.items || !is_existing_header(make, *name));
    rule.prerequisites = make_joined(make, &prerequisites, 0);
    bool is_explicit = false;
    array_each (target, &targets) {
        if (!script_spend(make->run, 2)) break;
        if (strchr(*target, '%')) {
            array_push(make->arena, &make->pattern_rules,
                       (struct make_rule){without_leading_dot(*target), rule.prerequisites, rule.recipe});
        } else if (!add_suffix_rule(make, *target, rule)) {
            add_explicit_rule(make, *target, rule);
            is_explicit = true;
        }
    }
    if (!is_explicit) return rule;
    bool is_phony = string_list_has(&targets, ".PHONY");
    array_each (name, &prerequisites) {
        struct make_file *file = make_file_named(make, *name);
        file->is_prerequisite = true;
        file->is_phony |= is_phony;
    }
    return rule;
}

static void read_target_assignment(struct make *make, const struct make_statement *statement) {
    string_list targets = make_words(make, make_expand(make, statement->text));
    struct make_assignment assignment = make_prepare_assignment(make, statement->assignment);
    array_each (target, &targets) {
        if (!script_spend(make->run, 2)) break;
        struct make_file *file = target_named(make, *target);
        array_push(make->arena, &file->assignments, assignment);
    }
}

bool make_read_file(struct make *make, const char *name) {
    const char *path = path_resolve(make->arena, make->directory, name);
    struct script_file *file = script_read(make->run, path);
    if (!file) return false;
    if (!script_enter(make->run)) return true;
    if (!file->parsed) file->parsed = make_parse(make->run->arena, file->text.bytes);
    struct make_assignment listing = {"MAKEFILE_LIST", without_leading_dot(name), .kind = ASSIGN_APPEND};
    make_assign(make, make_variable(make, listing.name), &listing, ORIGIN_FILE);
    struct script_place outer = make->place;
    make->place.path = path;
    make_read_statements(make, file->parsed, &(struct make_rule){0});
    make->place = outer;
    script_leave(make->run);
    return true;
}

void make_read_text(struct make *make, const char *text) {
    /* The tree takes several times the memory of its text. */
    if (!script_spend_bytes(make->run, 16 * strlen(text))) return;
    struct script_place place = make->place;
    make->evaluations++;
    make_read_statements(make, make_parse(make->arena, text), &(struct make_rule){0});
    make->evaluations--;
    make->place = place;
}

void make_note_missing(struct make *make, const char *folder) {
    if (!script_glob(make->run, path_resolve(make->arena, folder, "*"), false).count)
        script_note_absence(make->run, ABSENT_FOLDER, folder, make->place);
}

static void read_include(struct make *make, const char *pattern, bool is_required) {
    /* The lists of headers that a compiler wrote during a build say nothing of flags, and can be huge. */
    if (!is_known(pattern) || ends_with(pattern, ".d")) return;
    string_list names = make_glob(make, pattern, false);
    array_each (name, &names) make_read_file(make, *name);
    if (!names.count && is_required)
        make_note_missing(make, path_parent(make->arena, path_resolve(make->arena, make->directory, pattern)));
}

static void read_vpath(struct make *make, const char *operands) {
    operands += strspn(operands, MAKE_BLANKS);
    size_t length = strcspn(operands, MAKE_BLANKS);
    struct make_vpath vpath = {arena_copy(make->arena, operands, length), operands + length};
    array_push(make->arena, &make->vpaths, vpath);
}

/* These are the directives that apply to each of a list of names. */
static void read_names(struct make *make, const struct make_statement *statement) {
    if (!*statement->text && (statement->kind == MAKE_EXPORT || statement->kind == MAKE_UNEXPORT))
        make->exports_all = statement->kind == MAKE_EXPORT;
    string_list names = make_words(make, make_expand(make, statement->text));
    array_each (name, &names) {
        if (!script_spend(make->run, 1)) return;
        if (statement->kind == MAKE_INCLUDE || statement->kind == MAKE_OPTIONAL_INCLUDE) {
            read_include(make, *name, statement->kind == MAKE_INCLUDE);
            continue;
        }
        struct make_variable *variable = make_variable(make, *name);
        variable->is_exported = statement->kind == MAKE_EXPORT;
        if (statement->kind == MAKE_UNDEFINE && variable->origin < ORIGIN_COMMAND_LINE)
            *variable = (struct make_variable){variable->name, as_text(""), .outer = variable->outer};
    }
}

static void read_assignment(struct make *make, const struct make_statement *statement) {
    struct make_assignment assignment = make_prepare_assignment(make, statement->assignment);
    bool is_built_in = !make->place.path;
    make_assign(make, make_variable(make, assignment.name), &assignment, is_built_in ? ORIGIN_DEFAULT : ORIGIN_FILE);
}

void make_read_statements(struct make *make, const struct make_statement *first, struct make_rule *open_rule) {
    for (const struct make_statement *statement = first; statement && script_spend(make->run, 1);
         statement = statement->next) {
        if (!make->evaluations) make->place.line = statement->line;
        if (statement->as_recipe && open_rule->recipe) {
            array_push(make->arena, open_rule->recipe, (struct make_command){statement->as_recipe, make->place});
            continue;
        }
        if (statement->kind != MAKE_CONDITIONAL) *open_rule = (struct make_rule){0};
        switch (statement->kind) {
        case MAKE_EXPRESSION: make_expand(make, statement->text); break;
        case MAKE_ASSIGNMENT: read_assignment(make, statement); break;
        case MAKE_TARGET_ASSIGNMENT: read_target_assignment(make, statement); break;
        case MAKE_RULE: *open_rule = read_rule(make, statement); break;
        case MAKE_CONDITIONAL: make_read_conditional(make, statement->conditional, open_rule); break;
        case MAKE_VPATH: read_vpath(make, make_expand(make, statement->text)); break;
        default: read_names(make, statement); break;
        }
    }
}
