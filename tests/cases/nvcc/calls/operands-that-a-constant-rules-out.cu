// build: nvcc -std=c++17
// about: nvcc folds such an operand away before it checks device code, but not a statement, nor `x && false`.
int trace(int), audit(int), tally(int);
constexpr bool is_tracing = false;
constexpr int limits[] = {1, 2};
__device__ inline int traced(int v) { return trace(v); }
template <int N> __global__ void step(int *v) { *v = N > 1 ? trace(*v) : 1; }
__global__ void scan(int *v) {
    v[0] = is_tracing && traced(*v);
    v[1] = is_tracing ? limits[*v] : 0;
    v[2] = *v && is_tracing && audit(*v); // expect: error host-call-in-device-code
    if (is_tracing) tally(*v); // expect: error host-call-in-device-code
}
void start(int *v) { step<1><<<1, 1>>>(v); }
