#include "analysis/diagnostics/port/edits.h"

#include "analysis/compilers/toolchain/invocation.h"
#include "analysis/diagnostics/port/remedies.h"
#include "analysis/diagnostics/wording/wording.h"
#include "analysis/report/porting.h"
#include "analysis/semantics/model/specifier_macros.h"

/* This macro is defined where a plain C++ compiler reads the file too, and the project has no macro of its own. */
#define PORTABLE_MACRO "HOST_DEVICE"

enum { LARGEST_PORT_OFFERED = 200 };

static bool is_read_as_plain_cpp(const struct model *model, struct place place) {
    array_each (path, &model->request->port.plain_files)
        if (is_same_file(*path, path_of(model, place))) return true;
    return false;
}

static bool is_insertion(const struct replacement *replacement) {
    return replacement->place.begin == replacement->place.end;
}

static bool conflicts(const struct replacement *one, const struct replacement *other) {
    if (one->place.file != other->place.file) return false;
    if (same_start(one->place, other->place))
        return !is_insertion(one) && !is_insertion(other) && !equals(one->text, other->text);
    return one->place.begin < other->place.end && other->place.begin < one->place.end;
}

/* Two replacements that start at one offset become one, and text that is inserted comes before text that replaces. */
static void add_replacement(const struct model *model, struct patch *patch, struct replacement added) {
    array_each (earlier, &patch->replacements) {
        if (!same_start(earlier->place, added.place)) continue;
        if (contains(earlier->text, added.text) && added.place.end <= earlier->place.end) return;
        bool comes_first = is_insertion(&added) && (!is_insertion(earlier) || *added.text == '#');
        earlier->text = arena_format(model->arena, "%s%s", comes_first ? added.text : earlier->text,
                                     comes_first ? earlier->text : added.text);
        if (!is_insertion(&added)) earlier->place = added.place;
        return;
    }
    array_push(model->arena, &patch->replacements, added);
}

/* Returns false, and adds nothing, if the part cannot be made or clashes with what the patch has. */
static bool merge(const struct model *model, struct patch *patch, const struct patch *part) {
    if (!is_permitted(model, part)) return false;
    array_each (replacement, &part->replacements) {
        if (part->needs_gpu_compiler && is_read_as_plain_cpp(model, replacement->place)) return false;
        array_each (earlier, &patch->replacements)
            if (conflicts(earlier, replacement)) return false;
    }
    array_each (replacement, &part->replacements) add_replacement(model, patch, *replacement);
    patch->needs_gpu_compiler |= part->needs_gpu_compiler;
    return true;
}

static bool uses_portable_macro(const struct replacement *replacement) {
    return equals(replacement->text, PORTABLE_MACRO " ");
}

/* Whether the macro is used earlier in the place's file, or in a header that this file includes before the place. */
static bool follows_portable_macro(const struct model *model, const struct patch *patch, struct place place) {
    array_each (other, &patch->replacements) {
        struct place seen = place_seen_from(model->device->facts, other->place, place.file);
        if (uses_portable_macro(other) && seen.file && seen.begin < place.begin) return true;
    }
    return false;
}

static void define_portable_macro(const struct model *model, struct patch *patch) {
    static const char *const lines[] = {"#ifndef " PORTABLE_MACRO,
                                        "#if defined(__CUDACC__) || defined(__HIP__)",
                                        "#define " PORTABLE_MACRO " __host__ __device__",
                                        "#else",
                                        "#define " PORTABLE_MACRO,
                                        "#endif",
                                        "#endif"};
    struct patch definition = {0};
    array_each (use, &patch->replacements) {
        if (!uses_portable_macro(use) || !is_read_as_plain_cpp(model, use->place) ||
            specifier_macro_named(model, PORTABLE_MACRO) || follows_portable_macro(model, patch, use->place))
            continue;
        const char *newline = line_break_of(text_at(model, use->place)), *text = lines[0];
        for (size_t index = 1; index < COUNT_OF(lines); index++)
            text = arena_format(model->arena, "%s%s%s", text, newline, lines[index]);
        add_leading_directive(model, &definition, use->place, text);
    }
    merge(model, patch, &definition);
}

