vim.filetype.add({ extension = { hip = 'hip', hiph = 'hip' } })
vim.treesitter.language.register('cuda', 'hip')
