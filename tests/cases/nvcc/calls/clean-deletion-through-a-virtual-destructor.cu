// build: nvcc -std=c++17
// about: nvcc does not check the destructor that a deletion takes from the virtual table.
struct Shape { virtual ~Shape() = default; };
struct Solid { virtual ~Solid() {} };
__global__ void release(Shape *shape, Solid *solids) { delete shape; delete[] solids; }
