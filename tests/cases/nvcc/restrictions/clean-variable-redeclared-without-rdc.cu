// build: nvcc -std=c++17
// about: In the faulty twin, without separate compilation, a host declaration of a device variable is a second definition. Here it is declared once.
__constant__ float gain;
