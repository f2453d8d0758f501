---@type vim.lsp.Config
return {
  cmd = { require('xspaced.server').default_program() },
  -- Only the server knows whether a C++ file is built as CUDA or HIP. It ignores those that are not.
  filetypes = { 'cuda', 'hip', 'cpp' },
  root_markers = { '.xspaced.json', 'compile_commands.json', '.git' },
  get_language_id = function(_, filetype)
    return filetype == 'cuda' and 'cuda-cpp' or filetype
  end,
  capabilities = { experimental = { xspacedAnalysed = true, xspacedSave = true, xspacedPort = true } },
  -- A pull waits for the complete report, where a push brings the quick first answer as well.
  before_init = function(params)
    params.capabilities.textDocument.diagnostic = nil
  end,
  -- The bar need not wait for the complete report, which takes long under heavy headers.
  on_attach = function(_, buffer)
    require('xspaced.bar').refresh(buffer)
  end,
  commands = {
    ['xspaced.port'] = function()
      require('xspaced.command').run({ 'port' })
    end,
    ['xspaced.showLocations'] = function(command, context)
      local client = assert(vim.lsp.get_client_by_id(context.client_id))
      local locations = command.arguments[3] --[[@as lsp.Location[] ]]
      local items = vim.lsp.util.locations_to_items(locations, client.offset_encoding)
      vim.fn.setqflist({}, ' ', { title = 'xspaced: ' .. command.title, items = items })
      vim.cmd('botright cwindow')
    end,
    ['xspaced.save'] = function(command)
      vim.api.nvim_buf_call(vim.uri_to_bufnr(command.arguments[1] --[[@as string]]), function()
        vim.cmd('silent update!')
      end)
    end,
  },
  handlers = {
    ['xspaced/analysed'] = function(_, params)
      require('xspaced.bar').refresh(vim.uri_to_bufnr(params.uri))
    end,
  },
}
