// build: nvcc -std=c++17
// about: Each kind of host memory, given straight to a kernel.
#include <array>
#include <cstdlib>
#include <memory>
#include <string>
#include <vector>
template <class T> __global__ void bump(T *cell) { *cell += 1; }
__global__ void measure(const char *text, int *length) { while (text[*length]) ++*length; }
int *zero() { int *cell; cudaMalloc(&cell, sizeof(int)); cudaMemset(cell, 0, sizeof(int)); return cell; }
float table[8];
struct Totals { int count; float bins[4]; };

void global_array() { bump<<<1, 1>>>(table + 2); } // expect: hazard host-memory-in-device-code
void static_local() { static int calls; bump<<<1, 1>>>(&calls); } // expect: hazard host-memory-in-device-code
void literal() { measure<<<1, 1>>>("abc", zero()); } // expect: hazard host-memory-in-device-code
void string() { std::string name(40, 'a'); measure<<<1, 1>>>(name.c_str(), zero()); } // expect: hazard host-memory-in-device-code
void member_array() { Totals totals{}; bump<<<1, 1>>>(totals.bins); } // expect: hazard host-memory-in-device-code
void inline_array() { std::array<int, 4> cells{}; bump<<<1, 1>>>(cells.data()); } // expect: hazard host-memory-in-device-code
void element() { std::vector<int> cells(4); bump<<<1, 1>>>(&cells[1]); } // expect: hazard host-memory-in-device-code
void iterator() { std::vector<int> cells(4); auto at = cells.begin() + 1; bump<<<1, 1>>>(&*at); } // expect: hazard host-memory-in-device-code
void row() { std::vector<std::vector<int>> rows(2, std::vector<int>(4)); bump<<<1, 1>>>(rows[1].data()); } // expect: hazard host-memory-in-device-code
void unique() { auto cells = std::make_unique<int[]>(4); bump<<<1, 1>>>(cells.get()); } // expect: hazard host-memory-in-device-code
void shared() { std::shared_ptr<int> cell(new int); auto copy = cell; bump<<<1, 1>>>(copy.get()); } // expect: hazard host-memory-in-device-code
void aligned() { void *block; if (posix_memalign(&block, 64, 64)) return; bump<<<1, 1>>>((int *)block); } // expect: hazard host-memory-in-device-code
void grown() { int *cells = (int *)realloc(nullptr, 64); bump<<<1, 1>>>(cells); } // expect: hazard host-memory-in-device-code
void either() { int a = 0, b = 0; bump<<<1, 1>>>(rand() % 2 ? &a : &b); } // expect: hazard host-memory-in-device-code
void deduced_from_array_parameter(int cells[]) { auto same = cells; bump<<<1, 1>>>(same); }
void array_parameter_with_device_memory() { deduced_from_array_parameter(zero()); }
void array_parameter() { int cells[2]{}; deduced_from_array_parameter(cells); } // expect: hazard host-memory-in-device-code
