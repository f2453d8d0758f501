// build: nvcc -std=c++17
// about: The range has device begin and end, but its iterator's increment is host-only.
struct Cursor {
  int at;
  __device__ int operator*() const { return at; }
  __device__ bool operator!=(Cursor other) const { return at != other.at; }
  Cursor& operator++() { ++at; return *this; }
};
struct Indices {
  int count;
  __device__ Cursor begin() const { return {0}; }
  __device__ Cursor end() const { return {count}; }
};
__global__ void clear(int* values, Indices indices) {
  for (int i : indices)  // expect: error host-call-in-device-code
    values[i] = 0;
}
