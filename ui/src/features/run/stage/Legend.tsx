import { useTranslation } from "react-i18next";
import { inspect } from "../review/inspection";
import type { Layer } from "../review/preferences";
import { isInView } from "./geometry";
import { drawnElements } from "./Overlay";
import type { Scene } from "./scene";

/** Names the colours that are on the picture. Pointing at a category singles out its boxes. */
export function Legend({ scenes, layers }: { scenes: Scene[]; layers: Record<Layer, boolean> }) {
  const { t } = useTranslation();
  const elements = layers.boxes || layers.labels ? scenes.flatMap(({ frame }) => drawnElements(frame.observation)) : [];
  const changed = scenes.flatMap(({ frame, changes = [] }) =>
    changes.filter(({ rect }) => layers.changes && isInView(rect, frame.observation.viewport)),
  );
  return (
    <ul className="stage-legend" aria-label={t("stage.legend")} onPointerLeave={() => inspect({ category: null })}>
      {scenes.some(({ target }) => target) && <li data-target>{t("stage.target")}</li>}
      {[...new Set(elements.map(({ category }) => category))].sort().map((category) => (
        <li key={category} data-category={category} onPointerEnter={() => inspect({ category })}>
          {t(`review.category.${category}`)}
        </li>
      ))}
      {[...new Set(changed.map(({ change }) => change))].map((change) => (
        <li key={change} data-change={change}>
          {t(`details.${change}`)}
        </li>
      ))}
      <li className="stage-crowded">{t("stage.crowded")}</li>
    </ul>
  );
}
