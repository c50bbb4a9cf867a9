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
}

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
		[type_key] = "text", name = name, text = "", number = color, size = {x = scale},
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
	for name, screen in pairs(screens) do
		if NOTICES[cue.name] and (cue.player or name) == name then
			write(name, screen.notice, NOTICES[cue.name])
			screen.notice_left_s = NOTICE_S
		end
	end
end

---@param elapsed_s number
function hud.step(elapsed_s)
	for name, screen in pairs(screens) do
		local meters = link.meters_of(name)
		local level = math.min(meters and meters.notoriety or 0, STARS_MAX)
		-- The engine's own font has no star.
		write(name, screen.wanted, level > 0 and "WANTED" .. (" *"):rep(level) or "")
		screen.notice_left_s = screen.notice_left_s - elapsed_s
		if screen.notice_left_s <= 0 then
			write(name, screen.notice, "")
		end
	end
end

return hud
