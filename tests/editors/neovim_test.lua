local editor = require('neovim_driver')
local test, expect = editor.test, editor.expect

local function expect_bar(group, text)
  expect(group, function()
    return editor.bar(text)
  end)
end

local function last_notice()
  return editor.notices[#editor.notices]
end

for _, case in ipairs({
  { file = 'scale.cu', build = 'nvcc sm_80 --expt-relaxed-constexpr' },
  { file = 'scale.hip', build = 'gfx90a' },
}) do
  test(case.file .. ' shows its spaces', function()
    editor.open(case.file, case.build)
    expect('1 kernel', function()
      return vim.b.xspaced_checked
    end)
    expect('__host__ __device__', function()
      return editor.inlay_hint('int twice')
    end)
    assert(vim.startswith(editor.hover('twice(threadIdx'), '`__host__ __device__`'))
    expect_bar('XspacedHostDevice', 'int twice')
    expect_bar('XspacedHost', 'float gain')
    expect_bar('XspacedDevice', 'float negate')
    expect_bar('XspacedKernel', 'void scale')
    expect_bar('XspacedKernel', 'auto index')
    expect_bar('XspacedKernel', 'values[index()]')
    expect({}, editor.squiggles)
  end)

  test(case.file .. ' gets a squiggle for a typed fault, and loses it to the fix', function()
    editor.open(case.file, case.build)
    editor.type_and_fix_a_fault()
  end)
end

test('HIP has a filetype, colours, comments and indenting', function()
  editor.open('scale.hip', 'gfx90a')
  editor.move_to('__global__')
  local group = vim.fn.synIDattr(vim.fn.synID(vim.fn.line('.'), vim.fn.col('.'), 1), 'name')
  expect({ 'hip', 'cudaStorageClass', '// %s', true }, function()
    return { vim.bo.filetype, group, vim.bo.commentstring, vim.bo.cindent }
  end)
end)

test('C++ is checked only where the database builds it as CUDA', function()
  vim.cmd.edit('plain.cpp')
  local plain = vim.api.nvim_get_current_buf()
  editor.open('gpu.cpp', 'nvcc')
  expect({ 'host-call-in-device-code: on_host' }, editor.squiggles)
  vim.api.nvim_set_current_buf(plain)
  local client = assert(vim.lsp.get_clients({ name = 'xspaced', bufnr = plain })[1])
  local reply = client:request_sync('xspaced/spaces', { textDocument = { uri = vim.uri_from_bufnr(plain) } }, 60000)
  assert(reply and not reply.err and not reply.result, vim.inspect(reply))
  assert(not editor.build() and not editor.bar('int main'))
end)

test('a fresh clone says that its flags are guessed, and one fix settles a header', function()
  local clone = vim.fn.tempname()
  local files = {
    ['.git/HEAD'] = {},
    ['one/seed.h'] = { 'int seed() { return 4; }' },
    ['two/seed.h'] = { '__device__ int seed() { return 4; }' },
    ['a.cu'] = { '#include "seed.h"', '__global__ void k() { seed(); }' },
  }
  for name, lines in pairs(files) do
    vim.fn.mkdir(vim.fs.dirname(clone .. '/' .. name), 'p')
    vim.fn.writefile(lines, clone .. '/' .. name)
  end
  editor.open(clone .. '/a.cu', 'nvcc sm_90 (flags guessed)')
  editor.fix('"seed.h', '-Ione')
  expect({ 'host-call-in-device-code: seed' }, editor.squiggles)
  assert(vim.lsp.get_clients({ name = 'xspaced', bufnr = 0 })[1]):stop()
end)

local function quickfix_list()
  local lines = vim.tbl_map(function(item)
    return ('%s:%d: %s'):format(vim.fs.basename(vim.fn.bufname(item.bufnr)), item.lnum, item.text)
  end, vim.fn.getqflist())
  return table.concat(lines, '\n')
end

test('the call hierarchy and the lens of a header name a file that is not open', function()
  editor.open('blend.cuh', 'nvcc')
  local header = vim.api.nvim_get_current_win()
  expect('`tint`', function()
    return editor.hover('blend(float')
  end)
  vim.lsp.buf.incoming_calls()
  expect('tint.cu:4: tint', quickfix_list)
  vim.cmd.cclose()
  -- Neovim 0.11 has another interface to lenses.
  if not vim.lsp.codelens.enable then
    return
  end
  vim.api.nvim_set_current_win(header)
  vim.lsp.codelens.enable(true)
  expect('used on the device', function()
    local first = vim.lsp.codelens.get({ bufnr = 0 })[1]
    return first and first.lens.command.title
  end)
  editor.move_to('blend(float')
  vim.lsp.codelens.run()
  expect('tint.cu:4: __global__ void tint', quickfix_list)
  vim.cmd.cclose()
  vim.lsp.codelens.enable(false)
end)

test('saving a header shows what that breaks in a closed file', function()
  local function problems()
    vim.cmd('Xspaced problems')
    vim.cmd.cclose()
    return quickfix_list()
  end
  editor.open('blend.cuh', 'nvcc')
  editor.move_to('__host__')
  editor.press('d2w')
  vim.cmd('silent write')
  expect("tint.cu:4: kernel 'tint' calls 'blend'", problems)
  vim.cmd('silent undo | silent write')
  expect(nil, function()
    return problems():find('tint.cu', 1, true)
  end)
end)

test('a port lists its obstacles, and its edits leave one', function()
  editor.open('shade.cu', 'nvcc')
  editor.fix('shade(int', "What keeps 'shade' off the GPU?")
  expect("shade.cu:6: left: writes 'rays_cast'", quickfix_list)
  expect("jitter.cuh:5: edit: 'offset' reads 'jitter'", quickfix_list)
  vim.cmd('Xspaced port edit')
  expect(1, function()
    return #vim.fn.getqflist()
  end)
  expect("shade.cu:6: left: writes 'rays_cast'", quickfix_list)
  expect('__host__ __device__ inline float offset', function()
    return editor.text(vim.fn.bufnr('jitter.cuh'))
  end)
  vim.cmd.cclose()
  expect({ 'host-variable-in-device-code: rays_cast' }, editor.squiggles)
end)

test(':Xspaced bar hides and shows the bar', function()
  editor.open('scale.cu', 'nvcc')
  vim.cmd('Xspaced bar')
  expect_bar(false, 'void scale')
  vim.cmd('Xspaced bar')
  expect_bar('XspacedKernel', 'void scale')
end)

test(':Xspaced explain and doctor open their reports', function()
  editor.open('gpu.cpp', 'nvcc')
  expect({ 'host-call-in-device-code: on_host' }, editor.squiggles)
  editor.move_to('__global__')
  vim.cmd('Xspaced explain')
  expect('host-call-in-device-code', editor.text)
  editor.press('q')
  vim.cmd('Xspaced doctor')
  expect('compile_commands.json', editor.text)
end)

test(':Xspaced doctor takes a list of databases', function()
  editor.open('gpu.cpp', 'nvcc')
  local client = require('xspaced.server').client(0)
  local settings = client.settings
  client.settings = { xspaced = { database = { '${workspaceFolder}', 'second-build' } } }
  vim.cmd('Xspaced doctor')
  client.settings = settings
  expect("/second-build': No such file", editor.text)
  editor.press('q')
end)

test(':Xspaced restart starts a new server with the new settings', function()
  editor.open('scale.cu', 'sm_80')
  vim.lsp.config('xspaced', { settings = { xspaced = { architecture = 'sm_90' } } })
  vim.cmd('Xspaced restart')
  expect('sm_90', editor.build)
  expect_bar('XspacedKernel', 'void scale')
  assert(vim.wait(5000, function()
    return #vim.lsp.get_clients({ name = 'xspaced', _uninitialized = true }) == 1
  end))
  assert(not table.concat(editor.notices, '\n'):find('exit code'), table.concat(editor.notices, '\n'))
end)

test(':Xspaced graph lists callers and callees, each with its place', function()
  editor.open('scale.cu', 'sm_')
  vim.fn.search('float negate', 'w')
  vim.cmd('Xspaced graph')
  expect('← scale (kernel)', editor.text)
  vim.fn.search('← scale')
  vim.cmd('normal! \r')
  assert(vim.api.nvim_get_current_line():find('negate(values', 1, true), vim.api.nvim_get_current_line())
  vim.cmd.lclose()
end)

test('the health check and the help are there', function()
  editor.open('scale.hip', 'gfx90a')
  vim.cmd('silent checkhealth xspaced')
  expect('scale.hip: hip', editor.text)
  assert(editor.text():find('libclang') and not editor.text():find('ERROR'), editor.text())
  vim.cmd.help('xspaced-bar')
  expect('THE BAR', editor.text)
end)

test('a missing program is reported with its remedy, but not for plain C++', function()
  vim.lsp.config('xspaced', { cmd = { 'no-such-xspaced' } })
  local notices = #editor.notices
  vim.cmd.edit('plain.cpp')
  assert(not table.concat(editor.notices, '\n', notices + 1):find('cannot find the program', 1, true))
  vim.cmd.edit('scale.cu')
  expect("cannot find the program 'no-such-xspaced': install it", last_notice)
  vim.cmd('silent checkhealth xspaced')
  expect("ERROR cannot find the program 'no-such-xspaced'", editor.text)
end)

editor.finish()
