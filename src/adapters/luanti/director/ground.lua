-- Finds the place for a spawn or an item, or says why there is none.
local terrain, surveys = ...

local COLUMNS = 32
local HEIGHT_RANGE = 16 -- nodes above and below the asked height
local GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5)) -- spreads the columns evenly over a disc
local ELBOW_ROOM = 0.8 -- nodes
local BYSTANDER_RANGE = 64 -- nodes
local OTHER_LEVEL = 8 -- nodes; a raid on a base goes on while its owner is in the mine
local DEFAULT_BOX = {-0.5, -0.5, -0.5, 0.5, 0.5, 0.5}

---@class Search
---@field box number[] the entity's collision box
---@field survey Survey? of the player whom it concerns
---@field needs_way boolean? to that player
---@field may_share boolean? its place with someone

local ground = {}

---@param place table
---@return boolean
local function is_occupied(place)
	for _, object in ipairs(minetest.get_objects_inside_radius(vector.offset(place, 0, 1, 0), 2)) do
		local pos, entity = object:get_pos(), object:get_luaentity()
		local is_body = object:is_player() or entity and entity.name ~= "__builtin:item"
			and object:get_properties().physical
		if is_body and math.hypot(pos.x - place.x, pos.z - place.z) < ELBOW_ROOM then
			return true
		end
	end
	return false
end

--- In the order of checking. The last that any place came to is the reason for a failure.
---@type {reason: string, bars: fun(place: table, search: Search): boolean?}[]
local RULES = {
	{reason = "no dry ground with room", bars = function(place, search)
		return not terrain.fits(place, search.box)
	end},
	{reason = "the map is not active there", bars = function(place)
		return not terrain.is_active(place)
	end},
	{reason = "the ground there is in a cave", bars = function(place, search)
		return search.survey and not search.survey.is_underground and terrain.is_underground(place)
	end},
	{reason = "no way to the player", bars = function(place, search)
		return search.needs_way and not surveys.has_way(search.survey, place)
	end},
	{reason = "the area is protected", bars = terrain.is_protected},
	{reason = "occupied", bars = function(place, search)
		return not search.may_share and is_occupied(place)
	end},
}
local NOT_ACTIVE = 2

---@param place table
---@param search Search
---@return integer? rule the first that bars it
local function barring_rule(place, search)
	for index, rule in ipairs(RULES) do
		if rule.bars(place, search) then
			return index
		end
	end
end

---@param center table
---@param radius number
---@return table[] columns each once, the nearest first
local function columns_about(center, radius)
	local columns, is_listed = {}, {}
	local first_angle = math.random() * 2 * math.pi
	local reach = math.max(0, radius - 1) -- rounding to a node must not leave the circle
	for i = 0, COLUMNS - 1 do
		local angle, distance = first_angle + i * GOLDEN_ANGLE, reach * math.sqrt(i / (COLUMNS - 1))
		local east, north = math.cos(angle) * distance, math.sin(angle) * distance
		local column = vector.round(vector.offset(center, east, -1, north))
		if not is_listed[minetest.hash_node_position(column)] then
			is_listed[minetest.hash_node_position(column)] = true
			columns[#columns + 1] = column
		end
	end
	return columns
end

---@param pos table
---@return userdata? player the nearest, if there is one nearby
local function bystander(pos)
	local nearest, least = nil, BYSTANDER_RANGE
	for _, player in ipairs(minetest.get_connected_players()) do
		local distance = vector.distance(player:get_pos(), pos)
		if distance < least then
			nearest, least = player, distance
		end
	end
	return nearest
end

--- Nothing appears in a cave under a player on the surface. What is sent to a player needs a way to
--- them, unless they are shut in above ground, where it can wait at the door.
---@param command table
---@param box number[]
---@return Search
local function search_for(command, box)
	local search = {box = box, may_share = command.type == "place_item"}
	local player = command.player and minetest.get_player_by_name(command.player)
	if player then
		search.survey = surveys.of(player)
		search.needs_way = search.survey.is_underground or not search.survey.is_shut_in
	elseif command.spawner ~= "flashpoint" then -- a site is at the height that its designer gave
		player = bystander(command.pos)
		search.survey = player and surveys.of(player)
		local is_elsewhere = player and command.label
			and math.abs(command.pos.y - player:get_pos().y) > OTHER_LEVEL
		search.needs_way = player and search.survey.is_underground and not is_elsewhere
	end
	return search
end

---@param entity_name string
---@return number[]
function ground.box_of(entity_name)
	local definition = minetest.registered_entities[entity_name]
	return (definition.initial_properties or {}).collisionbox or definition.collisionbox or DEFAULT_BOX
end

--- Looks outward from the asked position, and in each column from the asked height.
---@param command table a spawn or a place_item
---@param box number[] the entity's collision box
---@return table? pos where to add the entity
---@return string? failure
function ground.find(command, box)
	local search = search_for(command, box)
	local furthest = terrain.is_active(vector.round(command.pos)) and 1 or NOT_ACTIVE
	for _, column in ipairs(columns_about(command.pos, command.radius)) do
		for step = 0, 2 * HEIGHT_RANGE do
			local place = vector.offset(column, 0, step % 2 == 0 and step / 2 or -(step + 1) / 2, 0)
			local rule = barring_rule(place, search)
			if not rule then
				return vector.offset(place, 0, 0.5 - box[2] + 0.01, 0)
			end
			furthest = math.max(furthest, rule)
		end
	end
	return nil, RULES[furthest].reason
end

return ground
