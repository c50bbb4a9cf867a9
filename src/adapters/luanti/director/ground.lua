-- Finds a place where an entity can stand.
local settings = ...

local COLUMNS = 12
local HEIGHT_RANGE = 16 -- nodes above and below the asked height
local GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5)) -- spreads the columns evenly over a disc
local DEFAULT_BOX = {-0.5, -0.5, -0.5, 0.5, 0.5, 0.5}

local ground = {}

---@param x integer
---@param y integer
---@param z integer
---@return table? definition nil where the map is not loaded
local function node_at(x, y, z)
	local node = minetest.get_node_or_nil({x = x, y = y, z = z})
	return node and node.name ~= "ignore" and minetest.registered_nodes[node.name] or nil
end

---@param node table?
---@return boolean
local function is_footing(node)
	return node ~= nil and node.walkable and node.damage_per_second <= 0 and not node.groups.leaves
end

---@param node table?
---@return boolean
local function is_room(node)
	return node ~= nil and not node.walkable and node.liquidtype == "none" and node.damage_per_second <= 0
end

---@param x integer
---@param y integer the height of the node to stand on
---@param z integer
---@param box number[] the entity's collision box
---@return boolean
local function fits(x, y, z, box)
	if not is_footing(node_at(x, y, z)) then
		return false
	end
	local reach = math.ceil(math.max(-box[1], -box[3], box[4], box[6]) - 0.5)
	for up = 1, math.ceil(box[5] - box[2]) do
		for east = -reach, reach do
			for north = -reach, reach do
				if not is_room(node_at(x + east, y + up, z + north)) then
					return false
				end
			end
		end
	end
	return true
end

--- Adding an entity to a block that is not active seems to succeed, and then it vanishes.
---@param pos table
---@return boolean
local function is_allowed(pos)
	return minetest.compare_block_status(pos, "active") == true
		and (settings.spawn_in_protected or not minetest.is_protected(pos, ""))
end

--- Looks outward from the asked height, so that a player in a cave is met in the cave.
---@param column table
---@param box number[]
---@return table? pos
local function find_in_column(column, box)
	for step = 0, 2 * HEIGHT_RANGE do
		local y = column.y + (step % 2 == 0 and step / 2 or -(step + 1) / 2)
		if fits(column.x, y, column.z, box) then
			local pos = vector.new(column.x, y + 0.5 - box[2] + 0.01, column.z)
			if is_allowed(pos) then
				return pos
			end
		end
	end
end

---@param entity_name string
---@return number[]
function ground.box_of(entity_name)
	local definition = minetest.registered_entities[entity_name]
	return (definition.initial_properties or {}).collisionbox or definition.collisionbox or DEFAULT_BOX
end

---@param center table
---@param radius number
---@param box number[] the entity's collision box
---@return table? pos where to add the entity
function ground.find(center, radius, box)
	local first_angle = math.random() * 2 * math.pi
	local reach = math.max(0, radius - 1) -- rounding to a node must not leave the circle
	for i = 0, COLUMNS - 1 do
		local angle, distance = first_angle + i * GOLDEN_ANGLE, reach * math.sqrt(i / (COLUMNS - 1))
		local column = vector.offset(center, math.cos(angle) * distance, 0, math.sin(angle) * distance)
		local pos = find_in_column(vector.round(column), box)
		if pos then
			return pos
		end
	end
end

return ground
