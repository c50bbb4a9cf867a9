-- The facts that other mods set for the config to read, such as the progress that a story follows.
-- All go with every frame, so a daemon that has lost them gets them back.

---@alias Value number|boolean|string

local values = {}

local of_world ---@type table<string, Value>?
local by_player = {} ---@type table<string, table<string, Value>>

---@param known table<string, Value>?
---@param name string
---@param value Value
---@return table<string, Value>
local function with(known, name, value)
	local is_finite = type(value) == "number" and math.abs(value) < math.huge
	assert(type(name) == "string" and (is_finite or type(value) == "boolean" or type(value) == "string"),
		"a value has a name, and is a finite number, a boolean or a string")
	known = known or {}
	known[name] = value
	return known
end

---@param name string
---@param value Value
function values.set(name, value)
	of_world = with(of_world, name, value)
end

---@param player_name string
---@param name string
---@param value Value
function values.set_for_player(player_name, name, value)
	assert(type(player_name) == "string", "director.set_player_value takes a player's name first")
	by_player[player_name] = with(by_player[player_name], name, value)
end

---@return table<string, Value>?
function values.of_world()
	return of_world
end

---@param player_name string
---@return table<string, Value>?
function values.of_player(player_name)
	return by_player[player_name]
end

minetest.register_on_leaveplayer(function(player)
	by_player[player:get_player_name()] = nil
end)

return values
