--- :checkhealth xspaced
local server = require('xspaced.server')

local M = {}

local function check_program()
  local missing = server.missing()
  if missing then
    return vim.health.error(missing, server.remedy)
  end
  local program = vim.fn.exepath(server.command()[1])
  local result = vim.system({ program, '--version' }, { text = true }):wait(10000)
  if result.code == 0 then
    vim.health.ok(('%s: %s'):format(program, vim.trim(result.stdout)))
  else
    vim.health.error(('%s does not run: %s'):format(program, vim.trim(result.stderr or '')), server.remedy)
  end
end

local function report_buffers()
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    local build = vim.b[buffer].xspaced_build
    if build then
      vim.health.info(('%s: %s'):format(vim.fn.fnamemodify(vim.api.nvim_buf_get_name(buffer), ':~:.'), build))
    end
  end
  vim.health.info('`:Xspaced doctor` shows the compile command and toolkit of the current file')
end

function M.check()
  vim.health.start('xspaced')
  if vim.fn.has('nvim-0.11') == 0 then
    return vim.health.error('Neovim 0.11 or later is needed')
  end
  check_program()
  if server.is_enabled() then
    vim.health.ok('enabled for ' .. table.concat(vim.lsp.config.xspaced.filetypes, ', '))
  else
    vim.health.warn('not enabled', "add vim.lsp.enable('xspaced') to init.lua")
  end
  report_buffers()
end

return M
