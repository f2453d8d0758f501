// build: nvcc -std=c++17
// about: A wrapper launches the kernel that it is handed.
#include <utility>
struct Image { float *pixels; };
__global__ void clear(float *cells) { *cells = 0; }
__global__ void clear_image(Image image) { *image.pixels = 0; }
__global__ void ignore(float *) {}
float *on_device() { float *cells; cudaMalloc(&cells, 64); return cells; }
template <class Kernel, class... Arguments> void launch(Kernel kernel, Arguments... arguments) { kernel<<<1, 1>>>(arguments...); }
template <class... Parameters, class... Arguments> void forward(void (*kernel)(Parameters...), Arguments &&...arguments) { launch(kernel, std::forward<Arguments>(arguments)...); }
template <auto Kernel> void launch_fixed(float *cells) { Kernel<<<1, 1>>>(cells); }
template <class Kernel> void stage_and_launch(Kernel kernel, Image image) { image.pixels = on_device(); kernel<<<1, 1>>>(image); }

void by_value() { launch(clear, new float); } // expect: hazard host-memory-in-device-code
void an_object() { launch(clear_image, Image{new float}); } // expect: hazard host-memory-in-device-code
void through_two() { float *cells = new float; forward(clear, cells); } // expect: hazard host-memory-in-device-code
void as_a_template_argument() { launch_fixed<clear>(new float); } // expect: hazard host-memory-in-device-code
void in_a_variable() { auto kernel = clear; kernel<<<1, 1>>>(new float); } // expect: hazard host-memory-in-device-code

void device_memory() { launch(clear, on_device()); }
void another_kernel() { launch(ignore, new float); }
void one_of_two() { bool clears = rand() < 0; auto kernel = clears ? clear : ignore; kernel<<<1, 1>>>(new float); }
void replaced_by_the_wrapper() { stage_and_launch(clear_image, Image{new float}); }
