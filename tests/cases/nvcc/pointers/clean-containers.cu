// build: nvcc -std=c++17
// about: the pointers in a container change, by every way that there is to change them
#include <algorithm>
#include <array>
#include <cstring>
#include <deque>
#include <map>
#include <optional>
#include <tuple>
#include <vector>
__global__ void mark(float *cells) { *cells = 7; }
static float *on_device() { float *cells; cudaMalloc(&cells, 4); return cells; }
using Blocks = std::vector<float *>;
void upload_elsewhere(Blocks &blocks);
static void upload(float **blocks, int count) { while (count--) blocks[count] = on_device(); }
static float **all_of(Blocks &blocks) { return blocks.data(); }

void by_a_loop() { Blocks blocks{new float}; for (auto &block : blocks) block = on_device(); mark<<<1, 1>>>(blocks[0]); }
void by_an_index(int at) { Blocks blocks{new float}; blocks[at] = on_device(); mark<<<1, 1>>>(blocks[0]); }
void by_the_front() { Blocks blocks(1); blocks[0] = new float; blocks.front() = on_device(); mark<<<1, 1>>>(blocks[0]); }
void by_a_helper() { Blocks blocks{new float}; upload(&blocks[0], 1); mark<<<1, 1>>>(blocks[0]); }
static void add_block(Blocks &blocks) { blocks.push_back(on_device()); *blocks.front() = 1; }
static void ensure(float **block) { if (!*block) cudaMalloc(block, 4); }
static float *or_device(float *block) { return block ? block : on_device(); }
void by_adding_in_a_helper() { Blocks blocks{new float}; add_block(blocks); *blocks[0] = 1; mark<<<1, 1>>>(blocks[1]); }
void only_where_it_is_null() { float *block = new float; ensure(&block); *block = *or_device(block); }
void by_another_file() { Blocks blocks{new float}; upload_elsewhere(blocks); mark<<<1, 1>>>(blocks[0]); }
void by_a_getter() { Blocks blocks{new float}; *all_of(blocks) = on_device(); mark<<<1, 1>>>(blocks[0]); }
void by_erasing() { Blocks blocks{new float, on_device()}; blocks.erase(blocks.begin()); mark<<<1, 1>>>(blocks[0]); }
void by_inserting() { Blocks blocks{new float}; blocks.insert(blocks.begin(), on_device()); mark<<<1, 1>>>(blocks[0]); }
void by_reversing() { Blocks blocks{new float, on_device()}; std::reverse(blocks.begin(), blocks.end()); mark<<<1, 1>>>(blocks[0]); }
void by_a_reverse_iterator() { Blocks blocks{new float}; *blocks.rbegin() = on_device(); mark<<<1, 1>>>(blocks[0]); }
void by_clearing() { Blocks blocks{new float}; blocks.clear(); blocks.push_back(on_device()); mark<<<1, 1>>>(blocks[0]); }
void by_popping() { Blocks blocks{new float}; blocks.pop_back(); blocks.push_back(on_device()); mark<<<1, 1>>>(blocks[0]); }
void by_assigning() { Blocks blocks{new float}; blocks = Blocks{on_device()}; mark<<<1, 1>>>(blocks[0]); }
void by_a_list() { Blocks blocks{new float}; blocks = {on_device()}; mark<<<1, 1>>>(blocks[0]); }
void by_swapping() { Blocks one{new float}, other{on_device()}; one.swap(other); mark<<<1, 1>>>(one[0]); *other[0] = 1; }
void by_std_swap() { Blocks one{new float}, other{on_device()}; std::swap(one, other); mark<<<1, 1>>>(one[0]); *other[0] = 1; }
void by_swapping_two() { float *both[] = {new float, on_device()}; std::swap(both[0], both[1]); mark<<<1, 1>>>(both[0]); }
void by_bytes(float **given) { float *both[] = {new float, new float}; std::memcpy(&both[0], given, sizeof both); mark<<<1, 1>>>(both[1]); }
void by_a_copy() { Blocks host{new float}, device = host; device[0] = on_device(); *host[0] = 1; mark<<<1, 1>>>(device[0]); }
void by_transforming() {
    Blocks blocks{new float};
    std::transform(blocks.begin(), blocks.end(), blocks.begin(), [](float *) { return on_device(); });
    mark<<<1, 1>>>(blocks[0]);
}
void by_a_deque() {
    std::deque<float *> blocks{new float};
    *blocks.begin() = on_device();
    mark<<<1, 1>>>(blocks[0]);
}
void by_pushing_in_front() {
    std::deque<float *> blocks(1);
    blocks[0] = new float;
    blocks.push_front(on_device());
    mark<<<1, 1>>>(blocks[0]);
}
void by_filling() { std::array<float *, 1> blocks{new float}; blocks.fill(on_device()); mark<<<1, 1>>>(blocks[0]); }
void in_rows() {
    std::vector<Blocks> rows(2, Blocks(1));
    rows[0][0] = new float;
    rows[1][0] = on_device();
    *rows[0][0] = 1;
}
void in_a_map() {
    std::map<int, float *> blocks;
    blocks[0] = new float;
    blocks[1] = on_device();
    *blocks[0] = 1;
    mark<<<1, 1>>>(blocks[1]);
}
void by_a_found_entry() {
    std::map<int, float *> blocks{{0, new float}};
    blocks.find(0)->second = on_device();
    mark<<<1, 1>>>(blocks[0]);
}
void by_a_binding() {
    std::pair<float *, int> sized{new float, 1};
    auto &[cells, size] = sized;
    cells = on_device();
    mark<<<1, 1>>>(sized.first);
}
void by_a_copied_binding() {
    std::pair<float *, int> sized{new float, 1};
    auto [cells, size] = sized;
    cells = on_device();
    *sized.first = 1;
}
void by_a_tie() {
    float *cells = new float;
    int size;
    std::tie(cells, size) = std::make_pair(on_device(), 1);
    mark<<<1, 1>>>(cells);
}
void in_nested_pairs() {
    std::pair<std::pair<float *, float *>, std::pair<float *, float *>> all{{nullptr, new float}, {on_device(), nullptr}};
    *all.first.second = 1;
}
void by_resetting() { std::optional<float *> block = new float; block.reset(); block = on_device(); mark<<<1, 1>>>(*block); }
struct Uploaded {
    Uploaded() : cells(new float) {}
    Uploaded(const Uploaded &) : cells(on_device()) {}
    float *cells;
};
void by_a_copy_constructor() {
    Uploaded original;
    std::vector<Uploaded> copies;
    copies.push_back(original);
    mark<<<1, 1>>>(copies[0].cells);
}
struct Tree { std::vector<Tree> children; float *cells; };
void in_a_tree() { Tree root{{}, on_device()}; root.children.push_back({{}, new float}); *root.children[0].cells = 1; }
