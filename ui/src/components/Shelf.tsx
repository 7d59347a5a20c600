import type { ReactNode } from "react";

export interface ShelfItem {
  id: string;
  title: string;
  caption: string;
  badge?: ReactNode;
}

interface Props {
  title: string;
  actions: ReactNode;
  items: ShelfItem[];
  open?: string;
  onOpen(id: string): void;
  children: ReactNode;
}

/** A screen that lists things beside the one that is open. */
export function Shelf({ title, actions, items, open, onOpen, children }: Props) {
  return (
    <div className="shelf">
      <aside>
        <header className="row">
          <h1 className="grow">{title}</h1>
          {actions}
        </header>
        <ul>
          {items.map(({ id, title, caption, badge }) => (
            <li key={id}>
              <button
                type="button"
                className="hoverable"
                aria-current={id === open || undefined}
                onClick={() => onOpen(id)}
              >
                <span className="row">
                  <strong className="grow truncate">{title}</strong>
                  {badge}
                </span>
                <span className="caption truncate">{caption}</span>
              </button>
            </li>
          ))}
        </ul>
      </aside>
      {children}
    </div>
  );
}
