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

function ToastCard({ id, text, detail, fault, action }: Toast & { id: number }) {
  const { t } = useTranslation();
  const [attended, setAttended] = useState(false);
  useEffect(() => {
    if (fault || attended) return;
    const timer = setTimeout(() => dismissToast(id), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [id, fault, attended]);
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
      </span>
      {action && (
        <Button
          small
          onClick={() => {
            dismissToast(id);
            action.run();
          }}
        >
          {action.label}
        </Button>
      )}
      <Button variant="quiet" small icon={X} aria-label={t("app.close")} onClick={() => dismissToast(id)} />
    </output>
  );
}
