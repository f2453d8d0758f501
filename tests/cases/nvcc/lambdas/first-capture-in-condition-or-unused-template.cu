// build: nvcc -std=c++17 --extended-lambda
// about: The condition of 'if constexpr' counts as inside it, and nvcc refuses as it reads the template.
template <class F> __global__ void each(F body) { body(); }
template <bool Wide> void fill(int *out) {
  constexpr bool is_wide = Wide;
  each<<<1, 1>>>([=] __device__ {
    *out = 0;
    if constexpr (is_wide) *out = 1; // expect: error extended-lambda-restriction
  });
}
