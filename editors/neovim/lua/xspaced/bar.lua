--- The coloured bar in the sign column, and b:xspaced_build and b:xspaced_checked for status lines.
local server = require('xspaced.server')

local M = {}

---@alias xspaced.Space 'host'|'device'|'host-device'|'kernel'

---@class xspaced.Range
---@field range lsp.Range
---@field space xspaced.Space
---@field kind? 'function'|'lambda'

---@class xspaced.Checked
---@field kernels integer
---@field uninstantiated { name: string }[]

---@class xspaced.Spaces
---@field version integer
---@field build string
---@field standIns boolean
---@field guessed boolean
---@field partial? boolean
---@field checked? xspaced.Checked
---@field ranges xspaced.Range[]
---@field branches? xspaced.Range[]

local namespace = vim.api.nvim_create_namespace('xspaced.bar')

-- Below the signs of diagnostics (10) and of the usual Git plugins (6).
local priority = 5

---@type table<xspaced.Space, { group: string, colour: string, terminal: integer }>
local highlights = {
  host = { group = 'XspacedHost', colour = '#b08d57', terminal = 137 },
  device = { group = 'XspacedDevice', colour = '#3fa45b', terminal = 71 },
  ['host-device'] = { group = 'XspacedHostDevice', colour = '#3b8eea', terminal = 68 },
  kernel = { group = 'XspacedKernel', colour = '#a970d6', terminal = 134 },
}

local function define_highlights()
  for _, highlight in pairs(highlights) do
    vim.api.nvim_set_hl(0, highlight.group, { fg = highlight.colour, ctermfg = highlight.terminal, default = true })
  end
end
define_highlights()

---@return boolean
local function is_shown()
  return vim.g.xspaced_bar ~= false and vim.g.xspaced_bar ~= 0
end

--- Where ranges nest, a line takes the space of the innermost. A lambda that shares its only line does not count.
---@param all xspaced.Spaces
---@return table<integer, xspaced.Space>
local function space_by_line(all)
  local ranges = vim.tbl_filter(function(item)
    return item.kind ~= 'lambda' or item.range.start.line < item.range['end'].line
  end, vim.list_extend(vim.list_slice(all.ranges), all.branches or {}))
  table.sort(ranges, function(a, b)
    local first, second = a.range.start, b.range.start
    if first.line == second.line and first.character == second.character then
      return a.kind ~= nil and b.kind == nil
    end
    return first.line < second.line or (first.line == second.line and first.character < second.character)
  end)
  local spaces = {}
  for _, item in ipairs(ranges) do
    for line = item.range.start.line, item.range['end'].line do
      spaces[line] = item.space
    end
  end
  return spaces
end

---@param spaces xspaced.Spaces
---@return string
local function label(spaces)
  -- The flags that are assumed are always the same, and would crowd the status line.
  local build = spaces.guessed and spaces.build:gsub(' %-.*', '') .. ' (flags guessed)' or spaces.build
  return build .. (spaces.partial and ' (partial)' or '') .. (spaces.standIns and ' (no toolkit)' or '')
end

local most_templates_named = 3

---@param checked xspaced.Checked
---@return string
local function checked_label(checked)
  local names = {}
  for index, template in ipairs(checked.uninstantiated) do
    if index > most_templates_named then
      table.insert(names, ('%d more'):format(#checked.uninstantiated - most_templates_named))
      break
    end
    table.insert(names, template.name)
  end
  local kernels = ('%d kernel%s'):format(checked.kernels, checked.kernels == 1 and '' or 's')
  return #names > 0 and ('%s; not instantiated: %s'):format(kernels, table.concat(names, ', ')) or kernels
end

---@param buffer integer
---@param spaces xspaced.Spaces? Nil for a file that is not GPU code.
local function draw(buffer, spaces)
  vim.b[buffer].xspaced_build = spaces and label(spaces)
  vim.b[buffer].xspaced_checked = spaces and spaces.checked and checked_label(spaces.checked)
  vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
  for line, space in pairs(spaces and is_shown() and space_by_line(spaces) or {}) do
    vim.api.nvim_buf_set_extmark(buffer, namespace, line, 0, {
      sign_text = '▎',
      sign_hl_group = (highlights[space] or highlights.host).group,
      priority = priority,
      strict = false,
    })
  end
  vim.cmd.redrawstatus({ bang = true })
end

--- Asks the server for the buffer's spaces, and draws them unless the text has changed meanwhile.
---@param buffer integer
function M.refresh(buffer)
  local client = server.client(buffer)
  if not client then
    return
  end
  local params = { textDocument = { uri = vim.uri_from_bufnr(buffer) }, early = true }
  client:request('xspaced/spaces', params, function(failure, spaces)
    local is_stale = spaces and spaces.version ~= vim.lsp.util.buf_versions[buffer]
    if not failure and not is_stale and server.client(buffer) == client then
      draw(buffer, spaces)
    end
  end, buffer)
end

function M.toggle()
  vim.g.xspaced_bar = not is_shown()
  vim.tbl_map(M.refresh, vim.api.nvim_list_bufs())
end

local group = vim.api.nvim_create_augroup('xspaced.bar', {})
vim.api.nvim_create_autocmd('ColorScheme', { group = group, callback = define_highlights })
vim.api.nvim_create_autocmd('LspDetach', {
  group = group,
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == 'xspaced' then
      draw(event.buf, nil)
    end
  end,
})

return M
