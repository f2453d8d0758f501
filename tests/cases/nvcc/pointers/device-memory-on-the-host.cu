// build: nvcc -std=c++17
// about: The host uses device memory itself, in helpers, and through libc and the standard library.
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <memory>
#include <numeric>
#include <vector>
struct Totals { int count; float sum; int get() const { return count; } };
template <class T> T *on_device(int count) { T *block = nullptr; cudaMalloc(&block, count * sizeof(T)); return block; }
class Buffer {
 public:
  explicit Buffer(int count) { cudaMalloc(&cells, count * sizeof(int)); }
  int *data() const { return cells; }
  int &operator[](int index) { return cells[index]; }
 private:
  int *cells = nullptr;
};
struct Free { void operator()(int *block) const { cudaFree(block); } };
bool allocate(int *&cells) { if (cudaMalloc(&cells, 64) != cudaSuccess) return false; return true; }
void show(const int *cells, int count) { for (int index = 0; index < count; index++) printf("%d", cells[index]); }
void show_one(const int &cell) { printf("%d", cell); }

void member() { printf("%d", on_device<Totals>(1)->count); } // expect: hazard device-memory-in-host-code
void method() { printf("%d", on_device<Totals>(1)->get()); } // expect: hazard device-memory-in-host-code
void whole_object() { Totals totals = *on_device<Totals>(1); printf("%d", totals.count); } // expect: hazard device-memory-in-host-code
void assigned_object() { *on_device<Totals>(1) = Totals{}; } // expect: hazard device-memory-in-host-code
void helper() { show(on_device<int>(4), 4); } // expect: hazard device-memory-in-host-code
void by_reference() { show_one(on_device<int>(4)[1]); } // expect: hazard device-memory-in-host-code
void subscript_operator() { Buffer buffer(4); buffer[0] = 1; } // expect: hazard device-memory-in-host-code
void accessor() { Buffer buffer(4); std::fill(buffer.data(), buffer.data() + 4, 1); } // expect: hazard device-memory-in-host-code
void accumulate() { int *cells; if (allocate(cells)) printf("%d", std::accumulate(cells, cells + 4, 0)); } // expect: hazard device-memory-in-host-code
void range_constructor() { int *cells = on_device<int>(4); std::vector<int> copy(cells, cells + 4); printf("%d", copy[0]); } // expect: hazard device-memory-in-host-code
void smart_pointer() { std::unique_ptr<int[], Free> cells(on_device<int>(4)); printf("%d", cells[0]); } // expect: hazard device-memory-in-host-code
void libc() { int copy[4]; memcpy(copy, on_device<int>(4), sizeof copy); printf("%d", copy[0]); } // expect: hazard device-memory-in-host-code
void maximum() { printf("%d", std::max(*on_device<int>(1), 3)); } // expect: hazard device-memory-in-host-code
void table_of_rows() {
  int **rows = on_device<int *>(2);
  for (int row = 0; row < 2; row++) cudaMalloc(&rows[row], 16); // expect: hazard device-memory-in-host-code
}
void behind_a_macro() {
#define CHECK(call) do { cudaError_t status = call; if (status != cudaSuccess) { puts("failed"); return; } } while (0)
  int *cells = new int[4];
  CHECK(cudaMalloc(&cells, 16));
  cells[0] += 1; // expect: hazard device-memory-in-host-code
}
