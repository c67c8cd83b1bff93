-- Run by test_neovim.py, after the lines that the manual gives for Neovim.
local function wait(what, test) assert(vim.wait(120000, test, 20), "no " .. what) end
local function finding(code)
  return vim.iter(vim.diagnostic.get(0)):find(function(each) return each.code == code end)
end

vim.cmd.edit(arg[1])
wait("finding", function() return finding("unknown-header") end)
local client = vim.lsp.get_clients({ name = "levdes" })[1]
local function ask(method, row, column)
  vim.api.nvim_win_set_cursor(0, { row, column })
  local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
  return assert(client:request_sync("textDocument/" .. method, params, 120000, 0)).result
end
local function mend(code)
  wait(code, function() return finding(code) end)
  vim.api.nvim_win_set_cursor(0, { finding(code).lnum + 1, finding(code).col })
  vim.lsp.buf.code_action({ apply = true, filter = function(each) return each.isPreferred end })
  wait("mend of " .. code, function() return not finding(code) end)
end

mend("unknown-header")
mend("closet")
assert(ask("hover", 1, 8).contents.value:find("hut at D:3"))
assert(ask("completion", 2, 9).items[1].label == "D")
vim.lsp.inlay_hint.enable()
wait("percentage", function() return #vim.lsp.inlay_hint.get({ bufnr = 0 }) == 2 end)
local first_row = vim.fn.search("^x@") - 1
wait("colour", function() return (vim.lsp.semantic_tokens.get_at_pos(0, first_row, 0) or {})[1] end)
vim.cmd.write()
client:stop()
wait("exit", function() return client:is_stopped() end)
