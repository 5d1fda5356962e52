import { expect, test } from "vitest";
import { Emitter, NamedEmitter } from "../../src/core/emitter.js";

test("a listener removed during an emit is not called, and one that is added waits for the next", () => {
  const emitter = new Emitter<number>();
  const heard = [];
  const first = emitter.on(() => {
    first.dispose();
    second.dispose();
    emitter.on((value) => heard.push(`added ${value}`));
  });
  const second = emitter.on((value) => heard.push(`second ${value}`));
  emitter.on((value) => heard.push(`third ${value}`));
  emitter.emit(1);
  emitter.emit(2);
  expect(heard).toEqual(["third 1", "third 2", "added 2"]);
});

test("a function that listens twice has two subscriptions", () => {
  const emitter = new Emitter();
  let calls = 0;
  const { dispose } = [1, 2].map(() => emitter.on(() => calls++))[0];
  dispose();
  dispose();
  emitter.emit();
  expect(calls).toBe(1);
});

test("a listener that throws does not stop the others", () => {
  const heard = [];
  const [throwing, reporting] = [new Emitter(), new Emitter((error) => heard.push(error.message))];
  for (const emitter of [throwing, reporting]) {
    emitter.on(() => expect.unreachable("broken"));
    emitter.on(() => heard.push("next"));
  }
  expect(() => throwing.emit()).toThrow("broken");
  reporting.emit();
  expect(heard).toEqual(["next", expect.stringContaining("broken"), "next"]);
});

test("an unknown event is named with the nearest match", () => {
  const events = new NamedEmitter("A door", ["opened"]);
  expect(() => events.on("opend", () => {})).toThrow('A door has no event "opend". Did you mean "opened"?');
});
