-- The conversation with the daemon: one request in flight, polled so that no step ever waits.
local http, settings, storage, network = ...

local TIMEOUT_S = 3
local RETRY_FIRST_S, RETRY_MAX_S = 0.5, 8 -- the engine logs an error for each failed request
local SHUTDOWN_WAIT_US = 1e6
local EVENTS_MAX, OFFLINE_EVENTS_MAX, ERRANDS_MAX = 4096, 256, 256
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
---@field describe fun(may_be_partial: boolean): table a frame's players, npcs, items, values and spawn points
---@field obey fun(command: table)

---@alias OnAnswer fun(status: integer, reply: table, text: string)

--- A request that waits for the next frame, so that the daemon knows all that came before it.
---@class Errand
---@field send fun()
---@field time_s number
---@field is_due boolean?

local link = {}

local time_s, next_request_s, next_save_s = 0, 0, 0
local epoch ---@type string?
local retry_s = RETRY_FIRST_S
local past_epochs = {} ---@type table<string, boolean>
local recovery ---@type fun()? what must be done before the world is opened again
local loss_listeners = {} ---@type fun(has_save: boolean)[]
local open_options = {}
local is_closed, was_frame_taken = false, false
local seq, handled, last_event = 0, 0, 0
local events = {} ---@type {event: table, time_s: number}[]
local errands = {} ---@type Errand[]
local map ---@type table?
local is_map_due = false
local in_flight ---@type {handle: integer, on_answer: OnAnswer}?
local meters = {} ---@type table<string, Meters>
local warnings = {} ---@type string[]
local trouble = "not connected yet" ---@type string?

local obstacle = not http and 'add "director" to secure.http_mods in minetest.conf, and restart'
	or network.proxy_problem()
if obstacle then
	trouble = obstacle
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
	local reason = "no answer from " .. settings.url .. network.hint()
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

