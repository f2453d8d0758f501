--- Uses Neovim as a person does: by keys, and by what is then in the buffer and its windows.
local M = {}

local passed, failed = 0, 0

--- What vim.notify has shown.
M.notices = {}
vim.notify = function(message)
  table.insert(M.notices, message)
end

vim.o.showmode = false
vim.lsp.config('xspaced', { cmd = { vim.env.XSPACED } })
vim.lsp.enable('xspaced')
vim.lsp.inlay_hint.enable()

--- Waits until `observe` gives `expected`: an equal value, or for a string one that contains it.
function M.expect(expected, observe)
  local seen
  local function matches()
    seen = observe()
    if type(expected) == 'string' and type(seen) == 'string' then
      return seen:find(expected, 1, true) ~= nil
    end
    return vim.deep_equal(seen, expected)
  end
  if not vim.wait(60000, matches, 20) then
    error(('expected %s, saw %s'):format(vim.inspect(expected), vim.inspect(seen)), 2)
  end
end

function M.press(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), 'mtx', false)
end

function M.move_to(text)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search('\\V' .. text, 'cW') > 0, 'no such text: ' .. text)
end

function M.text(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer or 0, 0, -1, true), '\n')
end

function M.build()
  return vim.b.xspaced_build
end

--- Opens a GPU file, and waits for its first report.
function M.open(file, build)
  vim.cmd.edit(file)
  M.expect(build, M.build)
end

--- Each squiggle of that source, as 'rule: underlined text'.
function M.squiggles(source)
  local found = {}
  for _, d in ipairs(vim.diagnostic.get(0)) do
    if d.source == (source or 'xspaced') then
      local text = vim.api.nvim_buf_get_text(0, d.lnum, d.col, d.end_lnum, d.end_col, {})[1]
      table.insert(found, ('%s: %s'):format(d.code, text))
    end
  end
  return found
end

function M.hover(text)
  M.move_to(text)
  M.press('K')
  local window
  M.expect(true, function()
    window = vim.b.lsp_floating_preview
    return window ~= nil and vim.api.nvim_win_is_valid(window)
  end)
  local shown = M.text(vim.api.nvim_win_get_buf(window))
  vim.api.nvim_win_close(window, true)
  return shown
end

function M.inlay_hint(text)
  M.move_to(text)
  local labels = {}
  for _, item in ipairs(vim.lsp.inlay_hint.get({ bufnr = 0 })) do
    if item.inlay_hint.position.line == vim.fn.line('.') - 1 then
      table.insert(labels, item.inlay_hint.label)
    end
  end
  return table.concat(labels, ' ')
end

--- The highlight group of the bar beside that text, or false.
function M.bar(text)
  M.move_to(text)
  local row = vim.fn.line('.') - 1
  local namespace = vim.api.nvim_create_namespace('xspaced.bar')
  local marks = vim.api.nvim_buf_get_extmarks(0, namespace, { row, 0 }, { row, -1 }, { details = true })
  assert(#marks <= 1, 'more than one bar on a line')
  return #marks == 1 and marks[1][4].sign_hl_group
end

--- Chooses the first quick fix at that text whose title contains `title`.
function M.fix(text, title)
  M.move_to(text)
  local chosen = false
  vim.ui.select = function(items, _, choose)
    local item = vim.iter(items):find(function(candidate)
      return candidate.action.title:find(title, 1, true)
    end)
    chosen = item ~= nil or vim.inspect(items)
    choose(item)
  end
  M.press('gra')
  M.expect(true, function()
    return chosen
  end)
end

--- Types a call to a host function into the kernel, reads the hover, and mends it with the quick fix.
function M.type_and_fix_a_fault()
  M.move_to('values[index()]')
  M.press('ovalues[1] = gain(1.0f);<Esc>')
  M.expect({ 'host-call-in-device-code: gain' }, M.squiggles)
  M.expect('`__host__`', function()
    return M.hover('gain(1.0f)')
  end)
  M.fix('gain(1.0f)', '__host__ __device__')
  M.expect('__host__ __device__ float gain', M.text)
  M.expect('XspacedHostDevice', function()
    return M.bar('float gain')
  end)
  M.expect({}, M.squiggles)
end

function M.test(name, body)
  local ok, failure = xpcall(body, debug.traceback)
  io.stdout:write(ok and 'ok      ' or 'FAILED  ', name, '\n', ok and '' or failure .. '\n')
  passed, failed = passed + (ok and 1 or 0), failed + (ok and 0 or 1)
  vim.cmd('silent %bwipeout!')
end

function M.finish()
  if failed > 0 then
    io.stdout:write(table.concat(M.notices, '\n'), '\n', vim.fn.readblob(vim.lsp.log.get_filename()))
  end
  vim.cmd.cquit({ count = (failed > 0 or passed == 0) and 1 or 0 })
end

return M
