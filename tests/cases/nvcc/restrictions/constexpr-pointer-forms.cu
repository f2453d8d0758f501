// build: nvcc -std=c++17
// about: A kernel reaches a host function through other kinds of constexpr pointer.
float soften(float v) { return v / 2; }
struct Filter {
    static constexpr auto first = &soften;
    float sharpen(float v) { return v * 2; }
};
constexpr auto second = Filter::first;
constexpr auto method = &Filter::sharpen;
__global__ void member(float *v) { *v = Filter::first(*v); }  // expect: error host-call-in-device-code
__global__ void chained(float *v) { *v = (*second)(*v); }  // expect: error host-call-in-device-code
__global__ void on_object(Filter f, float *v) { *v = (f.*method)(*v); }  // expect: error host-call-in-device-code
