// build: nvcc -std=c++17
// about: In the faulty twin, two instantiations declare the dynamic shared array with two types. Here they declare bytes, and cast.
template <class T> __global__ void reverse(T *v) {
    extern __shared__ double storage[];
    T *cells = reinterpret_cast<T *>(storage);
    cells[threadIdx.x] = *v;
    *v = cells[0];
}
void run(short *a, double *b) { reverse<<<1, 1, 8>>>(a); reverse<<<1, 1, 8>>>(b); }
