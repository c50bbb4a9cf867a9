-- The conversation with the daemon: one request in flight, polled so that no step ever waits.
local http, settings, storage = ...

local TIMEOUT_S = 3
local RETRY_FIRST_S, RETRY_MAX_S = 0.5, 8 -- the engine logs an error for each failed request
local SHUTDOWN_WAIT_US = 1e6
local EVENTS_MAX = 256
local EVENT_LIFE_S = 60 -- an old crime is not answered when the daemon comes back
local WARNINGS_MAX = 8
local HTTP_OK, HTTP_BAD_REQUEST, HTTP_NOT_FOUND, HTTP_CONFLICT, HTTP_TOO_LARGE = 200, 400, 404, 409, 413

---@class Meters
---@field threat number
---@field intensity number
---@field target_intensity number the wanted peak of this fight, or of the next
---@field tension number
---@field phase string
---@field notoriety integer the highest level of the tracks
---@field tracks {name: string, level: integer}[]?

---@class Game
---@field describe fun(): table a frame's players, npcs, items, values and spawn points
---@field obey fun(command: table)

local link = {}

local time_s, next_request_s, next_save_s = 0, 0, 0
local epoch ---@type string?
local retry_s = RETRY_FIRST_S
local epoch_was_lost = false
local seq, handled, last_event = 0, 0, 0
local events = {} ---@type {event: table, time_s: number}[]
local overrides = {} ---@type {body: table, time_s: number, is_due: boolean?}[]
local map ---@type table?
local is_map_due = false
local in_flight ---@type {handle: integer, on_answer: fun(status: integer, reply: table)}?
local meters = {} ---@type table<string, Meters>
local warnings = {} ---@type string[]
local trouble = "not connected yet" ---@type string?

if not http then
	trouble = 'add "director" to secure.http_mods in minetest.conf, and restart'
	minetest.log("error", "[director] " .. trouble)
end

--- Logs a text, unless it is among the latest.
---@param text string
function link.warn(text)
	if table.indexof(warnings, text) < 0 then
		minetest.log("warning", "[director] " .. text)
		table.insert(warnings, text)
		if #warnings > WARNINGS_MAX then
			table.remove(warnings, 1)
		end
	end
end

---@param status integer 0 if nothing answered
---@param reply table
local function back_off(status, reply)
	local reason = "no answer from " .. settings.url
	if status ~= 0 then
		local message = type(reply.error) == "table" and reply.error.message or "not a director's reply"
		reason = ("%s answered %d: %s"):format(settings.url, status, message)
	end
	if reason ~= trouble then
		minetest.log("warning", "[director] " .. reason .. "; the game goes on undirected")
	end
	trouble, meters = reason, {}
	next_request_s = time_s + retry_s
	retry_s = math.min(2 * retry_s, RETRY_MAX_S)
end

---@param route string
---@param body table
---@param on_answer fun(status: integer, reply: table)
local function post(route, body, on_answer)
	local handle = http.fetch_async({
		url = ("%s/v1/worlds/%s/%s"):format(settings.url, settings.world, route),
		method = "POST",
		data = next(body) and minetest.write_json(body) or "{}",
		timeout = TIMEOUT_S,
		extra_headers = {
			"Content-Type: application/json",
			settings.token and "Authorization: Bearer " .. settings.token,
		},
	})
	in_flight = {handle = handle, on_answer = on_answer}
end

local function poll()
	local result = http.fetch_async_get(in_flight.handle)
	if result.completed then
		local on_answer = in_flight.on_answer
		in_flight = nil
		local reply = result.data:match("^%s*{") and minetest.parse_json(result.data)
		on_answer(result.succeeded and result.code or 0, reply or {})
	end
end

---@param is_done fun(queued: table): boolean
local function drop_events(is_done)
	for i = #events, 1, -1 do
		if is_done(events[i]) then
			table.remove(events, i)
		end
	end
end

local function open()
	post("open", {save = storage:get("save")}, function(status, reply)
		if status == HTTP_OK and type(reply.epoch) == "string" then
			epoch, seq, handled, is_map_due = reply.epoch, 0, 0, map ~= nil
			next_save_s = time_s + settings.save_every_s
			for _, override in ipairs(overrides) do
				override.is_due = false
			end
			drop_events(function(queued) return queued.event.type == "command_failed" end)
		elseif status == HTTP_BAD_REQUEST and reply.error and reply.error.path == "save" then
			link.warn("the world's save is set aside: " .. reply.error.message)
			storage:set_string("refused_save", storage:get_string("save"))
			storage:set_string("save", "")
		else
			back_off(status, reply)
		end
	end)
end

--- After a lost epoch this precedes `open`: a daemon that still has the world knows it better
--- than the stored save does, and one that has not gets the stored save back.
local function fetch_save()
	next_save_s = time_s + settings.save_every_s
	post("save", {epoch = epoch}, function(status, reply)
		if status == HTTP_OK and type(reply.save) == "string" then
			storage:set_string("save", reply.save)
		elseif status ~= HTTP_NOT_FOUND and status ~= HTTP_CONFLICT then
			return back_off(status, reply)
		end
		epoch_was_lost = false
	end)
end

