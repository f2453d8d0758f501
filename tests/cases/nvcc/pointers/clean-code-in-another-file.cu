// build: nvcc -std=c++17
// about: A function with no body here may replace a pointer whose address it has, or register untyped memory.
#include <vector>
__global__ void clear(float *cells) { *cells = 0; }
void move_to_device(float **cells);
void pin(void *block, size_t size);
void set_up();
float *current;
struct Field { float *cells; void upload(); };
void by_address() { float *cells = new float; move_to_device(&cells); clear<<<1, 1>>>(cells); }
void by_method() { Field field{new float}; field.upload(); clear<<<1, 1>>>(field.cells); }
void a_global() { current = new float; set_up(); clear<<<1, 1>>>(current); }
void pinned() { std::vector<float> cells(4); pin(cells.data(), 16); clear<<<1, 1>>>(cells.data()); }
