// build: nvcc -std=c++17 -arch=sm_90
// about: RMM's containers serve both sides in a program that gives them managed memory. The declarations stand in for the real ones.
namespace rmm {
namespace mr { struct managed_memory_resource { managed_memory_resource(); }; }
template <class T> struct device_uvector { device_uvector(size_t, void *resource); T *data(); };
}
float first() {
    rmm::mr::managed_memory_resource resource;
    rmm::device_uvector<float> cells(32, &resource);
    return *cells.data();
}
