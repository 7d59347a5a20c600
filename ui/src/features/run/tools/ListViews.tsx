import { ChevronLeft, ChevronRight, ListEnd, TableProperties } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "../../../components/Button";
import { Section } from "../../../components/Page";
import { argumentText } from "../../../locales/stepPhrase";
import type { Frame } from "../runView";
import { Address } from "../stage/Address";
import { Screenshot } from "../stage/Screenshot";
import { AsRead, Rows } from "./FileViews";
import { ListCount } from "./ListCount";
import { Sheet, TextBlock, type ToolViewProps } from "./Sheet";

export function CollectView({ step }: ToolViewProps) {
  const { t } = useTranslation();
  const { list } = step;
  const pictured = step.seen.filter(({ screenshot }) => screenshot);
  return (
    <Sheet step={step} icon={ListEnd} title={t("tool.collect")} aside={<span className="caption">{list?.name}</span>}>
      {list && (
        <div className="section">
          <ListCount list={list} />
          <p className="caption prose">{t("list.columns", { names: list.columns.join(" · ") })}</p>
        </div>
      )}
      <Pages frames={pictured} />
      {step.report?.output && <AsRead step={step} />}
    </Sheet>
  );
}

function Pages({ frames }: { frames: Frame[] }) {
  const { t } = useTranslation();
  const [at, setAt] = useState(0);
  const frame = frames[at];
  if (!frame) return null;
  const turn = (icon: typeof ChevronLeft, label: string, to: number) => (
    <Button small icon={icon} aria-label={label} title={label} disabled={!frames[to]} onClick={() => setAt(to)} />
  );
  const turning = frames.length > 1 && (
    <>
      <span className="caption">{`${at + 1} / ${frames.length}`}</span>
      {turn(ChevronLeft, t("list.previous"), at - 1)}
      {turn(ChevronRight, t("list.next"), at + 1)}
    </>
  );
  return (
    <Section title={t("list.screenshots")} aside={turning}>
      <Screenshot scene={{ frame }} />
      <Address frame={frame} />
    </Section>
  );
}

export function QueryView({ call, step }: ToolViewProps) {
  const { t } = useTranslation();
  return (
    <Sheet step={step} icon={TableProperties} title={t("tool.query")}>
      <TextBlock text={argumentText(call, "sql")} />
      <Rows step={step} title={t("list.firstRows")} headed />
    </Sheet>
  );
}
