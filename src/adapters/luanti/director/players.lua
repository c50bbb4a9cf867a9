-- Describes the players, and reports what hurts and kills them.
local link, npcs, items, values, shooters, terrain = ...

local players = {}

local is_spectating = {} ---@type table<string, boolean> by player

--- Nothing is sent against one who cannot be hurt, or cannot hit back.
---@param player userdata
---@return boolean
local function is_protected(player)
	return (player:get_armor_groups().immortal or 0) ~= 0
		or not minetest.check_player_privs(player, "interact")
end

---@param player userdata
---@return string[]? tags nil if there are none
local function tags_of(player)
	local tags = {}
	tags[#tags + 1] = is_protected(player) and "protected" or nil
	tags[#tags + 1] = terrain.is_in_the_air(player:get_pos()) and "airborne" or nil
	return tags[1] and tags
end

---@return table[] players as a frame lists them
function players.describe()
	local reports = {}
	for i, player in ipairs(minetest.get_connected_players()) do
		values.set_for_player(player:get_player_name(), "items_carried", items.carried_by(player))
		reports[i] = {
			id = player:get_player_name(), pos = player:get_pos(), facing = player:get_look_dir(),
			health = player:get_hp(), max_health = player:get_properties().hp_max,
			values = values.of_player(player:get_player_name()),
			state = is_spectating[player:get_player_name()] and "spectating" or nil,
			tags = tags_of(player),
		}
	end
	return reports
end

---@param player_name string
---@param spectates boolean
function players.set_spectating(player_name, spectates)
	assert(type(player_name) == "string" and type(spectates) == "boolean",
		"director.set_spectating takes a player's name, and true or false")
	is_spectating[player_name] = spectates or nil
end

minetest.register_on_leaveplayer(function(player)
	is_spectating[player:get_player_name()] = nil
end)

---@param victim userdata
---@param reason table a PlayerHPChangeReason
---@return string? source nil if it cannot be told
local function source_of(victim, reason)
	if reason.type ~= "punch" then
		return reason.type ~= "set_hp" and "environment" or nil
	end
	local npc, player = npcs.behind(reason.object), shooters.player_behind(reason.object)
	return npc and npc.id or player and (player == victim and "self" or "friendly")
end

-- With `true`, the engine lets the callback alter the change, and runs it before the one below.
minetest.register_on_player_hpchange(function(_, change, reason)
	return reason.type == "punch" and change < 0 and -npcs.scale_blow(reason.object, -change) or change
end, true)

-- Since 5.10 the change is the whole blow, even where that is more than the player has left.
minetest.register_on_player_hpchange(function(player, change, reason)
	local loss = math.min(-change, player:get_hp())
	local source = loss > 0 and source_of(player, reason)
	if source then
		link.report({type = "damage", player = player:get_player_name(), amount = loss, source = source})
	end
end)

minetest.register_on_dieplayer(function(player)
	link.report({type = "player_died", player = player:get_player_name()})
end)

return players
