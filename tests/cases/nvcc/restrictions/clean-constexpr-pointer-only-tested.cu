// build: nvcc -std=c++17
// about: A kernel may test a constexpr pointer to a host function, and the host may launch through one.
float soften(float v) { return v / 2; }
constexpr float (*filter)(float){soften};
__global__ void test(bool *out) { *out = filter && filter != nullptr; }
constexpr auto kernel = test;
void run(bool *out) { kernel<<<1, 1>>>(out); }
