-- Keeps track of every dropped stack that stands for one of the config's items, whoever dropped it.
local link, settings = ...

local DROP = "__builtin:item"

---@class Drop
---@field id string
---@field name string as in the daemon's config
---@field entity table the Lua entity
---@field is_placed boolean? by the director

local items = {}

local itemstrings = {} ---@type table<string, string> by the config's name
local kinds = {} ---@type table<string, {name: string, count: integer}> by the game's name
local sealed = false
local by_id = {} ---@type table<string, Drop>
local by_entity = {} ---@type table<table, Drop>
-- The daemon remembers ids for a while, so those of an earlier run must not come again.
local own_id_prefix, own_ids = ("drop%x_"):format(os.time()), 0

---@param name string as in the daemon's config
---@param itemstring string such as "farming:bread" or "default:apple 3"
function items.register(name, itemstring)
	assert(not sealed, "director.register_item must be called while mods load")
	assert(type(name) == "string" and type(itemstring) == "string",
		'director.register_item takes a name and "mod:item"')
	itemstrings[name] = itemstring
end

---@param drop Drop
---@return Drop
local function track(drop)
	by_id[drop.id], by_entity[drop.entity] = drop, drop
	return drop
end

---@param drop Drop
local function forget(drop)
	by_id[drop.id], by_entity[drop.entity] = nil, nil
end

--- Finds an entity's record, or begins one if it is a large enough stack of the game's own.
---@param entity table
---@return Drop?
local function recognize(entity)
	if by_entity[entity] or entity.name ~= DROP then
		return by_entity[entity]
	end
	local stack = ItemStack(entity.itemstring)
	local kind = kinds[stack:get_name()]
	if kind and stack:get_count() >= kind.count then
		own_ids = own_ids + 1
		return track({id = own_id_prefix .. own_ids, name = kind.name, entity = entity})
	end
end

--- A player picks a stack up by punching it. With a full inventory, it stays where it is.
---@param definition table
local function report_pickups(definition)
	local original = definition.on_punch
	definition.on_punch = function(entity, puncher, ...)
		local drop = recognize(entity)
		local result = original and original(entity, puncher, ...)
		if drop and not entity.object:get_pos() and puncher and puncher:is_player() then
			link.report({type = "picked_up", item = drop.id, player = puncher:get_player_name()})
			forget(drop)
		end
		return result
	end
end

--- Stacks that lie together merge, and to remove the director's would then take a player's too.
---@param definition table
local function keep_placed_apart(definition)
	local function is_placed(entity)
		return by_entity[entity] and by_entity[entity].is_placed
	end
	local original = definition.try_merge_with
	definition.try_merge_with = original and function(entity, stack, object, other)
		return not (is_placed(entity) or is_placed(other)) and original(entity, stack, object, other)
	end
end

minetest.register_on_mods_loaded(function()
	sealed = true
	for name, itemstring in pairs(settings.items) do
		itemstrings[name] = itemstring
	end
	for name, itemstring in pairs(itemstrings) do
		local stack = ItemStack(itemstring)
		if stack:is_empty() or not stack:is_known() then
			error(("the item %q is mapped to %q, which no mod registers"):format(name, itemstring), 0)
		end
		-- Of several names for one item, the game's own drops go by the alphabet's first.
		local rival = kinds[stack:get_name()]
		if not rival or name < rival.name then
			kinds[stack:get_name()] = {name = name, count = stack:get_count()}
		end
	end
	report_pickups(minetest.registered_entities[DROP])
	keep_placed_apart(minetest.registered_entities[DROP])
end)

---@param name string
---@return boolean
function items.is_mapped(name)
	return itemstrings[name] ~= nil
end

---@param id string
---@param name string
---@param pos table
---@return Drop? drop nil if the game did not let it lie
function items.place(id, name, pos)
	local object = minetest.add_item(pos, itemstrings[name])
	local entity = object and object:get_pos() and object:get_luaentity()
	return entity and track({id = id, name = name, entity = entity, is_placed = true})
end

---@param id string
---@return Drop?
function items.find(id)
	return by_id[id]
end

---@param drop Drop
function items.remove(drop)
	forget(drop)
	drop.entity.object:remove()
end

--- What a player picks up restores nothing until it is used, so a config needs to know of it.
---@param player userdata
---@return number count of the config's items that the inventory's stacks add up to
function items.carried_by(player)
	local count = 0
	for _, stack in ipairs(player:get_inventory():get_list("main") or {}) do
		local kind = kinds[stack:get_name()]
		count = count + (kind and stack:get_count() / kind.count or 0)
	end
	return count
end

---@return table[]? items as a frame lists them; nil if there are none
function items.describe()
	for _, entity in pairs(minetest.luaentities) do
		recognize(entity)
	end
	local reports = {}
	for id, drop in pairs(by_id) do
		local pos = drop.entity.object:get_pos()
		if pos then
			reports[#reports + 1] = {id = id, name = drop.name, pos = pos}
		else
			forget(drop)
		end
	end
	return reports[1] and reports
end

return items
