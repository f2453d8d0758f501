// build: nvcc -std=c++17
// about: nvcc warns of long double only where it is spelled in device code.
template <class T> struct Box { T value; __host__ __device__ T get() const { T copy = value; return copy; } };
long double open(Box<long double> box) { return box.get(); }
