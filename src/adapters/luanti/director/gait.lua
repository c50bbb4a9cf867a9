-- Moves a mobs_redo mob over the terrain. By itself it runs straight on, until a tree or a pit stops it.
local surveys = ...

local ARRIVED_WITHIN = 2.5 -- nodes
local PASSED_WITHIN = 0.8 -- nodes from a waypoint
local REPLAN_US = 2e6
-- mobs_redo turns its back on a waypoint that has exactly the mob's x, which this much makes impossible.
local OFF_CENTER = 0.01

--- The stretch of its way that a mob has planned. It begins as an empty table.
---@class Leg
---@field waypoints table[]?
---@field planned_us number?

local gait = {}

---@param mob table
---@return table pos
local function feet_of(mob)
	return vector.offset(mob.object:get_pos(), 0, mob.collisionbox[2], 0)
end

---@param mob table
---@param pos table
---@return number distance on the level
local function distance_to(mob, pos)
	local way = vector.subtract(pos, mob.object:get_pos())
	return math.hypot(way.x, way.z)
end

---@param mob table
---@param goal table
---@param leg Leg
---@return table? waypoint nil if there is no better way than straight on
local function next_waypoint(mob, goal, leg)
	if mob.fly or distance_to(mob, goal) <= ARRIVED_WITHIN then
		return nil
	end
	local now_us = minetest.get_us_time()
	if now_us - (leg.planned_us or -math.huge) > REPLAN_US then
		leg.waypoints, leg.planned_us = surveys.leg_toward(feet_of(mob), goal), now_us
	end
	while leg.waypoints[1] and distance_to(mob, leg.waypoints[1]) < PASSED_WITHIN do
		table.remove(leg.waypoints, 1)
	end
	return leg.waypoints[1]
end

--- Takes the place of the pathfinder that a mob uses in an attack.
---@param mob table
---@param waypoints table[]? nil gives the pathfinder back
local function guide(mob, waypoints)
	if mob.path and (waypoints or mob.director_guides) then
		mob.director_guides = waypoints ~= nil
		mob.pathfinding = not waypoints and minetest.registered_entities[mob.name].pathfinding
		for i, waypoint in ipairs(waypoints or {}) do
			waypoints[i] = vector.offset(waypoint, OFF_CENTER, 0, 0)
		end
		mob.path.way, mob.path.following = waypoints, waypoints ~= nil
	end
end

---@param mob table
function gait.release(mob)
	guide(mob, nil)
end

---@param mob table
function gait.stop_attacking(mob)
	if mob.state == "attack" then
		mob.state, mob.attack = "stand", nil
	end
end

---@param mob table
function gait.stand(mob)
	mob.state = "stand"
	mob:set_velocity(0)
	mob:set_animation("stand")
end

---@param mob table
---@param direction table
---@param speed number
function gait.move(mob, direction, speed)
	mob:set_yaw(minetest.dir_to_yaw(direction) - (mob.rotate or 0), 0)
	if mob.at_cliff then
		return gait.stand(mob)
	end
	mob.state = "walk"
	mob:set_velocity(speed)
	mob:set_animation("walk")
end

---@param mob table
---@param pos table
---@param speed number
---@param leg Leg
---@return boolean arrived
function gait.approach(mob, pos, speed, leg)
	if distance_to(mob, pos) <= ARRIVED_WITHIN then
		return true
	end
	gait.move(mob, vector.subtract(next_waypoint(mob, pos, leg) or pos, mob.object:get_pos()), speed)
	return false
end

--- A player's survey serves all who come for them. The way to an NPC is planned by each mob.
---@param mob table
---@param foe userdata
---@param leg Leg
function gait.attack(mob, foe, leg)
	mob:do_attack(foe)
	if mob.fly or mob.attack ~= foe then
		guide(mob, nil)
	elseif foe:is_player() then
		guide(mob, surveys.way_to(foe, feet_of(mob)))
	else
		guide(mob, next_waypoint(mob, foe:get_pos(), leg) and table.copy(leg.waypoints))
	end
end

return gait
