// clang's CUDA wrapper includes this header of cuRAND's, which a minimal toolkit lacks.
