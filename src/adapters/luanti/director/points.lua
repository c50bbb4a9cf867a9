-- The spawn points of a frame: places from each player's survey, and those that other mods set.
local settings, terrain, surveys = ...

local SPACING = 10 -- nodes; each cube of this size gives at most one point
local GRID = SPACING / 2
local NEAREST = 14 -- steps
local PER_PLAYER_MAX = 64
local BODY = {-0.4, 0, -0.4, 0.4, 2, 0.4}
local HEAD_HEIGHT = 1.8
local SIGHT = 150 -- nodes

---@class SpawnPoint
---@field pos table
---@field visible boolean?
---@field capacity integer?
---@field tags string[]?

local points = {}

local of_mods = {} ---@type SpawnPoint[]
local by_survey = setmetatable({}, {__mode = "k"}) ---@type table<Survey, table[]>

---@param survey Survey
---@param place table
---@return boolean
local function is_good(survey, place)
	return surveys.has_way(survey, place) and terrain.fits(place, BODY) and terrain.is_active(place)
		and (survey.is_underground or not terrain.is_underground(place)) and not terrain.is_protected(place)
end

--- On the surface it keeps to a grid, so that points stay put. A cave is too narrow for that.
---@param survey Survey
---@return table[] positions of feet
local function choose(survey)
	local chosen, is_taken = {}, {}
	for _, place in ipairs(survey.places) do
		local is_on_grid = place.x % GRID == 0 and place.z % GRID == 0
		if place.walk >= NEAREST and (is_on_grid or survey.is_underground) then
			local cube = minetest.hash_node_position(vector.floor(vector.divide(place, SPACING)))
			if not is_taken[cube] and is_good(survey, place) then
				is_taken[cube] = true
				chosen[#chosen + 1] = vector.offset(place, 0, 0.5, 0)
			end
		end
		if #chosen == PER_PLAYER_MAX then
			break
		end
	end
	return chosen
end

---@param pos table
---@param eyes table[]
---@return boolean
local function is_hidden(pos, eyes)
	local head = vector.offset(pos, 0, HEAD_HEIGHT, 0)
	for _, eye in ipairs(eyes) do
		if vector.distance(eye, head) < SIGHT and not terrain.hides(eye, head) then
			return false
		end
	end
	return true
end

--- A point in the open says nothing of `visible`, so that the way the players face decides.
---@param offered SpawnPoint[]
local function add_surveyed(offered)
	local players, eyes, is_offered = minetest.get_connected_players(), {}, {}
	for i, player in ipairs(players) do
		eyes[i] = vector.offset(player:get_pos(), 0, player:get_properties().eye_height, 0)
	end
	for _, player in ipairs(players) do
		local survey = surveys.latest(player)
		if survey and not by_survey[survey] then
			by_survey[survey] = choose(survey)
		end
		for _, pos in ipairs(survey and by_survey[survey] or {}) do
			local hash = minetest.hash_node_position(vector.round(pos))
			if not is_offered[hash] then
				is_offered[hash] = true
				local point = {pos = pos}
				if is_hidden(pos, eyes) then
					point.visible = false
				end
				offered[#offered + 1] = point
			end
		end
	end
end

---@param list SpawnPoint[]
function points.set(list)
	local usage = "director.set_spawn_points takes a list of {pos = ...}"
	assert(type(list) == "table" and minetest.write_json(list), usage)
	for _, point in pairs(list) do
		assert(type(point) == "table" and type(point.pos) == "table", usage)
	end
	of_mods = table.copy(list)
end

---@return SpawnPoint[]? points as a frame lists them; nil if there are none
function points.describe()
	local offered = {}
	for i, point in ipairs(of_mods) do
		offered[i] = point
	end
	if settings.offer_spawn_points then
		add_surveyed(offered)
	end
	return offered[1] and offered
end

return points
