import { type ComponentProps, useState } from "react";
import { Field } from "../../../components/Field";

interface Props extends Omit<ComponentProps<typeof Field>, "value" | "onChange" | "error"> {
  saved: string;
  /** Why this text cannot be saved, if it cannot. */
  faultOf?(text: string): string | false;
  onSave(text: string): void;
}

/** A field that is saved on Enter, and when the focus leaves it. */
export function SavedField({ saved, faultOf, onSave, ...field }: Props) {
  // What was typed counts only until the saved value changes, as it does on an import.
  const [draft, setDraft] = useState({ over: saved, text: saved });
  const [error, setError] = useState<string | false>(false);
  if (draft.over !== saved) setDraft({ over: saved, text: saved });
  const save = () => {
    const text = draft.text.trim();
    const fault = faultOf?.(text) ?? false;
    setError(fault);
    if (!fault && text !== saved) onSave(text);
  };
  return (
    <Field
      {...field}
      value={draft.text}
      error={error}
      onChange={(text) => setDraft({ over: saved, text })}
      onBlur={save}
      onKeyDown={({ key }) => key === "Enter" && save()}
    />
  );
}
