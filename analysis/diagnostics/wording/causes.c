#include "analysis/diagnostics/wording/causes.h"

#include "analysis/compilers/toolchain/host_library.h"
#include "analysis/compilers/toolchain/words.h"
#include "analysis/diagnostics/wording/wording.h"
#include "support/buffer.h"
#include "support/path.h"

#define EXTRA_FLAGS ".xspaced.json's extraFlags"
#define OR_EXCLUDE ", or list this file in .xspaced.json's exclude"

enum { LONGEST_QUOTED_DIRECTIVE = 160 };

/* Makes the path relative to a root of the project that holds it. */
static const char *shown_path(const struct model *model, const char *path) {
    const char *shown = path;
    array_each (root, &model->request->header_roots) {
        if (equals(path, *root)) return path;
        if (path_is_inside(path, *root)) shown = path + strlen(*root) + 1;
    }
    return shown;
}

static const char *shown_place(const struct model *model, struct script_place place) {
    return arena_format(model->arena, "%s:%u", shown_path(model, place.path), place.line);
}

/* Whatever the scripts would have said past their limit is missing from the command. */
static const char *with_limit(const struct model *model, const char *advice) {
    const char *limit = model->request->script_gaps.limit;
    if (!limit) return advice;
    return arena_format(model->arena,
                        "%s%sthe build scripts were read only in part (%s), so use a compilation database",
                        advice ? advice : "", advice ? "; " : "", limit);
}

static struct cause cause_in_folders(const struct model *model, const string_list *folders) {
    struct arena *arena = model->arena;
    struct cause cause = {0};
    struct buffer list = {0};
    array_each (folder, folders) {
        const char *separator = folder == folders->items ? "" : folder == array_last(folders) ? " and " : ", ";
        buffer_format(&list, "%s'%s'", separator, shown_path(model, *folder));
        array_push(arena, &cause.flags, arena_format(arena, "-I%s", *folder));
    }
    const char *shown = buffer_finish(&list, arena);
    cause.advice = folders->count == 1
                       ? arena_format(arena, "it is in %s, which the flags do not name", shown)
                       : arena_format(arena, "those in %s are equally likely: name one with -I in " EXTRA_FLAGS, shown);
    return cause;
}

static const char *advice_on_submodule(const struct model *model, const struct header_origin *origin) {
    const char *folder = shown_path(model, origin->name);
    if (origin->is_doubtful)
        return arena_format(model->arena,
                            "it may be in a submodule that is not fetched, such as '%s': run `git submodule update "
                            "--init --recursive`",
                            folder);
    return arena_format(model->arena,
                        "it is in the submodule '%s', which is not fetched: run `git submodule update --init "
                        "--recursive %s%s`",
                        folder, *folder == '-' ? "./" : "", word_for_shell(model->arena, folder));
}

static const char *advice_on_origin(const struct model *model, const struct header_origin *origin) {
    static const char configure[] = "build the project once with a compilation database";
    struct arena *arena = model->arena;
    const char *place = origin->place.path ? shown_place(model, origin->place) : NULL;
    const char *comes = origin->is_doubtful ? "may come" : "comes";
    switch (origin->kind) {
    case ORIGIN_SUBMODULE: return advice_on_submodule(model, origin);
    case ORIGIN_EMPTY_FOLDER:
        return arena_format(arena, "it %s with '%s', which %s needs and this checkout lacks: fetch that" OR_EXCLUDE,
                            comes, shown_path(model, origin->name), place);
    case ORIGIN_TEMPLATE:
        return arena_format(arena, "the build generates it from '%s': %s", shown_path(model, origin->name), configure);
    case ORIGIN_GENERATED:
        return arena_format(arena, "the build %s it, at %s: %s", origin->is_doubtful ? "may generate" : "generates",
                            place, configure);
    case ORIGIN_DOWNLOAD:
        return arena_format(arena, "it %s with '%s', which the build downloads, at %s: %s", comes, origin->name, place,
                            configure);
    case ORIGIN_PACKAGE:
        return arena_format(arena, "it %s with the package %s, which %s%swas not found: %s" OR_EXCLUDE, comes,
                            origin->name, place ? place : "", place ? " asks for and which " : "",
                            origin->remedy ? origin->remedy : "install it");
    case ORIGIN_TOOLKIT:
        return arena_format(arena, "it comes with a part of CUDA or ROCm that '%s' lacks: install that" OR_EXCLUDE,
                            model->build->toolkit.root);
    default:
        return model->build->is_guessed ? "the project has no such header: add its folder to " EXTRA_FLAGS OR_EXCLUDE
                                        : "add its folder to the compile command, or run `xspaced doctor` on this file";
    }
}

