// Stands in for the common generators of cuRAND's device library.
#pragma once
#pragma clang system_header

#include <cuda_runtime.h>

#define XSPACED_GENERATOR(State)                                                                                       \
    typedef struct State {                                                                                             \
        unsigned words[12];                                                                                            \
    } State##_t;                                                                                                       \
    __device__ void curand_init(unsigned long long seed, unsigned long long sequence, unsigned long long offset,       \
                                State *);                                                                              \
    __device__ void skipahead(unsigned long long, State *);                                                            \
    __device__ unsigned curand(State *), curand_poisson(State *, double lambda);                                       \
    __device__ float curand_uniform(State *), curand_normal(State *), curand_log_normal(State *, float, float);        \
    __device__ double curand_uniform_double(State *), curand_normal_double(State *);                                   \
    __device__ float2 curand_normal2(State *);
XSPACED_GENERATOR(curandStateXORWOW)
XSPACED_GENERATOR(curandStateMRG32k3a)
XSPACED_GENERATOR(curandStatePhilox4_32_10)
typedef curandStateXORWOW curandState, curandState_t;

__device__ uint4 curand4(curandStatePhilox4_32_10 *);
__device__ float4 curand_uniform4(curandStatePhilox4_32_10 *), curand_normal4(curandStatePhilox4_32_10 *);
