// Stands in for CUDA's common constants.
#pragma once
#pragma clang system_header

#define CUDART_INF_F __builtin_inff()
#define CUDART_INF __builtin_inf()
#define CUDART_NAN_F __builtin_nanf("")
#define CUDART_NAN __builtin_nan("")
#define CUDART_MAX_NORMAL_F __FLT_MAX__
#define CUDART_ZERO_F 0.0f
#define CUDART_ONE_F 1.0f
#define CUDART_PI 3.141592653589793
#define CUDART_PI_F float(CUDART_PI)
#define CUDART_PIO2_F float(CUDART_PI / 2)
#define CUDART_SQRT_TWO_F float(1.4142135623730951)
#define CUDART_SQRT_HALF_F float(0.7071067811865476)
#define CUDART_LN2_F float(0.6931471805599453)
#define CUDART_L2E_F float(1.4426950408889634)
