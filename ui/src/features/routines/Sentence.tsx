import { useTranslation } from "react-i18next";
import type { InputField, RoutineStep } from "../../api";
import { Badge } from "../../components/Badge";
import { stepLine } from "./stepLine";

/** A placeholder with its name, and the quotes that a sentence puts around a value. */
const PLACEHOLDER = /(“\{[^{}]+\}”|\{[^{}]+\})/;

/** A routine's text, in which the inputs stand out. */
export function WithInputs({ text, inputs }: { text: string; inputs: InputField[] }) {
  return text.split(PLACEHOLDER).map((part, at) => {
    const name = at % 2 === 1 && part.match(/\{([^|}]+)/)?.[1];
    if (!inputs.some((input) => input.name === name)) return part;
    return (
      // biome-ignore lint/suspicious/noArrayIndexKey: an input may stand in a text twice
      <var key={at} className="routine-input">
        {name}
      </var>
    );
  });
}

export function Sentence({ step, inputs }: { step: RoutineStep; inputs: InputField[] }) {
  const { t } = useTranslation();
  return (
    <span className="routine-sentence">
      <span>
        <WithInputs text={stepLine(t, step)} inputs={inputs} />
      </span>
      {step.optional && <Badge tone="neutral">{t("routines.optional")}</Badge>}
      {step.repeat && <Badge tone="neutral">{t("routines.repeats")}</Badge>}
      <Allowance step={step} />
    </span>
  );
}

export function Allowance({ step: { allowed, is_risky } }: { step: RoutineStep }) {
  const { t } = useTranslation();
  if (allowed) return <Badge tone="good">{t("routines.allow.allowed")}</Badge>;
  return is_risky && <Badge tone="warn">{t("routines.allow.mayAsk")}</Badge>;
}
