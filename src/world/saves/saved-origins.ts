import type { SavedComponent, SavedConnection, SavedRecord } from "../../components/saved-graph.js";
import { GuffError } from "../../core/errors.js";
import { getOwn } from "../../core/records.js";
import { damaged } from "../../persistence/refusals.js";
import { isSameValue, type Origin, type Origins, type Start, type StartPlace } from "../map/origins.js";
import type { PlaceState } from "../place-state.js";
import { check, readTriple, readWireOptions } from "./document.js";
import { captureValues, readValues, restoreValues, type SavedValues } from "./plain-values.js";

// In a file, an origin holds only the config, data and place that differ from its entity's present ones.

/** The entities as the same save has them. */
export interface Present {
  readonly components: ReadonlyMap<number, SavedComponent>;
  readonly places: ReadonlyMap<number, PlaceState>;
}

export function writeOrigins({ hash, players, values, entities, wires }: Origins, present: Present): object {
  const written = entities.map((origin) => writeOrigin(origin, present));
  return { hash, players, ...captureFirstValues(values), entities: written, wires };
}

/** The game may since have replaced what it could not have saved. */
function captureFirstValues(values: Record<string, unknown>): SavedValues {
  try {
    return captureValues(values);
  } catch (error) {
    if (error instanceof GuffError) return { values: {} };
    throw error;
  }
}

function writeOrigin(origin: Origin, { components, places }: Present): object {
  const { id, idInMap, type, name, place, drawnAt, brush, config, starts, leftAtStart } = origin;
  const identity = { id, ...(idInMap !== id && { idInMap }), type, name, place, drawnAt, brush };
  const component = components.get(id);
  if (!component) return { ...identity, ...(leftAtStart && { leftAtStart }) };
  const changes = starts?.map((start) => ({
    ...start,
    data: differences(start.data, components.get(start.id)?.data),
    place: differences(start.place, places.get(start.id)),
  }));
  return { ...identity, config: differences(config, component.config), ...(changes && { starts: changes }) };
}

function differences(before: object, now: object = {}): object {
  const differs = ([key, value]: [string, unknown]) => !isSameValue(value, getOwn(now as SavedRecord, key));
  return Object.fromEntries(Object.entries(before).filter(differs));
}

export function readOrigins(value: unknown, place: string, present: Present): Origins {
  const record = check.record(value, place);
  const entities = readList(record.entities, `${place}.entities`, (item, at) => readOrigin(item, at, present));
  const players = check.count(record.players, `${place}.players`);
  if (players > entities.length) throw damaged(`${place}.players`, "there are more players than entities.");
  return {
    hash: check.text(record.hash, `${place}.hash`),
    players,
    values: restoreValues(readValues(record, `${place}.`)),
    entities,
    wires: readList(record.wires, `${place}.wires`, readWire),
  };
}

function readList<T>(value: unknown, place: string, read: (item: Record<string, unknown>, place: string) => T): T[] {
  return check.list(value, place).map((item, index) => {
    const at = `${place}[${index}]`;
    return read(check.record(item, at), at);
  });
}

function readOrigin(record: Record<string, unknown>, place: string, present: Present): Origin {
  const id = check.count(record.id, `${place}.id`);
  const config = check.record(record.config ?? {}, `${place}.config`) as SavedRecord;
  const origin: Origin = {
    id,
    idInMap: check.count(record.idInMap ?? id, `${place}.idInMap`),
    type: check.text(record.type, `${place}.type`),
    name: check.text(record.name, `${place}.name`),
    place: check.text(record.place, `${place}.place`),
    drawnAt: readTriple(record.drawnAt, `${place}.drawnAt`),
    brush: check.count(record.brush, `${place}.brush`),
    config: { ...present.components.get(id)?.config, ...config },
    leftAtStart: check.flag(record.leftAtStart ?? false, `${place}.leftAtStart`),
  };
  if (record.starts === undefined) return origin;
  return { ...origin, starts: readList(record.starts, `${place}.starts`, (item, at) => readStart(item, at, present)) };
}

function readStart(record: Record<string, unknown>, place: string, { components, places }: Present): Start {
  const id = check.count(record.id, `${place}.id`);
  const timers = check.record(record.timers, `${place}.timers`) as Start["timers"];
  for (const ticks of Object.values(timers)) check.count(ticks, `${place}.timers`);
  const now = places.get(id);
  return {
    id,
    state: check.text(record.state, `${place}.state`),
    data: { ...components.get(id)?.data, ...(check.record(record.data, `${place}.data`) as SavedRecord) },
    timers,
    place: now ? readPlace({ ...now, ...check.record(record.place, `${place}.place`) }, `${place}.place`) : {},
  };
}

function readPlace({ position, angles, solid, visible }: Record<string, unknown>, place: string): StartPlace {
  return {
    position: readTriple(position, `${place}.position`),
    angles: readTriple(angles, `${place}.angles`),
    solid: check.flag(solid, `${place}.solid`),
    visible: check.flag(visible, `${place}.visible`),
  };
}

function readWire({ from, output, to, input, ...options }: Record<string, unknown>, place: string): SavedConnection {
  return {
    from: check.count(from, `${place}.from`),
    output: check.text(output, `${place}.output`),
    to: check.count(to, `${place}.to`),
    input: check.text(input, `${place}.input`),
    ...readWireOptions(options, place),
  };
}
