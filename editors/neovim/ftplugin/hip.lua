vim.cmd('runtime! ftplugin/cuda.{vim,lua}')
