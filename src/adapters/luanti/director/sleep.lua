-- Reports a night that the players sleep through in Minetest Game's beds.
local link = ...

local DAY_S = 24 * 60 * 60

minetest.register_on_mods_loaded(function()
	local beds = rawget(_G, "beds")
	local skip_night = beds and beds.skip_night
	if not skip_night then
		return
	end
	function beds.skip_night(...)
		local evening = minetest.get_timeofday()
		skip_night(...)
		local days = (minetest.get_timeofday() - evening) % 1
		local speed = tonumber(minetest.settings:get("time_speed")) or 0
		if days > 0 and speed > 0 then
			link.report({type = "time_skipped", seconds = days * DAY_S / speed})
		end
	end
end)
