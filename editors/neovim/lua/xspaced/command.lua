--- :Xspaced and its subcommands.
local server = require('xspaced.server')

local M = {}

---@param message string
local function complain(message)
  vim.notify('xspaced: ' .. message, vim.log.levels.ERROR)
end

--- Opens a read-only window below, which q closes.
---@param text string
---@param filetype string
local function show(text, filetype)
  local lines = vim.split(text, '\n', { trimempty = true })
  local buffer = vim.api.nvim_create_buf(false, true)
  vim.api.nvim_buf_set_lines(buffer, 0, -1, true, lines)
  local height = math.max(1, math.min(#lines, math.floor(vim.o.lines / 2)))
  vim.api.nvim_open_win(buffer, true, { split = 'below', height = height })
  vim.bo[buffer].modifiable = false
  vim.bo[buffer].bufhidden = 'wipe'
  vim.bo[buffer].filetype = filetype
  vim.keymap.set('n', 'q', '<Cmd>close<CR>', { buffer = buffer })
end

---@return string?
local function rule_on_this_line()
  for _, diagnostic in ipairs(vim.diagnostic.get(0, { lnum = vim.fn.line('.') - 1 })) do
    if diagnostic.source == 'xspaced' and diagnostic.code then
      return tostring(diagnostic.code)
    end
  end
end

---@type table<string, fun(argument: string?)>
local subcommands = { restart = server.restart }

function subcommands.bar()
  require('xspaced.bar').toggle()
end

--- The setting is one path or several, which the server would expand.
---@param setting any
---@param root string
---@return string[]
local function database_options(setting, root)
  local options = {}
  for _, path in ipairs(type(setting) == 'table' and setting or { setting }) do
    if type(path) == 'string' and path ~= '' then
      local expanded = table.concat(vim.split(path, '${workspaceFolder}', { plain = true }), root)
      vim.list_extend(options, { '-p', vim.fs.normalize(expanded, { expand_env = false }) })
    end
  end
  return options
end

function subcommands.doctor()
  local file = vim.api.nvim_buf_get_name(0)
  local problem = server.missing() or (file == '' and 'this buffer has no file')
  if problem then
    return complain(problem)
  end
  local client = server.client(0)
  local settings = vim.deepcopy(client and client.settings.xspaced or {})
  local command = server.subcommand('doctor', file)
  vim.list_extend(command, database_options(settings.database, client and client.root_dir or '.'))
  -- The command line has no way to pass the others.
  settings.database = nil
  local note = next(settings) and '\nIn the editor, these settings apply as well: ' .. vim.inspect(settings) or ''
  vim.system(command, { text = true, cwd = client and client.root_dir }, vim.schedule_wrap(function(result)
    show(result.stdout .. result.stderr .. note, 'text')
  end))
end

function subcommands.graph()
  local client = server.client(0)
  if not client then
    return complain('not attached to this buffer: see :checkhealth xspaced')
  end
  require('xspaced.graph').show(client, complain)
end

--- The cursor of the quickfix window is in no function, so the window before it stands in.
---@return integer
local function code_window()
  return vim.bo.buftype == 'quickfix' and vim.fn.win_getid(vim.fn.winnr('#')) or vim.api.nvim_get_current_win()
end

function subcommands.port(argument)
  local window = code_window()
  local client = server.client(vim.api.nvim_win_get_buf(window))
  if not client then
    return complain('not attached to this buffer: see :checkhealth xspaced')
  elseif argument and argument ~= 'edit' then
    return complain(("port takes 'edit' or nothing, not '%s'"):format(argument))
  end
  require('xspaced.port').run(client, window, argument == 'edit', complain)
end

--- Neovim keeps the problems of closed files, but shows them nowhere.
function subcommands.problems()
  local problems = vim.tbl_filter(function(diagnostic)
    return diagnostic.source == 'xspaced'
  end, vim.diagnostic.get())
  vim.fn.setqflist({}, ' ', { title = 'xspaced: problems', items = vim.diagnostic.toqflist(problems) })
  vim.cmd('botright cwindow')
  if #problems == 0 then
    vim.notify('xspaced: no problems')
  end
end

function subcommands.explain(rule)
  local client = server.client(0)
  rule = rule or rule_on_this_line()
  if not client then
    return complain('not attached to this buffer: see :checkhealth xspaced')
  elseif not rule then
    return complain('no finding on this line: move to one, or name a rule')
  end
  client:request('xspaced/explain', { rule = rule }, function(failure, result)
    if not result then
      return complain(failure and failure.message or ("no rule is named '%s'"):format(rule))
    end
    show(result.markdown, 'markdown')
  end)
end

---@param arguments string[]
function M.run(arguments)
  local subcommand = subcommands[arguments[1]]
  if not subcommand then
    return complain(("unknown subcommand '%s': use %s"):format(arguments[1], table.concat(M.complete(''), ', ')))
  end
  subcommand(arguments[2])
end

---@param prefix string
---@return string[]
function M.complete(prefix)
  local names = vim.tbl_filter(function(name)
    return vim.startswith(name, prefix)
  end, vim.tbl_keys(subcommands))
  table.sort(names)
  return names
end

return M
