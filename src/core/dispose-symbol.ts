// Safari has no Symbol.dispose. This is the stand-in that compiled `using` declarations look for.
if (Symbol.dispose === undefined) Object.defineProperty(Symbol, "dispose", { value: Symbol.for("Symbol.dispose") });
