#include "analysis/diagnostics/wording/execution.h"

#include "analysis/diagnostics/wording/memory.h"
#include "analysis/diagnostics/wording/wording.h"
#include "support/buffer.h"

const char *extent_words(const struct model *model, const int64_t sizes[AXIS_COUNT]) {
    unsigned axes = sizes[2] != 1 ? 3 : sizes[1] != 1 ? 2 : 1;
    struct buffer words = {0};
    for (unsigned axis = 0; axis < axes; axis++) {
        if (axis) buffer_add_string(&words, " x ");
        if (sizes[axis] == NOT_KNOWN)
            buffer_add_string(&words, "?");
        else
            buffer_format(&words, "%lld", (long long)sizes[axis]);
    }
    return buffer_finish(&words, model->arena);
}

const char *thread_words(const struct model *model, struct thread_id thread, unsigned axes) {
    const int *index = thread.index;
    return axes == 1   ? arena_format(model->arena, "thread %d", index[0])
           : axes == 2 ? arena_format(model->arena, "thread (%d, %d)", index[0], index[1])
                       : arena_format(model->arena, "thread (%d, %d, %d)", index[0], index[1], index[2]);
}

const char *actor_words(const struct model *model, const struct actor *actor) {
    if (actor->kernel) return describe(model, actor->kernel);
    return actor->function ? public_name(model, actor->function) : "the host";
}

const char *wait_call(const struct model *model, struct place stream) {
    const char *name = short_source(model, stream);
    return arena_format(model->arena, "%s(%s)", runtime_name(model, name ? "StreamSynchronize" : "DeviceSynchronize"),
                        name ? name : "");
}

const char *current_stream_call(const struct model *model) {
    return model->build->language == LANGUAGE_HIP ? "c10::hip::getCurrentHIPStream()"
                                                  : "c10::cuda::getCurrentCUDAStream()";
}
