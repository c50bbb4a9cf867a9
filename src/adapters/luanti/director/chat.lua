-- The /director chat command.
local link, npcs, settings = ...

local METERS = "Phase %s, notoriety %d, intensity %.2f (target %.2f), tension %.2f, threat %.1f"

--- What only the server's owner is shown: it holds the daemon's address.
---@param lines string[]
local function add_details(lines)
	local _, trouble = link.is_online()
	table.insert(lines, ("World %s at %s, %d NPCs"):format(settings.world, settings.url, #npcs.describe()))
	if trouble then
		table.insert(lines, "Why: " .. trouble)
	end
	for _, text in ipairs(link.warnings()) do
		table.insert(lines, "Warning: " .. text)
	end
end

minetest.register_chatcommand("director", {
	description = "Show the encounter director's status",
	func = function(player_name)
		local lines = {link.is_online() and "The director is online" or "The director is offline"}
		local meters = link.meters_of(player_name)
		if meters then
			table.insert(lines, METERS:format(meters.phase, meters.notoriety, meters.intensity,
				meters.target_intensity or 0, meters.tension, meters.threat))
		end
		if minetest.check_player_privs(player_name, "server") then
			add_details(lines)
		end
		return true, table.concat(lines, "\n")
	end,
})
