constexpr int twice(int n) { return 2 * n; }

float gain(float value) { return 3.0f * value; }

__device__ float negate(float value) { return -value; }

__global__ void scale(float *values) {
    auto index = [] { return twice(threadIdx.x); };
    values[index()] = negate(values[0]);
}
