// build: nvcc -std=c++17
// about: Without -rdc, nvcc turns an extern __device__ declaration into a private definition (warning 20044), so other files never see its value.
extern __device__ float* trace_buffer; // expect: warning needs-separate-compilation
__global__ void trace(float value) { trace_buffer[threadIdx.x] = value; }
