// build: nvcc -std=c++17
// about: A trailing pack, a trailing void and an alias of void are all fine.
using Nothing = void;
template <class Out, class... Values> __global__ void store(Out* out, Values... values) { *out = (values + ...); }
__global__ auto clear(int* v) -> void { *v = 0; }
extern "C" __global__ Nothing mark(int* v) { *v = 1; }
void run(int* v) {
  store<<<1, 1>>>(v, 1, 2);
  clear<<<1, 1>>>(v);
  mark<<<1, 1>>>(v);
}
