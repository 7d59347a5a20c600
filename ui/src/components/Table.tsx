import type { ReactNode } from "react";

export function Table({ className, head, children }: { className: string; head: ReactNode; children: ReactNode }) {
  return (
    <div className={`data ${className}`}>
      <table>
        <thead>
          <tr>{head}</tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}
