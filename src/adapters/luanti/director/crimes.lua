-- What counts as a crime: hurting or killing a lawful NPC, and breaking an area's protection.
local link, archetypes = ...

local REPEAT_US = 10e6 -- a flurry of blows, or of digging, is one crime

local crimes = {}

local trespassed_us = {} ---@type table<string, number>

---@param player_name string
---@param crime string a name under spawners.notoriety.crimes in the daemon's config
---@param details {unwitnessed: boolean?, self_defense: boolean?}?
function crimes.report(player_name, crime, details)
	assert(type(player_name) == "string" and type(crime) == "string",
		"director.report_crime takes a player's name and a crime's name")
	details = details or {}
	link.report({
		type = "crime", player = player_name, name = crime,
		unwitnessed = details.unwitnessed, self_defense = details.self_defense,
	})
end

---@param last_us table<string, number>
---@param player_name string
---@return boolean
local function is_fresh(last_us, player_name)
	local now_us = minetest.get_us_time()
	if now_us - (last_us[player_name] or -math.huge) < REPEAT_US then
		return false
	end
	last_us[player_name] = now_us
	return true
end

---@param victim Npc
---@param player_name string
---@param crime "assault"|"murder"
local function report_against(victim, player_name, crime)
	crimes.report(player_name, archetypes.crime_against(victim.archetype, crime),
		{self_defense = victim.attacked_first[player_name]})
end

--- Hitting back is self-defence, unless the player began it or is resisting arrest.
---@param victim Npc
---@param player_name string
---@param was_attacked boolean whether the victim was going for this player
function crimes.note_blow(victim, player_name, was_attacked)
	if victim.attacked_first[player_name] == nil then
		local meters = link.meters_of(player_name)
		victim.attacked_first[player_name] = was_attacked and not (meters and meters.notoriety > 0)
	end
	if is_fresh(victim.assaulted_us, player_name) then
		report_against(victim, player_name, "assault")
	end
end

---@param victim Npc
---@param player_name string
function crimes.note_killing(victim, player_name)
	report_against(victim, player_name, "murder")
end

minetest.register_on_protection_violation(function(_, player_name)
	if minetest.get_player_by_name(player_name) and is_fresh(trespassed_us, player_name) then
		crimes.report(player_name, "trespass")
	end
end)

minetest.register_on_leaveplayer(function(player)
	trespassed_us[player:get_player_name()] = nil
end)

return crimes
