import { Plane, Search, Table, TextCursorInput } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Badge } from "../../../components/Badge";
import { ProblemNotice } from "../../../components/Notice";
import { Section } from "../../../components/Page";
import { FLIGHTS, GENERAL, type TemplateId } from "./templates";
import { chooseGeneral, chooseSample, useFlightSample } from "./useTemplates";

const ICONS = { collect: Table, lookUp: Search, fillIn: TextCursorInput };

/** `onReady` is called when the choice can run as it stands. */
export function TemplateList({ chosen, onReady }: { chosen?: TemplateId; onReady(): void }) {
  const { t } = useTranslation();
  const { sample, error } = useFlightSample();
  return (
    <Section title={t("launcher.templates")}>
      {error && <ProblemNotice problem={error} />}
      <div className="launcher-templates">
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
            <Badge tone="accent">{t("launcher.noModelNeeded")}</Badge>
          </button>
        )}
        {GENERAL.map((id) => {
          const Icon = ICONS[id];
          return (
            <button
              key={id}
              type="button"
              className="card row"
              aria-pressed={chosen === id}
              onClick={() => chosen !== id && chooseGeneral(id)}
            >
              <Icon />
              <span className="grow">
                <strong>{t(`launcher.template.${id}.title`)}</strong>
                <span className="caption">{t(`launcher.template.${id}.hint`)}</span>
              </span>
            </button>
          );
        })}
      </div>
    </Section>
  );
}
