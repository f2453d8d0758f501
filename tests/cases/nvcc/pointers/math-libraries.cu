// build: nvcc -std=c++17 -arch=sm_90
// about: which side a library's argument must be on depends on its handle. The declarations stand in for the real ones.
typedef struct Blas *BlasHandle;
typedef struct Generator *GeneratorHandle;
typedef struct Description { long attributes[32]; } *DescriptionHandle;
enum PointerMode { MODE_HOST, MODE_DEVICE };
int cublasCreate_v2(BlasHandle *), cublasSetPointerMode_v2(BlasHandle, PointerMode), cublasSetStream_v2(BlasHandle, cudaStream_t);
int cublasSaxpy_v2_64(BlasHandle, long, const float *alpha, const float *x, long, float *y, long);
int cublasSdot_v2(BlasHandle, int, const float *x, int, const float *y, int, float *result);
int cublasSnrm2_v2(BlasHandle, int, const float *x, int, float *result);
int cublasStrsmBatched(BlasHandle, int, int, int, int, int, int, const float *alpha, const float *const a[], int, float *const b[], int, int);
void cublasSrotm(int, float *x, int, float *y, int, const float *parameters);
int cublasLtMatrixTransformDescCreate(DescriptionHandle *, int), cublasLtMatrixTransformDescSetAttribute(DescriptionHandle, int, const void *, size_t);
int cublasLtMatrixTransform(void *, DescriptionHandle, const void *alpha, const void *a, void *, const void *beta, const void *b, void *, void *c, void *, cudaStream_t);
int curandCreateGenerator(GeneratorHandle *, int), curandCreateGeneratorHost(GeneratorHandle *, int);
int curandSetPseudoRandomGeneratorSeed(GeneratorHandle, unsigned long long), curandGenerateUniform(GeneratorHandle, float *, size_t);
int cufftExecR2C(int plan, float *in, float2 *out);
int ncclBroadcast(const void *from, void *to, size_t, int, int root, void *, cudaStream_t);
int cusparseCreateDnVec(void **, long, void *values, int);
void configure(BlasHandle handle);
float *on_device() { float *cells; cudaMalloc(&cells, 128); return cells; }
void use_device_scalars(BlasHandle handle) { cublasSetPointerMode_v2(handle, MODE_DEVICE); }

void pointer_modes(bool is_on_device) {
    float one = 1, *x = on_device();
    BlasHandle handle;
    cublasCreate_v2(&handle), cublasSetStream_v2(handle, nullptr);
    cublasSaxpy_v2_64(handle, 1, &one, x, 1, x, 1);
    cublasSaxpy_v2_64(handle, 1, &one, x, 1, &one, 1); // expect: hazard host-memory-in-device-code
    cublasSnrm2_v2(handle, 1, x, 1, x); // expect: hazard device-memory-in-host-code
    cublasSdot_v2(handle, 1, x, 1, x, 1, x);
    use_device_scalars(handle);
    cublasSaxpy_v2_64(handle, 1, x, x, 1, x, 1);
    cublasSetPointerMode_v2(handle, MODE_DEVICE);
    cublasSdot_v2(handle, 1, x, 1, x, 1, &one); // expect: hazard host-memory-in-device-code
    if (!is_on_device) cublasSetPointerMode_v2(handle, MODE_HOST);
    is_on_device ? cublasSnrm2_v2(handle, 1, x, 1, x) : cublasSnrm2_v2(handle, 1, x, 1, &one);
    cublasSetPointerMode_v2(handle, MODE_HOST), configure(handle);
    cublasSnrm2_v2(handle, 1, x, 1, x);
}
void mode_that_is_restored(BlasHandle handle, PointerMode old) {
    float result;
    cublasSetPointerMode_v2(handle, MODE_DEVICE), cublasSetPointerMode_v2(handle, old);
    cublasSnrm2_v2(handle, 1, on_device(), 1, &result);
}
void restore_all_modes();
void mode_that_is_restored_elsewhere(BlasHandle handle) {
    float result;
    cublasSetPointerMode_v2(handle, MODE_DEVICE), restore_all_modes();
    cublasSnrm2_v2(handle, 1, on_device(), 1, &result);
}
void one_of_several_handles(BlasHandle *handles) {
    float result;
    cublasSetPointerMode_v2(handles[1], MODE_DEVICE);
    cublasSnrm2_v2(handles[0], 1, on_device(), 1, &result);
}
void first_interface() { const float parameters[5] = {}; cublasSrotm(1, on_device(), 1, on_device(), 1, parameters); }
void batches(BlasHandle handle, const float *alpha) {
    float stack[16], *good[] = {on_device()}, *bad[] = {stack}, **table, **other_table;
    cudaMalloc(&table, sizeof good), cudaMalloc(&other_table, sizeof bad);
    cudaMemcpy(table, good, sizeof good, cudaMemcpyHostToDevice), cudaMemcpy(other_table, bad, sizeof bad, cudaMemcpyHostToDevice);
    cublasStrsmBatched(handle, 0, 0, 0, 0, 4, 4, alpha, table, 4, table, 4, 1);
    cublasStrsmBatched(handle, 0, 0, 0, 0, 4, 4, alpha, good, 4, table, 4, 1); // expect: hazard host-memory-in-device-code
    cublasStrsmBatched(handle, 0, 0, 0, 0, 4, 4, alpha, table, 4, other_table, 4, 1); // expect: hazard host-memory-in-device-code
}
void descriptions(int mode) {
    float *x = on_device();
    DescriptionHandle description;
    cublasLtMatrixTransformDescCreate(&description, 0);
    cublasLtMatrixTransform(nullptr, description, x, x, nullptr, nullptr, nullptr, nullptr, x, nullptr, nullptr); // expect: hazard device-memory-in-host-code
    cublasLtMatrixTransformDescSetAttribute(description, 1, &mode, sizeof mode);
    cublasLtMatrixTransform(nullptr, description, x, x, nullptr, nullptr, nullptr, nullptr, x, nullptr, nullptr);
}
void generators(GeneratorHandle given, bool is_on_device) {
    float stack[32];
    GeneratorHandle for_device, for_host, either;
    curandCreateGenerator(&for_device, 0), curandCreateGeneratorHost(&for_host, 0), curandSetPseudoRandomGeneratorSeed(for_device, 1);
    curandGenerateUniform(for_device, on_device(), 32), curandGenerateUniform(for_host, stack, 32), curandGenerateUniform(given, stack, 32);
    curandGenerateUniform(for_device, stack, 32); // expect: hazard host-memory-in-device-code
    curandGenerateUniform(for_host, on_device(), 32); // expect: hazard device-memory-in-host-code
    is_on_device ? curandCreateGenerator(&either, 0) : curandCreateGeneratorHost(&either, 0);
    if (!is_on_device) curandGenerateUniform(either, stack, 32);
}
void others(void *communicator) {
    float stack[32];
    void *vector;
    cufftExecR2C(0, stack, (float2 *)on_device()); // expect: hazard host-memory-in-device-code
    cusparseCreateDnVec(&vector, 32, stack, 0); // expect: hazard host-memory-in-device-code
    ncclBroadcast(stack, on_device(), 32, 0, 1, communicator, nullptr);
    ncclBroadcast(on_device(), stack, 32, 0, 1, communicator, nullptr); // expect: hazard host-memory-in-device-code
}
int ncclSend(const void *from, size_t count, int, int, void *, cudaStream_t) { return count && *static_cast<const char *>(from); }
void the_users_own_definition() { char stack[4] = {}; ncclSend(stack, 4, 0, 1, nullptr, nullptr); }
