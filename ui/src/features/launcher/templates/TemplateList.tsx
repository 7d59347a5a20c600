import { CircleDot, Plane, Search, Table, TextCursorInput } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Badge } from "../../../components/Badge";
import { ProblemNotice } from "../../../components/Notice";
import { Section } from "../../../components/Page";
import { navigate } from "../../../state/navigation";
import { FLIGHTS, GENERAL, type TemplateId } from "./templates";
import { chooseGeneral, chooseSample, useFlightSample } from "./useTemplates";

const ICONS = { collect: Table, lookUp: Search, fillIn: TextCursorInput };

interface Props {
  chosen?: TemplateId;
  hasModel: boolean;
  /** Called when the choice can run as it stands. */
  onReady(): void;
}

export function TemplateList({ chosen, hasModel, onReady }: Props) {
  const { t } = useTranslation();
  const { sample, error } = useFlightSample();
  const noModelNeeded = <Badge tone="accent">{t("launcher.noModelNeeded")}</Badge>;
  return (
    <Section title={t("launcher.templates")}>
      {error && <ProblemNotice problem={error} />}
      <div className="launcher-templates">
        <button type="button" className="teach card row" onClick={() => navigate({ screen: "record" })}>
          <CircleDot />
          <span className="grow">
            <strong>{t("recording.title")}</strong>
            <span className="caption">{t("recording.hint")}</span>
          </span>
          {noModelNeeded}
        </button>
        {sample && (
          <button
            type="button"
            className="sample card row"
            aria-pressed={chosen === FLIGHTS}
            onClick={() => {
              chooseSample(sample);
              onReady();
            }}
          >
            <Plane />
            <span className="grow">
              <strong>{t("launcher.template.flights.title")}</strong>
              <span className="caption">{t("launcher.template.flights.hint")}</span>
            </span>
            {noModelNeeded}
          </button>
        )}
        {GENERAL.map((id) => {
          const Icon = ICONS[id];
          const byPointing = id === "collect" && !hasModel;
          const choose = () => chosen !== id && chooseGeneral(id);
          return (
            <button
              key={id}
              type="button"
              className="card row"
              aria-pressed={chosen === id}
              onClick={byPointing ? () => navigate({ screen: "record", collect: true }) : choose}
            >
              <Icon />
              <span className="grow">
                <strong>{t(`launcher.template.${id}.title`)}</strong>
                <span className="caption">{t(`launcher.template.${id}.hint`)}</span>
              </span>
              {byPointing && noModelNeeded}
            </button>
          );
        })}
      </div>
    </Section>
  );
}
