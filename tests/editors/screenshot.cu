float gain() { return 1.5f; }

constexpr float square(float x) { return x * x; }

__device__ float length(float2 v) {
    return sqrtf(square(v.x) + square(v.y));
}

__global__ void measure(const float2 *vectors, float *lengths) {
    auto mine = [=] { return vectors[threadIdx.x]; };
    lengths[threadIdx.x] = length(mine()) * gain();
}
