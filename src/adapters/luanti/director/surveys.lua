-- Surveys the ground about each player: the places from which a mob can walk to them.
-- A survey spreads outward from the player, a part in each server step.
local terrain = ...

local RANGE = 48 -- nodes from the player, on the level
local WALK_MAX = 80 -- steps
local DETOUR_MAX = 16 -- steps more than on open ground
local OPEN_RANGE = 36 -- a player who cannot walk this far is shut in
local PLACES_PER_STEP = 500 -- for all players together
local RENEW_US = 3e6
local FOOTING_WITHIN = 3 -- nodes under a player, who may be jumping
local OVERHANG = 0.28 -- nodes; just under half a body's width, so a wall that it touches is no footing
local CLOSE = 2 -- nodes
local WAYPOINTS = 3
local PASSED_WITHIN = 0.5 -- nodes from a waypoint
local LEG_PLACES = 400 -- what a mob looks over to plan a leg; about 14 steps on open ground
local SIDES = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}}

---@class Survey
---@field origin table the place under the player
---@field begun_us number
---@field is_underground boolean
---@field is_shut_in boolean as in a house, on a tower, in a boat or in the air
---@field places {x: integer, y: integer, z: integer, walk: integer}[] nearest first
---@field by_hash table<number, table> the same places
---@field spread integer how many of them have had their neighbours looked at

local surveys = {}

local finished = {} ---@type table<string, Survey> by player
local under_way ---@type {player_name: string, survey: Survey}?

---@param x integer
---@param y integer
---@param z integer
---@return number
local function hash(x, y, z)
	return (z * 65536 + y) * 65536 + x
end

