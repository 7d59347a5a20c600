import { type ComponentProps, useId, useState } from "react";
import { Form } from "../../../components/Form";

interface Props {
  name: string;
  label: string;
  hint?: string | false;
  saved: string;
  onSave(text: string): void;
}

/** A field that is saved on Enter, or when it is left. */
export function SavedText({ name, label, hint, saved, onSave }: Props) {
  const id = useId();
  /** What was typed over which saved text, and whether that has been sent. */
  const [typed, setTyped] = useState<{ over: string; text: string; isSent?: boolean }>();
  if (typed && typed.over !== saved) setTyped(undefined);
  const save = () => {
    if (!typed || typed.isSent || typed.text === saved) return;
    setTyped({ ...typed, isSent: true });
    onSave(typed.text);
  };
  const field = {
    id,
    name,
    spellCheck: false,
    value: typed?.text ?? saved,
    onChange: ({ target }: { target: { value: string } }) => setTyped({ over: saved, text: target.value }),
    onBlur: save,
  } satisfies ComponentProps<"input">;
  return (
    <Form className="field grow" onSubmit={save}>
      <label htmlFor={id}>{label}</label>
      {/* A field of one line would drop the line breaks. */}
      {saved.includes("\n") ? (
        <textarea className="framed" rows={4} {...field} />
      ) : (
        <input autoComplete="off" {...field} />
      )}
      {hint && <p className="caption">{hint}</p>}
    </Form>
  );
}
