import { State } from "guff";

const EVENTS = ["onLoad", "onEnter", "onExit", "onPause", "onResume", "onTick"];

/** Makes state classes that write "name.event" to one log, and "name.released" when their scope ends. */
export function stateLog() {
  const log = [];

  function logged(handlers = {}, Base = State) {
    class Logged extends Base {
      constructor(context) {
        super(context);
        this.scope.defer(() => log.push(`${this.name}.released`));
        if (handlers.states) this.states = handlers.states;
      }
    }
    for (const event of EVENTS) {
      Logged.prototype[event] = function (...args) {
        log.push(`${this.name}.${event.slice(2).toLowerCase()}`);
        return handlers[event]?.apply(this, args);
      };
    }
    return Logged;
  }

  return { logged, takeLog: () => log.splice(0).join(" ") };
}

export function deferred() {
  let resolve;
  const promise = new Promise((settle) => (resolve = settle));
  return { promise, resolve };
}
