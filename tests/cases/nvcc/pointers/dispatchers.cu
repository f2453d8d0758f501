// build: nvcc -std=c++17
// about: whichever kernel a dispatcher chooses, it uses the buffer
#include <array>
#include <cstdio>
#include <cstdlib>
#include <map>
__global__ void mark(float *cells) { *cells = 7; }
__global__ void clear(float *cells) { *cells = 0; }
template <int N> __global__ void scale(float *cells) { *cells *= N; }
enum class Step { Mark, Clear, Scale };
using Kernel = void (*)(float *);

void by_switch(Step step, float *cells) {
    switch (step) {
    case Step::Mark: mark<<<1, 1>>>(cells); break;
    case Step::Clear:
    case Step::Scale: clear<<<1, 1>>>(cells); return;
    }
}
int with_error_code(int size, float *cells) {
    switch (size) {
    default: std::puts("no such size"); return -1;
    case 2: scale<2><<<1, 1>>>(cells); break;
    case 4: scale<4><<<1, 1>>>(cells); break;
    }
    return 0;
}
void by_chain(int size, float *cells) {
    if (size == 2) scale<2><<<1, 1>>>(cells);
    else if (size == 4) scale<4><<<1, 1>>>(cells);
    else std::puts("no such size");
}
void by_returns(Step step, float *cells) {
    if (step == Step::Mark) {
        mark<<<1, 1>>>(cells);
        return;
    }
    clear<<<1, 1>>>(cells);
}
void nested(bool is_fast, Step step, int size, float *cells) {
    if (is_fast) by_chain(size, cells);
    else
        switch (step) {
        case Step::Mark: mark<<<1, 1>>>(cells); break;
        case Step::Clear: size == 1 ? clear<<<1, 1>>>(cells) : scale<2><<<1, 1>>>(cells); break;
        default: std::abort();
        }
}
void by_variable(int step, float *cells) {
    Kernel kernel = nullptr;
    switch (step) {
    case 0: kernel = mark; break;
    case 1: kernel = &clear; break;
    }
    kernel<<<1, 1>>>(cells);
}
void by_static_table(int step, float *cells) {
    static const Kernel kernels[] = {mark, clear, scale<3>, &scale<5>};
    kernels[step]<<<1, 1>>>(cells);
}
struct Entry { const char *name; Kernel kernel; };
static Entry entries[] = {{"mark", mark}, {"clear", clear}};
void by_global_table(int step, float *cells) { entries[step].kernel<<<1, 1>>>(cells); }
void by_array(int step, float *cells) {
    constexpr std::array<Kernel, 2> kernels{mark, clear};
    kernels[step]<<<1, 1>>>(cells);
}
void by_map(int step, float *cells) {
    std::map<int, Kernel> kernels{{0, mark}, {1, clear}};
    kernels.at(step)<<<1, 1>>>(cells);
}
void (*const launchers[])(int, float *) = {by_chain, by_variable};
void by_launcher(int step, float *cells) { launchers[step](2, cells); }

#define DISPATCH(size, ...) [&] { switch (size) { case 2: return __VA_ARGS__(); default: return __VA_ARGS__(); } }()
void by_macro(int size) {
    float *cells = new float;
    DISPATCH(size, [&] {
        mark<<<1, 1>>>(
            cells); // expect: hazard host-memory-in-device-code
    });
}

void run(int step) {
    float cells[1];
    by_switch(Step(step), cells); // expect: hazard host-memory-in-device-code
    with_error_code(step, cells); // expect: hazard host-memory-in-device-code
    by_chain(step, cells); // expect: hazard host-memory-in-device-code
    by_returns(Step(step), cells); // expect: hazard host-memory-in-device-code
    nested(step > 1, Step(step), step, cells); // expect: hazard host-memory-in-device-code
    by_variable(step, cells); // expect: hazard host-memory-in-device-code
    by_static_table(step, cells); // expect: hazard host-memory-in-device-code
    by_global_table(step, cells); // expect: hazard host-memory-in-device-code
    by_array(step, cells); // expect: hazard host-memory-in-device-code
    by_map(step, cells); // expect: hazard host-memory-in-device-code
    by_launcher(step, cells); // expect: hazard host-memory-in-device-code
}
