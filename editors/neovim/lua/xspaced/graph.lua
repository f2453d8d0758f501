--- The call graph around the cursor, in the window's location list.
local M = {}

---@class xspaced.GraphRow
---@field name string
---@field space xspaced.Space
---@field depth integer
---@field location? lsp.Location
---@field launch? boolean
---@field wrongSide? boolean

---@class xspaced.CallGraph
---@field function xspaced.GraphRow
---@field callers xspaced.GraphRow[]
---@field callees xspaced.GraphRow[]
---@field partial? string Why some callers may be missing.

---@param row xspaced.GraphRow
---@param arrow string
---@param encoding string
---@return vim.quickfix.entry
local function entry(row, arrow, encoding)
  local item = row.location and vim.lsp.util.locations_to_items({ row.location }, encoding)[1] or {}
  local remarks = row.space .. (row.launch and ', launch' or '') .. (row.wrongSide and ', wrong side' or '')
  local text = ('%s%s%s (%s)'):format(('  '):rep(math.max(row.depth - 1, 0)), arrow, row.name, remarks)
  return { filename = item.filename, lnum = item.lnum, col = item.col, text = text }
end

--- Only the tree: the usual file and line in front of each row would hide its shape.
---@param info { winid: integer, id: integer, start_idx: integer, end_idx: integer }
---@return string[]
local function lines_of(info)
  local items = vim.fn.getloclist(info.winid, { id = info.id, items = 0 }).items
  return vim.tbl_map(function(item)
    return item.text
  end, vim.list_slice(items, info.start_idx, info.end_idx))
end

---@param client vim.lsp.Client
---@param complain fun(message: string)
function M.show(client, complain)
  local window, encoding = vim.api.nvim_get_current_win(), client.offset_encoding
  client:request('xspaced/callGraph', vim.lsp.util.make_position_params(window, encoding), function(failure, graph)
    if not graph then
      return complain(failure and failure.message or 'put the cursor in a function, or on a call')
    end
    local items = { entry(graph['function'], '', encoding) }
    for _, part in ipairs({ { graph.callers, '← ' }, { graph.callees, '→ ' } }) do
      for _, row in ipairs(part[1]) do
        table.insert(items, entry(row, part[2], encoding))
      end
    end
    local title = 'xspaced: call graph' .. (graph.partial and (' (partial: %s)'):format(graph.partial) or '')
    vim.fn.setloclist(window, {}, ' ', { title = title, items = items, quickfixtextfunc = lines_of })
    if vim.api.nvim_get_current_win() == window then
      vim.cmd.lopen()
    end
  end)
end

return M
