// build: nvcc -std=c++17
// about: nvcc takes a static member that is named through a reference for a constant anywhere, and what depends on it is checked.
template <int N> struct Tile { static constexpr int rows = N; __host__ __device__ static constexpr int size() { return N; } };
template <int N> int on_host(Tile<N>);
template <class T> __device__ int sum(const T &t) {
  static_assert(t.rows > 0, "");
  if constexpr (t.size() > 1) return on_host(Tile<t.rows + 1>{}); // expect: error host-call-in-device-code
  return 0;
}
struct Row { static constexpr int n = 2; __device__ int last() { constexpr int m = this->n - 1; return m; } };
__global__ void read(int *v) { *v = sum(Tile<2>{}) + Row().last(); }
