vim.cmd('runtime! indent/cuda.{vim,lua}')
