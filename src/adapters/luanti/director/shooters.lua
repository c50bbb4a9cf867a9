-- Tells who is behind a punch. The engine names only the object that struck, which may be an arrow.

-- Where mods keep a projectile's owner: as an object, as a player's name, or as the object's
-- `tostring`, which is what mobs_redo puts in owner_id.
local OWNER_FIELDS = {
	"owner_id", "_shooter", "shooter", "shooter_name", "_thrower", "thrower", "user", "player",
	"playername", "player_name", "owner",
}

local shooters = {}

--- A pet has an owner too, but strikes for itself.
---@param object userdata? whatever struck
---@return (userdata|string)? owner nil unless the object is a projectile
local function owner_of(object)
	local entity = object and object:get_luaentity()
	if not entity or entity._cmi_is_mob then
		return nil
	end
	for _, field in ipairs(OWNER_FIELDS) do
		local owner = entity[field]
		if type(owner) == "userdata" or type(owner) == "string" and owner ~= "" then
			return owner
		end
	end
end

--- It can be compared after the shooter has gone, when its object answers no call.
---@param object userdata? whatever struck
---@return string? mark the `tostring` of the object that shot it
function shooters.mark_of(object)
	local owner = owner_of(object)
	return owner and tostring(owner)
end

---@param object userdata? whatever struck
---@return userdata? player who struck, by hand or from afar
function shooters.player_behind(object)
	if object and object:is_player() then
		return object
	end
	local mark = shooters.mark_of(object)
	for _, player in ipairs(mark and minetest.get_connected_players() or {}) do
		if mark == player:get_player_name() or mark == tostring(player) then
			return player
		end
	end
end

return shooters
