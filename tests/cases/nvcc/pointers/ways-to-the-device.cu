// build: nvcc -std=c++17 --extended-lambda
// about: Host memory gets to the device through members, constructors, globals, wrappers and callables.
#include <cstdlib>
#include <utility>
#include <vector>
template <class T> struct Span {
  T *first;
  int size;
  Span(T *first, int size) : first(first), size(size) {}
  __host__ __device__ T &operator[](int index) const { return first[index]; }
};
struct Pair { Span<float> in, out; };
struct Fill { float *cells; __device__ void operator()(int index) const { cells[index] = 1; } };
__global__ void copy(Pair pair) { pair.out[0] = pair.in[0]; }
__global__ void clear(float *cells, int count) { if (cells && threadIdx.x < count) cells[threadIdx.x] = 0; }
__global__ void count_up(int *counter) { atomicAdd(counter, 1); }
__global__ void clear_rows(float **rows) { rows[threadIdx.x][0] = 0; }
template <class Body> __global__ void each(Body body) { body(threadIdx.x); }
template <class Body> void parallel_for(int count, const Body &body) { each<<<1, count>>>(body); }
template <class... Arguments> void forward_to_clear(Arguments &&...arguments) { clear<<<1, 1>>>(std::forward<Arguments>(arguments)...); }
float *on_device() { float *cells; cudaMalloc(&cells, 64); return cells; }
float *on_host() { return new float[16](); }
void allocate(float **cells) { *cells = (float *)malloc(64); }

struct Solver {
  float *field = new float[16];
  void step() { clear<<<1, 1>>>(field, 1); }
};
struct Base { float *cells; };
struct Derived : Base { void step() { clear<<<1, 1>>>(cells, 1); } };
float *current;
void prepare() { current = on_host(); }
void advance() { clear<<<1, 1>>>(current, 1); } // expect: hazard host-memory-in-device-code
__constant__ float *lookup;
__global__ void look_up(float *out) { *out = lookup[0]; }

void nested_members() { copy<<<1, 1>>>(Pair{{on_host(), 16}, {on_device(), 16}}); } // expect: hazard host-memory-in-device-code
void functor() { parallel_for(4, Fill{on_host()}); } // expect: hazard host-memory-in-device-code
void forwarded() { float *cells = on_host(); forward_to_clear(cells, 1); } // expect: hazard host-memory-in-device-code
void out_parameter() { float *cells; allocate(&cells); clear<<<1, 1>>>(cells, 1); } // expect: hazard host-memory-in-device-code
void default_member() { Solver solver; solver.step(); } // expect: hazard host-memory-in-device-code
void base_member() { Derived derived; derived.cells = on_host(); derived.step(); } // expect: hazard host-memory-in-device-code
void global_pointer() { prepare(); advance(); }
void atomic() { int counter = 0; count_up<<<1, 1>>>(&counter); } // expect: hazard host-memory-in-device-code
void table_on_host() { float *rows[2] = {on_device(), on_device()}; clear_rows<<<1, 2>>>(rows); } // expect: hazard host-memory-in-device-code
void rows_on_host() {
  float *rows[2], **table;
  for (int row = 0; row < 2; row++) rows[row] = on_host();
  cudaMalloc(&table, sizeof rows);
  cudaMemcpy(table, rows, sizeof rows, cudaMemcpyHostToDevice);
  clear_rows<<<1, 2>>>(table); // expect: hazard host-memory-in-device-code
}
void managed_holder() {
  Base *base;
  cudaMallocManaged(&base, sizeof *base);
  base->cells = on_host();
  parallel_for(1, [=] __device__(int) { *base->cells = 1; }); // expect: hazard host-memory-in-device-code
}
void symbol() {
  float *cells = on_host();
  cudaMemcpyToSymbol(lookup, &cells, sizeof cells);
  look_up<<<1, 1>>>(on_device()); // expect: hazard host-memory-in-device-code
}
void init_capture() {
  std::vector<float> values(4);
  parallel_for(4, [cells = values.data()] __device__(int index) { cells[index] = 1; }); // expect: hazard host-memory-in-device-code
}
void captured_span() {
  Span<float> span(on_host(), 16);
  parallel_for(4, [=] __device__(int index) { span[index] = 1; }); // expect: hazard host-memory-in-device-code
}
void fill_by_lambda(float *cells) { parallel_for(4, [=] __device__(int index) { cells[index] = 1; }); }
void lambda_in_helper() {
  fill_by_lambda(on_device());
  fill_by_lambda(on_host()); // expect: hazard host-memory-in-device-code
}
void in_host_lambda() {
  float *cells = on_host();
  auto launch = [&] { clear<<<1, 1>>>(cells, 1); };
  launch(); // expect: hazard host-memory-in-device-code
}
void swapped_in_a_loop() {
  float *front = on_host(), *back = on_host();
  for (int step = 0; step < 3; step++) {
    clear<<<1, 1>>>(front, 1); // expect: hazard host-memory-in-device-code
    std::swap(front, back);
  }
}
