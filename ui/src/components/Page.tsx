import type { ReactNode } from "react";

interface Props {
  title: string;
  lead?: string;
  className?: string;
  children: ReactNode;
}

/** A screen that is one scrolling column. */
export function Page({ title, lead, className = "", children }: Props) {
  return (
    <div className={`page ${className}`}>
      <header>
        <h1>{title}</h1>
        {lead && <p className="muted">{lead}</p>}
      </header>
      {children}
    </div>
  );
}

export function Section({ title, aside, children }: Pick<Props, "title" | "children"> & { aside?: ReactNode }) {
  return (
    <section className="section">
      <div className="row">
        <h2 className="grow">{title}</h2>
        {aside}
      </div>
      {children}
    </section>
  );
}
