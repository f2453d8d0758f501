--- "What keeps this off the GPU?", in the quickfix list.
local M = {}

---@class xspaced.Obstacle
---@field outcome 'edited'|'left'|'caution'
---@field message string
---@field remedy string
---@field location lsp.Location

---@class xspaced.Port
---@field name? string
---@field functions { name: string, specifiers: string, location: lsp.Location }[]
---@field obstacles xspaced.Obstacle[]
---@field gaps { message: string, location: lsp.Location }[]
---@field edit? lsp.WorkspaceEdit

--- What is left to the user comes first.
---@param port xspaced.Port
---@param encoding string
---@return vim.quickfix.entry[]
local function entries(port, encoding)
  local items = {}
  local function add(location, text)
    local item = vim.lsp.util.locations_to_items({ location }, encoding)[1]
    table.insert(items, { filename = item.filename, lnum = item.lnum, col = item.col, text = text })
  end
  local function add_obstacles(outcome, format)
    for _, obstacle in ipairs(port.obstacles) do
      if obstacle.outcome == outcome then
        add(obstacle.location, format:format(obstacle.message, obstacle.remedy))
      end
    end
  end
  add_obstacles('left', 'left: %s: %s')
  for _, gap in ipairs(port.gaps) do
    add(gap.location, 'not checked: ' .. gap.message)
  end
  add_obstacles('caution', 'caution: %s: %s')
  add_obstacles('edited', 'edit: %s: the edit %s')
  for _, marked in ipairs(port.functions) do
    add(marked.location, ("edit: '%s' becomes %s"):format(marked.name, marked.specifiers))
  end
  return items
end

---@param port xspaced.Port
---@param encoding string
local function show(port, encoding)
  local name = port.name and ("'%s'"):format(port.name) or 'this'
  local items = entries(port, encoding)
  if #items == 0 then
    vim.cmd.cclose()
    return vim.notify(('xspaced: nothing keeps %s off the GPU'):format(name))
  end
  local hint = port.edit and ' (:Xspaced port edit makes the edits)' or ''
  local title = ('What keeps %s off the GPU?%s'):format(name, hint)
  vim.fn.setqflist({}, ' ', { title = title, items = items })
  vim.cmd('botright copen')
end

--- Lists the obstacles of the function at the window's cursor. With `makes_edits`, it first makes the edits that can
--- be made, so that the list has what is left.
---@param client vim.lsp.Client
---@param window integer
---@param makes_edits boolean
---@param complain fun(message: string)
function M.run(client, window, makes_edits, complain)
  local encoding = client.offset_encoding
  client:request('xspaced/port', vim.lsp.util.make_position_params(window, encoding), function(failure, port)
    if not port then
      return complain(failure and failure.message or 'put the cursor in a function, or on a call')
    elseif not (makes_edits and port.edit) then
      return show(port, encoding)
    end
    vim.lsp.util.apply_workspace_edit(port.edit, encoding)
    -- The server must hear of the buffers that the edits have loaded before it is asked again.
    vim.schedule(function()
      if vim.api.nvim_win_is_valid(window) then
        M.run(client, window, false, complain)
      end
    end)
  end, vim.api.nvim_win_get_buf(window))
end

return M
