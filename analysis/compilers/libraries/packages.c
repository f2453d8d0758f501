#include "analysis/compilers/libraries/packages.h"

#include "analysis/compilers/toolchain/words.h"

#define APT(name) .remedy = "install it, as with `sudo apt install " name "`"
#define PIP(name) .remedy = "activate the Python environment that has it, or run `pip install " name "`"
#define FROM(source) .remedy = "install it from " source

static const struct package packages[] = {
    {"Abseil", "absl/", APT("libabsl-dev")},
    {"Boost", "boost/", APT("libboost-dev")},
    {"Catch2", "catch2/", APT("catch2")},
    {"cuDNN", "cudnn.h cudnn_", FROM("developer.nvidia.com/cudnn")},
    {"cuTENSOR", "cutensor.h cutensor/", FROM("developer.nvidia.com/cutensor")},
    {"CUTLASS", "cutlass/ cute/", FROM("github.com/NVIDIA/cutlass")},
    {"Eigen", "Eigen/ unsupported/Eigen/", APT("libeigen3-dev"), "/usr/include/eigen3"},
    {"FFTW", "fftw3.h", APT("libfftw3-dev")},
    {"fmt", "fmt/", APT("libfmt-dev")},
    {"FreeImage", "FreeImage.h", APT("libfreeimage-dev")},
    {"gflags", "gflags/", APT("libgflags-dev")},
    {"GLEW", "GL/glew.h", APT("libglew-dev")},
    {"GLFW", "GLFW/", APT("libglfw3-dev")},
    {"GLM", "glm/", APT("libglm-dev")},
    {"glog", "glog/", APT("libgoogle-glog-dev")},
    {"GLUT", "GL/glut.h GL/freeglut", APT("freeglut3-dev")},
    {"Google Benchmark", "benchmark/benchmark.h", APT("libbenchmark-dev")},
    {"GoogleTest", "gtest/ gmock/", APT("libgtest-dev libgmock-dev")},
    {"HDF5", "hdf5.h H5Cpp.h", APT("libhdf5-dev"), "/usr/include/hdf5/serial"},
    {"json", "nlohmann/", APT("nlohmann-json3-dev")},
    {"Kokkos", "Kokkos_", FROM("github.com/kokkos/kokkos")},
    {"MPI", "mpi.h", APT("libopenmpi-dev"), "/usr/lib/" XSPACED_MULTIARCH "/openmpi/include"},
    {"NCCL", "nccl.h nccl_device", FROM("developer.nvidia.com/nccl")},
    {"NVSHMEM", "nvshmem", FROM("developer.nvidia.com/nvshmem")},
    {"OpenBLAS", "cblas.h", APT("libopenblas-dev")},
    {"OpenCV", "opencv2/", APT("libopencv-dev"), "/usr/include/opencv4"},
    {"OpenGL", "GL/ EGL/", APT("libgl-dev libegl-dev")},
    {"OptiX", "optix.h optix_", FROM("developer.nvidia.com/optix")},
    {"Protobuf", "google/protobuf/", APT("libprotobuf-dev")},
    {"pybind11", "pybind11/", APT("pybind11-dev")},
    {"Python", "Python.h", APT("python3-dev")},
    {"PyTorch", "torch/ ATen/ c10/", PIP("torch")},
    {"RMM", "rmm/", FROM("github.com/rapidsai/rmm")},
    {"spdlog", "spdlog/", APT("libspdlog-dev")},
    {"TBB", "tbb/ oneapi/tbb", APT("libtbb-dev")},
    {"TensorRT", "NvInfer NvOnnx", FROM("developer.nvidia.com/tensorrt")},
    {"Vulkan", "vulkan/", APT("libvulkan-dev")},
    {"yaml-cpp", "yaml-cpp/", APT("libyaml-cpp-dev")},
    {"zlib", "zlib.h", APT("zlib1g-dev")},
};

const struct package *package_of_header(const char *name) {
    for (size_t index = 0; index < COUNT_OF(packages); index++)
        if (word_starts_with_any(name, packages[index].headers)) return &packages[index];
    return NULL;
}

bool is_header_of_a_toolkit(const char *name) {
    return word_starts_with_any(name, "cuda.h cuda_runtime cuda_fp cuda_bf16.h cooperative_groups cublas cufft "
                                      "cufile.h cupti curand cusolver cusparse cuda_profiler_api.h npp "
                                      "nvjpeg.h nvJitLink.h nvml.h nvrtc.h nvToolsExt nvtx3/ cub/ thrust/ cuda/ hip/ "
                                      "hipblas hipcub/ hipfft hiprand hipsolver hipsparse miopen/ rccl rocblas rocfft "
                                      "rocprim/ rocrand rocsolver rocsparse roctracer/ rocwmma/");
}
