// build: nvcc -std=c++17
// about: nvcc accepts this in a template that it does not instantiate, and clang drops the definition.
template <class T> struct Grid { void fill(int); };
template <class T> void Grid<T>::fill(int = 0) {} // gap: extra information incomplete-analysis
