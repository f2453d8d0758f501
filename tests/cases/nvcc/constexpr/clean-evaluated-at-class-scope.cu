// build: nvcc -std=c++17
// about: Static members and variable templates are evaluated outside any function.
constexpr int ceil_div(int a, int b) { return (a + b - 1) / b; }
template <int Threads> struct Tuning {
  static constexpr int warps = ceil_div(Threads, 32);
  enum { slots = ceil_div(Threads, 8) };
};
template <int Threads> constexpr int rounds = ceil_div(1024, Threads);
template <int Threads> __global__ void measure(int* out) {
  __shared__ int partial[Tuning<Threads>::warps];
  partial[0] = Tuning<Threads>::slots + rounds<Threads>;
  *out = partial[0];
}
void run(int* out) { measure<128><<<1, 128>>>(out); }