--- A daemon that has lost the map has lost the epoch too, so this follows every `open`.
local function send_map()
	local sent = map
	sent.epoch = epoch
	post("map", sent, function(status, reply)
		if status == HTTP_CONFLICT or status == HTTP_NOT_FOUND then
			epoch, epoch_was_lost = nil, true
		elseif status == HTTP_OK or status == HTTP_BAD_REQUEST or status == HTTP_TOO_LARGE then
			is_map_due = map ~= sent
			if status ~= HTTP_OK then
				link.warn("the map was refused: " .. (reply.error and reply.error.message or "it is too large"))
			end
		else
			back_off(status, reply)
		end
	end)
end

local function send_override()
	local body = overrides[1].body
	body.epoch, overrides[1].is_due = epoch, false
	post("override", body, function(status, reply)
		if status == HTTP_CONFLICT or status == HTTP_NOT_FOUND then
			epoch, epoch_was_lost = nil, true
		elseif status == HTTP_OK or status == HTTP_BAD_REQUEST then
			table.remove(overrides, 1)
			if status ~= HTTP_OK then
				link.warn("the override was refused: " .. (reply.error and reply.error.message or "no reason"))
			end
		else
			back_off(status, reply)
		end
	end)
end

---@param reply table
---@param game Game
local function take_reply(reply, game)
	if trouble then
		minetest.log("action", ("[director] directed by %s as world %s"):format(settings.url, settings.world))
	end
	trouble, meters, retry_s = nil, {}, RETRY_FIRST_S
	for _, player in ipairs(reply.players or {}) do
		meters[player.id] = player
	end
	for _, text in ipairs(reply.warnings or {}) do
		link.warn(text)
	end
	for _, command in ipairs(reply.commands or {}) do
		if command.id > handled then
			handled = command.id
			if command.expires >= time_s then
				game.obey(command)
			end
		end
	end
end

---@param game Game
local function send_frame(game)
	local frame = game.describe()
	drop_events(function(queued) return time_s - queued.time_s > EVENT_LIFE_S end)
	seq = seq + 1
	frame.epoch, frame.seq, frame.time, frame.ack, frame.events = epoch, seq, time_s, handled, {}
	for i, queued in ipairs(events) do
		frame.events[i] = queued.event
	end
	while overrides[1] and time_s - overrides[1].time_s > EVENT_LIFE_S do
		table.remove(overrides, 1)
	end
	local last_sent, overrides_before = last_event, #overrides
	next_request_s = math.max(next_request_s + settings.frame_every_s, time_s)
	post("frames", frame, function(status, reply)
		if status == HTTP_OK and reply.epoch == epoch then
			drop_events(function(queued) return queued.event.id <= last_sent end)
			for i = 1, overrides_before do
				overrides[i].is_due = true
			end
			take_reply(reply, game)
		elseif status == HTTP_CONFLICT then
			epoch, epoch_was_lost = nil, true
		else
			back_off(status, reply)
		end
	end)
end

---@param elapsed_s number
---@param game Game
function link.step(elapsed_s, game)
	time_s = time_s + elapsed_s
	if in_flight then
		poll()
	end
	if not http or in_flight or time_s < next_request_s then
		return
	elseif epoch_was_lost or (epoch and not trouble and time_s >= next_save_s) then
		fetch_save()
	elseif epoch and is_map_due then
		send_map()
	elseif epoch and overrides[1] and overrides[1].is_due then
		send_override()
	elseif epoch then
		send_frame(game)
	else
		open()
	end
end

--- Queues an event, which is sent with each frame until the daemon has taken it.
---@param event table with `type` and that type's fields
function link.report(event)
	assert(type(event) == "table" and type(event.type) == "string", "an event is a table with a type")
	local written, problem = minetest.write_json(event)
	assert(written, problem)
	last_event = last_event + 1
	event = table.copy(event)
	event.id = last_event
	table.insert(events, {event = event, time_s = time_s})
	if #events > EVENTS_MAX then
		table.remove(events, 1)
	end
end

--- It is sent after the next frame, so the daemon knows the players and events that came before it.
---@param override table with `action` and that action's arguments
function link.send_override(override)
	assert(type(override) == "table" and type(override.action) == "string",
		"an override is a table with an action")
	assert(minetest.write_json(override))
	if #overrides < EVENTS_MAX then
		table.insert(overrides, {body = table.copy(override), time_s = time_s})
	else
		link.warn("too many overrides are waiting, so one is dropped")
	end
end

---@param new_map table with the keys of `map` in directord.json(5); an empty one restores the config's
function link.set_map(new_map)
	assert(type(new_map) == "table", "director.set_map takes a table")
	assert(minetest.write_json(new_map))
	map, is_map_due = table.copy(new_map), true
end

---@param player_name string
---@return Meters? meters nil while the daemon is away
function link.meters_of(player_name)
	return meters[player_name]
end

---@return boolean online
---@return string? reason why not
function link.is_online()
	return trouble == nil, trouble
end

---@return string[]
function link.warnings()
	return warnings
end

-- No step follows a shutdown, so this is the one place that waits.
minetest.register_on_shutdown(function()
	if epoch and not trouble then
		fetch_save()
		local deadline_us = minetest.get_us_time() + SHUTDOWN_WAIT_US
		while in_flight and minetest.get_us_time() < deadline_us do
			poll()
		end
	end
end)

return link
