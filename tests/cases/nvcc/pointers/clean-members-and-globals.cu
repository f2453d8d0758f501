// build: nvcc -std=c++17
// about: a member or a global gets the other side's memory too, by a store that is easy to overlook
#include <cstddef>
#include <cstring>
#include <functional>
#include <tuple>
#include <utility>
#include <vector>
__global__ void mark(float *cells) { *cells = 7; }
float host[4];
void fill_elsewhere(float **cells);
void pin_elsewhere(void *cells);
float *from_a_pool();

/* Each class has one plain store of device memory, and a read on the host. */
#define READ(Class) \
    void allocate(Class &object) { cudaMalloc(&object.cells, 4); } \
    float read(const Class &object) { return *object.cells; }
#define CLASS(Class) struct Class { float *cells; }; READ(Class)

CLASS(Assigned) void set(Assigned &object) { object.cells = host; }
CLASS(Given) void set(Given &object, float *cells) { object.cells = cells; }
CLASS(Listed) Listed listed() { return {host}; }
CLASS(Static) Static fixed = {host};
CLASS(StaticLocal) StaticLocal &single() { static StaticLocal object{host}; return object; }
CLASS(Constant) float constant() { constexpr Constant object{host}; return read(object); }
CLASS(Elided) Elided elided[] = {host, host};
CLASS(InVector) std::vector<InVector> in_vector = {{host}};
CLASS(Base) struct Derived : Base { int size; }; Derived derived() { return {{host}, 1}; }
CLASS(Inherited) struct Heir : Inherited { Heir() { cells = host; } };
CLASS(Inner) struct Outer { Inner inner{host}; }; Outer outer() { return {}; }
CLASS(Escaped) void set(Escaped &object) { fill_elsewhere(&object.cells); }
CLASS(Referred) void set(Referred &object) { float *&cells = object.cells; cells = host; }
CLASS(Returned) float *&cells_of(Returned &object) { return object.cells; }
CLASS(Kept) float **kept; void keep(Kept &object) { kept = &object.cells; }
CLASS(Chosen) void set(Chosen &one, float *&other, bool first) { (first ? one.cells : other) = host; }
CLASS(Bound) void set(Bound &object) { auto &[cells] = object; cells = host; }
CLASS(Tied) void set(Tied &object) { std::tie(object.cells) = std::make_tuple(&host[0]); }
CLASS(Swapped) void set(Swapped &object) { float *other = host; std::swap(object.cells, other); }
CLASS(Exchanged) void set(Exchanged &object) { std::exchange(object.cells, host); }
CLASS(Pointed) float *Pointed::*member = &Pointed::cells;
CLASS(Copied) void set(Copied &object, const void *bytes) { std::memcpy(&object, bytes, sizeof object); }
CLASS(Patched) void set(Patched &object, float *cells) { std::memcpy(&object.cells, &cells, sizeof cells); }
CLASS(Offset) void set(Offset *object) { *(float **)((char *)object + offsetof(Offset, cells)) = host; }
CLASS(Punned) struct Twin { float *cells; }; float pun(Twin &twin) { return read(reinterpret_cast<Punned &>(twin)); }
CLASS(Numbered) void set(Numbered &object) { *(size_t *)&object.cells = (size_t)host; }
CLASS(Captured) std::function<void()> later(Captured &object) { return [&cells = object.cells] { cells = host; }; }
CLASS(InLambda) auto setter = [](InLambda &object) { object.cells = host; };
CLASS(Placed) void set(void *room) { new (room) Placed{host}; }
CLASS(Unfound) Unfound *(*volatile find)(); void set_found() { find()->cells = host; }
CLASS(Pooled) void set(Pooled &object) { object.cells = from_a_pool(); }
CLASS(Managed) void set(Managed &object) { cudaMallocManaged(&object.cells, 4); }
CLASS(Mapped) void set(Mapped &object) { cudaHostGetDevicePointer(&object.cells, host, 0); }
CLASS(Chained) void set(Chained &object, const Given &given) { object.cells = given.cells; }
CLASS(OnDevice) __global__ void set_on_device(OnDevice *object, float *managed) { object->cells = managed; }
CLASS(Generic) template <class T> void set_any(T &object) { object.cells = host; } template void set_any(Generic &);
CLASS(Looped) void set(Looped &object) { for (float **cells : {&object.cells}) *cells = host; }
CLASS(ByDefault) float or_host(ByDefault object = {host}) { return read(object); } float by_default() { return or_host(); }
CLASS(Thrown) void fail() { throw Thrown{host}; }
struct Defaulted { float *cells = host; }; READ(Defaulted)
struct Overlaid { union { float *cells; size_t bits; }; }; READ(Overlaid)
struct Reset { float *cells; Reset() { *this = Reset(host); } explicit Reset(float *given) : cells(given) {} }; READ(Reset)

struct Flagged {
    explicit Flagged(bool gpu) : on_gpu(gpu) { if (gpu) cudaMalloc(&cells, 4); else cells = new float; }
    float read() const { return on_gpu ? 0 : *cells; }
    bool on_gpu;
    float *cells;
};

template <class T> struct Unused {
    void on_device() { cudaMalloc(&cells, sizeof(T)); on_host = false; }
    void adopt(T *given) { cells = given; on_host = true; }
    T read() const { return on_host ? *cells : T(); }
    bool on_host;
    T *cells;
};
float unused(Unused<float> &object) { object.on_device(); return object.read(); }

struct Argument {
    float first() const { return *cells; }
    bool is_on_host;
    float *cells;
};
void prepare(Argument &argument) { argument.is_on_host = false; cudaMalloc(&argument.cells, 4); }
float peek(const Argument &argument) { return argument.is_on_host ? *argument.cells : 0; }

template <class T> struct Pool { static T *block; };
template <class T> T *Pool<T>::block = host;
void move_pool() { cudaMalloc(&Pool<float>::block, 4); }
float read_pool() { return *Pool<float>::block; }

struct Converted { Converted() = default; Converted(float *given) : cells(given) {} float *cells; }; READ(Converted)
struct Extended { float *cells; void download(); }; READ(Extended)

struct Integrated {
    Integrated() { cudaMalloc(&cells, 4); }
    float read(bool is_integrated) const {
        float value;
        if (is_integrated) value = *cells;
        else cudaMemcpy(&value, cells, 4, cudaMemcpyDeviceToHost);
        return value;
    }
    float *cells;
};

struct Pinned {
    Pinned() : cells(new float) {}
    void pin() { pin_elsewhere(cells); }
    void launch() { mark<<<1, 1>>>(cells); }
    float *cells;
};

struct Uploaded { float *cells; };
__global__ void mark_uploaded(Uploaded *object) { *object->cells = 7; }
void make(Uploaded &object) { object.cells = host; }
void patch(void *object, float *cells) { cudaMemcpy(object, &cells, sizeof cells, cudaMemcpyHostToDevice); }
void launch(Uploaded *object) { mark_uploaded<<<1, 1>>>(object); }

static float *initialized = host, *taken;
void allocate_globals() { cudaMalloc(&initialized, 4); cudaMalloc(&taken, 4); }
float **address = &taken;
float read_globals() { return *initialized + *taken; }
