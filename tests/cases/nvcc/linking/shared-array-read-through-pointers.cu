// build: nvcc -std=c++17 -arch=sm_80
// about: An array that is read through a local or a parameter counts.
template <bool Twice> __device__ void load(float *front, float *back, float *v, int at) {
    front[at] = back[at] = *v;
    __syncthreads();
    *v = front[1] + (Twice ? back[1] : 0);
}
template <bool Twice> __global__ void by_helper(float *v, int at) {
    __shared__ float front[8192], back[8193]; // expect: error too-much-static-memory
    load<Twice>(front, back, v, at);
}
template <bool Twice> __global__ void by_local(float *v, int at) {
    __shared__ float front[8192], back[8193]; // expect: error too-much-static-memory
    float *first = front, (&second)[8193] = back;
    first[at] = second[at] = *v;
    __syncthreads();
    *v = first[1];
    if (Twice) *v += second[1];
}
void run(float *v) { by_helper<true><<<1, 32>>>(v, 1), by_local<true><<<1, 32>>>(v, 1); }
