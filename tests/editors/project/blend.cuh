#pragma once

__host__ __device__ inline float blend(float a, float b) { return (a + b) / 2; }