---@param survey Survey
---@param place {x: integer, y: integer, z: integer, walk: integer}
local function add(survey, place)
	survey.places[#survey.places + 1] = place
	survey.by_hash[hash(place.x, place.y, place.z)] = place
end

--- A player can stand with most of the body over an edge, so the columns beside count too.
---@param pos table
---@return table? place
local function place_under(pos)
	local feet = vector.round(vector.offset(pos, 0, 0.1, 0))
	for y = feet.y, feet.y - FOOTING_WITHIN, -1 do
		for _, side in ipairs({{0, 0}, unpack(SIDES)}) do
			local x, z = math.round(pos.x + side[1] * OVERHANG), math.round(pos.z + side[2] * OVERHANG)
			if terrain.kind_at(x, y, z) == "footing" and terrain.kind_at(x, y + 1, z) == "room" then
				return {x = x, y = y, z = z, walk = 0}
			end
		end
	end
end

---@param feet table
---@return Survey
local function begin(feet)
	local footing = place_under(feet)
	local origin = footing or vector.round(feet)
	local survey = {
		origin = origin, begun_us = minetest.get_us_time(), is_underground = terrain.is_underground(origin),
		is_shut_in = true, places = {}, by_hash = {}, spread = 0,
	}
	if footing then
		add(survey, footing)
	end
	return survey
end

--- A step goes at most one node up or down, so it can be taken both ways.
---@param from table
---@param x integer
---@param z integer
---@return integer? height of the place in that column, if one can step there
local function step_to(from, x, z)
	local kind_at, y = terrain.kind_at, from.y
	if kind_at(x, y + 2, z) ~= "room" then
		return nil
	end
	local ahead = kind_at(x, y + 1, z)
	if ahead == "footing" then
		return kind_at(x, y + 3, z) == "room" and kind_at(from.x, y + 3, from.z) == "room" and y + 1 or nil
	elseif ahead == "room" then
		local below = kind_at(x, y, z)
		return below == "footing" and y or below == "room" and kind_at(x, y - 1, z) == "footing" and y - 1 or nil
	end
end

---@param survey Survey
---@param from table
---@param east integer
---@param north integer
---@return table? place
local function neighbour(survey, from, east, north)
	local known, x, z = survey.by_hash, from.x + east, from.z + north
	return known[hash(x, from.y, z)] or known[hash(x, from.y + 1, z)] or known[hash(x, from.y - 1, z)]
end

---@param survey Survey
---@param from table
local function spread_from(survey, from)
	for _, side in ipairs(SIDES) do
		local x, z = from.x + side[1], from.z + side[2]
		local range = math.hypot(x - survey.origin.x, z - survey.origin.z)
		local y = range <= RANGE and not neighbour(survey, from, side[1], side[2]) and step_to(from, x, z)
		if y then
			add(survey, {x = x, y = y, z = z, walk = from.walk + 1})
			survey.is_shut_in = survey.is_shut_in and range < OPEN_RANGE
		end
	end
end

---@param survey Survey
---@param places_max number
---@return boolean is_finished
local function advance(survey, places_max)
	local stop = survey.spread + places_max
	while survey.spread < stop do
		local from = survey.places[survey.spread + 1]
		if not from or from.walk >= WALK_MAX then
			return true
		end
		spread_from(survey, from)
		survey.spread = survey.spread + 1
	end
	return false
end

---@return userdata? player whose survey is the oldest, if it is due
local function next_player()
	local chosen, oldest_us = nil, minetest.get_us_time() - RENEW_US
	for _, player in ipairs(minetest.get_connected_players()) do
		local survey = finished[player:get_player_name()]
		local begun_us = survey and survey.begun_us or -math.huge
		if begun_us < oldest_us then
			chosen, oldest_us = player, begun_us
		end
	end
	return chosen
end

function surveys.step()
	local player = not under_way and next_player()
	if player then
		under_way = {player_name = player:get_player_name(), survey = begin(player:get_pos())}
	end
	if under_way and advance(under_way.survey, PLACES_PER_STEP) then
		finished[under_way.player_name], under_way = under_way.survey, nil
	end
end

---@param survey Survey
---@param place table
---@return boolean? whether a way leads from the place to the player, with no long detour
function surveys.has_way(survey, place)
	local known = survey.by_hash[hash(place.x, place.y, place.z)]
	local direct = math.abs(place.x - survey.origin.x) + math.abs(place.z - survey.origin.z)
	return known and known.walk <= direct + DETOUR_MAX
end

--- It cuts a corner only where both ways round it are open.
---@param survey Survey
---@param from table
---@return table? place the next on the way to the origin
local function next_place(survey, from)
	local best, least = nil, from.walk
	for east = -1, 1 do
		for north = -1, 1 do
			local place = neighbour(survey, from, east, 0) and neighbour(survey, from, 0, north)
				and neighbour(survey, from, east, north)
			if place and place.walk < least and place.walk >= from.walk - math.abs(east) - math.abs(north) then
				best, least = place, place.walk
			end
		end
	end
	return best
end

--- A survey leads to where the player was, so it is no guide to one who is as near as that.
---@param player userdata
---@param feet table
---@return table[]? waypoints the next few; nil if there is no better way than straight on
function surveys.way_to(player, feet)
	local survey, goal = finished[player:get_player_name()], player:get_pos()
	if not survey or vector.distance(feet, goal) < vector.distance(survey.origin, goal) + CLOSE then
		return nil
	end
	local footing, waypoints = place_under(feet), {}
	local place = footing and survey.by_hash[hash(footing.x, footing.y, footing.z)]
	for _ = 1, WAYPOINTS do
		place = place and next_place(survey, place)
		if place and math.hypot(place.x - feet.x, place.z - feet.z) > PASSED_WITHIN then
			table.insert(waypoints, vector.offset(place, 0, 0.5, 0))
		end
	end
	return waypoints[1] and waypoints
end

--- Plans a walk to the place nearby that is nearest to a goal, on the level.
---@param feet table
---@param goal table
---@return table[] waypoints none if it can get no nearer
function surveys.leg_toward(feet, goal)
	local survey = begin(feet)
	advance(survey, LEG_PLACES)
	local best, least = nil, math.huge
	for _, place in ipairs(survey.places) do
		local distance = math.hypot(place.x - goal.x, place.z - goal.z)
		if distance < least then
			best, least = place, distance
		end
	end
	local waypoints = {}
	while best and best.walk > 0 do
		table.insert(waypoints, 1, vector.offset(best, 0, 0.5, 0))
		best = next_place(survey, best)
	end
	return waypoints
end

--- The player's last survey, unless they have since left its ground, or gone into or out of a cave.
---@param player userdata
---@return Survey?
function surveys.latest(player)
	local survey, footing = finished[player:get_player_name()], place_under(player:get_pos())
	local place = footing or vector.round(player:get_pos())
	local holds = survey and (not footing or surveys.has_way(survey, footing))
		and vector.distance(place, survey.origin) < RANGE / 2
		and terrain.is_underground(place) == survey.is_underground
	return holds and survey or nil
end

--- The same, but it makes a survey at once if it has to.
---@param player userdata
---@return Survey
function surveys.of(player)
	local survey = surveys.latest(player)
	if not survey then
		survey = begin(player:get_pos())
		advance(survey, math.huge)
		finished[player:get_player_name()] = survey
	end
	return survey
end

minetest.register_on_leaveplayer(function(player)
	finished[player:get_player_name()] = nil
	if under_way and under_way.player_name == player:get_player_name() then
		under_way = nil
	end
end)

return surveys
