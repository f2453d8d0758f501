// build: nvcc -std=c++17 -arch=sm_80
// about: A __grid_constant__ parameter, whose address is taken.
struct Params { float scale[4]; };
__device__ float pick(const Params& params, int i) { return params.scale[i]; }
__global__ void scale(const __grid_constant__ Params params, float* v) { *v *= pick(params, threadIdx.x); }
void run(float* v) { scale<<<1, 4>>>(Params{{1, 2, 3, 4}}, v); }
