-- Carries out the director's commands, and tells it of those that fail.
local link, archetypes, npcs, items, orders, ground = ...

local ITEM_BOX = {-0.3, -0.3, -0.3, 0.3, 0.3, 0.3}

local commands = {}

local cue_listeners = {} ---@type fun(cue: table)[]
local command_listeners = {} ---@type (fun(command: table): boolean?)[]

--- By command type. Each returns the reason if it fails.
---@type table<string, fun(command: table): string?>
local handlers = {}

---@param archetype string
---@return string failure
local function unmapped(archetype)
	local failure = ("no entity plays the archetype %q; see director.archetypes"):format(archetype)
	link.warn(failure)
	return failure
end

---@param npc Npc
---@param command table
local function send_at_player(npc, command)
	if command.player then
		orders.give(npc, {name = "engage", player = command.player})
	end
end

function handlers.spawn(command)
	local entity_name = archetypes.pick_entity(command.archetype)
	if not entity_name then
		return unmapped(command.archetype)
	end
	local pos, no_ground = ground.find(command, ground.box_of(entity_name))
	if not pos then
		return no_ground
	end
	local npc = npcs.make(command.npc, command.archetype, entity_name, pos)
	if not npc then
		return entity_name .. " removed itself"
	end
	npc.label = command.label
	npcs.set_strength(npc, command.strength or 1)
	send_at_player(npc, command)
end

function handlers.despawn(command)
	local npc = npcs.find(command.npc)
	if npc then
		npcs.remove(npc)
	end
end

--- An entity cannot change its kind, so a new one takes over the id, place, strength and wounds.
function handlers.transform(command)
	local old, entity_name = npcs.find(command.npc), archetypes.pick_entity(command.archetype)
	if not (old and entity_name) then
		return old and unmapped(command.archetype) or "no such NPC"
	end
	local object, share = old.entity.object, npcs.health_share(old)
	local lift = ground.box_of(old.entity.name)[2] - ground.box_of(entity_name)[2]
	local yaw, pos = object:get_yaw(), vector.offset(object:get_pos(), 0, lift, 0)
	local npc = npcs.make(old.id, command.archetype, entity_name, pos)
	if not npc then
		return entity_name .. " removed itself"
	end
	npc.label = old.label
	npc.entity.object:set_yaw(yaw)
	npcs.set_strength(npc, old.strength)
	npcs.set_health_share(npc, share)
	send_at_player(npc, command)
end

function handlers.order(command)
	local npc = npcs.find(command.npc)
	local foe = command.target and npcs.object_of(command.target)
	if not npc then
		return "no such NPC"
	elseif command.target and not foe then
		return "no such target"
	end
	return orders.give(npc, command, foe)
end

function handlers.place_item(command)
	if not items.is_mapped(command.name) then
		local failure = ("nothing stands for the item %q; see director.items"):format(command.name)
		link.warn(failure)
		return failure
	end
	local pos, no_ground = ground.find(command, ITEM_BOX)
	if not pos then
		return no_ground
	elseif not items.place(command.item, command.name, pos) then
		return "the game removed the item"
	end
end

function handlers.remove_item(command)
	local drop = items.find(command.item)
	if drop and not drop.is_placed then
		return "the item is the game's own"
	elseif drop then
		items.remove(drop)
	end
end

function handlers.cue(command)
	for _, listener in ipairs(cue_listeners) do
		listener(command)
	end
end

--- A type that this version does not know is skipped.
---@param command table
function commands.obey(command)
	for _, listener in ipairs(command_listeners) do
		if listener(command) == true then
			return
		end
	end
	local handler = handlers[command.type]
	local failure = handler and handler(command)
	if failure and (command.type == "spawn" or command.type == "place_item") then
		link.report({type = "spawn_failed", npc = command.npc, item = command.item, reason = failure})
	elseif failure then
		link.report({type = "command_failed", command = command.id, reason = failure})
	end
end

---@param listener fun(cue: table)
function commands.register_on_cue(listener)
	assert(type(listener) == "function", "director.register_on_cue takes a function")
	table.insert(cue_listeners, listener)
end

---@param listener fun(command: table): boolean? it may change the command, or return true to take it over
function commands.register_on_command(listener)
	assert(type(listener) == "function", "director.register_on_command takes a function")
	table.insert(command_listeners, listener)
end

return commands
