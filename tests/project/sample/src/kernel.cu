// Each flag of the build is needed here: without it, the findings differ.
struct Sample {
    int value;
};

#include "apply.cuh"
#include <vendor.h>

static_assert(sizeof GREETING == sizeof "a b", "the quotes of a definition survive");

int on_host();
constexpr int twice(int value) { return 2 * value; }

template <class Function> __global__ void run(Function function, int *out) { *out = function(twice(*out)); }

void launch(int *out) {
    run<<<1, 1>>>([] __device__(int value) { return value + vendor_bias; }, out);
}

struct Logger {
    int operator()(Sample sample) const;
};

__global__ void faulty(int *out) {
#if defined(FROM_HOST) && __CUDA_ARCH__ == 800 && !defined(MEND)
    *out = on_host();
    *out += apply(Logger{}, Sample{*out});
#endif
}
