import type { ReactNode } from "react";
import type { Problem } from "../../api";
import { ProblemNotice } from "../../components/Notice";
import { Section } from "../../components/Page";

interface Props {
  title: string;
  hint?: string;
  problem?: Problem | null;
  children: ReactNode;
}

export function SettingsCard({ title, hint, problem, children }: Props) {
  return (
    <Section title={title} aside={hint && <p className="caption">{hint}</p>}>
      {problem && <ProblemNotice problem={problem} />}
      <div className="card settings-card">{children}</div>
    </Section>
  );
}
