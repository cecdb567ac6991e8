import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { formatCount } from "../model/units";
import type { SetQuery } from "../site/address";
import { defaultText, type Field } from "./field";

interface ControlProps {
  field: Field;
  set: SetQuery;
}

/** Options that are longer than this, all told, go in a menu. */
const LONGEST_BUTTON_ROW = 26;
const LONGEST_COMPACT_ROW = 13;

interface ControlsProps {
  fields: Field[];
  swept?: Field;
  set: SetQuery;
  isCompact?: boolean;
}

export function Controls({ fields, swept, set, isCompact }: ControlsProps): JSX.Element {
  const longest = isCompact ? LONGEST_COMPACT_ROW : LONGEST_BUTTON_ROW;
  return (
    <div class="controls">
      {fields.map((field) => {
        const Control = field.param === swept?.param ? SweptValues : controlFor(field, longest);
        return <Control key={field.param.name} field={field} set={set} />;
      })}
    </div>
  );
}

function controlFor({ param: { name, range, options }, stops }: Field, longest: number): typeof Menu {
  if (stops) return Slider;
  if (range || !options) return TypedInput;
  return name !== "sweep" && options.join(" ").length <= longest ? ButtonRow : Menu;
}

const idOf = ({ param, scope = "param" }: Field): string => `${scope}-${param.name}`;
const noteIdOf = (field: Field): string => `${idOf(field)}-note`;

function change({ field: { param }, set }: ControlProps, text: string, amend = false): void {
  set(param.name, text === defaultText(param) ? undefined : text, amend);
}

function TypedInput(props: ControlProps): JSX.Element {
  const { label, range, unit = "" } = props.field.param;
  const limits = range ? `${formatCount(range.min)}–${formatCount(range.max)}` : "";
  const hint = unit === label.toLowerCase() ? limits : `${limits} ${unit}`;
  return <TextInput field={props.field} hint={hint} onText={(text, amend) => change(props, text, amend)} />;
}

function SweptValues({ field, set }: ControlProps): JSX.Element {
  const onText = (text: string, amend: boolean): void => set("sweep", `${field.param.name}:${text}`, amend);
  return <TextInput field={field} hint="swept" onText={onText} />;
}

interface TextInputProps {
  field: Field;
  hint: string;
  onText(text: string, amend: boolean): void;
}

function TextInput({ field, hint, onText }: TextInputProps): JSX.Element {
  const { label, name } = field.param;
  // One history entry for a spell of typing, not one for each key.
  const isTyping = useRef(false);
  return (
    <div class="control">
      <label for={idOf(field)}>{label}</label>
      <div class="count">
        <input
          id={idOf(field)}
          name={name}
          type="text"
          autocomplete="off"
          spellcheck={false}
          value={field.text}
          aria-invalid={field.problem !== undefined}
          aria-describedby={noteIdOf(field)}
          onInput={({ currentTarget }) => {
            onText(currentTarget.value, isTyping.current);
            isTyping.current = true;
          }}
          onChange={() => {
            isTyping.current = false;
          }}
        />
        <span class="muted">{hint}</span>
      </div>
      <Note field={field} />
    </div>
  );
}

function Slider({ field, set }: ControlProps): JSX.Element {
  const { param, value, stops = [] } = field;
  const shown = formatCount(Number(value));
  return (
    <div class="control">
      <label for={idOf(field)}>{param.label}</label>
      <div class="count">
        <input
          id={idOf(field)}
          type="range"
          max={stops.length - 1}
          value={stops.indexOf(Number(value))}
          aria-valuetext={shown}
          aria-describedby={noteIdOf(field)}
          onInput={({ currentTarget }) => set(param.name, String(stops[currentTarget.valueAsNumber]))}
        />
        <strong aria-hidden="true">{shown}</strong>
      </div>
      <Note field={field} />
    </div>
  );
}

function ButtonRow(props: ControlProps): JSX.Element {
  const { field } = props;
  const { label, name, options = [] } = field.param;
  return (
    <fieldset class="control" aria-describedby={noteIdOf(field)}>
      <legend>{label}</legend>
      <div class="button-row">
        {options.map((option) => (
          <label key={option}>
            <input
              type="radio"
              name={name}
              value={option}
              checked={option === field.value}
              onChange={() => change(props, option)}
            />
            <span>{option}</span>
          </label>
        ))}
      </div>
      <Note field={field} />
    </fieldset>
  );
}

function Menu(props: ControlProps): JSX.Element {
  const { field } = props;
  const { label, name, options = [] } = field.param;
  return (
    <div class="control">
      <label for={idOf(field)}>{label}</label>
      <select
        id={idOf(field)}
        name={name}
        value={field.value ?? ""}
        aria-invalid={field.problem !== undefined}
        aria-describedby={noteIdOf(field)}
        onChange={({ currentTarget }) => change(props, currentTarget.value)}
      >
        {options.map((option) => (
          <option key={option}>{option}</option>
        ))}
      </select>
      <Note field={field} />
    </div>
  );
}

function Note({ field }: { field: Field }): JSX.Element {
  return field.problem ? (
    <p key="problem" id={noteIdOf(field)} class="note problem" role="alert">
      {field.problem}
    </p>
  ) : (
    <p key="help" id={noteIdOf(field)} class="note muted">
      {field.param.help}
    </p>
  );
}
