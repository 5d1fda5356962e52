import type { Service } from "../core/services.js";
import type { Fields, PropertyType, ShapeOf, ValueOf, ValuesOf } from "./types/property-type.js";

/** All that the compiler knows about a definition. The default stands for any. */
export interface Signature {
  config: Fields;
  data: Fields;
  inputs: Fields;
  outputs: Fields;
  state: string;
  /** The states that a `when` wire may name. For a composite, those of its parts. */
  trigger: string;
  parts: Readonly<Record<string, Signature>>;
}

/** A value with `readonly` taken off at every depth. */
export type MutableValue<Value> = Value extends Component | string | number | boolean | null
  ? Value
  : { -readonly [Key in keyof Value]: MutableValue<Value[Key]> };

/** A component's `data`, which its handlers may change in place. */
export type DataOf<F> = {
  -readonly [Name in keyof F]: unknown extends ValueOf<F[Name]> ? unknown : MutableValue<ValueOf<F[Name]>>;
};

/** The arguments that follow a slot's name: none for a signal. */
export type Payload<Type> = undefined extends ValueOf<Type> ? [value?: ValueOf<Type>] : [value: ValueOf<Type>];

/** A component's out-slots, with the slot "state" that all have. */
export type OutputsOf<S extends Signature> = S["outputs"] & { state: PropertyType<string, "string"> };

/** The in-slots that a wire of one type may end in. */
export type InputsFor<S extends Signature, Type> = {
  [Name in keyof S["inputs"] & string]: ShapeFits<ShapeOf<Type>, ShapeOf<S["inputs"][Name]>> extends true
    ? Name
    : never;
}[keyof S["inputs"] & string];

/** Whether an out-slot of one shape may be wired to an in-slot of another. */
export type ShapeFits<From, To> = string extends From | To ? true : [To] extends ["signal"] ? true : SameType<From, To>;
/** Whether two types are the same. */
export type SameType<A, B> = [A, B] extends [B, A] ? true : false;

/** A component, as seen from outside. */
export interface Component<S extends Signature = Signature> {
  /** Unique in its manager, never reused, and kept by saves. */
  readonly id: number;
  /** Its definition's name. */
  readonly type: string;
  /** "" if its definition has no states. */
  readonly state: S["state"];
  readonly config: ValuesOf<S["config"]>;
  readonly data: DataOf<S["data"]>;
  /** A composite's parts, by name. */
  readonly parts: { readonly [Name in keyof S["parts"]]: Component<S["parts"][Name]> };
  readonly removed: boolean;
  /** It came from a save, and its type is unknown. It does nothing, and saves back unchanged. */
  readonly placeholder: boolean;
  /** Never set: it lets the compiler check wires. */
  readonly signature?: S;
  /** Whether it is in any of these states. */
  is(...states: S["state"][]): boolean;
  /** Whether it is of a definition, or has that in its `with`. It narrows the type. */
  isA<Other extends Signature>(definition: {
    readonly name: string;
    readonly signature?: Other;
  }): this is Component<Other>;
  /** The type of an in-slot; undefined if it has none of that name. */
  inputType(input: string): PropertyType | undefined;
  /** The type of an out-slot; undefined if it has none of that name. */
  outputType(output: string): PropertyType | undefined;
  /** The seconds until a timer fires; undefined if it is not set. */
  remaining(timer: string): number | undefined;
  /** Sends a value to an in-slot. Outside a handler, all that follows from it has happened when this returns. */
  send<Name extends keyof S["inputs"] & string>(input: Name, ...value: Payload<S["inputs"][Name]>): void;
}

/** A component, as its own handlers see it. */
export interface Self<S extends Signature = Signature, Timer extends string = string> extends Component<S> {
  /** A function for each out-slot, which emits a value. */
  readonly out: { readonly [Name in keyof S["outputs"]]: (...value: Payload<S["outputs"][Name]>) => void };
  /** The wires from one of its out-slots, oldest first. */
  wiresFrom(output: keyof S["outputs"] & string): Connection[];
  /** Sends an out-slot's last value along one of its wires alone, after that wire's delay. */
  emitAlong(wire: Connection): void;
  /** Changes state. Entering the present state does nothing. */
  enter(state: S["state"]): void;
  /** Runs a timer's handler after some seconds, rounded up to whole ticks. It replaces a timer of that name. */
  after(seconds: number, timer: Timer): void;
  cancel(timer: Timer): void;
  /** A service that the manager was handed. */
  use<Value>(service: Service<Value>): Value;
  /** Removes the component, or the composite that it is part of. What it has emitted still arrives. */
  remove(): void;
}

/** For `connect`, and for a composite's wires. */
export interface WireOptions<State extends string = string> {
  /** The wire ignores emissions, and sends the slot's last value when its source changes into this state. */
  readonly when?: State;
  /** In seconds, rounded up to whole ticks. */
  readonly delay?: number;
  /** What the wire delivers, in place of what is emitted. Any out-slot can then be wired to the in-slot. */
  readonly value?: unknown;
  /** The wire is removed as it first fires. */
  readonly once?: boolean;
}

/** A wire from an out-slot to an in-slot. */
export interface Connection extends WireOptions {
  readonly from: Component;
  readonly output: string;
  readonly to: Component;
  readonly input: string;
}

/** Hears what happens in a manager. It sees a composite's parts, not the composite. */
export interface Observer {
  /** A tick is about to begin, so all is as the last one left it. */
  beforeTick?(): void;
  /** A value is about to reach a handler. `connection` is the wire, unless it was sent directly or came from a save. */
  onMessage?(message: { to: Component; input: string; value: unknown; connection: Connection | undefined }): void;
  onStateChange?(change: { component: Component; from: string; to: string }): void;
}
