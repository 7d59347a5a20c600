import { type ComponentProps, useId } from "react";

interface Props extends Omit<ComponentProps<"input">, "onChange"> {
  label: string;
  hint?: string;
  /** Replaces the hint and marks the field as invalid. */
  error?: string | false;
  onChange(value: string): void;
}

export function Field({ label, hint, error, onChange, ...input }: Props) {
  const id = useId();
  const note = error || hint;
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        autoComplete="off"
        autoCapitalize="off"
        spellCheck={false}
        aria-invalid={Boolean(error)}
        aria-describedby={note && `${id}-note`}
        onChange={(event) => onChange(event.target.value)}
        {...input}
      />
      {note && (
        <p id={`${id}-note`} className="caption">
          {note}
        </p>
      )}
    </div>
  );
}
