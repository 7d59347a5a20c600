import "./sight.css";
import { useTranslation } from "react-i18next";
import { type Element, screenshotUrl, type VisionEvidence } from "../../../api";
import { Notice } from "../../../components/Notice";
import { Section } from "../../../components/Page";
import { say } from "../../../locales/facts";
import { pointsOf, pointsText } from "../stage/gesture";
import { VisionMarker } from "../stage/VisionMarker";
import { Fact } from "./Fact";

/** In window pixels. */
const CROP = { width: 216, height: 124 };
const ZOOM = 2;

/** Where the vision model pointed and why, which is what a reviewer asks first. */
export function SightSummary({ evidence }: { evidence: VisionEvidence }) {
  const { t } = useTranslation();
  const last = evidence.exchanges.at(-1);
  const action = last?.action;
  const aimed = action?.type === "act" ? pointsText(action.gesture) : "";
  const mapped = pointsText(evidence.gesture);
  const { width, height, scale, scroll_x, scroll_y } = evidence.viewport;
  const described = (element: Element | null) => (element ? elementText(element) : t("sight.noElement"));
  return (
    <div className="sight">
      <Crop evidence={evidence} />
      <dl className="facts grow">
        <Fact name={t("sight.thought")}>
          {last?.thought.trim() || <span className="muted">{t("sight.noThought")}</span>}
        </Fact>
        <Fact name={t("sight.why")}>
          <strong>{t(`sight.condition.${evidence.condition}`)}</strong> {evidence.reason}
        </Fact>
        {aimed && (
          <Fact name={t("sight.point")}>
            {t(`sight.aimed.${evidence.space}`, { aimed })}
            {" · "}
            {mapped ? t("sight.mapped", { mapped }) : t("sight.notCarriedOut")}
          </Fact>
        )}
        {action?.type === "finish" && <Fact name={t("sight.finish")}>{action.message}</Fact>}
        {action?.type === "fail" && <Fact name={t("sight.fail")}>{action.reason}</Fact>}
        <Fact name={t("sight.viewport")}>
          {t("sight.viewportLine", { width, height, scale, x: Math.round(scroll_x), y: Math.round(scroll_y) })}
        </Fact>
        {mapped && (
          <Fact name={t("sight.element")}>
            <p>{t("sight.before", { element: described(evidence.element_before) })}</p>
            <p>{t("sight.after", { element: described(evidence.element_after) })}</p>
          </Fact>
        )}
      </dl>
    </div>
  );
}

/** Cut from the image that the model was sent, which spans the viewport whatever it was resized to. */
function Crop({ evidence: { gesture, exchanges, viewport } }: { evidence: VisionEvidence }) {
  const { t } = useTranslation();
  const [point] = pointsOf(gesture);
  const image = exchanges.at(-1)?.image;
  if (!gesture || !point || !image) return null;
  const [width, height] = [CROP.width / ZOOM, CROP.height / ZOOM];
  const viewBox = `${point.x - width / 2} ${point.y - height / 2} ${width} ${height}`;
  return (
    <svg className="sight-crop" role="img" aria-label={t("sight.crop")} viewBox={viewBox} {...CROP}>
      <image href={screenshotUrl(image)} width={viewport.width} height={viewport.height} preserveAspectRatio="none" />
      <VisionMarker gesture={gesture} unit={1 / ZOOM} />
    </svg>
  );
}

function elementText({ id, role, name, value, states }: Element): string {
  const parts = [`[${id}]`, role, name, value && `= ${value}`, states.length > 0 && `(${states.join(", ")})`];
  return parts.filter(Boolean).join(" ");
}

export function SightExchanges({ evidence: { exchanges, model } }: { evidence: VisionEvidence }) {
  const { t } = useTranslation();
  return exchanges.map(({ fault, fact, reply, image, width, height }, index) => (
    // biome-ignore lint/suspicious/noArrayIndexKey: exchanges may be alike, and never move
    <Section key={index} title={t("sight.exchange", { number: index + 1, model })}>
      {fault && <Notice tone="warn" title={t("sight.fault")} detail={say(fact, fault)} />}
      <dl className="facts">
        <Fact name={t("sight.reply")}>
          <p className="mono">{reply}</p>
        </Fact>
        <Fact name={t("sight.image")}>
          <details className="sight-image">
            <summary>{`PNG · ${width} × ${height}`}</summary>
            <img src={screenshotUrl(image)} alt={t("sight.image")} loading="lazy" />
          </details>
        </Fact>
      </dl>
    </Section>
  ));
}
