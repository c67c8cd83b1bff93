-- levdes's own library, for use with no game folder. No file is named as one of the game's is,
-- so that a vault's `require` does not load it a second time.
for name in ([[
  maps utilities points iterators level markers countdown portals triggers effects fog
]]):gmatch("%S+") do
  require("builtin/" .. name .. ".lua")
end
