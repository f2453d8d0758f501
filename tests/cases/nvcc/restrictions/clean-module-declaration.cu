// build: nvcc -std=c++20
// about: In the faulty twin, nvcc has no modules. Here a namespace serves.
namespace shapes {}
