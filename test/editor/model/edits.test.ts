import { describe, expect, test } from "vitest";
import { defineComponent } from "../../../src/entry/components.js";
import { captureIdleGraph } from "../../../src/persistence/capture.js";
import { codeOf, edit, Fuse, HERE, managerOf, Relay } from "./fixture.js";

describe("editing a file", () => {
  test("changes the running manager, and keeps the objects of what it leaves alone", () => {
    const { edits, relays, link, live, view } = edit();
    const [a, b] = relays(2);
    link(a, b);
    const before = view();
    edits.configure(a, { gain: 3, limit: 0.3 });
    live(a).send("take", 2);
    expect(live(b).data.heard).toEqual([6]);
    expect(view().nodes[0].config).toEqual({ gain: 3, limit: 0.3, peer: null, note: "" });
    expect(view().nodes[1]).toBe(before.nodes[1]);
    expect(view().wires).toBe(before.wires);
    expect(view().definitions).toBe(before.definitions);
    expect(view().undo).toBe("Configure Relay");
  });

  test("a wire from a signal brings a constant, which a copy keeps and a composite refuses", () => {
    const { edits, relays, live, view, manager, group } = edit();
    const [fuse, [relay]] = [edits.add("Fuse", HERE), relays(1)];
    const wire = edits.connect({ from: fuse, output: "bang", to: relay, input: "take" });
    expect(view().wires[0].value).toBe(0);
    edits.changeWire(wire, { value: 7, once: true });
    expect(codeOf(() => edits.changeWire(wire, { value: undefined }))).toBe("type-mismatch");
    expect(codeOf(() => group([fuse, relay], "Bomb"))).toBe("bad-edit");
    edits.paste(edits.copy([fuse, relay]), HERE);
    const options = { value: 7, once: true };
    expect(captureIdleGraph(manager)).toMatchObject({ version: 2, connections: [options, options] });
    for (let tick = 0; tick < 60; tick++) manager.tick();
    expect(live(relay).data.heard).toEqual([7]);
  });

  test("a refusal says why, and changes nothing", () => {
    const start = () => {
      throw new Error("no start");
    };
    const { edits, relays, link, view, manager } = edit(
      managerOf(undefined, [Relay, defineComponent({ name: "Dud", start })]),
    );
    const [a, b] = relays(2);
    const wire = link(a, b);
    const before = view();
    expect(edits.refusal({ from: a, output: "state", to: b, input: "take" })).toMatch(/emits string, but .* double/);
    expect(edits.refusal({ from: a, output: "give", to: b, input: "take" })).toMatch(/already/);
    expect(edits.refusal({ from: a, output: "give", to: b, input: "poke" })).toBeUndefined();
    expect(codeOf(() => edits.configure(a, { limit: 10 }))).toBe("out-of-range");
    expect(codeOf(() => edits.configure(a, { peer: "99" }))).toBe("bad-value");
    expect(codeOf(() => edits.changeWire(wire, { when: "asleep" }))).toBe("unknown-state");
    expect(codeOf(() => edits.add("Rely", HERE))).toBe("unknown-type");
    expect(codeOf(() => edits.add("Dud", HERE))).toBe("no start");
    expect(codeOf(() => edits.paste("hello", HERE))).toBe("bad-edit");
    expect(view()).toBe(before);
    expect(manager.components).toHaveLength(2);
  });

  test("undoing a deletion brings back the references to a node, and the order of delivery", () => {
    const { edits, relays, link, live, view, session } = edit();
    const [source, doubler, plain, sink] = relays(4);
    edits.configure(doubler, { gain: 2 });
    edits.configure(sink, { peer: doubler });
    for (const middle of [doubler, plain]) link(source, middle);
    for (const middle of [doubler, plain]) link(middle, sink);
    session.select([doubler, sink]);
    edits.remove([doubler]);
    expect(view().nodes.at(-1)!.config.peer).toBeNull();
    expect(session.selection.get()).toEqual([sink]);
    edits.undo();
    live(source).send("take", 1);
    expect(live(sink).data.heard).toEqual([2, 1]);
    expect(live(sink).config.peer).toBe(live(doubler));
  });

  test("a run is a trial: neither a save nor a reset keeps it", () => {
    const { edits, relays, live, manager, session, view } = edit();
    const [relay] = relays(1);
    const fuse = edits.add("Fuse", HERE);
    edits.configure(fuse, { seconds: 0.5 });
    const authored = session.authored();
    expect(authored.pending).toEqual([{ ticks: 30, component: Number(fuse), timer: "burn" }]);
    live(relay).send("take", 1);
    for (let tick = 0; tick < 30; tick++) manager.tick();
    expect(live(fuse)).toBeUndefined();
    expect(view().nodes).toHaveLength(2);
    expect(session.authored()).toEqual(authored);
    session.debug.reset!();
    expect(captureIdleGraph(manager)).toEqual(authored);
  });

  test("a loaded node starts again with a new config, unless it was saved in mid-flight", () => {
    const remainingAfterEdit = (ticks) => {
      const original = managerOf();
      original.create(Fuse);
      for (let tick = 0; tick < ticks; tick++) original.tick();
      const { edits, live, session } = edit(managerOf(captureIdleGraph(original)));
      edits.configure("1", { seconds: 5 });
      const edited = [live("1").remaining("burn"), session.authored().pending[0].ticks];
      edits.undo();
      return [...edited, live("1").remaining("burn")];
    };
    expect(remainingAfterEdit(0)).toEqual([5, 300, 1]);
    expect(remainingAfterEdit(30)).toEqual([0.5, 30, 0.5]);
  });

  test("positions come from the host and go back to it; a first layout is no step", () => {
    const manager = managerOf();
    manager.create(Relay);
    manager.create(Relay);
    const heard: boolean[] = [];
    const layout = { nodes: { 1: { x: 5, y: 6 }, 2: { x: "far" } }, composites: {} };
    const { edits, view, session } = edit(manager, { layout, edited: ({ layoutOnly }) => heard.push(layoutOnly) });
    expect(view().nodes.map((node) => node.position)).toEqual([{ x: 5, y: 6 }, undefined]);
    edits.configure("1", { gain: 2 });
    edits.move(new Map([["2", HERE]]), { undoable: false });
    edits.undo();
    expect(view().undo).toBeUndefined();
    expect(session.layout().nodes).toEqual({ 1: { x: 5, y: 6 }, 2: HERE });
    expect(heard).toEqual([false, true, false]);
  });
});

