import "./templates.css";
import { ArrowLeftRight, X } from "lucide-react";
import { Fragment } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "../../../components/Button";
import { DateField } from "../../../components/DateField";
import { Field } from "../../../components/Field";
import { editDraft } from "../draft";
import { SuggestField } from "./SuggestField";
import { FLIGHTS, rowsOf, type TemplateId, UNWRITTEN, type Values } from "./templates";
import { useFillTemplate, useFlightSample } from "./useTemplates";

const INPUTS = { collect: ["what", "columns"], lookUp: ["subject", "facts"] } as const;

export function TemplateForm({ id, values }: { id: TemplateId; values: Values }) {
  const { t } = useTranslation();
  const fill = useFillTemplate();
  const { sample } = useFlightSample();
  const bind = (name: string) => ({
    name,
    value: values[name] ?? "",
    onChange: (value: string) => void fill({ [name]: value }),
  });
  const city = (name: "from" | "to") => (
    <SuggestField
      label={t(`launcher.input.${name}`)}
      suggestions={sample?.inputs.find((input) => input.name === name)?.suggestions ?? []}
      {...bind(name)}
    />
  );
  return (
    <div className="template-form" data-template={id}>
      {id === FLIGHTS && (
        <>
          {city("from")}
          <Button
            variant="quiet"
            icon={ArrowLeftRight}
            aria-label={t("launcher.input.swap")}
            onClick={() => fill({ from: values.to ?? "", to: values.from ?? "" })}
          />
          {city("to")}
          <DateField label={t("launcher.input.date")} {...bind("date")} />
        </>
      )}
      {(id === "collect" || id === "lookUp") &&
        INPUTS[id].map((name, at) => (
          <Field
            key={name}
            autoFocus={at === 0}
            label={t(`launcher.input.${name}`)}
            placeholder={t(`launcher.example.${name}`)}
            {...bind(name)}
          />
        ))}
      {id === "fillIn" &&
        rowsOf(values).map((row) => (
          <Fragment key={row}>
            <Field
              autoFocus={row === 1}
              label={t("launcher.input.field", { row })}
              placeholder={t("launcher.example.field")}
              {...bind(`field${row}`)}
            />
            <Field label={t("launcher.input.value")} {...bind(`value${row}`)} />
          </Fragment>
        ))}
      <button
        type="button"
        className="template-close hoverable"
        aria-label={t("launcher.closeTemplate")}
        onClick={() => editDraft({ ...UNWRITTEN, template: null, ...(id === FLIGHTS && { url: "" }) })}
      >
        <X />
      </button>
    </div>
  );
}
