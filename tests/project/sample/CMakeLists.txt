cmake_minimum_required(VERSION 3.20)
set(CMAKE_CUDA_ARCHITECTURES 75 80)
project(sample LANGUAGES CXX CUDA)

add_library(sample STATIC src/kernel.cu src/host.cpp)
target_include_directories(sample PRIVATE include)
target_include_directories(sample SYSTEM PRIVATE "third party")
target_compile_definitions(sample PRIVATE "GREETING=\"a b\"")
target_compile_options(sample PRIVATE
    "$<$<COMPILE_LANGUAGE:CUDA>:--extended-lambda;--expt-relaxed-constexpr;-lineinfo;-Xcompiler=-Wall,-DFROM_HOST>")
