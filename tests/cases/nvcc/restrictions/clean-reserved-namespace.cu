// build: nvcc -std=c++17
// about: A declaration is added to the namespace cuda, which the guide reserves.
namespace cuda { struct Plan { int steps; }; }
