// build: nvcc -std=c++17 --extended-lambda
// about: A device lambda, unlike a host-device one, may take and return a local type.
void prepare() { struct Cell { int row; }; auto same = [] __device__(Cell cell) -> Cell { return cell; }; }
