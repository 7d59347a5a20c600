import { X } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { RoutineSummary, StepPicture } from "../../api";
import { Section } from "../../components/Page";
import { checkPhrase } from "../../locales/phrases";
import { IconButton } from "../run/review/IconButton";
import { Picture } from "./Picture";
import { Sentence, WithInputs } from "./Sentence";

interface Props {
  routine: RoutineSummary;
  pictures?: (StepPicture | null)[];
}

/** What a routine does, in words. */
export function Outline({ routine, pictures = [] }: Props) {
  const { t } = useTranslation();
  const numbers = [0, ...routine.steps.map((_, at) => at + 1)];
  return (
    <div className="routine-outline">
      <Section title={t("routines.steps")}>
        <ol>
          {numbers.map((number) => (
            <li key={number} className="routine-step">
              <StepRow routine={routine} pictures={pictures} number={number} />
            </li>
          ))}
        </ol>
      </Section>
      <DoneWhen routine={routine} />
    </div>
  );
}

/** Step 0 opens the first address. */
export function StepRow({ routine: { start, steps, inputs }, pictures, number }: Props & { number: number }) {
  const { t } = useTranslation();
  const step = steps[number - 1];
  return (
    <>
      <span className="routine-number">{step && number}</span>
      <Picture close picture={pictures?.[number - 1]} tool={step?.tool ?? "navigate"} />
      {step ? (
        <Sentence step={step} inputs={inputs} />
      ) : (
        <span>
          <WithInputs text={t("tool.navigate", { url: start })} inputs={inputs} />
        </span>
      )}
    </>
  );
}

export function DoneWhen({ routine, onDrop }: Pick<Props, "routine"> & { onDrop?(check: number): void }) {
  const { t } = useTranslation();
  const { requirements, checks, inputs } = routine;
  const asked = new Set(requirements.filter(({ kind }) => kind !== "context").map(({ quote }) => quote));
  const lines = [
    ...[...asked].map((text) => ({ text, check: 0 })),
    ...checks.map((check, at) => ({ text: checkPhrase(t, check), check: at + 1 })),
  ];
  if (lines.length === 0) return null;
  return (
    <Section title={t("routines.doneWhen")}>
      <ul className="routine-proof">
        {lines.map(({ text, check }) => (
          <li key={`${check} ${text}`}>
            <div className="row">
              <span className="grow">
                <WithInputs text={text} inputs={inputs} />
              </span>
              {onDrop && check > 0 && (
                <IconButton icon={X} label={t("routines.editor.dropCheck")} onClick={() => onDrop(check)} />
              )}
            </div>
          </li>
        ))}
      </ul>
    </Section>
  );
}
