project('sample', 'cpp', 'cuda')

static_library('sample', 'src/kernel.cu', 'src/host.cpp',
  include_directories: ['include', include_directories('third party', is_system: true)],
  cuda_args: ['-DGREETING="a b"', '--extended-lambda', '--expt-relaxed-constexpr', '-Xcompiler=-DFROM_HOST',
              '-arch=sm_80'])