struct cause cause_of_missing_header(const struct model *model) {
    const struct header_origin *origin = &model->header_origin;
    const struct build *build = model->build;
    /* The runtime's headers include the C++ library's before any line of the user's is read. */
    if (!build->host_library.gcc_install_directory && model->parse_error->place.end == 0)
        return (struct cause){.advice =
                                  arena_format(model->arena, "the C++ standard library's headers are not installed: %s",
                                               host_library_remedy(model->arena))};
    if (origin->kind == ORIGIN_FOLDERS) return cause_in_folders(model, &origin->folders);
    bool is_elsewhere = origin->kind && origin->kind != ORIGIN_TOOLKIT;
    const char *advice = is_elsewhere || build->toolkit.root ? advice_on_origin(model, origin) : NULL;
    if (is_elsewhere && !origin->is_doubtful) return (struct cause){.advice = advice};
    if (!build->toolkit.root)
        advice = arena_format(model->arena, "no %s was found, and the built-in declarations cover only the runtime%s%s",
                              build->language == LANGUAGE_HIP ? "ROCm" : "CUDA toolkit", advice ? "; or else " : "",
                              advice ? advice : "");
    return (struct cause){.advice = with_limit(model, advice)};
}

const char *quoted_directive(const struct model *model, struct arm arm) {
    struct place place = deciding_directive(model, arm);
    struct text text = text_at(model, place);
    struct buffer line = {0};
    for (uint32_t at = place.begin, end = at; at < place.end; at = skip_blanks(text, end)) {
        if (at > end) buffer_add_byte(&line, ' ');
        end = skip_token(text, at);
        buffer_add(&line, text.bytes + at, end - at);
    }
    const char *ellipsis = line.length > LONGEST_QUOTED_DIRECTIVE ? "..." : "";
    return arena_format(model->arena, "'%.*s%s'", LONGEST_QUOTED_DIRECTIVE, buffer_finish(&line, model->arena),
                        ellipsis);
}

/* `fact` says what the arm does, and is empty or ends in a separator. */
static struct cause cause_in_arm(const struct model *model, struct arm arm, const char *fact, const char *otherwise) {
    struct arena *arena = model->arena;
    string_list flags = flags_for_arm(model, arm, (struct macro_filter){0});
    struct cause cause = {0};
    if (flags.count) array_push(arena, &cause.flags, words_join(arena, &flags));
    const char *cure = flags.count
                           ? arena_format(arena, "if the build defines %s, add %s to " EXTRA_FLAGS,
                                          flags.count == 1 ? "that macro" : "those macros", cause.flags.items[0])
                           : "give the flags that change this in " EXTRA_FLAGS;
    cause.advice = with_limit(model, arena_format(arena, "%s%s%s", fact, cure, otherwise));
    return cause;
}

struct cause cause_of_hidden_code(const struct model *model, struct arm arm) {
    return cause_in_arm(model, arm, "", OR_EXCLUDE);
}

static struct cause cause_of_error_in_arm(const struct model *model, struct arm arm, const char *effect) {
    const char *fact = arena_format(model->arena, "%s at %s %s; ", quoted_directive(model, arm),
                                    short_location(model, deciding_directive(model, arm)), effect);
    return cause_in_arm(model, arm, fact, "");
}

struct cause cause_of_error(const struct model *model) {
    struct arm arm = arm_that_hides_name(model);
    if (arm.branch) return cause_of_error_in_arm(model, arm, "hides its declaration");
    arm = arm_that_leads_to_error(model);
    if (arm.branch) return cause_of_error_in_arm(model, arm, "leads here");
    struct script_place place = definition_of_lacking_name(model).place;
    if (!place.path) return (struct cause){.advice = with_limit(model, NULL)};
    return (struct cause){.advice =
                              arena_format(model->arena,
                                           "it is a macro of %s whose value only a build would show: add -D%s=VALUE "
                                           "to " EXTRA_FLAGS,
                                           shown_place(model, place), model->parse_error->sought.name)};
}
