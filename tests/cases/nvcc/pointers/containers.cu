// build: nvcc -std=c++17
// about: a pointer keeps its side inside an array, a container, a tuple or an optional
#include <array>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>
__global__ void mark(float *cells) { *cells = 7; }
__global__ void mark_rows(float **rows) { *rows[threadIdx.x] = 7; }
static float *on_device() { float *cells; cudaMalloc(&cells, 4); return cells; }
struct Block {
    explicit Block(int count) { cudaMalloc(&cells, count * 4); }
    explicit Block(float *given) : cells(given) {}
    float *cells;
};

void in_an_array() {
    float *both[] = {new float, on_device()};
    mark<<<1, 1>>>(both[1]);
    mark<<<1, 1>>>(both[0]); // expect: hazard host-memory-in-device-code
    std::array<float *, 2> pair{{new float, on_device()}};
    *pair[0] = 1;
    *pair[1] = 1; // expect: hazard device-memory-in-host-code
}
void in_a_vector(int count) {
    std::vector<float *> blocks(count);
    for (float *&block : blocks) cudaMalloc(&block, 4);
    *blocks.back() = 1; // expect: hazard device-memory-in-host-code
    std::vector<float *> copy = blocks;
    for (auto each = copy.begin(); each != copy.end(); ++each) delete *each; // expect: hazard wrong-deallocator
    std::vector<float *> listed = {new float, new float};
    mark<<<1, 1>>>(listed[count]); // expect: hazard host-memory-in-device-code
    std::list<Block> made;
    made.emplace_back(count);
    *made.front().cells = 1; // expect: hazard device-memory-in-host-code
}
static void add_block(std::vector<float *> &blocks) { blocks.push_back(on_device()); }
static void allocate_all(float **blocks, int count) { while (count--) cudaMalloc(&blocks[count], 4); }
void filled_by_a_helper() {
    std::vector<float *> added;
    add_block(added);
    *added[0] = 1; // expect: hazard device-memory-in-host-code
    float *allocated[2];
    allocate_all(allocated, 2);
    *allocated[1] = 1; // expect: hazard device-memory-in-host-code
}
void in_an_uploaded_table(int count) {
    std::vector<float *> rows;
    for (int row = 0; row < count; row++) rows.push_back(new float);
    float **table;
    cudaMalloc(&table, count * sizeof(float *));
    cudaMemcpy(table, rows.data(), rows.size() * sizeof(float *), cudaMemcpyHostToDevice);
    mark_rows<<<1, count>>>(table); // expect: hazard host-memory-in-device-code
}
void in_a_map() {
    std::map<std::string, float *> weights;
    cudaMalloc(&weights["bias"], 4);
    *weights.at("bias") = 1; // expect: hazard device-memory-in-host-code
    for (auto &[name, cells] : weights) *cells = 1; // expect: hazard device-memory-in-host-code
    std::unordered_map<int, float *> inputs;
    inputs.emplace(1, new float);
    inputs.insert({2, new float});
    auto found = inputs.find(1);
    if (found != inputs.end()) mark<<<1, 1>>>(found->second); // expect: hazard host-memory-in-device-code
}
std::pair<float *, float *> make_both() { return {new float, on_device()}; }
void in_a_tuple() {
    auto [host, device] = make_both();
    mark<<<1, 1>>>(device);
    mark<<<1, 1>>>(host); // expect: hazard host-memory-in-device-code
    auto all = std::make_tuple(3, host, device);
    *std::get<1>(all) = 1;
    *std::get<2>(all) = 1; // expect: hazard device-memory-in-host-code
    float *first, *second;
    std::tie(first, second) = make_both();
    *second = *first; // expect: hazard device-memory-in-host-code
    std::apply([](auto &&...given) { mark<<<1, 1>>>(given...); }, std::make_tuple(host)); // expect: hazard host-memory-in-device-code
}
void in_an_optional(bool is_wanted) {
    std::optional<float *> scratch = std::nullopt;
    if (is_wanted) scratch = on_device();
    if (scratch) **scratch = 1; // expect: hazard device-memory-in-host-code
    std::optional<Block> block;
    block.emplace(1);
    *block->cells = 1; // expect: hazard device-memory-in-host-code
}
struct Free { void operator()(float *cells) const { cudaFree(cells); } };
void in_a_smart_pointer() {
    std::unique_ptr<float[], Free> owned(on_device());
    owned[0] = 1; // expect: hazard device-memory-in-host-code
    std::shared_ptr<float> shared(on_device(), cudaFree);
    *shared = 1; // expect: hazard device-memory-in-host-code
    shared.reset(on_device()); // expect: hazard wrong-deallocator
    auto block = std::make_unique<Block>(1);
    *block->cells = 1; // expect: hazard device-memory-in-host-code
    std::string text((const char *)on_device(), 4); // expect: hazard device-memory-in-host-code
}
