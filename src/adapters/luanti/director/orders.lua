-- Passes orders to an entity's own AI, or steers it if it is a mobs_redo mob.
local gait = ...

local PURSUIT_RANGE = 80 -- nodes; mobs_redo gives up on a target beyond its view_range
local DEFENDS_WITHIN = 12 -- nodes from the player whom a mob follows
local GUARDS_WITHIN = 5 -- nodes; a mob that holds a post lets a player come this close
local NEVER_ATTACKS = 100 -- mobs_redo's attack_chance is the percentage of sightings that it lets pass
local LASTS_S = {withdraw = 20, flee = 60, search = 60, use = 60}

---@class Order
---@field name string
---@field pos table
---@field player string?
---@field foe userdata? the NPC to fight
---@field is_raid boolean? whether it names a place and nobody
---@field leg Leg
---@field left_s number
---@field arrived boolean?
---@field collided boolean? what collide_with_objects was, if the order has changed it

local orders = {}

---@param mob table
---@return userdata?
---@return number distance
local function nearest_player(mob)
	local nearest, least = nil, math.huge
	for _, player in ipairs(minetest.get_connected_players()) do
		local distance = vector.distance(player:get_pos(), mob.object:get_pos())
		if distance < least then
			nearest, least = player, distance
		end
	end
	return nearest, least
end

--- The ordered player, or else the nearest.
---@param mob table
---@param order Order
---@return userdata?
local function player_for(mob, order)
	if order.player then
		return minetest.get_player_by_name(order.player)
	end
	return (nearest_player(mob))
end

---@param mob table
---@param order Order
---@param speed number
local function retreat(mob, order, speed)
	local player = player_for(mob, order)
	mob.attack_players = false
	gait.stop_attacking(mob)
	if player then
		gait.move(mob, vector.subtract(mob.object:get_pos(), player:get_pos()), speed)
	end
end

---@param mob table
---@param order Order
local function keep_post(mob, order)
	if mob.state ~= "attack" and gait.approach(mob, order.pos, mob.walk_velocity, order.leg) then
		gait.stand(mob)
	end
end

--- What a mobs_redo mob does on each step, by order.
---@type table<string, fun(mob: table, order: Order)>
local steer = {use = keep_post, travel = keep_post}

--- A monster would charge at the first player it saw. It still hits back, and guards its post.
function steer.hold(mob, order)
	local is_close = select(2, nearest_player(mob)) <= GUARDS_WITHIN
	mob.attack_chance = is_close and minetest.registered_entities[mob.name].attack_chance or NEVER_ATTACKS
	keep_post(mob, order)
end

--- It makes for the place, and attacks a player whom it meets on the way or finds there.
---@param mob table
---@param order Order
local function raid(mob, order)
	local player, distance = nearest_player(mob)
	if player and distance <= mob.view_range and player:get_hp() > 0 then
		gait.attack(mob, player, order.leg)
	elseif mob.state ~= "attack" and not order.arrived then
		order.arrived = gait.approach(mob, order.pos, mob.run_velocity, order.leg) -- and then it wanders
	end
end

--- Its own AI turns on whoever hits it, and is left to.
function steer.engage(mob, order)
	local foe = order.foe or player_for(mob, order)
	if order.is_raid then
		raid(mob, order)
	elseif foe and foe:get_pos() and foe:get_hp() > 0 then
		mob.view_range = PURSUIT_RANGE
		gait.attack(mob, foe, order.leg)
	else
		order.left_s = 0
	end
end

---@param entity table?
---@return (userdata|string)? foe an NPC may be given by its id
local function foe_of(entity)
	if entity and entity.get_director_state then
		local _, target = entity:get_director_state()
		return type(target) == "string" and minetest.get_player_by_name(target) or target
	end
	return entity and entity._cmi_is_mob and entity.state == "attack" and entity.attack or nil
end

