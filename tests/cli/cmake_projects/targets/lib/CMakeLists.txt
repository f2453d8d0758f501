add_library(headers INTERFACE)
target_include_directories(headers INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/api>
                                             $<INSTALL_INTERFACE:installed>)
target_compile_definitions(headers INTERFACE OWN_FROM_HEADERS)

add_library(vendor INTERFACE IMPORTED GLOBAL)
set_target_properties(vendor PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${PROJECT_SOURCE_DIR}/cmake"
                                        INTERFACE_COMPILE_DEFINITIONS OWN_FROM_VENDOR)
add_library(hidden OBJECT hidden.cu)
target_compile_definitions(hidden PUBLIC OWN_FROM_HIDDEN)

file(GLOB sources core*.cu)
add_library(core SHARED ${sources} plain.cpp)
add_library(targets::core ALIAS core)
set_target_properties(core PROPERTIES DEFINE_SYMBOL OWN_EXPORTS CUDA_STANDARD 14 CUDA_ARCHITECTURES 90)
target_link_libraries(core PUBLIC headers vendor PRIVATE hidden)
target_include_directories(core SYSTEM PUBLIC system PRIVATE inside)
target_compile_definitions(core PRIVATE OWN_PRIVATE PUBLIC OWN_PUBLIC INTERFACE OWN_FOR_USERS)
target_compile_options(core PUBLIC $<$<COMPILE_LANGUAGE:CUDA>:-DOWN_GPU -lineinfo>
                                   $<$<COMPILE_LANGUAGE:CXX>:-Wall -DOWN_CPU>
                                   "$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:SHELL:-D OWN_NVIDIA>")
set_source_files_properties(core_b.cu PROPERTIES COMPILE_DEFINITIONS "OWN_B;OWN_C=3" COMPILE_FLAGS -DOWN_B_FLAG)
set_source_files_properties(plain.cpp PROPERTIES LANGUAGE CUDA)
