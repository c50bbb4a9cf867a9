-- Passes orders to an entity's own AI, or steers it if it is a mobs_redo mob.
local surveys = ...

local PURSUIT_RANGE = 80 -- nodes; mobs_redo gives up on a target beyond its view_range
local ARRIVED_WITHIN = 2.5 -- nodes
local GUARDS_WITHIN = 5 -- nodes; a mob that holds a post lets a player come this close
local NEVER_ATTACKS = 100 -- mobs_redo's attack_chance is the percentage of sightings that it lets pass
local LASTS_S = {withdraw = 20, flee = 60, search = 60, use = 60}

---@class Order
---@field name string
---@field pos table
---@field player string?
---@field left_s number
---@field arrived boolean?

local orders = {}

---@param mob table
local function stop_attacking(mob)
	if mob.state == "attack" then
		mob.state, mob.attack = "stand", nil
	end
end

---@param mob table
local function stand(mob)
	mob.state = "stand"
	mob:set_velocity(0)
	mob:set_animation("stand")
end

---@param mob table
---@param direction table
---@param speed number
local function move(mob, direction, speed)
	mob:set_yaw(minetest.dir_to_yaw(direction) - (mob.rotate or 0), 0)
	if mob.at_cliff then
		return stand(mob)
	end
	mob.state = "walk"
	mob:set_velocity(speed)
	mob:set_animation("walk")
end

---@param mob table
---@param pos table
---@param speed number
---@return boolean arrived
local function approach(mob, pos, speed)
	local way = vector.subtract(pos, mob.object:get_pos())
	if math.hypot(way.x, way.z) <= ARRIVED_WITHIN then
		return true
	end
	move(mob, way, speed)
	return false
end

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
	stop_attacking(mob)
	if player then
		move(mob, vector.subtract(mob.object:get_pos(), player:get_pos()), speed)
	end
end

---@param mob table
---@param order Order
local function keep_post(mob, order)
	if mob.state ~= "attack" and approach(mob, order.pos, mob.walk_velocity) then
		stand(mob)
	end
end

--- What a mobs_redo mob does on each step, by order.
---@type table<string, fun(mob: table, order: Order)>
local steer = {use = keep_post}

--- A monster would charge at the first player it saw. It still hits back, and guards its post.
function steer.hold(mob, order)
	local is_close = select(2, nearest_player(mob)) <= GUARDS_WITHIN
	mob.attack_chance = is_close and minetest.registered_entities[mob.name].attack_chance or NEVER_ATTACKS
	keep_post(mob, order)
end

---@param mob table
---@return table pos
local function feet_of(mob)
	return vector.offset(mob.object:get_pos(), 0, mob.collisionbox[2], 0)
end

--- By itself it runs straight on until a tree or a pit stops it. This takes over its pathfinder.
---@param mob table
---@param waypoints table[]? nil gives the pathfinder back
local function guide(mob, waypoints)
	if mob.path and (waypoints or mob.director_guides) then
		mob.director_guides = waypoints ~= nil
		mob.pathfinding = not waypoints and minetest.registered_entities[mob.name].pathfinding
		mob.path.way, mob.path.following = waypoints, waypoints ~= nil
	end
end

function steer.engage(mob, order)
	local player = player_for(mob, order)
	if player and player:get_hp() > 0 then
		mob.view_range = PURSUIT_RANGE
		mob:do_attack(player)
		guide(mob, not mob.fly and mob.attack == player and surveys.way_to(player, feet_of(mob)) or nil)
	else
		order.left_s = 0
	end
end

function steer.search(mob, order)
	if mob.state ~= "attack" and not order.arrived then
		order.arrived = approach(mob, order.pos, mob.run_velocity) -- and then it wanders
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
		guide(npc.entity, nil)
		npc.order = nil
	end
end

---@param npc Npc
---@param command table with `name`, and perhaps `pos`, `player`, `style` and `duration_s`
---@return string? failure
function orders.give(npc, command)
	local entity = npc.entity
	release(npc)
	if entity.on_director_order and entity:on_director_order(command) ~= false then
		return nil
	elseif not (entity._cmi_is_mob and entity.do_attack and steer[command.name]) then
		return ("%s cannot obey the order %s"):format(entity.name, command.name)
	end
	if command.name == "engage" or command.name == "search" then
		stop_attacking(entity)
	end
	npc.order = {
		name = command.name, pos = command.pos or entity.object:get_pos(), player = command.player,
		left_s = command.duration_s or LASTS_S[command.name] or math.huge,
	}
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
---@return string? target a player's name
function orders.state_of(npc)
	local entity = npc.entity
	if entity.get_director_state then
		return entity:get_director_state()
	end
	local foe = entity._cmi_is_mob and entity.state == "attack" and entity.attack
	if foe and foe:is_player() and foe:get_pos() then
		local sight = minetest.registered_entities[entity.name].view_range or PURSUIT_RANGE
		local is_near = vector.distance(foe:get_pos(), entity.object:get_pos()) <= sight
		return is_near and "combat" or "alert", foe:get_player_name()
	end
	local order_name = npc.order and npc.order.name
	return (order_name == "search" or order_name == "engage") and "alert" or "idle", nil
end

return orders
