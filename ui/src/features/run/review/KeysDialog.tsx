import { Fragment } from "react";
import { useTranslation } from "react-i18next";
import { Dialog } from "../../../components/Dialog";

const KEYS = [
  ["step", ["↑", "↓"]],
  ["ends", ["Home", "End"]],
  ["problem", ["N"]],
  ["filter", ["/"]],
  ["moment", ["←", "→"]],
  ["boxes", ["O"]],
  ["labels", ["L"]],
  ["marker", ["C"]],
  ["changes", ["D"]],
  ["zoom", ["+", "−", "0"]],
  ["pan", ["Shift", "←↑↓→"]],
  ["back", ["Esc"]],
  ["help", ["?"]],
] as const;

export function KeysDialog({ onClose }: { onClose(): void }) {
  const { t } = useTranslation();
  return (
    <Dialog title={t("review.keys.title")} onClose={onClose}>
      <dl className="review-keys">
        {KEYS.map(([action, keys]) => (
          <Fragment key={action}>
            <dt>{t(`review.keys.${action}`)}</dt>
            <dd>
              {keys.map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dd>
          </Fragment>
        ))}
      </dl>
    </Dialog>
  );
}
