import { X } from "lucide-react";
import { type ReactNode, useId, useLayoutEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "./Button";

interface Props {
  title: string;
  onClose(): void;
  wide?: boolean;
  actions?: ReactNode;
  children: ReactNode;
}

/** A modal, open while it is mounted. The native element traps the focus and gives it back. */
export function Dialog({ title, onClose, wide, actions, children }: Props) {
  const { t } = useTranslation();
  const id = useId();
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={ref}
      className="dialog"
      data-wide={wide || undefined}
      aria-labelledby={id}
      onCancel={(event) => {
        // A file field's own `cancel` bubbles up to here.
        if (event.target !== event.currentTarget) return;
        event.preventDefault();
        onClose();
      }}
      onKeyDown={(event) => event.stopPropagation()}
    >
      <h2 id={id}>{title}</h2>
      <div className="dialog-body">{children}</div>
      {actions && <footer className="row">{actions}</footer>}
      <Button variant="quiet" small icon={X} aria-label={t("app.close")} onClick={onClose} />
    </dialog>
  );
}
