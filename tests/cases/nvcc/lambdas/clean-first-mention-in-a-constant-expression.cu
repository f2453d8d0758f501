// build: nvcc -std=c++17 --extended-lambda
// about: A template argument, an array bound and sizeof capture nothing, and an earlier mention settles the rest.
template <class F> __global__ void each(F body) { body(); }
template <int N> struct Tile { static constexpr int size = N; int first; };
template <bool Wide> void fill(int *out, int step, int scale) {
  constexpr int width = 2;
  each<<<1, 1>>>([=] __device__ {
    *out = step;
    if constexpr (Wide) {
      int row[width] = {Tile<width>::size, sizeof scale};
      *out += row[0] + step + Tile<width + Wide>{}.first;
    }
  });
}
template void fill<true>(int *, int, int);
