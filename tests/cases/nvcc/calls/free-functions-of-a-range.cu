// build: nvcc -std=c++17
// about: A range-based for finds a free end, and a free operator!=.
struct Span { int *first; };
__device__ int *begin(Span s) { return s.first; }
int *end(Span s) { return s.first + 2; }
struct Cursor { int *at; __device__ int operator*() { return *at; } __device__ void operator++() { ++at; } };
bool operator!=(Cursor a, Cursor b) { return a.at != b.at; }
struct List { int *first; __device__ Cursor begin() { return {first}; } __device__ Cursor end() { return {first + 2}; } };
__global__ void one(Span span, int *sum) { for (int x : span) *sum += x; } // expect: error host-call-in-device-code
__global__ void two(List list, int *sum) { for (int x : list) *sum += x; } // expect: error host-call-in-device-code
