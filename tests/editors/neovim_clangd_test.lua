local editor = require('neovim_driver')

-- clangd reads a database of its own, since it does not understand nvcc's flags.
local database = vim.env.SCRATCH .. '/state'
vim.fn.writefile({
  '-xcuda', '--cuda-host-only', '-nocudainc', '-nocudalib',
  '-D__host__=__attribute__((host))', '-D__device__=__attribute__((device))', '-D__global__=__attribute__((global))',
  '-include__clang_cuda_builtin_vars.h',
}, database .. '/compile_flags.txt')
vim.lsp.config('clangd', {
  cmd = { 'clangd-22', '--background-index=false', '--log=error', '--compile-commands-dir=' .. database },
  filetypes = { 'cuda' },
})
vim.lsp.enable('clangd')

editor.test('xspaced and clangd share a buffer, and each does its own job', function()
  editor.open('scale.cu', 'nvcc')
  editor.expect(2, function()
    return #vim.lsp.get_clients({ bufnr = 0 })
  end)
  editor.type_and_fix_a_fault()

  local hover = editor.hover('negate(values')
  assert(hover:find('`__device__`', 1, true) and hover:find('float negate(float value)', 1, true), hover)

  editor.move_to('negate(values')
  vim.lsp.buf.definition()
  editor.expect('__device__ float negate', vim.api.nvim_get_current_line)

  editor.press('Goint broken() { return undeclared; }<Esc>')
  editor.expect({ 'undeclared_var_use: undeclared' }, function()
    return editor.squiggles('clang')
  end)
  editor.expect({ 'incomplete-analysis: undeclared' }, editor.squiggles)
end)

editor.finish()
