// build: nvcc -std=c++20
// about: the library's code gives an aggregate's member host memory, with no store in sight
#include <bit>
#include <memory>
#include <tuple>
#include <vector>
float host[4];
#define CLASS(Class) \
    struct Class { float *cells; }; \
    void allocate(Class &object) { cudaMalloc(&object.cells, 4); } \
    float read(const Class &object) { return *object.cells; }

CLASS(Emplaced) void add(std::vector<Emplaced> &all) { all.emplace_back(host); }
CLASS(Owned) auto owned() { return std::make_unique<Owned>(host); }
CLASS(Parenthesized) Parenthesized parenthesized() { return Parenthesized(host); }
CLASS(Designated) Designated designated() { return {.cells = host}; }
CLASS(Constructed) void construct(Constructed *room) { std::construct_at(room, host); }
CLASS(Cast) Cast cast(float *cells) { return std::bit_cast<Cast>(cells); }
CLASS(Unpacked) Unpacked unpacked() { return std::make_from_tuple<Unpacked>(std::make_tuple(&host[0])); }
