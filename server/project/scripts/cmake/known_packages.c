/* The packages whose own scripts would run programs to learn what is already known here. */
#include "server/project/scripts/cmake/targets.h"

#include "support/path.h"

static void provide_target(struct cmake *cmake, const char *name, const char *property, const char *value) {
    put_property(cmake, &import_target(cmake, name)->properties, property, value);
}

static void set_each(struct cmake *cmake, const char *names, const char *value) {
    string_list list = list_items(cmake->arena, names);
    array_each (name, &list) set_variable(cmake, *name, value);
}

static void provide_cuda_toolkit(struct cmake *cmake) {
    struct arena *arena = cmake->arena;
    struct gpu_toolkit toolkit = describe_toolkit(cmake, LANGUAGE_CUDA);
    const char *headers = path_resolve(arena, toolkit.root, "include");
    set_version(cmake, "CUDAToolkit_VERSION", toolkit.version);
    set_each(cmake, "CUDAToolkit_LIBRARY_ROOT;CUDAToolkit_TARGET_DIR;CUDAToolkit_ROOT_DIR", toolkit.root);
    set_variable(cmake, "CUDAToolkit_INCLUDE_DIRS", headers);
    set_variable(cmake, "CUDAToolkit_BIN_DIR", path_resolve(arena, toolkit.root, "bin"));
    set_variable(cmake, "CUDAToolkit_LIBRARY_DIR", path_resolve(arena, toolkit.root, "lib64"));
    set_variable(cmake, "CUDAToolkit_NVCC_EXECUTABLE", path_resolve(arena, toolkit.root, "bin/nvcc"));
    string_list libraries = list_items(arena, "toolkit;cudart;cudart_static;cuda_driver;cublas;cublasLt;cufft;curand;"
                                              "cusolver;cusparse;nvrtc;nvml;nvtx3;cupti");
    array_each (library, &libraries)
        provide_target(cmake, arena_format(arena, "CUDA::%s", *library), "INTERFACE_INCLUDE_DIRECTORIES", headers);
}

static void provide_findcuda(struct cmake *cmake) {
    struct arena *arena = cmake->arena;
    struct gpu_toolkit toolkit = describe_toolkit(cmake, LANGUAGE_CUDA);
    const char *release = arena_copy(arena, toolkit.version, (size_t)(strrchr(toolkit.version, '.') - toolkit.version));
    set_version(cmake, "CUDA_VERSION", release);
    set_variable(cmake, "CUDA_VERSION_STRING", release);
    set_each(cmake, "CUDA_TOOLKIT_ROOT_DIR;CUDA_TOOLKIT_TARGET_DIR", toolkit.root);
    set_each(cmake, "CUDA_INCLUDE_DIRS;CUDA_TOOLKIT_INCLUDE", path_resolve(arena, toolkit.root, "include"));
    set_variable(cmake, "CUDA_NVCC_EXECUTABLE", path_resolve(arena, toolkit.root, "bin/nvcc"));
    set_each(cmake, "CUDA_LIBRARIES;CUDA_CUDART_LIBRARY", "cudart");
    declare_option(cmake, "CUDA_PROPAGATE_HOST_FLAGS", "ON");
    cmake->run->configuration->enables_gpu = true;
}

