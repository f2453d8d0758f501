// build: nvcc -std=c++17
// about: one wrapper copies its argument, and the other uses it on the side that it is told
__global__ void twice(float *v) { *v *= 2; }
void copied(float *v) {
    float *copy;
    cudaMalloc(&copy, sizeof *v);
    cudaMemcpy(copy, v, sizeof *v, cudaMemcpyHostToDevice);
    twice<<<1, 1>>>(copy);
}
void chosen(float *v, bool on_device) {
    if (on_device) twice<<<1, 1>>>(v);
    else *v *= 2;
}
