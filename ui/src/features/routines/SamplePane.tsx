import { CircleDot, Pencil } from "lucide-react";
import { useTranslation } from "react-i18next";
import { engine, type RoutineSummary } from "../../api";
import { Button } from "../../components/Button";
import { Notice } from "../../components/Notice";
import { useLanguage } from "../../locales";
import { navigate } from "../../state/navigation";
import { toastProblem } from "../../state/toasts";
import { Outline } from "./Outline";
import { RunOnce } from "./RunOnce";
import { WithInputs } from "./Sentence";
import { useChange } from "./useChange";

/** The bundled routine, and the way to one's own. */
export function SamplePane({ sample }: { sample: RoutineSummary }) {
  const { t } = useTranslation();
  const language = useLanguage();
  // The copy takes this pane's place, after which a callback of `mutate` would not be called.
  const copying = useChange(() =>
    engine.addSampleRoutine(language).then((name) => navigate({ screen: "routines", name, edit: true }), toastProblem),
  );
  return (
    <div className="shelf-pane stack">
      <Notice
        tone="accent"
        title={t("routines.sample.own")}
        detail={t("routines.sample.ownHint")}
        action={
          <Button small icon={CircleDot} onClick={() => navigate({ screen: "record" })}>
            {t("recording.title")}
          </Button>
        }
      />
      <header className="row">
        <div className="grow">
          <h2 className="truncate">{t("routines.sample.title")}</h2>
          <p className="muted prose">
            <WithInputs text={sample.task} inputs={sample.inputs} />
          </p>
        </div>
        <Button icon={Pencil} busy={copying.isPending} onClick={() => copying.mutate()}>
          {t("routines.sample.copy")}
        </Button>
      </header>
      <RunOnce
        fields={sample.inputs}
        hint={t("routines.sample.runHint")}
        play={(inputs) => engine.playSample(sample.name, inputs, language)}
      />
      <Outline routine={sample} />
    </div>
  );
}
