float gain() { return 1.5f; }

constexpr float square(float x) { return x * x; }

__device__ float length(float2 v) {
    return sqrtf(square(v.x) + square(v.y));
}

__global__ void normalize(float2 *vectors) {
    float2 &v = vectors[threadIdx.x];
    auto scaled = [size = length(v)](float x) {
        return x / (size * gain());
    };
    v = make_float2(scaled(v.x), scaled(v.y));
}

void normalize_all(float2 *vectors, int count) {
    normalize<<<1, count>>>(vectors);
}
