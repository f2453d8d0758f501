#include "analysis/driver/cache_key.h"

#include "analysis/driver/layers/prefixes.h"
#include "analysis/driver/other_targets.h"
#include "analysis/frontend/arguments.h"
#include "analysis/frontend/parser.h"
#include "analysis/sources/includes/shadowing.h"
#include "analysis/sources/script_words.h"
#include "support/hash.h"
#include "support/path.h"

static uint64_t hash_arguments(struct arena *arena, const struct build *build, unsigned parts) {
    uint64_t hash = 0;
    for (enum pass pass = 0; pass < PASS_COUNT; pass++) {
        string_list arguments = parser_arguments(arena, parsed_target(build, pass), parts);
        array_each (argument, &arguments) hash = hash_string(hash, *argument);
    }
    return hash;
}

/* Response files and variables of the environment can change any of this under one command. */
static uint64_t hash_build(struct arena *arena, const struct build *build) {
    uint64_t hash = hash_string(hash_arguments(arena, build, ARGUMENTS_ALL), build_summary(arena, build));
    hash = hash_number(hash_number(hash, (uint64_t)build->toolkit.major), (uint64_t)build->toolkit.minor);
    hash = hash_number(hash, build->static_kernel_stubs);
    hash = hash_number(hash, build->link_time_optimization);
    hash = hash_number(hash_number(hash, build->is_scripted), links_device_code(build));
    array_each (each, &build->architectures) {
        const bool traits[] = {each->is_assembled, each->is_verified, each->is_placeholder, each->is_implied};
        hash = hash_string(hash_bytes(hash, traits, sizeof traits), each->assembled_for);
    }
    array_each (number, &build->suppressed) hash = hash_number(hash, (uint64_t)*number);
    array_each (number, &build->promoted) hash = hash_number(hash, ~(uint64_t)*number);
    for (size_t index = 0; index < CLANG_WARNING_COUNT; index++)
        hash =
            hash_number(hash_number(hash, build->clang_warnings[index].is_off), build->clang_warnings[index].promotion);
    array_each (problem, &build->problems) hash = hash_string(hash, *problem);
    return hash;
}

static struct build add_context(struct common_state *common, struct arena *arena,
                                const struct analysis_request *request, struct analysis_context *context) {
    struct build build;
    build_resolve(arena, request->unit_path, &request->command, &request->overrides, &build);
    struct survey survey =
        survey_users_includes(&(struct header_finder){arena, &common->index, request}, &common->scans, &build);
    context->hash = hash_number(hash_number(context->hash, hash_build(arena, &build)), survey.found);
    add_search_path(arena, &context->search_path, &build);
    return build;
}

struct analysis_context context_of_request(struct common_state *common, struct arena *arena,
                                           const struct analysis_request *request) {
    header_index_refresh(&common->index);
    struct analysis_context context = {.hash = hash_string(parser_environment(), parser_version(arena)),
                                       .finder = {arena, &common->index, request}};
    context.build = add_context(common, arena, request, &context);
    request_list others = other_requests(arena, request, &context.build);
    array_each (other, &others) add_context(common, arena, other, &context);
    return context;
}

static uint64_t hash_found(uint64_t hash, unsigned kind, const char *name, struct script_place place) {
    hash = hash_string(hash_number(hash, kind), name ? name : "");
    return hash_number(hash_string(hash, place.path ? place.path : ""), place.line);
}

uint64_t analysis_hash_searches(const struct analysis_context *context, const struct analysis_inputs *inputs) {
    uint64_t hash = 0;
    const string_list *traced = &inputs->traced_headers;
    for (size_t index = 1; index < traced->count; index += 2) {
        struct header_origin origin =
            origin_of_header(&context->finder, &context->build, traced->items[index - 1], traced->items[index]);
        hash = hash_found(hash_number(hash, origin.is_doubtful), origin.kind, origin.name, origin.place);
        array_each (folder, &origin.folders) hash = hash_string(hash, *folder);
    }
    array_each (name, &inputs->sought_macros) {
        struct script_mention mention = find_in_scripts(context->finder.arena, context->finder.request, *name);
        hash = hash_found(hash_number(hash, mention.has_variable_value), mention.is_definition, mention.value,
                          mention.place);
    }
    return hash;
}

shared_prefixes analysis_prefixes(struct arena *arena, const struct analysis_request *request) {
    struct build build;
    build_resolve(arena, request->unit_path, &request->command, &request->overrides, &build);
    struct sources sources = {.arena = arena, .request = request};
    struct preamble preamble = preamble_scan(arena, sources_text(&sources, request->unit_path));
    preamble_resolve(&preamble, request);
    prefix_list prefixes = prefixes_of(&sources, &build, &preamble);
    uint64_t arguments = hash_arguments(arena, &build, ARGUMENTS_ALL);
    shared_prefixes shared = {0};
    array_each (prefix, &prefixes) {
        struct text text = preamble_text(arena, &prefix->preamble);
        const char *folder =
            preamble_depends_on_folder(&prefix->preamble) ? path_parent(arena, request->unit_path) : "";
        uint32_t count = (uint32_t)prefix->preamble.directives.count;
        array_push(arena, &shared,
                   (struct shared_prefix){hash_bytes(hash_string(arguments, folder), text.bytes, text.length), text,
                                          count, .is_hoisted = prefix->enclosing.count > 0});
    }
    array_push(arena, &shared,
               (struct shared_prefix){hash_arguments(arena, &build, ARGUMENTS_PRELUDE), .text = {"", 0}});
    return shared;
}

struct build analysis_first_build(struct arena *arena, const struct analysis_request *request) {
    struct build build;
    build_resolve(arena, request->unit_path, &request->command, &request->overrides, &build);
    struct header_index index = {0};
    struct scan_cache scans = {0};
    survey_includes(&(struct header_finder){arena, &index, request}, &scans, &build);
    scan_cache_release(&scans);
    header_index_release(&index);
    return build;
}

string_list analysis_parser_arguments(struct arena *arena, const struct build *build, enum pass pass) {
    return parser_arguments(arena, parsed_target(build, pass), ARGUMENTS_ALL);
}

const char *analysis_libclang_version(struct arena *arena) { return parser_version(arena); }
