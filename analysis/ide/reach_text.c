#include "analysis/ide/reach_text.h"

#include "analysis/ide/reach.h"
#include "analysis/report/markdown.h"
#include "support/map.h"
#include "support/path.h"

enum { LONGEST_PATH_SHOWN = 5, MOST_NAMES_SHOWN = 4 };

static const char *linked_name(const struct reach_writer *writer, const struct known_function *function,
                               const struct known_call *call) {
    const char *name = as_code(writer->arena, function->name);
    if (function->traits & TRAIT_SYSTEM) return name;
    return writer->link(writer->context, name, function->file, call ? call->begin : function->name_begin);
}

static const char *file_of_root(const struct known_function *function) {
    const struct known_call *launch = launch_of_library(function);
    return (launch ? launch->caller : function)->file;
}

/* Names a function that a path starts from, with its file unless that is the hover's. */
static const char *root_text(const struct reach_writer *writer, const struct reacher *root) {
    const struct known_function *function = root->function;
    const struct known_call *launch = launch_of_library(function);
    const char *name = linked_name(writer, function, root->call), *file = file_of_root(function);
    if (function->traits & TRAIT_LIBRARY_KERNEL) name = arena_format(writer->arena, "the kernel of %s", name);
    const char *where = equals(file, writer->file)
                            ? ""
                            : arena_format(writer->arena, " in %s", as_code(writer->arena, path_name(file)));
    if (!launch) return arena_format(writer->arena, "%s%s", name, where);
    return arena_format(writer->arena, "%s (from %s%s)", name, linked_name(writer, launch->caller, launch), where);
}

/* Each function's name links to its call of the next. */
static void add_path(const struct reach_writer *writer, struct buffer *text, const char *heading,
                     const struct reacher *root) {
    bool is_long = root->distance >= LONGEST_PATH_SHOWN;
    buffer_format(text, NEXT_LINE "%s: %s%s", heading, root_text(writer, root), is_long ? " → …" : "");
    for (const struct reacher *step = root->next; step; step = step->next)
        if (step->distance < LONGEST_PATH_SHOWN - 1)
            buffer_format(text, " → %s", linked_name(writer, step->function, step->call));
}

static void add_names(const struct reach_writer *writer, struct buffer *text, const char *heading,
                      const struct reach_answer *answer) {
    size_t count = answer->roots.count, shown = count > MOST_NAMES_SHOWN ? MOST_NAMES_SHOWN - 1 : count;
    for (size_t index = 0; index < shown; index++) {
        const char *separator = index == 0 ? heading : index + 1 == count ? " and " : ", ";
        buffer_format(text, "%s%s", separator, root_text(writer, answer->roots.items[index]));
    }
    if (shown < count)
        buffer_format(text, " and %s%zu more", answer->has_stopped_early ? "at least " : "", count - shown);
}

/* The path that is spelt out is the shortest from the hover's own file, if there is any. */
static const struct reacher *take_best_root(const struct reach_writer *writer, reacher_list *roots) {
    const struct reacher *best = roots->items[0];
    for (size_t index = roots->count; index-- > 0;)
        if (equals(file_of_root(roots->items[index]->function), writer->file)) best = roots->items[index];
    array_retain(root, roots, *root != best);
    return best;
}

/* Returns whether a unit that the graph lacks could change the lines. */
static bool add_reach(const struct reach_writer *writer, struct buffer *text, const struct known_function *function,
                      const known_functions *variants) {
    struct reach_answer device = find_reach(writer->graph, writer->arena, variants, ALL_KERNELS);
    bool is_sure = device.roots.count > 0;
    if (!is_sure && function->space != SPACE_HOST)
        device = find_reach(writer->graph, writer->arena, variants, POSSIBLE_KERNELS);
    if (device.roots.count) {
        const char *heading = is_sure ? "Reached on the device" : "May be reached on the device, through a pointer";
        if (function->space == SPACE_HOST) heading = "Wrongly reached on the device";
        add_path(writer, text, heading, take_best_root(writer, &device.roots));
        add_names(writer, text, NEXT_LINE "Also from ", &device);
    } else if (function->space & SPACE_DEVICE && !(function->traits & TRAIT_SYSTEM) && !device.may_run_on_device &&
               !device.has_stopped_early) {
        bool speaks_for_project = writer->has_project && !writer->gap && device.may_grow;
        buffer_format(text, NEXT_LINE "No kernel in %s reaches it.", speaks_for_project ? "the project" : "this file");
    }
    if (function->space != SPACE_HOST_DEVICE) return function->space == SPACE_DEVICE && device.may_grow;
    struct reach_answer host = find_reach(writer->graph, writer->arena, variants, ALL_HOST_CALLERS);
    if (host.roots.count) add_path(writer, text, "Reached on the host", take_best_root(writer, &host.roots));
    return device.may_grow;
}

static struct reach_answer users_of_kernel(const struct reach_writer *writer, const known_calls *launches,
                                           enum call_kind kind, struct map *named) {
    struct reach_answer users = {0};
    array_each (launch, launches) {
        const struct known_function *caller = (*launch)->caller;
        if ((*launch)->kind != kind || !map_first_sight(writer->arena, named, &caller->origin, sizeof caller->origin))
            continue;
        struct reacher *user = arena_new(writer->arena, struct reacher);
        *user = (struct reacher){caller, .call = *launch};
        array_push(writer->arena, &users.roots, user);
    }
    return users;
}

/* Returns whether a unit that the graph lacks could change the lines. */
static bool add_launches(const struct reach_writer *writer, struct buffer *text, const known_functions *kernel) {
    known_calls launches = find_launches(writer->graph, writer->arena, kernel);
    struct map named = {0};
    struct reach_answer launchers = users_of_kernel(writer, &launches, CALL_IS_LAUNCH, &named);
    struct reach_answer takers = users_of_kernel(writer, &launches, CALL_IS_ADDRESS, &named);
    struct reach_answer callers = find_reach(writer->graph, writer->arena, kernel, ALL_HOST_CALLERS);
    array_retain(root, &callers.roots, !map_get(&named, &(*root)->function->origin, sizeof(uint64_t)));
    add_names(writer, text, NEXT_LINE "Launched from ", &launchers);
    add_names(writer, text, NEXT_LINE "Its address is taken by ", &takers);
    add_names(writer, text, NEXT_LINE "On behalf of ", &callers);
    return callers.may_grow;
}

const char *hover_with_reach(const struct reach_writer *writer, const char *hover, struct known_function *function) {
    const char *rest = strstr(hover, "\n\n");
    if (!rest) rest = hover + strlen(hover);
    struct buffer text = {0};
    buffer_add(&text, hover, (size_t)(rest - hover));
    known_functions variants = project_graph_written(writer->graph, writer->arena, function);
    bool may_grow = function->space == SPACE_KERNEL ? add_launches(writer, &text, &variants)
                                                    : add_reach(writer, &text, function, &variants);
    if (may_grow && writer->gap && !(function->traits & TRAIT_SYSTEM))
        buffer_format(&text, NEXT_LINE "This is partial: %s.", writer->gap);
    buffer_add_string(&text, rest);
    return buffer_finish(&text, writer->arena);
}
