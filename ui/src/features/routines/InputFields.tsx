import { useState } from "react";
import type { InputField } from "../../api";
import { DateField } from "../../components/DateField";
import { Field } from "../../components/Field";

type Inputs = Record<string, string>;

/** The values of a routine's inputs, each starting at its default, and the fields that edit them. */
export function useInputFields(fields: InputField[]) {
  const [edited, setEdited] = useState<Inputs>({});
  const inputs = Object.fromEntries(fields.map((field) => [field.name, edited[field.name] ?? field.default ?? ""]));
  const editors = fields.map(({ name, kind }) => {
    const Editor = kind === "date" ? DateField : Field;
    const onChange = (value: string) => setEdited({ ...edited, [name]: value });
    return <Editor key={name} name={`input_${name}`} label={name} value={inputs[name] ?? ""} onChange={onChange} />;
  });
  // A date's default may stand for "tomorrow", which must not be kept as the day that it is now.
  const isLasting = ({ name, kind, default: usual }: InputField) => kind !== "date" || !usual || name in edited;
  const lasting = Object.fromEntries(fields.filter(isLasting).map(({ name }) => [name, inputs[name] ?? ""]));
  return { inputs, lasting, editors };
}
