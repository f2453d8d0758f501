#include "analysis/diagnostics/fixes/editing.h"

void make_patches(const struct model *model, struct offer offer, patch_list *patches) {
    switch (offer.kind) {
    case OFFER_DEVICE_SIDE: offer_specifiers(model, patches, offer.node, SPACE_DEVICE); break;
    case OFFER_HOST_SIDE: offer_specifiers(model, patches, offer.node, SPACE_HOST); break;
    case OFFER_DEVICE_CALLER: offer_device_caller(model, patches, offer.caller, offer.callee); break;
    case OFFER_SAME_SPECIFIERS: offer_same_specifiers(model, patches, offer.names[0], offer.names[1]); break;
    case OFFER_MATCHING_OVERRIDE: offer_matching_override(model, patches, offer.override, offer.base); break;
    case OFFER_LAMBDA_ANNOTATION: offer_lambda_annotation(model, patches, offer.node); break;
    case OFFER_CAPTURE_BY_VALUE: offer_copies(model, patches, offer.node, "Capture by value"); break;
    case OFFER_COPY_OF_THIS: offer_copies(model, patches, offer.node, "Capture a copy of the object"); break;
    case OFFER_LIBCUDACXX: offer_libcudacxx(model, patches, offer.occurrence); break;
    case OFFER_DOUBLE: offer_double(model, patches, offer.place); break;
    case OFFER_INTRINSIC: offer_intrinsic(model, patches, offer.place, offer.intrinsic); break;
    case OFFER_KERNEL: offer_kernel(model, patches, offer.node); break;
    case OFFER_CONSTANT_MEMORY: offer_constant_memory(model, patches, offer.occurrence); break;
    case OFFER_HOST_GUARD: offer_guard(model, patches, offer.caller, offer.callee_name, PASS_HOST); break;
    case OFFER_DEVICE_GUARD: offer_guard(model, patches, offer.caller, offer.callee_name, PASS_DEVICE); break;
    case OFFER_WAIT: offer_wait(model, patches, offer.order_fault); break;
    case OFFER_STREAM: offer_stream(model, patches, offer.order_fault); break;
    case OFFER_DEVICE_COPY: offer_device_copy(model, patches, offer.place, offer.variable); break;
    }
}

enum fix_safety safety_of(const struct patch *patch) {
    return patch->side_effect ? FIX_UNSAFE : patch->needs_gpu_compiler ? FIX_SAFE_IN_GPU_CODE : FIX_SAFE;
}
