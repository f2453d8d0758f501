// build: nvcc -std=c++17 --extended-lambda
// about: An extended lambda may sit in a plain lambda, as dispatch macros put it.
template <class Body> __global__ void each(Body body) { body(threadIdx.x); }
#define DISPATCH(is_double, ...) \
  [&] { if (is_double) { using scalar = double; __VA_ARGS__(); } else { using scalar = float; __VA_ARGS__(); } }()
void clear(void* data, bool is_double) {
  DISPATCH(is_double, [&] {
    scalar* values = static_cast<scalar*>(data);
    each<<<1, 32>>>([=] __device__ (int i) { values[i] = 0; });
  });
}