---@param route string one of the world's, or "" for the world itself, or a whole path
---@param body table? nil for a GET
---@param on_answer OnAnswer
local function send(route, body, on_answer)
	local path = route:sub(1, 1) == "/" and route
		or ("/v1/worlds/%s/%s"):format(settings.world, route):gsub("/$", "")
	local handle = http.fetch_async({
		url = settings.url .. path,
		method = body and "POST" or "GET",
		data = body and (next(body) and minetest.write_json(body) or "{}"),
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
		on_answer(result.succeeded and result.code or 0, reply or {}, result.data)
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

local function end_epoch()
	if epoch then
		past_epochs[epoch] = true
	end
	epoch, was_frame_taken = nil, false
	for _, errand in ipairs(errands) do
		errand.is_due = false
	end
end

---@param reply table a refusal
---@return string
local function message_of(reply)
	return type(reply.error) == "table" and reply.error.message or "no reason is given"
end

local function open()
	local options = table.copy(open_options)
	options.save = storage:get("save")
	send("open", options, function(status, reply)
		local refused = status == HTTP_TOO_LARGE and options.save and "save"
			or status == HTTP_BAD_REQUEST and type(reply.error) == "table" and reply.error.path
		if status == HTTP_OK and type(reply.epoch) == "string" then
			epoch, seq, handled, is_map_due = reply.epoch, 0, 0, map ~= nil
			next_save_s = time_s + settings.save_every_s
			open_options = {difficulty = open_options.difficulty}
			drop_events(function(queued) return queued.event.type == "command_failed" end)
		elseif refused == "save" then
			link.warn("the world's save is set aside: " .. message_of(reply))
			storage:set_string("refused_save", storage:get_string("save"))
			storage:set_string("save", "")
		elseif refused and open_options[refused] ~= nil then
			link.warn(("opening without %s: %s"):format(refused, message_of(reply)))
			open_options[refused] = nil
		else
			back_off(status, reply)
		end
	end)
end

---@param on_done fun()? runs unless the daemon is away
local function fetch_save(on_done)
	next_save_s = time_s + settings.save_every_s
	send("save", {epoch = epoch}, function(status, reply)
		if status == HTTP_OK and type(reply.save) == "string" then
			storage:set_string("save", reply.save)
		elseif status ~= HTTP_NOT_FOUND and status ~= HTTP_CONFLICT then
			return back_off(status, reply)
		end
		return on_done and on_done()
	end)
end

local function end_recovery()
	recovery = nil
	local has_save = storage:contains("save")
	link.warn("the daemon has lost the world's run; opening again with "
		.. (has_save and "the latest save" or "no save"))
	for _, listener in ipairs(loss_listeners) do
		listener(has_save)
	end
end

--- A daemon that has only begun a new epoch knows the world better than the stored save does.
--- One that is still in an epoch that the game has left, as after a failover and back, does not.
local function look_for_world()
	send("", nil, function(status, reply)
		if status == HTTP_OK and not past_epochs[reply.epoch] then
			recovery = function() fetch_save(end_recovery) end
		elseif status == HTTP_OK or status == HTTP_NOT_FOUND then
			end_recovery()
		else
			back_off(status, reply)
		end
	end)
end

--- Posts within the epoch. `on_answer` gets only a success, or a refusal that no retry would mend.
---@param route string
---@param body table
---@param on_answer fun(reply: table?) with nil for a refusal
local function post(route, body, on_answer)
	body.epoch = epoch
	send(route, body, function(status, reply)
		if status == HTTP_CONFLICT or status == HTTP_NOT_FOUND then
			end_epoch()
			recovery = look_for_world
		elseif status == HTTP_OK then
			on_answer(reply)
		elseif status == HTTP_BAD_REQUEST or status == HTTP_TOO_LARGE then
			link.warn(("the %s was refused: %s"):format(route, message_of(reply)))
			on_answer(nil)
		else
			back_off(status, reply)
		end
	end)
end

--- A daemon that has lost the map has lost the epoch too, so this follows every `open`.
local function send_map()
	local sent = map
	post("map", sent, function() is_map_due = map ~= sent end)
end

---@param route string
---@param body table
---@param on_success fun(reply: table)?
---@return fun() send
local function posting(route, body, on_success)
	return function()
		post(route, body, function(reply)
			table.remove(errands, 1)
			return reply and on_success and on_success(reply)
		end)
	end
end

---@param send_it fun() it must remove the errand once it is answered
local function add_errand(send_it)
	if #errands < ERRANDS_MAX then
		table.insert(errands, {send = send_it, time_s = time_s})
	else
		link.warn("too many overrides and other requests are waiting, so one is dropped")
	end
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
		if epoch and command.id > handled then -- a listener may call link.open
			handled = command.id
			if command.expires >= time_s then
				game.obey(command)
			end
		end
	end
end

---@param game Game
local function send_frame(game)
	local frame = game.describe(was_frame_taken)
	if not epoch then -- a listener has called link.open
		return
	end
	drop_events(function(queued) return time_s - queued.time_s > EVENT_LIFE_S end)
	seq = seq + 1
	frame.epoch, frame.seq, frame.time, frame.ack, frame.events = epoch, seq, time_s, handled, {}
	frame.partial, was_frame_taken = was_frame_taken and frame.partial or nil, false
	for i, queued in ipairs(events) do
		frame.events[i] = queued.event
	end
	while errands[1] and time_s - errands[1].time_s > EVENT_LIFE_S do
		table.remove(errands, 1)
	end
	local last_sent, errands_before = last_event, #errands
	next_request_s = math.max(next_request_s + settings.frame_every_s, time_s)
	send("frames", frame, function(status, reply)
		if status == HTTP_OK and reply.epoch == epoch then
			drop_events(function(queued) return queued.event.id <= last_sent end)
			for i = 1, errands_before do
				errands[i].is_due = true
			end
			was_frame_taken = true
			take_reply(reply, game)
		elseif status == HTTP_CONFLICT then
			end_epoch()
			recovery = look_for_world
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
	if obstacle or is_closed or in_flight or time_s < next_request_s then
		return
	elseif recovery then
		recovery()
	elseif not epoch then
		open()
	elseif not trouble and time_s >= next_save_s then
		fetch_save()
	elseif is_map_due then
		send_map()
	elseif errands[1] and errands[1].is_due then
		errands[1].is_due = false
		errands[1].send()
	else
		send_frame(game)
	end
end

--- Begins a new epoch. The world's stored save goes with it, unless the options replace or reset it.
---@param options {save: string?, reset: boolean?, seed: string|integer?, difficulty: number?}?
function link.open(options)
	options = options or {}
	assert(type(options) == "table" and type(options.save or "") == "string" and minetest.write_json(options),
		"director.open takes a table, which may have save, reset, seed and difficulty")
	if options.save or options.reset then
		storage:set_string("save", options.save or "")
		recovery = nil
	elseif epoch then -- the stored save may be some seconds old
		recovery = function() fetch_save(function() recovery = nil end) end
	end
	open_options = {reset = options.reset, seed = options.seed, difficulty = options.difficulty}
	if in_flight then
		in_flight.on_answer = function() end
	end
	end_epoch()
	is_closed, events, errands, meters = false, {}, {}, {}
	trouble = trouble or "opening the world again"
end

--- Stores a last save, and takes the world out of the daemon's memory. Nothing is sent until link.open.
function link.close()
	link.request_save(function() end)
	add_errand(posting("close", {}, function()
		end_epoch()
		is_closed, trouble, meters = true, "the world is closed", {}
	end))
end

---@param on_saved fun(save: string)
function link.request_save(on_saved)
	assert(type(on_saved) == "function", "director.request_save takes a function")
	add_errand(posting("save", {}, function(reply)
		storage:set_string("save", reply.save)
		on_saved(reply.save)
	end))
end

---@param route string one of the world's, such as "why", or "" for the world itself, or a whole path
---@param on_answer fun(status: integer, text: string) the status is 0 if nothing answered
---@param body table? with one, the request is a POST
function link.ask(route, on_answer, body)
	assert(type(route) == "string" and route:match("^[%w/._?=&%%-]*$") and type(on_answer) == "function"
		and (body == nil or type(body) == "table" and minetest.write_json(body)),
		'director.ask takes a route such as "why", a function, and perhaps a table')
	body = body and table.copy(body)
	add_errand(function()
		send(route, body, function(status, _, text)
			table.remove(errands, 1)
			on_answer(status, text)
		end)
	end)
end

---@param listener fun(has_save: boolean)
function link.register_on_epoch_lost(listener)
	assert(type(listener) == "function", "director.register_on_epoch_lost takes a function")
	table.insert(loss_listeners, listener)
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
	while #events > (trouble and OFFLINE_EVENTS_MAX or EVENTS_MAX) do
		table.remove(events, 1)
	end
end

---@param override table with `action` and that action's arguments
function link.send_override(override)
	assert(type(override) == "table" and type(override.action) == "string",
		"an override is a table with an action")
	assert(minetest.write_json(override))
	add_errand(posting("override", table.copy(override)))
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
