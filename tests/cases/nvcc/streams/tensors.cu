// build: nvcc -std=c++17 -arch=sm_90
// about: PyTorch orders a tensor's work on its current stream. The declarations stand in for PyTorch's.
namespace at {
template <class T> struct GenericPackedTensorAccessor { T *first; long size; };
struct TensorBase {
    template <class T> T *data_ptr() const;
    template <class T> GenericPackedTensorAccessor<T> packed_accessor32() const { return {data_ptr<T>(), numel()}; }
    long numel() const;
    void *implementation;
};
struct Tensor : TensorBase {};
namespace cuda { cudaStream_t getCurrentCUDAStream(); }
}
__global__ void squash(float *cells, long count) { cells[threadIdx.x] = count; }
__global__ void squash_packed(at::GenericPackedTensorAccessor<float> cells) { cells.first[threadIdx.x] = 0; }

void plainly(at::Tensor values) { squash<<<1, 32>>>(values.data_ptr<float>(), 1); } // expect: hazard launch-on-wrong-stream
void with_zero(at::Tensor values) {
    float *rest = values.data_ptr<float>() + 1;
    squash<<<1, 32, 0, 0>>>(rest, 1); // expect: hazard launch-on-wrong-stream
}
void in_a_dispatch(at::Tensor values) {
    [&] { squash_packed<<<1, 32>>>(values.packed_accessor32<float>()); }(); // expect: hazard launch-on-wrong-stream
}
static void start(float *cells) { squash<<<1, 32>>>(cells, 1); } // expect: hazard launch-on-wrong-stream
void through_a_helper(at::Tensor values) { start(values.data_ptr<float>()); }

void on_the_current_stream(at::Tensor values) { squash<<<1, 32, 0, at::cuda::getCurrentCUDAStream()>>>(values.data_ptr<float>(), 1); }
void only_its_size(at::Tensor values, float *own) { squash<<<1, 32>>>(own, values.numel()); }
void after_a_wait(at::Tensor values) {
    cudaDeviceSynchronize();
    squash<<<1, 32>>>(values.data_ptr<float>(), 1);
    cudaDeviceSynchronize();
}
