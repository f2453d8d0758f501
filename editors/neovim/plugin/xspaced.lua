if vim.g.loaded_xspaced or vim.fn.has('nvim-0.11') == 0 then
  return
end
vim.g.loaded_xspaced = true

vim.api.nvim_create_user_command('Xspaced', function(command)
  require('xspaced.command').run(command.fargs)
end, {
  nargs = '+',
  desc = 'xspaced: bar, doctor, explain, graph, port, problems or restart',
  complete = function(prefix)
    return require('xspaced.command').complete(prefix)
  end,
})

-- Neovim only logs a server that is not installed. Someone with only C++ open need not hear of it.
vim.api.nvim_create_autocmd('FileType', {
  group = vim.api.nvim_create_augroup('xspaced', {}),
  pattern = { 'cuda', 'hip' },
  callback = function()
    require('xspaced.server').warn_if_missing()
  end,
})
