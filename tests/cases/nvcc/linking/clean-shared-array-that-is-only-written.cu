// build: nvcc -std=c++17 -arch=sm_80
// about: An array that nothing reads takes no memory, also behind a local pointer or a parameter.
template <bool Twice> __device__ void load(float *front, float *back, float *v, int at) {
    front[at] = back[at] = *v;
    __syncthreads();
    *v = front[1] + (Twice ? back[1] : 0);
}
template <bool Twice> __global__ void by_helper(float *v, int at) {
    __shared__ float front[8192], back[8193];
    load<Twice>(front, back, v, at);
}
template <bool Twice> __global__ void by_local(float *v, int at) {
    __shared__ float front[8192], back[8193];
    float *first = front, (&second)[8193] = back;
    first[at] = second[at] = *v;
    __syncthreads();
    *v = first[1];
    if (Twice) *v += second[1];
}
void run(float *v) { by_helper<false><<<1, 32>>>(v, 1), by_local<false><<<1, 32>>>(v, 1); }
