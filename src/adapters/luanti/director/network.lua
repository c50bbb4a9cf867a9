-- What in the server's own set-up keeps it from the daemon. A mod cannot change these for one request.
local settings = ...

local network = {}

local scheme, authority = settings.url:lower():match("^(%a+)://([^/]+)")
local host = authority:match("^%[(.*)%]") or authority:match("^[^:]*")
local is_loopback = host == "localhost" or host == "::1" or host:match("^127%.%d+%.%d+%.%d+$") ~= nil

---@param ... string names of environment variables, in the order in which libcurl reads them
---@return string? name the first that is set
---@return string? value
local function first_set(...)
	for _, name in ipairs({...}) do
		if (os.getenv(name) or "") ~= "" then
			return name, os.getenv(name)
		end
	end
end

---@return boolean
local function is_exempt_from_proxy()
	local hosts = select(2, first_set("no_proxy", "NO_PROXY")) or ""
	for entry in hosts:lower():gmatch("[^,%s]+") do
		if entry == host then
			return true
		end
	end
	return hosts == "*"
end

--- A proxy would be handed the token, and its loopback is not this machine's.
---@return string? problem
function network.proxy_problem()
	local variable = first_set(scheme .. "_proxy") or scheme == "https" and first_set("HTTPS_PROXY")
		or first_set("all_proxy", "ALL_PROXY")
	if variable and is_loopback and not is_exempt_from_proxy() then
		return ("nothing is sent, because %s would take it to a proxy; add %s to no_proxy, and restart")
			:format(variable, host)
	end
end

--- The engine makes every request from its bind_address, so the daemon's address must be of that family.
---@return string hint to follow "no answer from URL"; it may be empty
function network.hint()
	local bound = minetest.settings:get("bind_address") or ""
	local is_ipv4, is_ipv6 = host:match("^[%d.]+$"), host:find(":")
	if bound:find(":") and is_ipv4 then
		return (" (with bind_address = %s, Luanti reaches only IPv6 addresses: run directord -l '[::1]:7420', "
			.. "and set director.url = http://[::1]:7420)"):format(bound)
	elseif bound:match("^[%d.]+$") and is_ipv6 then
		return (" (with bind_address = %s, Luanti reaches only IPv4 addresses)"):format(bound)
	end
	return ""
end

return network