static void provide_hip(struct cmake *cmake) {
    struct gpu_toolkit toolkit = describe_toolkit(cmake, LANGUAGE_HIP);
    const char *headers = path_resolve(cmake->arena, toolkit.root, "include");
    set_version(cmake, "hip_VERSION", toolkit.version);
    set_version(cmake, "HIP_VERSION", toolkit.version);
    set_each(cmake, "hip_INCLUDE_DIRS;hip_INCLUDE_DIR;HIP_INCLUDE_DIRS;HIP_INCLUDE_DIR", headers);
    set_variable(cmake, "HIP_ROOT_DIR", toolkit.root);
    set_each(cmake, "HIP_HIPCC_EXECUTABLE;hip_HIPCC_EXECUTABLE", path_resolve(cmake->arena, toolkit.root, "bin/hipcc"));
    declare_option(cmake, "HIP_PLATFORM", "amd");
    set_variable(cmake, "HIP_COMPILER", "clang");
    provide_target(cmake, "hip::host", "INTERFACE_COMPILE_DEFINITIONS", "__HIP_PLATFORM_AMD__=1");
    provide_target(cmake, "hip::device", "INTERFACE_LINK_LIBRARIES", "hip::host");
    provide_target(cmake, "hip::device", "INTERFACE_COMPILE_OPTIONS", "$<$<COMPILE_LANGUAGE:CXX>:SHELL:-x hip>");
    cmake->run->configuration->enables_gpu = true;
}

static void provide_openmp(struct cmake *cmake) {
    set_each(cmake, "OpenMP_C_FOUND;OpenMP_CXX_FOUND", "TRUE");
    set_each(cmake, "OpenMP_C_FLAGS;OpenMP_CXX_FLAGS", "-fopenmp");
    provide_target(cmake, "OpenMP::OpenMP_C", "INTERFACE_COMPILE_OPTIONS", "$<$<COMPILE_LANGUAGE:C>:-fopenmp>");
    provide_target(cmake, "OpenMP::OpenMP_CXX", "INTERFACE_COMPILE_OPTIONS", "$<$<COMPILE_LANGUAGE:CXX>:-fopenmp>");
}

static bool provide_mpi(struct cmake *cmake) {
    const char *header = find_system_header(cmake, "mpi.h;mpi/mpi.h;openmpi/mpi.h;mpich/mpi.h");
    if (!header) return false;
    const char *folder = path_parent(cmake->arena, header);
    set_each(cmake, "MPI_C_FOUND;MPI_CXX_FOUND", "TRUE");
    set_each(cmake, "MPI_INCLUDE_PATH;MPI_C_INCLUDE_PATH;MPI_CXX_INCLUDE_PATH;MPI_C_INCLUDE_DIRS;MPI_CXX_INCLUDE_DIRS",
             folder);
    provide_target(cmake, "MPI::MPI_C", "INTERFACE_INCLUDE_DIRECTORIES", folder);
    provide_target(cmake, "MPI::MPI_CXX", "INTERFACE_INCLUDE_DIRECTORIES", folder);
    return true;
}

/* The headers of Python and PyTorch are found later, in the environment that the file's project uses. */
static void provide_python(struct cmake *cmake, const char *name) {
    set_prefixed(cmake, name, "_EXECUTABLE", "python3");
    set_prefixed(cmake, name, "_Interpreter_FOUND", "TRUE");
    set_prefixed(cmake, name, "_Development_FOUND", "TRUE");
    set_variable(cmake, "PYTHON_EXECUTABLE", "python3");
}

bool provide_known_package(struct cmake *cmake, const char *name, bool is_required) {
    if (equals(name, "CUDAToolkit")) {
        provide_cuda_toolkit(cmake);
    } else if (equals(name, "CUDA")) {
        provide_findcuda(cmake);
    } else if (word_is_among(name, "hip HIP") && (is_required || describe_toolkit(cmake, LANGUAGE_HIP).is_installed)) {
        provide_hip(cmake);
    } else if (equals(name, "OpenMP")) {
        provide_openmp(cmake);
    } else if (equals(name, "MPI")) {
        return provide_mpi(cmake);
    } else if (word_is_among(name, "Python Python3 PythonInterp PythonLibs")) {
        provide_python(cmake, name);
    } else if (equals(name, "Torch")) {
        /* PyTorch's script enables CUDA for its users. */
        cmake->run->configuration->uses_torch = true;
        call_command(cmake, "enable_language", list_items(cmake->arena, "CUDA"));
        provide_findcuda(cmake);
    } else {
        return word_is_among(name, "Threads PkgConfig Git");
    }
    return true;
}
