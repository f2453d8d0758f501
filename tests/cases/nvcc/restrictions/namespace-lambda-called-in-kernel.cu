// build: nvcc -std=c++17
// about: A kernel calls a lambda of namespace scope, which is host code.
constexpr auto twice = [](int v) { return 2 * v; };
__global__ void use(int *v) { *v = twice(*v); }  // expect: error host-call-in-device-code, error host-variable-in-device-code
