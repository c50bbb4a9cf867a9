-- What the map is like at one place. A place is the position of the node that someone stands on.
local settings = ...

local SUNLIGHT, NOON = 15, 0.5
local JUMP_HEIGHT = 3 -- nodes, with some to spare
local SKY_WITHIN = 48 -- nodes; a roof that is higher than this is a cavern's

---@alias Kind "room"|"footing"|"other"

local terrain = {}

local kinds = {} ---@type table<string, Kind> by node name
local probe = vector.zero() -- reused, since a survey reads thousands of nodes

minetest.register_on_mods_loaded(function()
	for name, node in pairs(minetest.registered_nodes) do
		if name == "ignore" or node.damage_per_second > 0 or node.liquidtype ~= "none" then
			kinds[name] = "other"
		elseif not node.walkable then
			kinds[name] = "room"
		else
			kinds[name] = (node.groups.leaves or node.groups.fence or node.groups.wall) and "other" or "footing"
		end
	end
end)

--- A node that is not loaded, or that no mod registers, is "other".
---@param x integer
---@param y integer
---@param z integer
---@return Kind
function terrain.kind_at(x, y, z)
	probe.x, probe.y, probe.z = x, y, z
	return kinds[minetest.get_node(probe).name] or "other"
end

---@param place table
---@param box number[] an entity's collision box
---@return boolean
function terrain.fits(place, box)
	if terrain.kind_at(place.x, place.y, place.z) ~= "footing" then
		return false
	end
	local reach = math.ceil(math.max(-box[1], -box[3], box[4], box[6]) - 0.5)
	for up = 1, math.ceil(box[5] - box[2]) do
		for east = -reach, reach do
			for north = -reach, reach do
				if terrain.kind_at(place.x + east, place.y + up, place.z + north) ~= "room" then
					return false
				end
			end
		end
	end
	return true
end

---@param pos table
---@return table? definition nil unless the node is a whole, opaque cube
local function solid_at(pos)
	local node = minetest.registered_nodes[minetest.get_node(pos).name]
	return node and node.drawtype == "normal" and node or nil
end

--- Whether there is natural ground overhead. A roof, a tree or water is not that.
---@param place table
---@return boolean
function terrain.is_underground(place)
	for up = 1, SKY_WITHIN do
		local pos = vector.offset(place, 0, up, 0)
		local solid = solid_at(pos)
		if solid and solid.is_ground_content then
			return true
		elseif not solid and minetest.get_natural_light(pos, NOON) == SUNLIGHT then
			return false
		end
	end
	return true
end

--- It looks under the whole body, since a player can stand with most of it over an edge.
---@param feet table
---@return boolean
function terrain.is_in_the_air(feet)
	local place = vector.round(feet)
	for y = place.y - JUMP_HEIGHT, place.y do
		for x = place.x - 1, place.x + 1 do
			for z = place.z - 1, place.z + 1 do
				if terrain.kind_at(x, y, z) ~= "room" then
					return false
				end
			end
		end
	end
	return true
end

--- Glass, leaves, plants and water hide nothing.
---@param from table
---@param to table
---@return boolean
function terrain.hides(from, to)
	for hit in minetest.raycast(from, to, false, false) do
		if solid_at(hit.under) then
			return true
		end
	end
	return false
end

--- Adding an entity to a block that is not active seems to succeed, and then it vanishes.
---@param place table
---@return boolean
function terrain.is_active(place)
	return minetest.compare_block_status(vector.offset(place, 0, 1, 0), "active") == true
end

---@param place table
---@return boolean
function terrain.is_protected(place)
	return not settings.spawn_in_protected and minetest.is_protected(vector.offset(place, 0, 1, 0), "")
end

return terrain
