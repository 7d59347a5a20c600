import { ChevronDown } from "lucide-react";

interface Props<Value> {
  label: string;
  name?: string;
  value: Value;
  options: readonly { value: Value; label: string }[];
  onChange(value: Value): void;
}

export function Select<Value extends string>({ label, name, value, options, onChange }: Props<Value>) {
  return (
    <span className="select">
      <select aria-label={label} name={name} value={value} onChange={({ target }) => onChange(target.value as Value)}>
        {options.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </select>
      <ChevronDown />
    </span>
  );
}
