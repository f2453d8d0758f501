/* The wait that is missing, and the stream that a launch should be on. */
#include "analysis/diagnostics/fixes/editing.h"

#include "analysis/diagnostics/wording/execution.h"
#include "analysis/diagnostics/wording/memory.h"
#include "support/lexer.h"

static bool continues_statement(struct text text, uint32_t at, char previous) {
    return word_is_at(text, at, "else") || word_is_at(text, at, "catch") || strchr(";,)", byte_at(text, at)) ||
           (previous == '}' && word_is_at(text, at, "while"));
}

/* Returns the start of the last statement between the two offsets that is in no deeper block than all between them,
 * so that a wait there is made once, and on every path. Returns 0 if there is none. */
static uint32_t last_outer_statement(struct text text, uint32_t from, uint32_t to) {
    uint32_t start = 0;
    int braces = 0, fewest_braces = 0, parentheses = 0;
    for (uint32_t at = from; at < to && at < text.length;) {
        char byte = text.bytes[at];
        /* The wait might land in an arm that is not compiled. */
        if (byte == '#') return start;
        at = next_token(text, at);
        braces += (byte == '{') - (byte == '}');
        parentheses += (byte == '(') - (byte == ')' && parentheses > 0);
        if (braces < fewest_braces) start = 0;
        if (braces < fewest_braces) fewest_braces = braces;
        bool ends_statement = (byte == ';' || byte == '}') && !parentheses && !continues_statement(text, at, byte);
        if (ends_statement && braces == fewest_braces && at <= to && byte_at(text, at) != '}' &&
            byte_at(text, at) != '#')
            start = at;
    }
    return start;
}

void offer_wait(const struct model *model, patch_list *patches, const struct order_fault *fault) {
    struct place queued = fault->earlier.call, use = fault->later.call;
    struct text text = text_at(model, use);
    uint32_t start = queued.file == use.file ? last_outer_statement(text, queued.begin, use.begin) : 0;
    if (!start) return;
    bool names_stream = is_in_scope(model, fault->stream, (struct place){use.file, .begin = start});
    const char *wait = wait_call(model, names_stream ? fault->stream : (struct place){0});
    uint32_t line = line_start(text, start);
    const char *gap = skip_blanks(text, line) == start ? arena_format(model->arena, "%s%.*s", line_break_of(text),
                                                                      (int)(start - line), text.bytes + line)
                                                       : " ";
    struct patch patch = {.side_effect = "which makes the host wait"};
    replace_text(model, &patch, use, start, start, arena_format(model->arena, "%s;%s", wait, gap));
    add_patch(model, patches, patch, arena_format(model->arena, "Call %s first", wait));
}

/* Returns where the `>>>` of the configuration is, and counts its arguments. Returns 0 if a macro hides it, or if a `<`
 * may open a template's arguments. */
static uint32_t end_of_configuration(struct text text, struct place launch, unsigned *count, uint32_t *last) {
    uint32_t at = launch.begin;
    while (at < launch.end && memcmp(text.bytes + at, "<<<", 3) != 0) at = next_token(text, at);
    *count = 1;
    for (at = *last = skip_blanks(text, at + 3); at + 3 <= launch.end && text.bytes[at] != '<';) {
        if (memcmp(text.bytes + at, ">>>", 3) == 0) return at;
        bool is_comma = text.bytes[at] == ',';
        at = strchr("([{", text.bytes[at]) ? skip_blanks(text, skip_brackets(text, at)) : next_token(text, at);
        *count += is_comma;
        if (is_comma) *last = at;
    }
    return 0;
}

void offer_stream(const struct model *model, patch_list *patches, const struct order_fault *fault) {
    enum { WITHOUT_SHARED_BYTES = 2, WITH_STREAM = 4 };
    bool is_tensor = fault->kind == ORDER_TENSOR_ON_DEFAULT_STREAM;
    const char *stream = is_tensor ? current_stream_call(model) : short_source(model, fault->stream);
    struct place launch = fault->later.place;
    struct text text = text_at(model, launch);
    unsigned count = 0;
    uint32_t last = 0, end = launch.end + 3 <= text.length ? end_of_configuration(text, launch, &count, &last) : 0;
    if (!stream || !end || !same_start(launch, fault->later.call)) return;
    struct patch patch = {.side_effect = "which changes the order of its work"};
    if (count == WITH_STREAM)
        replace_text(model, &patch, launch, last, end, stream);
    else
        replace_text(model, &patch, launch, end, end,
                     arena_format(model->arena, "%s, %s", count == WITHOUT_SHARED_BYTES ? ", 0" : "", stream));
    if (is_tensor)
        add_leading_directive(model, &patch, launch,
                              model->build->language == LANGUAGE_HIP ? "#include <c10/hip/HIPStream.h>"
                                                                     : "#include <c10/cuda/CUDAStream.h>");
    add_patch(model, patches, patch, arena_format(model->arena, "Launch on %s", stream));
}