---@param mob table
---@param player userdata
---@return userdata? enemy the nearest that goes for either of them
local function enemy_of(mob, player)
	local nearest, least = nil, math.huge
	for _, object in ipairs(minetest.get_objects_inside_radius(player:get_pos(), DEFENDS_WITHIN)) do
		local foe = object ~= mob.object and foe_of(object:get_luaentity())
		local distance = (foe == player or foe == mob.object)
			and vector.distance(object:get_pos(), mob.object:get_pos())
		if distance and distance < least then
			nearest, least = object, distance
		end
	end
	return nearest
end

function steer.follow(mob, order)
	local player = player_for(mob, order)
	local enemy = player and enemy_of(mob, player)
	mob.attack_players, mob.view_range = false, PURSUIT_RANGE
	if mob.attack ~= enemy then
		gait.stop_attacking(mob)
	end
	if enemy then
		gait.attack(mob, enemy, order.leg)
	elseif player and gait.approach(mob, player:get_pos(), mob.run_velocity, order.leg) then
		gait.stand(mob)
	end
end

function steer.search(mob, order)
	if mob.state ~= "attack" and not order.arrived then
		order.arrived = gait.approach(mob, order.pos, mob.run_velocity, order.leg) -- and then it wanders
	end
end

function steer.withdraw(mob, order)
	retreat(mob, order, mob.walk_velocity)
end

function steer.flee(mob, order)
	retreat(mob, order, mob.run_velocity)
end

--- Gives a mob back the fields that steering changes.
---@param npc Npc
local function release(npc)
	if npc.order then
		local definition = minetest.registered_entities[npc.entity.name]
		npc.entity.view_range = definition.view_range
		npc.entity.attack_players = definition.attack_players
		npc.entity.attack_chance = definition.attack_chance
		npc.entity.object:set_properties({collide_with_objects = npc.order.collided})
		gait.release(npc.entity)
		npc.order = nil
	end
end

---@param npc Npc
---@param command table with `name`, and perhaps `pos`, `player`, `target`, `style` and `duration_s`
---@param foe userdata? the object that `target` names
---@return string? failure
function orders.give(npc, command, foe)
	local entity = npc.entity
	release(npc)
	if entity.on_director_order and entity:on_director_order(command) ~= false then
		return nil
	elseif not (entity._cmi_is_mob and entity.do_attack and steer[command.name]) then
		return ("%s cannot obey the order %s"):format(entity.name, command.name)
	end
	if command.name == "engage" or command.name == "search" or command.name == "travel" then
		gait.stop_attacking(entity)
	end
	npc.order = {
		name = command.name, pos = command.pos or entity.object:get_pos(), player = command.player,
		foe = foe, is_raid = command.pos and not (foe or command.player), leg = {},
		left_s = command.duration_s or LASTS_S[command.name] or math.huge,
	}
	-- Or else the player whom it defends can stand in its way for ever.
	if command.name == "follow" then
		npc.order.collided = entity.object:get_properties().collide_with_objects
		entity.object:set_properties({collide_with_objects = false})
	end
	steer[command.name](entity, npc.order)
end

---@param npc Npc
---@param elapsed_s number
function orders.carry_on(npc, elapsed_s)
	local order = npc.order
	if not order then
		return
	end
	order.left_s = order.left_s - elapsed_s
	if order.left_s <= 0 or npc.entity.tamed then
		release(npc)
	else
		steer[order.name](npc.entity, order)
	end
end

---@param npc Npc
---@return string state idle, alert or combat
---@return (string|userdata)? target a player's name, or the object that it fights
function orders.state_of(npc)
	local entity = npc.entity
	if entity.get_director_state then
		return entity:get_director_state()
	end
	local foe = foe_of(entity)
	if foe and foe:get_pos() then
		local sight = minetest.registered_entities[entity.name].view_range or PURSUIT_RANGE
		local is_near = vector.distance(foe:get_pos(), entity.object:get_pos()) <= sight
		return is_near and "combat" or "alert", foe:is_player() and foe:get_player_name() or foe
	end
	local order_name = npc.order and npc.order.name
	return (order_name == "search" or order_name == "engage") and "alert" or "idle", nil
end

return orders