describe("the clipboard", () => {
  test("copies values exactly, with the wires and references among the nodes", () => {
    const { edits, relays, link, view } = edit();
    const [a, b, outside] = relays(3);
    link(a, b);
    link(b, outside);
    edits.configure(a, { peer: b, gain: NaN, note: "\0NaN" });
    edits.configure(b, { peer: outside, gain: -0 });
    const text = edits.copy([a, b]);
    const [c, d] = edits.paste(text, { x: 10, y: 20 });
    expect(view().nodes.slice(3)).toMatchObject([
      { config: { peer: d, gain: NaN, note: "\0NaN" }, position: { x: 10, y: 20 } },
      { config: { peer: outside, gain: -0 }, position: { x: 110, y: 20 } },
    ]);
    expect(view().wires.slice(2)).toMatchObject([{ from: c, to: d }]);

    const other = edit();
    other.relays(3);
    other.edits.paste(text, HERE);
    expect(other.view().nodes.at(-1)!.config.peer).toBeNull();
  });

  test("takes composites along to another file", () => {
    const { edits, relays, group } = edit();
    const text = edits.copy([group([group(relays(2), "Inner")], "Outer")]);
    const other = edit();
    const [key] = other.edits.paste(text, HERE);
    expect(Object.keys(other.live(key).parts.inner.parts)).toEqual(["relay", "relay2"]);
    other.edits.undo();
    expect(other.session.authored().composites).toEqual([]);
  });
});

