// build: nvcc -std=c++17 -arch=sm_90
// about: a framework's type gives the side of memory whose allocator cannot be followed. The declarations stand in for the real ones.
#include <algorithm>
#include <memory>
namespace amrex {
template <class T> struct ArenaAllocator { T *allocate(size_t); };
template <class T> struct ManagedArenaAllocator { T *allocate(size_t); };
template <class T, class Allocator> struct PODVector : Allocator {
    explicit PODVector(size_t count) : first(Allocator::allocate(count)), count(count) {}
    T &operator[](size_t index) { return first[index]; }
    T *dataPtr() { return first; }
    T *begin() { return first; }
    T *end() { return first + count; }
    size_t size() const { return count; }
private:
    T *first;
    size_t count;
};
namespace Gpu {
template <class T> using DeviceVector = PODVector<T, ArenaAllocator<T>>;
template <class T> using ManagedVector = PODVector<T, ManagedArenaAllocator<T>>;
template <class T> struct Buffer { T *data(), *hostData(); };
bool inLaunchRegion();
}
}
namespace rmm { template <class T> struct device_uvector { T *data(); T element(size_t); }; }
template <class T> struct ggml_cuda_pool_alloc { T *get(); };
__global__ void clear(float *cells) { cells[threadIdx.x] = 0; }

float amrex_vectors(amrex::Gpu::DeviceVector<float> &device, amrex::Gpu::ManagedVector<float> &managed) {
    clear<<<1, device.size()>>>(&device[0]), clear<<<1, 32>>>(device.dataPtr()), clear<<<1, 32>>>(managed.dataPtr());
    managed[0] = 1;
    device[0] = 1; // expect: hazard device-memory-in-host-code
    std::fill(device.begin(), device.end(), 0.f); // expect: hazard device-memory-in-host-code
    float sum = 0;
    for (float cell : device) sum += cell; // expect: hazard device-memory-in-host-code
    return sum;
}
void a_run_may_keep_all_on_the_host() {
    amrex::Gpu::DeviceVector<float> cells(32);
    float *first = cells.dataPtr();
    if (amrex::Gpu::inLaunchRegion()) clear<<<1, 32>>>(first);
    else first[0] = 0;
}
template <class Vector> void clear_on_the_host(Vector &cells) { cells[0] = 0; }
void generic_fallback(amrex::Gpu::DeviceVector<float> &cells) { if (!amrex::Gpu::inLaunchRegion()) clear_on_the_host(cells); }
float buffers(amrex::Gpu::Buffer<float> &buffer, rmm::device_uvector<float> &vector, ggml_cuda_pool_alloc<float> &block) {
    float sum = *buffer.hostData() + vector.element(0);
    sum += *buffer.data(); // expect: hazard device-memory-in-host-code
    sum += vector.data()[1]; // expect: hazard device-memory-in-host-code
    return sum + *block.get(); // expect: hazard device-memory-in-host-code
}
struct Settings { int level; };
struct Registry { Settings &get(); };
int a_class_that_is_no_template(Registry &registry) { return registry.get().level; }
