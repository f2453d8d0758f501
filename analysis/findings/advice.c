/* The way out, which ends a message. */
#include "analysis/findings/check.h"

static void add_advice(struct check *check, struct candidate *finding, const char *way) {
    if (finding->advice_at || !*way) return;
    finding->advice_at = (uint32_t)strlen(finding->message);
    finding->message = arena_format(check->arena, "%s: %s", finding->message, way);
}

struct candidate *advise(struct check *check, struct candidate *finding, struct place to_change, const char *format,
                         ...) {
    if (finding && is_users(check->model, to_change)) add_advice(check, finding, formatted(check, format));
    return finding;
}

struct candidate *advise_caller(struct check *check, struct candidate *finding, const char *format, ...) {
    if (finding) add_advice(check, finding, formatted(check, format));
    return finding;
}

struct candidate *advise_at_fault(struct check *check, struct candidate *finding, const char *format, ...) {
    if (finding && !finding->origin.file) add_advice(check, finding, formatted(check, format));
    return finding;
}

void advise_device_callee(struct check *check, struct candidate *finding, const struct node *callee) {
    const struct function *function = callee->function;
    if (is_implicit(function))
        advise(check, finding, function->place, "give its members' and bases' own a __device__ specifier");
    if (function->kind == FUNCTION_LAMBDA)
        advise(check, finding, function->place, "mark the lambda __host__ __device__");
    advise(check, finding, function->place, "mark %s __host__ __device__", quoted(check->model, callee));
    if (libcudacxx_header(check->model, function)) advise_at_fault(check, finding, "use 'cuda::%s'", function->name);
    advise_caller(check, finding, "do this on the host, and pass the result in");
}
