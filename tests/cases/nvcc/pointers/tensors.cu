// build: nvcc -std=c++17 -arch=sm_90
// about: a tensor's side is known from how it was made, moved or tested. The declarations stand in for PyTorch's.
#include <initializer_list>
#include <optional>
#include <string>
namespace c10 {
enum class DeviceType : signed char { CPU, CUDA, Meta = 14 };
enum class ScalarType : signed char { Float = 6 };
struct Device {
    Device(DeviceType type, signed char index = -1);
    Device(const std::string &name);
    DeviceType type() const;
    bool is_cuda() const, is_cpu() const;
    signed char state[2];
};
struct TensorOptions {
    TensorOptions();
    TensorOptions(ScalarType);
    TensorOptions(Device);
    TensorOptions(DeviceType);
    TensorOptions device(std::optional<Device>) const, device(DeviceType) const, dtype(ScalarType) const, pinned_memory(std::optional<bool>) const;
    Device device() const;
    TensorOptions merge_in(TensorOptions other) const { TensorOptions merged = *this; merged.state[0] = other.state[0]; return merged; }
    signed char state[7];
};
template <class T> struct List { List(std::initializer_list<T>); };
using Sizes = List<long>;
[[noreturn]] void fail();
}
namespace at {
using namespace c10;
constexpr DeviceType kCPU = DeviceType::CPU, kCUDA = DeviceType::CUDA;
template <class T> struct TensorAccessor { __host__ __device__ T &operator[](long index) const { return first[index]; } T *first; };
struct TensorBase {
    template <class T> T *data_ptr() const;
    template <class T> TensorAccessor<T> accessor() const;
    bool is_cuda() const, is_cpu() const, is_pinned() const, defined() const;
    TensorOptions options() const;
    Device device() const;
    void *implementation;
};
struct Tensor : TensorBase {
    Tensor() = default;
    Tensor(const Tensor &) = default;
    Tensor &operator=(const Tensor &);
    ~Tensor();
    Tensor to(TensorOptions = {}, bool non_blocking = false) const, to(ScalarType) const, cpu() const, cuda() const;
    Tensor contiguous() const, view(Sizes) const, pin_memory() const, new_empty(Sizes, TensorOptions = {}) const, mul(const Tensor &) const;
    Tensor &zero_() const;
    void set_data(const Tensor &) const;
};
Tensor empty(Sizes, TensorOptions = {}), empty_like(const Tensor &, TensorOptions = {}), from_blob(void *, Sizes, const TensorOptions & = {});
}
namespace torch::nn { struct Module { at::Tensor &register_buffer(std::string name, at::Tensor), to(at::Device); }; }
#define CHECK(condition) if (__builtin_expect(!(condition), 0)) c10::fail()
using at::Tensor;
__global__ void squash(float *cells) { if (cells) cells[threadIdx.x] /= 2; }
__global__ void squash_accessor(at::TensorAccessor<float> cells) { cells[threadIdx.x] /= 2; }
cudaStream_t current_stream();
void launch(const Tensor &cells) { squash<<<1, 32, 0, current_stream()>>>(cells.data_ptr<float>()); }
float first(const Tensor &cells) { return *cells.data_ptr<float>(); }
void check_input(const Tensor &cells) { CHECK(cells.device().type() == at::kCUDA && cells.defined()); }
void replace(Tensor &cells);

void made(const Tensor &input) {
    launch(at::empty({32})); // expect: hazard host-memory-in-device-code
    launch(at::empty({32}, at::ScalarType::Float)); // expect: hazard host-memory-in-device-code
    launch(at::empty({32}, at::kCUDA));
    launch(at::empty({32}, input.options()));
    launch(at::empty({32}, at::TensorOptions().device(input.device())));
    launch(at::empty({32}, at::TensorOptions().pinned_memory(true).device(at::kCPU)));
    launch(at::empty({0}));
    first(at::empty({32}, at::TensorOptions().device(at::kCUDA).dtype(at::ScalarType::Float))); // expect: hazard device-memory-in-host-code
    first(at::empty({32}, at::Device("cuda:1"))); // expect: hazard device-memory-in-host-code
    first(at::empty({32}, at::DeviceType::Meta));
}
void made_by_given_options(at::TensorOptions options, at::DeviceType type, const std::string &name, std::optional<at::Device> device) {
    launch(at::empty({32}, options)), launch(at::empty({32}, options.device(at::kCPU))), launch(at::empty({32}, type));
    launch(at::empty({32}, at::Device(name))), launch(at::empty({32}, at::TensorOptions().device(device)));
}
void made_by_merged_options(at::TensorOptions given) { launch(at::empty({32}, at::TensorOptions().merge_in(given))); }
void made_on_either_side(bool is_on_gpu) {
    at::TensorOptions options;
    if (is_on_gpu) options = options.device(at::kCUDA);
    Tensor cells = at::empty({32}, options);
    is_on_gpu ? launch(cells) : void(first(cells));
}
void moved(const Tensor &input) {
    Tensor cells = input.to(at::kCUDA);
    first(cells.to(at::ScalarType::Float).contiguous().view({4, 8}).zero_()); // expect: hazard device-memory-in-host-code
    first(at::empty_like(cells)); // expect: hazard device-memory-in-host-code
    first(at::empty_like(cells, at::kCPU)), first(cells.new_empty({1}, cells.options().device(at::kCPU)));
    launch(cells.to(at::kCPU, true)), launch(cells.cpu().pin_memory()), launch(cells.cpu().pin_memory().cpu());
    launch(at::empty({1}).mul(cells));
    cells.accessor<float>()[0] = 1; // expect: hazard device-memory-in-host-code
    cells = cells.cpu();
    first(cells);
    squash_accessor<<<1, 32, 0, current_stream()>>>(cells.accessor<float>()); // expect: hazard host-memory-in-device-code
}
void changed_behind_our_back(const Tensor &input) {
    Tensor one = input.cpu(), other = input.cpu(), third = input.cpu();
    replace(one), other.set_data(input);
    launch(one), launch(other);
    if (third.is_pinned()) launch(third);
}
float tested(const Tensor &cells) {
    CHECK(cells.is_cuda());
    return cells.data_ptr<float>()[0]; // expect: hazard device-memory-in-host-code
}
float tested_by_a_helper(Tensor cells) {
    check_input(cells);
    return first(cells); // expect: hazard device-memory-in-host-code
}
void either_is_enough(const Tensor &one, const Tensor &other) { CHECK(one.is_cuda() || other.is_cuda()); first(one); }
void may_be_pinned(const Tensor &cells) { CHECK(cells.is_cpu()); launch(cells); }
void dispatch(const Tensor &cells) { if (cells.device().is_cpu()) first(cells); else launch(cells); }
void fetch_if_needed(Tensor cells) { if (cells.is_cuda()) cells = cells.cpu(); first(cells); }
void both_sides(const Tensor &input) {
    dispatch(input.cuda()), dispatch(input.cpu()), fetch_if_needed(input.cuda());
    Tensor cells = input.cuda(), other = input.cuda();
    if (!cells.is_cuda()) first(other);
}
void wrapped(float *given) {
    float stack[32];
    launch(at::from_blob(given, {32}, at::kCUDA)), launch(at::from_blob(stack, {32}).cuda());
    launch(at::from_blob(stack, {32})); // expect: hazard host-memory-in-device-code
}
struct Layer : torch::nn::Module {
    Layer() : bias(at::empty({32})) { register_buffer("bias", bias); }
    void forward() { launch(bias); }
private:
    Tensor bias;
};
void moved_with_its_module() { Layer layer; layer.to(at::kCUDA); layer.forward(); }
