import { CircleAlert, X } from "lucide-react";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "../components/Button";
import { dismissToast, type Toast, useToasts } from "../state/toasts";

const SHOWN_MS = 12_000;

export function Toasts() {
  const toasts = useToasts((state) => state.toasts);
  return (
    <div className="toasts" aria-live="polite">
      {toasts.map((toast) => (
        <ToastCard key={toast.id} {...toast} />
      ))}
    </div>
  );
}

function ToastCard({ id, text, detail, fault, action, otherAction }: Toast & { id: number }) {
  const { t } = useTranslation();
  const [attended, setAttended] = useState(false);
  useEffect(() => {
    if (fault || attended) return;
    const timer = setTimeout(() => dismissToast(id), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [id, fault, attended]);
  const actions = [action, otherAction]
    .filter((offered) => offered !== undefined)
    .map(({ label, run }) => (
      <Button
        key={label}
        small
        onClick={() => {
          dismissToast(id);
          run();
        }}
      >
        {label}
      </Button>
    ));
  return (
    <output
      className="toast row"
      onPointerEnter={() => setAttended(true)}
      onPointerLeave={() => setAttended(false)}
      onFocus={() => setAttended(true)}
      onBlur={() => setAttended(false)}
    >
      {fault && <CircleAlert className="toned" data-tone="bad" />}
      <span className="grow">
        <span>{text}</span>
        {detail && <span className="caption prose">{detail}</span>}
        {actions.length > 1 && <span className="toast-actions row">{actions}</span>}
      </span>
      {actions.length === 1 && actions}
      <Button variant="quiet" small icon={X} aria-label={t("app.close")} onClick={() => dismissToast(id)} />
    </output>
  );
}
