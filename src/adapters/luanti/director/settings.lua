-- Reads the settings of settingtypes.txt. A wrong one stops the server at start, and says why.
local storage = ...

local WORLD_ID_BYTES_MAX = 64

---@param name string
---@param problem string
local function refuse(name, problem)
	error(("the setting director.%s %s"):format(name, problem), 0)
end

---@param name string
---@return string? value nil if it is unset or empty
local function text(name)
	local value = (minetest.settings:get("director." .. name) or ""):trim()
	return value ~= "" and value or nil
end

---@param name string
---@param default number
---@param least number
---@param most number
---@return number
local function number(name, default, least, most)
	local value = tonumber(text(name) or default)
	if not (value and value >= least and value <= most) then
		refuse(name, ("must be a number from %g to %g"):format(least, most))
	end
	return value
end

---@param name string
---@return string[]
local function list(name)
	local items = {}
	for item in (text(name) or ""):gmatch("[^,%s][^,]*") do
		items[#items + 1] = item:trim()
	end
	return items
end

---@return string
local function daemon_url()
	local url = text("url") or "http://127.0.0.1:7420"
	if not url:match("^https?://[^/]") then
		refuse("url", "must begin with http:// or https://")
	end
	return (url:gsub("/+$", ""))
end

--- Most worlds are called "world", so a random ending keeps two servers on one daemon apart.
---@return string
local function own_world_id()
	if not storage:contains("world") then
		local name = minetest.get_worldpath():match("([^/\\]+)[/\\]*$"):gsub("[^%w_-]", "_")
		local ending = minetest.sha1(minetest.get_us_time() .. ":" .. os.time()):sub(1, 6)
		storage:set_string("world", name:sub(1, 32) .. "-" .. ending)
	end
	return storage:get_string("world")
end

---@return string
local function world_id()
	local id = text("world") or own_world_id()
	if #id > WORLD_ID_BYTES_MAX or not id:match("^[%w_-][%w._-]*$") then
		refuse("world", "must be 1 to 64 of A-Z a-z 0-9 . _ -, and not begin with a dot")
	end
	return id
end

---@param name string
---@param pair string one of that setting's list
---@param form string how it should look
---@return string left
---@return string right
local function split(name, pair, form)
	local left, right = pair:match("^([^=%s]+)%s*=%s*(%S.*)$")
	if not left then
		refuse(name, ("has %q where %s should be"):format(pair, form))
	end
	return left, right
end

---@return table<string, string> itemstrings by the config's name
local function mapped_items()
	local itemstrings = {}
	for _, pair in ipairs(list("items")) do
		local name, itemstring = split("items", pair, "name=mod:item")
		if itemstrings[name] then
			refuse("items", ("names %q twice"):format(name))
		end
		itemstrings[name] = itemstring
	end
	return itemstrings
end

---@return table<string, string[]> entities by archetype
local function mapped_entities()
	local entities = {}
	for _, pair in ipairs(list("archetypes")) do
		local archetype, entity = split("archetypes", pair, "archetype=mod:entity")
		entities[archetype] = entities[archetype] or {}
		table.insert(entities[archetype], entity)
	end
	return entities
end

return {
	url = daemon_url(),
	world = world_id(),
	token = text("token"),
	entities = mapped_entities(),
	items = mapped_items(),
	lawful = list("lawful"),
	frame_every_s = 1 / number("frames_per_second", 5, 1, 20),
	save_every_s = number("save_every_s", 30, 1, 3600),
	spawn_in_protected = minetest.settings:get_bool("director.spawn_in_protected", false),
	offer_spawn_points = minetest.settings:get_bool("director.offer_spawn_points", true),
	hud = minetest.settings:get_bool("director.hud", true),
}
