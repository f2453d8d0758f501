/* The device's copy of a buffer, in place of the host's. */
#include "analysis/diagnostics/fixes/editing.h"

#include "analysis/diagnostics/wording/memory.h"

void offer_device_copy(const struct model *model, patch_list *patches, struct place argument, struct place variable) {
    const char *name = short_source(model, variable);
    if (!name || !is_in_scope(model, variable, argument)) return;
    /* A macro's name stands for all that is in its body. */
    struct text text = text_at(model, argument);
    if (byte_at(text, next_token(text, argument.begin)) == '(' && is_identifier_byte(byte_at(text, argument.begin)))
        return;
    struct patch patch = {.side_effect = "so that the call works on other memory"};
    replace_text(model, &patch, argument, argument.begin, argument.end, name);
    add_patch(model, patches, patch, arena_format(model->arena, "Pass the device's copy, %s", name));
}
