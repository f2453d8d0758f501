// build: nvcc -std=c++17
// about: Two instantiations declare the dynamic shared array with two types.
template <class T> __global__ void reverse(T *v) {
    extern __shared__ T cells[];  // expect: error invalid-memory-space
    cells[threadIdx.x] = *v;
    *v = cells[0];
}
void run(short *a, double *b) { reverse<<<1, 1, 8>>>(a); reverse<<<1, 1, 8>>>(b); }
