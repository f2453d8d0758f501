// build: nvcc -std=c++17
// about: Under nvcc a specialization with no specifier keeps its template's space.
template <class T> __device__ T zero() { return T(); } // hover: zero = __device__
template <> double zero<double>() { return 0; } // hover: zero = __device__
template <class T> __global__ void clear(T *v) { // hover: clear = __global__
    *v = zero<T>(); // hover: zero = __device__
}
void start(int *v) {
    clear<<<1, 1>>>(v); // hover: clear = __global__
}
