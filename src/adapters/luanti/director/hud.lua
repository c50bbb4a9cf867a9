-- Shows each player's notoriety, and a line for the cues that concern them.
local link, settings = ...

local NOTICE_S = 5
local STARS_MAX = 10
local NOTICES = {
	wave_incoming = "The law is on its way",
	reinforcements = "More of them are coming",
	capstone_incoming = "Someone worse is coming",
	notoriety_beaten = "You have beaten the law",
	flashpoint_alarm = "The alarm is raised",
	flashpoint_cleared = "Site cleared",
	flashpoint_retaken = "A site has been retaken",
	encounter_incoming = "Trouble is on its way",
}
local OUTCOMES = {won = "The fight is won", lost = "The fight is lost"}

---@alias Line {id: integer, text: string}

local hud = {}

local screens = {} ---@type table<string, {wanted: Line, notice: Line, notice_left_s: number}>

---@param player userdata
---@param name string
---@param down_px integer
---@param color integer
---@param scale integer
---@return Line
local function add_line(player, name, down_px, color, scale)
	local type_key = minetest.features.hud_def_type_field and "type" or "hud_elem_type"
	local id = player:hud_add({
		[type_key] = "text", name = name, text = "", number = color, size = {x = scale, y = scale},
		position = {x = 1, y = 0.25}, alignment = {x = -1, y = 1}, offset = {x = -16, y = down_px},
	})
	return {id = id, text = ""}
end

---@param player_name string
---@param line Line
---@param text string
local function write(player_name, line, text)
	if line.text ~= text then
		line.text = text
		minetest.get_player_by_name(player_name):hud_change(line.id, "text", text)
	end
end

minetest.register_on_joinplayer(function(player)
	if settings.hud then
		screens[player:get_player_name()] = {
			wanted = add_line(player, "director:wanted", 0, 0xFFD23F, 2),
			notice = add_line(player, "director:notice", 40, 0xFFFFFF, 1),
			notice_left_s = 0,
		}
	end
end)

minetest.register_on_leaveplayer(function(player)
	screens[player:get_player_name()] = nil
end)

--- A cue that names no player is for all.
---@param cue table
function hud.announce(cue)
	local text = cue.name == "encounter_ended" and OUTCOMES[cue.outcome] or NOTICES[cue.name]
	for name, screen in pairs(screens) do
		if text and (cue.player or name) == name then
			write(name, screen.notice, text)
			screen.notice_left_s = NOTICE_S
		end
	end
end

--- The engine's own font has no star.
---@param level integer
---@return string
local function stars(level)
	return (" *"):rep(math.min(level, STARS_MAX))
end

--- Where the config has several tracks, it says by whom.
---@param meters Meters?
---@return string
local function wanted_text(meters)
	if not meters or meters.notoriety == 0 then
		return ""
	elseif #(meters.tracks or {}) < 2 then
		return "WANTED" .. stars(meters.notoriety)
	end
	local parts = {}
	for _, track in ipairs(meters.tracks) do
		parts[#parts + 1] = track.level > 0 and track.name .. stars(track.level) or nil
	end
	return "WANTED by " .. table.concat(parts, ", ")
end

---@param elapsed_s number
function hud.step(elapsed_s)
	for name, screen in pairs(screens) do
		write(name, screen.wanted, wanted_text(link.meters_of(name)))
		screen.notice_left_s = screen.notice_left_s - elapsed_s
		if screen.notice_left_s <= 0 then
			write(name, screen.notice, "")
		end
	end
end

return hud
