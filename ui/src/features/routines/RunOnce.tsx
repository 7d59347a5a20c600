import { Play } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { InputField } from "../../api";
import { Button } from "../../components/Button";
import { Form } from "../../components/Form";
import { ProblemNotice } from "../../components/Notice";
import { navigate } from "../../state/navigation";
import { useInputFields } from "./InputFields";
import { useChange } from "./useChange";

interface Props {
  fields: InputField[];
  hint: string;
  /** Gives the run that it started. */
  play(inputs: Record<string, string>): Promise<string>;
}

export function RunOnce({ fields, hint, play }: Props) {
  const { t } = useTranslation();
  const { inputs, editors } = useInputFields(fields);
  const starting = useChange(() => play(inputs));
  return (
    <Form
      className="card stack"
      onSubmit={() => starting.mutate(undefined, { onSuccess: (id) => navigate({ screen: "run", id }) })}
    >
      {editors.length > 0 && <div className="fields">{editors}</div>}
      {starting.error && <ProblemNotice problem={starting.error} />}
      <div className="row">
        <p className="caption grow">{hint}</p>
        <Button type="submit" variant="primary" icon={Play} busy={starting.isPending}>
          {t("routines.run")}
        </Button>
      </div>
    </Form>
  );
}
