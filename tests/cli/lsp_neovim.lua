-- Edits a script as a maker would, with Neovim's own client, and writes what it saw to $RESULT.
local function edit()
  local seen, patience = {}, 120000
  local id = vim.lsp.start_client({ cmd = { vim.env.TACTUS, "lsp" }, root_dir = vim.fn.getcwd() })
  vim.lsp.buf_attach_client(0, id)
  assert(vim.wait(patience, function() return vim.lsp.get_client_by_id(id).initialized end))
  local function errors() return vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR }) end
  local function ask(method, more)
    local params = vim.tbl_extend("force", vim.lsp.util.make_position_params(0, "utf-16"), more or {})
    local answer = vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, patience)[id]
    return assert(answer.result, vim.inspect(answer))
  end

  vim.fn.search("#here")
  vim.api.nvim_set_current_line('            log "😀";   hieght=1')
  assert(vim.wait(patience, function() return #errors() == 1 end))
  local problem = errors()[1]
  seen.marked = vim.api.nvim_get_current_line():sub(problem.col + 1, problem.end_col)
  vim.api.nvim_win_set_cursor(0, { problem.lnum + 1, problem.col + 1 })
  seen.completed = vim.tbl_contains(vim.tbl_map(function(item) return item.label end, ask("completion")), "height")

  local fix = ask("codeAction", { range = vim.lsp.util.make_range_params(0, "utf-16").range })[1]
  vim.lsp.util.apply_workspace_edit(fix.edit, "utf-16")
  assert(vim.wait(patience, function() return #errors() == 0 end))
  seen.hover = vim.split(ask("hover").contents.value, "\n")[2]
  seen.definition = ask("definition")[1].range.start.line + 1
  vim.lsp.util.apply_workspace_edit(ask("rename", { newName = "altitude" }), "utf-16")
  vim.lsp.util.apply_text_edits(ask("formatting"), vim.api.nvim_get_current_buf(), "utf-16")
  seen.line = vim.fn.getline(vim.fn.search("😀"))
  vim.fn.writefile({ vim.fn.json_encode(seen) }, vim.env.RESULT)
end

local is_done, failure = pcall(edit)
if not is_done then
  io.stderr:write(failure, "\n")
end
vim.cmd(is_done and "qall!" or "cquit")
