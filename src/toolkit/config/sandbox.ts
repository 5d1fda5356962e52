import { LIMITS } from "../../core/limits.js";
import type { KeyPath, Table } from "./check-config.js";

/** What the worker posts, as JSON. */
export type SandboxMessage =
  | { kind: "line"; line: number }
  | { kind: "print"; line: number; text: string }
  | { kind: "unset"; line: number; name: string }
  | { kind: "error"; text: string }
  | { kind: "bad-value"; path: KeyPath; text: string }
  | { kind: "done"; globals: Table | []; returned?: unknown };

// Keeps the file's own functions away from anything but Lua's pure libraries.
const ENVIRONMENT = String.raw`
local library = {}
for name in ([[assert collectgarbage coroutine error getmetatable ipairs math next pairs pcall rawequal rawget rawlen
  rawset select setmetatable string table tonumber tostring type utf8 xpcall _VERSION]]):gmatch("%S+") do
  library[name] = _G[name]
end
string.dump = nil

local globals = { video = {}, volume = {}, bindings = {}, sensitivity = {}, sources = {}, game = {} }
library._G = globals
function library.load(chunk, name, _, environment) return load(chunk, name, "t", environment or globals) end

local notesLeft = 100
local function note(kind, field, text)
  if notesLeft == 0 then return end
  notesLeft = notesLeft - 1
  send(kind, { line = debug.getinfo(3, "l").currentline, [field] = sub(text, 1, 1000) })
end

function library.print(...)
  local words = pack(...)
  for index = 1, words.n do words[index] = tostring(words[index]) end
  note("print", "text", concat(words, " "))
end

setmetatable(globals, { __index = function(_, name)
  if library[name] == nil and type(name) == "string" then note("unset", "name", name) end
  return library[name]
end })
`;

const JSON_WRITER = String.raw`
local format, gsub, sub, byte = string.format, string.gsub, string.sub, string.byte
local concat, pack, sort, numberType, utf8Length = table.concat, table.pack, table.sort, math.type, utf8.len
local path, open, valuesLeft = {}, {}, ${LIMITS.configValues}

local function refuse(text) error({ refusal = text }) end
local function escape(character) return format("\\u%04x", byte(character)) end

-- Bytes that are not UTF-8, as from "\233", count as Latin-1.
local function quote(text)
  return '"' .. gsub(text, utf8Length(text) and '[%c"\\]' or '[%c"\\\128-\255]', escape) .. '"'
end

local function writeNumber(value)
  if value ~= value then refuse("is not a number (NaN)") end
  if numberType(value) == "integer" and (value > 2^53 or value < -2^53) then
    refuse("is too large a whole number to keep exactly; write it in quotes")
  end
  return (gsub(format("%.17g", value), "inf", "1e999"))
end

-- A table's own fields, and those that it inherits from other tables.
local function fieldsOf(value)
  local fields, count = {}, 0
  for _ = 1, ${LIMITS.configDepth} do
    for key, field in next, value do
      if fields[key] == nil then fields[key], count = field, count + 1 end
    end
    local metatable = debug.getmetatable(value)
    value = metatable and rawget(metatable, "__index")
    if type(value) ~= "table" then break end
  end
  return fields, count
end

local write
local function writeField(key, value)
  path[#path + 1] = key
  local text = write(value)
  path[#path] = nil
  return text
end

local function writeTable(value)
  local fields, count = fieldsOf(value)
  local parts, length = {}, 0
  while fields[length + 1] ~= nil do length = length + 1 end
  if length == count then
    for index = 1, length do parts[index] = writeField(index, fields[index]) end
    return "[" .. concat(parts, ",") .. "]"
  end
  for key, field in next, fields do
    if type(key) ~= "string" and type(key) ~= "number" then refuse("has a " .. type(key) .. " for a key") end
    local name = tostring(key)
    if name ~= key and fields[name] ~= nil then refuse("has the key " .. name .. " as a number and as text") end
    parts[#parts + 1] = quote(name) .. ":" .. writeField(name, field)
  end
  sort(parts)
  return "{" .. concat(parts, ",") .. "}"
end

function write(value)
  valuesLeft = valuesLeft - 1
  if valuesLeft < 0 then refuse("goes over the limit of ${LIMITS.configValues} values") end
  local kind = type(value)
  if kind == "string" then return quote(value) end
  if kind == "number" then return writeNumber(value) end
  if kind == "boolean" then return value and "true" or "false" end
  if kind ~= "table" then refuse("is a " .. kind .. ", which cannot be a setting; keep helpers in local variables") end
  if open[value] then refuse("contains itself") end
  if #path > ${LIMITS.configDepth} then refuse("is more than ${LIMITS.configDepth} tables deep") end
  open[value] = true
  local text = writeTable(value)
  open[value] = nil
  return text
end

local function send(kind, message)
  message.kind = kind
  path, open, valuesLeft = {}, {}, ${LIMITS.configValues}
  post(write(message))
end
`;

// The worker may be stopped at any moment, so it tells where it is as it goes: each line when first reached, and a
// sample every million instructions. Watching lines is slow, so a file that computes much is only sampled.
const RUN = String.raw`
local seen, watchesLeft = {}, 200000
local function watch(event, line)
  watchesLeft = watchesLeft - 1
  if watchesLeft == 0 then debug.sethook(watch, "", 1000000) end
  if event == "line" and seen[line] then return end
  local place = debug.getinfo(2, "Sl")
  if place.source ~= "=config" then return end
  seen[place.currentline] = true
  post('{"kind":"line","line":' .. place.currentline .. "}")
end

local function describe(problem)
  local text = tostring(problem)
  if sub(text, 1, 7) == "config:" then return text end
  for level = 2, 20 do
    local place = debug.getinfo(level, "Sl")
    if place and place.source == "=config" then return "config:" .. place.currentline .. ": " .. text end
  end
  return text
end

post('{"kind":"line","line":1}')
local chunk, problem = load(source, "=config", "t", globals)
if not chunk then return send("error", { text = sub(problem, 1, 1000) }) end
debug.sethook(watch, "l", 1000000)
local succeeded, returned = xpcall(chunk, describe)
debug.sethook()
if not succeeded then return send("error", { text = sub(returned, 1, 1000) }) end

local values = {}
for name, value in next, globals do
  if type(value) ~= "function" then values[name] = value end
end
local sent, failure = pcall(send, "done", { globals = values, returned = returned })
if sent then return end
if type(failure) ~= "table" then return send("error", { text = failure }) end
send("bad-value", { path = { table.unpack(path, 2) }, text = failure.refusal })
`;

/** The Lua program that runs the text in its global `source`, and reports through its global `post`. */
export const SANDBOX = JSON_WRITER + ENVIRONMENT + RUN;
