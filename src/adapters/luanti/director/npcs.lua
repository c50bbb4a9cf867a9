-- Keeps track of every entity that plays an archetype, whoever made it.
local link, archetypes, orders, crimes, shooters = ...

local STEP_EVERY_S = 0.15
local BLAME_US = 5e6 -- a death this soon after a player's blow is that player's doing
local ARROW_LIFE_S = 15

---@class Npc
---@field id string
---@field archetype string
---@field entity table the Lua entity
---@field max_health number the most that it has been seen with
---@field strength number a factor on its health and damage
---@field damage_owed number the part of a point that its blows have yet to deal
---@field label string? the name of the encounter that it came with
---@field order Order?
---@field dead boolean?
---@field is_kept boolean?
---@field last_blow {player_name: string, at_us: number}?
---@field attacked_first table<string, boolean> by player
---@field assaulted_us table<string, number> by player

local npcs = {}

local by_id = {} ---@type table<string, Npc>
local by_entity = {} ---@type table<table, Npc>
local by_mark = {} ---@type table<string, Npc> see shooters.mark_of
local since_step_s = 0
-- The daemon remembers ids for a while, so those of an earlier run must not come again.
local own_id_prefix, own_ids = ("g%x_"):format(os.time()), 0

--- mobs_redo keeps its own count, and leaves the engine's alone.
---@param entity table
---@return number?
local function health_of(entity)
	if entity._cmi_is_mob and entity.health then
		return entity.health
	end
	return entity.object:get_pos() and entity.object:get_hp()
end

---@param entity table
---@param id string
---@param archetype string
---@return Npc
local function track(entity, id, archetype)
	local npc = {
		id = id, archetype = archetype, entity = entity, max_health = health_of(entity) or 1,
		strength = 1, damage_owed = 0, attacked_first = {}, assaulted_us = {}, is_kept = entity.tamed,
	}
	by_id[id], by_entity[entity], by_mark[tostring(entity.object)] = npc, npc, npc
	return npc
end

--- Its arrows may still be in the air.
---@param npc Npc
local function forget(npc)
	by_id[npc.id], by_entity[npc.entity] = nil, nil
	minetest.after(ARROW_LIFE_S, function()
		by_mark[tostring(npc.entity.object)] = nil
	end)
end

--- Finds an entity's record, or begins one if it is a living mob of the game's own.
---@param entity table
---@return Npc?
local function recognize(entity)
	local archetype = archetypes.by_entity()[entity.name]
	if by_entity[entity] or not archetype or (health_of(entity) or 0) <= 0 then
		return by_entity[entity]
	end
	own_ids = own_ids + 1
	return track(entity, own_id_prefix .. own_ids, archetype)
end

---@param npc Npc
local function report_death(npc)
	local blow = npc.last_blow
	local killer = blow and minetest.get_us_time() - blow.at_us < BLAME_US and blow.player_name or nil
	link.report({type = "killed", npc = npc.id, player = killer})
	if killer and archetypes.is_lawful(npc.archetype) then
		crimes.note_killing(npc, killer)
	end
end

--- One that is gone with health left was unloaded, which is no kill.
local function forget_the_departed()
	for _, npc in pairs(by_id) do
		if npc.dead or (health_of(npc.entity) or 1) <= 0 then
			report_death(npc)
			forget(npc)
		elseif not npc.entity.object:get_pos() then
			forget(npc)
		end
	end
end

---@param entity table
---@param puncher userdata?
local function note_punch(entity, puncher)
	local npc, player = recognize(entity), shooters.player_behind(puncher)
	if npc and player then
		local name = player:get_player_name()
		npc.last_blow = {player_name = name, at_us = minetest.get_us_time()}
		if archetypes.is_lawful(npc.archetype) then
			crimes.note_blow(npc, name, select(2, orders.state_of(npc)) == name)
		end
	elseif npc and npcs.behind(puncher) then
		npc.last_blow = nil
	end
end

---@param entity table
local function note_death(entity)
	if by_entity[entity] then
		by_entity[entity].dead = true
	end
end

--- The engine has no global callbacks for entities, so each definition gets a listener.
---@param definition table
---@param callback string
---@param listener fun(entity: table, ...)
local function listen(definition, callback, listener)
	local original = definition[callback]
	definition[callback] = function(...)
		listener(...)
		return original and original(...)
	end
end

--- mobs_redo works out its own damage from the tool, so that is where an NPC's strength goes.
---@param definition table
local function scale_blows_taken(definition)
	local original = definition.on_punch
	definition.on_punch = function(entity, puncher, since_s, tool, ...)
		if entity._cmi_is_mob and tool and tool.damage_groups and tool.damage_groups.fleshy then
			tool.damage_groups.fleshy = npcs.scale_blow(puncher, tool.damage_groups.fleshy)
		end
		return original(entity, puncher, since_s, tool, ...)
	end
end

local spawning = false

--- What the director makes is never written to the map, where it would outlive its purpose.
--- The engine stores a new entity straight after on_activate, so later would be too late.
---@param definition table
local function keep_spawns_unsaved(definition)
	local original = definition.on_activate
	definition.on_activate = function(entity, ...)
		local is_spawn = spawning
		spawning = false
		if original then
			original(entity, ...)
		end
		if is_spawn then
			entity.object:set_properties({static_save = false})
		end
	end
