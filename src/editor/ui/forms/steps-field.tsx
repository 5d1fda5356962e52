// The form of a sequence's steps. A step is a struct with a field for everything, of which each kind of step uses a few.
import { type ReactNode, useState } from "react";
import type { SavedRecord, SavedValue } from "../../../components/saved-graph.js";
import type { PropertyType } from "../../../components/types/property-type.js";
import { checkCondition } from "../../../stock/sequence/condition-text.js";
import { ACTIONS, OWN_EYES } from "../../../stock/sequence/steps.js";
import type { GraphView } from "../../session.js";
import { useSession, useStore } from "../session-context.js";
import { defaultOf, isDefault } from "./defaults.js";
import { DraftInput } from "./draft-input.js";
import type { FieldProps } from "./field-props.js";
import { Labelled } from "./labelled.js";
import { ValueField } from "./value-field.js";

type Action = keyof typeof ACTIONS;
/** What the level offers for the fields that name something. */
type Choices = Readonly<Partial<Record<string, readonly string[]>>>;

const KINDS = Object.keys(ACTIONS) as Action[];
const GUARDS = ["if", "unless"];
const PATHS = ["send", "until", ...GUARDS];

interface StepsProps extends FieldProps<SavedRecord[]> {
  /** The index of the step that a preview is at. */
  readonly playing: number | undefined;
}

export function StepsField({ type, value: steps, onChange, playing }: StepsProps): ReactNode {
  const stepType = type.of!;
  const choices = choicesIn(useStore(useSession().graph));
  const add = (action: Action): void =>
    onChange([...steps, { ...(defaultOf(stepType) as SavedRecord), ...startOf(action, choices) }]);
  const moveUp = (index: number): void => onChange(steps.toSpliced(index - 1, 2, steps[index], steps[index - 1]));
  return (
    <div>
      <ol className="steps">
        {steps.map((step, index) => {
          const label = `step ${index + 1}`;
          return (
            <li key={index} aria-current={index === playing ? "step" : undefined}>
              <StepForm
                type={stepType}
                value={step}
                label={label}
                choices={choices}
                onChange={(next) => onChange(steps.with(index, next as SavedRecord))}
              >
                <StepButton label={`Move ${label} up`} onClick={index === 0 ? undefined : () => moveUp(index)}>
                  ↑
                </StepButton>
                <StepButton label={`Remove ${label}`} onClick={() => onChange(steps.toSpliced(index, 1))}>
                  ×
                </StepButton>
              </StepForm>
            </li>
          );
        })}
      </ol>
      <select aria-label="Add a step" value="" onChange={(event) => add(event.target.value as Action)}>
        <option value="">+ Add a step</option>
        {KINDS.map((action) => (
          <option key={action}>{action}</option>
        ))}
      </select>
    </div>
  );
}

interface StepProps extends FieldProps<SavedRecord> {
  readonly choices: Choices;
  /** Buttons for its first line. */
  readonly children: ReactNode;
}

function StepForm({ type, value: step, onChange, label, choices, children }: StepProps): ReactNode {
  const [showsGuards, setShowsGuards] = useState(false);
  const fields = type.fields!;
  const isSet = (key: string): boolean => !isDefault(fields[key], step[key]);
  const action = KINDS.find(isSet) ?? "wait";
  const field = (key: string): ReactNode => {
    const props = {
      type: fields[key],
      label: `${label} ${key}`,
      onChange: (value: SavedValue) => onChange({ ...step, [key]: value }),
    };
    if (fields[key].kind !== "string")
      return <ValueField {...props} type={withoutKeep(fields[key])} value={step[key]} />;
    const check = (text: string): void => checkText(key, text, key === action);
    return <TextField {...props} value={step[key] as string} choices={choices[key]} check={check} />;
  };
  return (
    <>
      <div className="step-title">
        <b title={fields[action].doc}>{action}</b>
        <StepButton label={`Conditions of ${label}`} onClick={() => setShowsGuards(!showsGuards)}>
          if
        </StepButton>
        {children}
      </div>
      {field(action)}
      {[...ACTIONS[action], ...GUARDS.filter((key) => showsGuards || isSet(key))].map((key) => (
        <Labelled key={key} name={key} type={fields[key]} brief>
          {field(key)}
        </Labelled>
      ))}
    </>
  );
}

function StepButton({
  label,
  onClick,
  children,
}: {
  label: string;
  onClick?: () => void;
  children: ReactNode;
}): ReactNode {
  return (
    <button type="button" className="quiet" title={label} aria-label={label} disabled={!onClick} onClick={onClick}>
      {children}
    </button>
  );
}

interface TextProps extends FieldProps<string> {
  readonly choices: readonly string[] | undefined;
  readonly check: (text: string) => void;
}

/** A box for any text, with a menu of what the level offers. */
function TextField({ value, onChange, label, choices, check }: TextProps): ReactNode {
  function commit(text: string): void {
    const tidy = choices ? text.trim() : text;
    check(tidy);
    onChange(tidy);
  }
  if (!choices) return <DraftInput multiline text={value} label={label} onCommit={commit} />;
  return (
    <span className="choice-field">
      <DraftInput text={value} label={label} onCommit={commit} />
      <select aria-label={`Choose ${label}`} value="" onChange={(event) => onChange(event.target.value)}>
        <option value="" hidden />
        {choices.map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
      </select>
    </span>
  );
}

/** A step whose action is left empty would become a step of no kind. */
function checkText(key: string, text: string, isAction: boolean): void {
  if (text === "" && isAction) throw new Error("It cannot be empty. Remove the step instead.");
  if (text === "" || !PATHS.includes(key)) return;
  if (!/.\../.test(text)) throw new Error('It must be a name, a dot and a word, such as "gate.open".');
  if (key !== "send") checkCondition(text, "It", "bad-step");
}

/** "keep" stands for a step that is no `letterbox` step. */
function withoutKeep(type: PropertyType): PropertyType {
  return type.values ? { ...type, values: type.values.filter((value) => value !== "keep") } : type;
}

function startOf(action: Action, choices: Choices): SavedRecord {
  const starts: Record<Action, SavedRecord> = {
    wait: { wait: 1 },
    say: { say: "…" },
    print: { print: "…" },
    send: { send: choices.send?.at(0) ?? "name.input" },
    until: { until: choices.until?.at(0) ?? "name.output" },
    camera: { camera: choices.camera!.at(0)!, seconds: 2 },
    letterbox: { letterbox: "on" },
  };
  return starts[action];
}

function choicesIn({ nodes, definitions, path }: GraphView): Choices {
  // Steps cannot name a composite's parts.
  const named = path.length > 0 ? [] : nodes.filter(({ name, type }) => name !== undefined && definitions.has(type));
  const paths = (words: (type: string) => string[]): string[] => [
    ...new Set(named.flatMap(({ name, type }) => words(type).map((word) => `${name}.${word}`))),
  ];
  const states = paths((type) => definitions.get(type)!.states.filter(Boolean));
  const outputs = paths((type) => Object.keys(definitions.get(type)!.outputs).filter((slot) => slot !== "state"));
  const names = (list: typeof named): string[] => [...new Set(list.map(({ name }) => name!))];
  const isPoint = ({ type }: (typeof named)[number]): boolean => type === "target_position";
  return {
    send: paths((type) => Object.keys(definitions.get(type)!.inputs)),
    until: [...new Set([...outputs, ...states])],
    camera: [...new Set([...names(named.filter(isPoint)), OWN_EYES, ...names(named.filter(({ pose }) => pose))])],
    lookAt: names(named),
    if: states,
    unless: states,
  };
}
