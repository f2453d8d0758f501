// build: nvcc -std=c++17 --extended-lambda
// about: every store to a member or a global gives one side, and some function uses it from the other
#include <memory>
#include <optional>
#include <utility>
#include <vector>
__global__ void mark(float *cells) { *cells = 7; }
template <class Body> __global__ void sweep(Body body) { body(); }
template <class T> void allocate(T **block) { cudaMalloc(block, sizeof(T)); }
void (*volatile opaque)();

class Solver {
public:
    Solver() : mirror(new float) {
        allocate(&current);
        cudaMalloc((void **)&next, 8);
        tail = next + 1;
        for (float *&level : levels) cudaMalloc(&level, 4);
    }
    Solver(Solver &&other) : current(std::move(other.current)), next(std::exchange(other.next, nullptr)) {}
    ~Solver() { delete next; } // expect: hazard wrong-deallocator
    void step() { std::swap(current, next); }
    void add() { float *block; cudaMalloc(&block, 4); blocks.push_back(block); }
    float first() const { return *current; } // expect: hazard device-memory-in-host-code
    float last() const { opaque(); return *tail; } // expect: hazard device-memory-in-host-code
    float level(int at) const { return *levels[at]; } // expect: hazard device-memory-in-host-code
    float block(int at) const { return *blocks[at]; } // expect: hazard device-memory-in-host-code
    void launch() { mark<<<1, 1>>>(mirror); } // expect: hazard host-memory-in-device-code
    void both() {
        mark<<<1, 1>>>(current);
        *current = 0; // expect: hazard device-memory-in-host-code
    }
    void capture() {
        float *cells = mirror;
        sweep<<<1, 1>>>([=] __device__ { *cells = 0; }); // expect: hazard host-memory-in-device-code
    }
    float *data() { return current; }

private:
    float *current, *next, *tail = nullptr, *mirror, *levels[3];
    std::vector<float *> blocks;
};
float through_a_getter(Solver &solver) { return *solver.data(); } // expect: hazard device-memory-in-host-code
float reported_once() { return Solver().first(); }

template <bool IsOnDevice> struct Array {
    Array() {
        if constexpr (IsOnDevice) cudaMalloc(&cells, 4);
        else cells = new float;
    }
    float *cells;
};
Array<true> device_array;
Array<false> host_array;
float of_one_instance(Array<true> &device, Array<false> &host) {
    return *host.cells + *device.cells; // expect: hazard device-memory-in-host-code
}

static float *weights, *biases = new float;
void load() { if (!weights) cudaMalloc(&weights, 4); }
float weight(bool is_wanted) { return is_wanted ? *weights : 0; } // expect: hazard device-memory-in-host-code
void bias() { mark<<<1, 1>>>(biases); } // expect: hazard host-memory-in-device-code
void replace_biases() { biases = new float; bias(); }
float cached() {
    static float *cache = nullptr;
    if (!cache) cudaMalloc(&cache, 4);
    return *cache; // expect: hazard device-memory-in-host-code
}

struct Job { float *cells; int step; };
void prepare(Job &job) { job.cells = new float; }
void dispatch(const Job &job) {
    if (job.step == 0) mark<<<1, 1>>>(job.cells); // expect: hazard host-memory-in-device-code
    else mark<<<2, 1>>>(job.cells);
}

float *exported;
void load_exported() { cudaMalloc(&exported, 4); }
float read_exported() { return *exported; } // expect: hazard device-memory-in-host-code

struct View { const float *cells; int size; };
struct Mirrored {
    Mirrored() : host(new float) { cudaMalloc(&device, 4); }
    View for_host() {
        cudaMemcpy(host, device, 4, cudaMemcpyDeviceToHost);
        return {device, 1}; // expect: hazard device-memory-in-host-code
    }
    float *host, *device;
};
float of_a_view(Mirrored &mirrored) { return *mirrored.for_host().cells; }

struct Ruler { float ticks[2]; };
void lay_out(const Ruler &ruler, float *spots) {
    const float *ticks = ruler.ticks;
    sweep<<<1, 1>>>([=] __device__ { *spots = *ticks; }); // expect: hazard host-memory-in-device-code
}
void with_the_stack(float *spots) { lay_out(Ruler{{1, 2}}, spots); }
