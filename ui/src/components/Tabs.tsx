import { Tabs as Radix } from "radix-ui";
import type { ReactNode } from "react";
import { Badge } from "./Badge";

interface Tab {
  id: string;
  label: string;
  /** How many things in the tab need attention. */
  problems?: number;
  content: ReactNode;
}

export function Tabs({ tabs, value, onChange }: { tabs: Tab[]; value: string; onChange(id: string): void }) {
  return (
    <Radix.Root className="tabs" value={value} onValueChange={onChange}>
      <Radix.List>
        {tabs.map(({ id, label, problems }) => (
          <Radix.Trigger key={id} value={id}>
            {label}
            {problems ? <Badge tone="warn">{problems}</Badge> : null}
          </Radix.Trigger>
        ))}
      </Radix.List>
      {tabs.map(({ id, content }) => (
        <Radix.Content key={id} value={id}>
          {content}
        </Radix.Content>
      ))}
    </Radix.Root>
  );
}
