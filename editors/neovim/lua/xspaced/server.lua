--- The xspaced program and the clients that run it.
local M = {}

-- How long a server that is asked to stop may take.
local patience_ms = 2000

M.remedy = "install it by unpacking xspaced's archive into ~/.local, "
  .. "or call vim.lsp.config('xspaced', { cmd = { '/path/to/xspaced' } })"

--- The program that was installed or unpacked with this plugin, or else the one on PATH.
---@return string
function M.default_program()
  local this_file = vim.uv.fs_realpath(debug.getinfo(1, 'S').source:sub(2)) or ''
  local prefix = this_file:match('^(.*)/share/nvim/site/pack/xspaced/start/xspaced/lua/')
  local beside = prefix and prefix .. '/bin/xspaced'
  return beside and vim.fn.executable(beside) == 1 and beside or 'xspaced'
end

---@param buffer integer
---@return vim.lsp.Client?
function M.client(buffer)
  return vim.lsp.get_clients({ name = 'xspaced', bufnr = buffer })[1]
end

--- The program and its options, as configured.
---@return string[]
function M.command()
  local command = vim.lsp.config.xspaced.cmd
  return type(command) == 'table' and command or { M.default_program() }
end

---@return string? # What is wrong, if the program cannot be run.
function M.missing()
  local program = M.command()[1]
  return vim.fn.executable(program) == 0 and ("cannot find the program '%s'"):format(program) or nil
end

--- Neovim before 0.11.2 cannot tell, and then it is taken to be.
---@return boolean
function M.is_enabled()
  return not vim.lsp.is_enabled or vim.lsp.is_enabled('xspaced')
end

function M.warn_if_missing()
  local missing = M.is_enabled() and M.missing()
  if missing then
    vim.notify_once(('xspaced: %s: %s'):format(missing, M.remedy), vim.log.levels.WARN)
  end
end

--- The program and options, with a subcommand between them.
---@param subcommand string
---@param ... string
---@return string[]
function M.subcommand(subcommand, ...)
  local command = vim.tbl_filter(function(argument)
    return argument ~= '--stdio'
  end, M.command())
  table.insert(command, 2, subcommand)
  return vim.list_extend(command, { ... })
end

--- Replaces each running server with one that has the current configuration.
function M.restart()
  local buffers = {} ---@type table<integer, string|false> The root folder of each.
  local clients = vim.lsp.get_clients({ name = 'xspaced' })
  for _, client in ipairs(clients) do
    for buffer in pairs(client.attached_buffers) do
      buffers[buffer] = client.root_dir or false
      vim.lsp.buf_detach_client(buffer, client.id)
    end
    -- Killing it at once would have Neovim report an exit code.
    client:stop()
    vim.defer_fn(function()
      if not client.rpc.is_closing() then
        client.rpc.terminate()
      end
    end, patience_ms)
  end
  local config = vim.lsp.config.xspaced
  local current = vim.api.nvim_get_current_buf()
  if buffers[current] == nil and vim.list_contains(config.filetypes, vim.bo.filetype) then
    buffers[current] = vim.fs.root(current, config.root_markers) or false
  end
  for buffer, root in pairs(buffers) do
    vim.lsp.start(vim.tbl_extend('force', config, { root_dir = root or nil }), { bufnr = buffer })
  end
end

return M
