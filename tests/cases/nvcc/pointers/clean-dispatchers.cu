// build: nvcc -std=c++17
// about: one of a dispatcher's choices takes the host's memory
#include <cstring>
__global__ void mark(float *cells) { *cells = 7; }
__global__ void clear(float *cells) { *cells = 0; }
__global__ void idle(float *) {}
enum class Space { Host, Device, Managed };
using Kernel = void (*)(float *);
void (*volatile opaque)(float *);

void with_host_case(Space space, float *cells) {
    switch (space) {
    case Space::Device: mark<<<1, 1>>>(cells); break;
    case Space::Managed: clear<<<1, 1>>>(cells); break;
    default: std::memset(cells, 0, 4);
    }
}
void with_empty_last_case(Space space, float *cells) {
    switch (space) {
    case Space::Device: mark<<<1, 1>>>(cells); break;
    case Space::Managed: clear<<<1, 1>>>(cells); break;
    case Space::Host: break;
    }
}
void with_empty_first_case(Space space, float *cells) {
    switch (space) {
    case Space::Host: return;
    case Space::Device: mark<<<1, 1>>>(cells); break;
    case Space::Managed: clear<<<1, 1>>>(cells); break;
    }
}
void with_staging(Space space, float *cells, float *staging) {
    if (space == Space::Device) mark<<<1, 1>>>(cells);
    else if (space == Space::Managed) clear<<<1, 1>>>(cells);
    else {
        cudaMemcpy(staging, cells, 4, cudaMemcpyHostToDevice);
        mark<<<1, 1>>>(staging);
    }
}
void with_staging_that_falls_through(Space space, float *cells, float *staging) {
    switch (space) {
    case Space::Host:
        cudaMemcpy(staging, cells, 4, cudaMemcpyHostToDevice);
        cells = staging;
    case Space::Device: mark<<<1, 1>>>(cells); break;
    case Space::Managed: clear<<<1, 1>>>(cells); break;
    }
}
void with_fallback_after(Space space, float *cells) {
    switch (space) {
    case Space::Device: mark<<<1, 1>>>(cells); return;
    case Space::Managed: clear<<<1, 1>>>(cells); return;
    default: break;
    }
    opaque(cells);
}
void behind_a_flag(bool on_gpu, int step, float *cells) {
    if (on_gpu) {
        if (step == 0) mark<<<1, 1>>>(cells);
        else clear<<<1, 1>>>(cells);
    }
}
void behind_a_return(bool on_gpu, int step, float *cells) {
    if (!on_gpu) return;
    switch (step) {
    case 0: mark<<<1, 1>>>(cells); break;
    case 1: clear<<<1, 1>>>(cells); break;
    }
}
void flag_in_each_arm(bool is_fast, bool on_gpu, float *cells) {
    if (is_fast) {
        if (on_gpu) mark<<<1, 1>>>(cells);
    } else {
        if (on_gpu) clear<<<1, 1>>>(cells);
    }
}
void by_table(int step, float *cells) {
    const Kernel kernels[] = {mark, idle, clear};
    kernels[step]<<<1, 1>>>(cells);
}
Kernel replaceable[] = {mark, clear};
void replace() { replaceable[1] = idle; }
void by_replaced_table(int step, float *cells) { replaceable[step]<<<1, 1>>>(cells); }

void run(float *staging) {
    float cells[1];
    with_host_case(Space::Host, cells);
    with_empty_last_case(Space::Host, cells);
    with_empty_first_case(Space::Host, cells);
    with_staging(Space::Host, cells, staging);
    with_staging_that_falls_through(Space::Host, cells, staging);
    with_fallback_after(Space::Host, cells);
    behind_a_flag(false, 0, cells);
    behind_a_return(false, 0, cells);
    flag_in_each_arm(true, false, cells);
    by_table(1, cells);
    by_replaced_table(1, cells);
}
