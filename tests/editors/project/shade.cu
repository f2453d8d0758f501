#include "jitter.cuh"

int rays_cast;

float shade(int sample) {
    ++rays_cast;
    return offset(sample);
}