end

minetest.register_on_mods_loaded(function()
	for entity_name in pairs(archetypes.by_entity()) do
		local definition = minetest.registered_entities[entity_name]
		listen(definition, "on_punch", note_punch)
		listen(definition, "on_death", note_death)
		scale_blows_taken(definition)
		keep_spawns_unsaved(definition)
	end
end)

--- Makes an NPC, in place of any that has this id.
---@param id string
---@param archetype string
---@param entity_name string
---@param pos table
---@return Npc? npc nil if the entity removed itself, as mobs_redo's do past their limit
function npcs.make(id, archetype, entity_name, pos)
	spawning = true
	local object = minetest.add_entity(pos, entity_name)
	spawning = false
	local entity = object and object:get_pos() and object:get_luaentity()
	if not entity then
		return nil
	end
	if by_id[id] then
		npcs.remove(by_id[id])
	end
	return track(entity, id, archetype)
end

---@param npc Npc
function npcs.remove(npc)
	forget(npc)
	if npc.entity._cmi_is_mob and minetest.global_exists("mobs") and mobs.remove then
		-- Its count of active mobs holds only those that the map stores.
		mobs:remove(npc.entity, npc.entity.object:get_properties().static_save)
	else
		npc.entity.object:remove()
	end
end

---@param npc Npc
---@return number share from 0 to 1
function npcs.health_share(npc)
	local health = health_of(npc.entity)
	npc.max_health = math.max(npc.max_health, health)
	return health / npc.max_health
end

---@param npc Npc
---@param share number
function npcs.set_health_share(npc, share)
	local health = math.ceil(npc.max_health * share)
	if npc.entity._cmi_is_mob then
		npc.entity.health = health
	else
		npc.entity.object:set_hp(health)
	end
end

--- For an NPC that has just been made.
---@param npc Npc
---@param strength number
function npcs.set_strength(npc, strength)
	if strength == npc.strength then
		return
	end
	npc.strength = strength
	npc.max_health = math.max(1, math.round(npc.max_health * strength))
	if npc.entity._cmi_is_mob then
		npc.entity.hp_max = npc.max_health
	else
		npc.entity.object:set_properties({hp_max = npc.max_health})
	end
	npcs.set_health_share(npc, 1)
end

---@param object userdata?
---@return Npc?
local function of_object(object)
	local entity = object and object:get_luaentity()
	return entity and recognize(entity)
end

---@param object userdata?
---@return number
function npcs.strength_of(object)
	local npc = of_object(object)
	return npc and npc.strength or 1
end

---@param object userdata? whatever struck
---@return Npc? npc who struck, by hand or from afar
function npcs.behind(object)
	return of_object(object) or by_mark[shooters.mark_of(object)]
end

--- Health comes in whole points, so what rounding leaves over goes into the next blow.
---@param object userdata? whatever struck
---@param damage integer
---@return integer damage at its strength
function npcs.scale_blow(object, damage)
	local npc = npcs.behind(object)
	if not npc then
		return damage
	end
	local exact = damage * npc.strength + npc.damage_owed
	local dealt = math.floor(exact + 0.5)
	npc.damage_owed = exact - dealt
	return dealt
end

---@param id string
---@return Npc? npc nil unless it is alive and in the world
function npcs.find(id)
	local npc = by_id[id]
	return npc and npc.entity.object:get_pos() and health_of(npc.entity) > 0 and npc or nil
end

---@param id string
---@return userdata?
function npcs.object_of(id)
	local npc = npcs.find(id)
	return npc and npc.entity.object
end

---@param object userdata?
---@return string?
function npcs.label_of(object)
	local npc = of_object(object)
	return npc and npc.label
end

---@param object userdata?
---@return string?
function npcs.id_of(object)
	local npc = of_object(object)
	return npc and npc.id
end

---@return table[] npcs as a frame lists them
function npcs.describe()
	for _, entity in pairs(minetest.luaentities) do
		recognize(entity)
	end
	forget_the_departed()
	local reports = {}
	for id, npc in pairs(by_id) do
		local state, target = orders.state_of(npc)
		if type(target) == "userdata" then
			target = npcs.id_of(target)
			state = target and state or "idle" -- it chases something of which the director knows nothing
		end
		reports[#reports + 1] = {
			id = id, archetype = npc.archetype, pos = npc.entity.object:get_pos(),
			health = npcs.health_share(npc), state = state, target = target,
			tags = npc.entity.tamed and {"scripted"} or nil,
		}
	end
	return reports
end

--- A mob that a player has tamed is theirs, and stays in the map like any other.
---@param npc Npc
local function keep_if_tamed(npc)
	if npc.entity.tamed and not npc.is_kept then
		npc.is_kept = true
		link.report({type = "neutralized", npc = npc.id})
		npc.entity.object:set_properties({static_save = true})
	end
end

---@param elapsed_s number
function npcs.step(elapsed_s)
	since_step_s = since_step_s + elapsed_s
	if since_step_s >= STEP_EVERY_S then
		forget_the_departed()
		for _, npc in pairs(by_id) do
			keep_if_tamed(npc)
			orders.carry_on(npc, since_step_s)
		end
		since_step_s = 0
	end
end

return npcs