/* Replaces a member's specifiers where plain C++ would read them. */
static void write_portable_macro(const struct model *model, struct patch *patch, struct patch *part) {
    bool has_raw_specifiers = false;
    array_each (replacement, &part->replacements) {
        if (!contains(replacement->text, "__device__")) continue;
        if (!is_read_as_plain_cpp(model, replacement->place) || !equals(replacement->text, "__host__ __device__ ")) {
            has_raw_specifiers = true;
            continue;
        }
        replacement->text = PORTABLE_MACRO " ";
        part->macro = PORTABLE_MACRO;
    }
    patch->needs_gpu_compiler |= has_raw_specifiers;
    part->needs_gpu_compiler = false;
}

/* Returns what the member is given, or NULL if it cannot be edited. */
static const char *mark_member(const struct model *model, struct patch *patch, const struct node *member,
                               enum execution_space space) {
    /* Specifiers on a declaration whose definition does not get them would only move the error to the link. */
    const char *link_name = member->function->link_name;
    if (is_defined_elsewhere(model, member) &&
        !(link_name && string_list_has(&model->request->port.link_names, link_name)))
        return NULL;
    struct patch part = {0};
    if (equals(member->function->name, "main") || !annotate(model, &part, member, space) || !is_permitted(model, &part))
        return NULL;
    write_portable_macro(model, patch, &part);
    return merge(model, patch, &part) ? written_specifiers(&part, space) : NULL;
}

struct port_edits port_edits_of(const struct model *model, const struct chain *chain) {
    struct port_edits edits = {
        .specifiers = (const char **)arena_alloc(model->arena, chain->members.count * sizeof(char *)),
        .remedies = (const char **)arena_alloc(model->arena, chain->obstacles.count * sizeof(char *))};
    /* A function that calls intrinsics has no host side to keep. */
    const bool *is_bound = members_that_need_device(model, chain);
    for (size_t index = 0; index < chain->members.count; index++)
        edits.specifiers[index] = mark_member(model, &edits.patch, chain->members.items[index],
                                              is_bound[index] ? SPACE_DEVICE : SPACE_HOST_DEVICE);
    define_portable_macro(model, &edits.patch);
    array_each (obstacle, &chain->obstacles) {
        struct patch part = remedy_for(model, chain, obstacle);
        if (merge(model, &edits.patch, &part)) edits.remedies[obstacle - chain->obstacles.items] = part.title;
    }
    return edits;
}

/* Only the project knows whether a plain C++ compiler reads a header too. */
static bool may_break_plain_cpp(const struct model *model, const struct patch *patch) {
    array_each (replacement, &patch->replacements)
        if (patch->needs_gpu_compiler && path_may_be_plain_header(path_of(model, replacement->place))) return true;
    return false;
}

void offer_port(const struct model *model, patch_list *patches, const struct node *function) {
    const struct chain *chain = chain_of(model, function, SPACE_DEVICE);
    /* Only an editor makes a port, and a large one is worked out when it is asked for, not at each keystroke. */
    bool is_large = chain->is_cut_short || chain->members.count + chain->obstacles.count > LARGEST_PORT_OFFERED;
    if (model->request->detail != DETAIL_EDITOR || is_large || !chain->members.count || leaves_unit(model, chain) ||
        !obstacle_to(model, function, SPACE_DEVICE))
        return;
    struct port_edits edits = port_edits_of(model, chain);
    if (may_break_plain_cpp(model, &edits.patch)) return;
    struct port_tally tally = {0};
    for (size_t index = 0; index < chain->members.count; index++) {
        tally.marked += edits.specifiers[index] != NULL;
        tally.left += !edits.specifiers[index];
    }
    array_each (obstacle, &chain->obstacles) {
        bool is_edited = edits.remedies[obstacle - chain->obstacles.items];
        tally.edited += is_edited;
        if (is_edited || obstacle->is_caution) continue;
        tally.left++;
        if (!tally.first_left) tally.first_left = obstacle->deed;
    }
    edits.patch.is_port = true;
    edits.patch.side_effect = port_tally_words(model->arena, tally);
    add_patch(model, patches, edits.patch,
              arena_format(model->arena, "Port %s to the GPU", quoted(model, chain->members.items[0])));
}
