import type { ComponentProps, ReactNode } from "react";
import { Segmented } from "../../components/Segmented";

/** A line of a card: what a setting is, and its control. */
export function SettingRow({ label, hint, children }: { label: string; hint?: string; children: ReactNode }) {
  return (
    <div className="row">
      <div className="grow">
        <p>{label}</p>
        {hint && <p className="caption">{hint}</p>}
      </div>
      {children}
    </div>
  );
}

export function Choice<T extends string>({ hint, ...choice }: ComponentProps<typeof Segmented<T>> & { hint?: string }) {
  return (
    <SettingRow label={choice.label} hint={hint}>
      <Segmented {...choice} />
    </SettingRow>
  );
}