test("placeholders lose nothing, through deletion, undo and copying", () => {
  const full = edit();
  const fuse = full.edits.add("Fuse", HERE);
  const [relay] = full.relays(1);
  full.edits.connect({ from: fuse, output: "bang", to: relay, input: "poke" });
  full.group([full.edits.add("Fuse", HERE)], "Bomb");
  const saved = full.session.authored();

  const { edits, view, session } = edit(managerOf(saved, [Relay]));
  const keys = view().nodes.map((node) => node.key);
  expect(view().nodes.map((node) => node.placeholder)).toEqual([true, false, true]);
  expect(codeOf(() => edits.configure(fuse, {}))).toBe("unknown-type");
  edits.remove(keys);
  edits.undo();
  expect(session.authored()).toEqual(saved);

  edits.paste(edits.copy(keys), HERE);
  const reopened = managerOf(session.authored(), [Relay, Fuse]);
  expect(reopened.components.map((each) => each.type)).toEqual(["Fuse", "Relay", "Bomb", "Fuse", "Relay", "Bomb"]);
  expect(reopened.connections).toHaveLength(2);
});

describe("editing a game", () => {
  const clock = { paused: false, pause() {}, resume() {}, step() {} };

  test("follows the game, and an undo takes back only the edit", () => {
    const manager = managerOf();
    const [a, b] = [manager.create(Relay), manager.create(Relay)];
    const changes: any[] = [];
    const edited = (made) => changes.push(...made.changes);
    const { edits, link, view, session } = edit(manager, { clock, edited, name: ({ id }) => `relay${id}` });
    link("1", "2");
    edits.configure("1", { gain: 5 });
    expect(changes).toMatchObject([{ kind: "connect" }, { kind: "configure", config: { gain: 5 } }]);

    manager.connect(a, "give", manager.create(Relay), "take");
    manager.reconfigure(a, { note: "the game's" });
    manager.remove(b);
    session.refresh();
    expect(view().nodes.map((node) => node.name)).toEqual(["relay1", "relay3"]);
    const still = view();
    session.refresh();
    expect(view()).toBe(still);

    for (const step of ["undo", "undo", "redo"]) edits[step]();
    expect(a.config).toMatchObject({ gain: 1, note: "the game's" });
    expect(manager.connections.map((wire) => wire.to.id)).toEqual([3]);
    expect(session.debug.reset).toBeUndefined();
  });

  test("a node keeps its key when the game makes it again", () => {
    const manager = managerOf();
    const { edits, relays, link, live, view, session } = edit(manager, {
      clock,
      create: (type, config) => manager.create(type, config),
    });
    const [a, b] = relays(2);
    link(a, b);
    edits.remove([b]);
    edits.undo();
    session.refresh();
    live(a).send("take", 4);
    expect(live(b).data.heard).toEqual([4]);
    expect(view().nodes.map((node) => node.key)).toEqual([a, b]);
    expect(session.keyOf(live(b))).toBe(b);
  });

  test("honours the host's locks", () => {
    const manager = managerOf();
    manager.create(Relay);
    manager.create(Relay);
    const locked = ({ id }) => (id === 1 ? "No name." : undefined);
    const { edits } = edit(manager, { clock, locked, fixed: "Use the map." });
    expect(edits.refusal({ from: "1", output: "give", to: "2", input: "take" })).toBe("No name.");
    expect(codeOf(() => edits.configure("1", { gain: 2 }))).toBe("locked");
    expect(codeOf(() => edits.remove(["2"]))).toBe("locked");
    expect(codeOf(() => edits.add("Relay", HERE))).toBe("locked");
    expect(codeOf(() => edits.configure("2", { gain: 2 }))).toBeUndefined();
  });
});
