import "./editor.css";
import { ArrowLeft, StepForward, Undo2, X } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { RoutineSummary } from "../../../api";
import { Button } from "../../../components/Button";
import { Notice } from "../../../components/Notice";
import { Segmented } from "../../../components/Segmented";
import { problemPhrase } from "../../../locales/phrases";
import { navigate } from "../../../state/navigation";
import { IconButton } from "../../run/review/IconButton";
import { usePictures } from "../Picture";
import { Unproved } from "../Unproved";
import { useDesk } from "./desk";
import { FileTab } from "./FileTab";
import { StepList } from "./StepList";
import { StartPane, StepPane } from "./StepPane";
import { Trial, TrialDialog } from "./Trial";
import { type Edits, useEdits } from "./useEdits";

const TABS = ["steps", "file"] as const;

export function Editor({ routine }: { routine: RoutineSummary }) {
  const { t } = useTranslation();
  const { name, fault } = routine;
  const [{ draft, trial }, change] = useDesk(name);
  const edits = useEdits(name);
  const [chosen, setTab] = useState<(typeof TABS)[number]>(fault || draft !== undefined ? "file" : "steps");
  const [asksToTry, setAsksToTry] = useState(false);
  // The steps are those of the saved file, and saving a draft would undo what was done to them.
  const obstacle = draft !== undefined ? "unsaved" : fault ? "unreadable" : null;
  return (
    <div className="editor">
      <header className="row">
        <Button variant="quiet" icon={ArrowLeft} onClick={() => navigate({ screen: "routines", name })}>
          {t("routines.title")}
        </Button>
        <h1 className="truncate">{name}</h1>
        <p className="caption grow truncate" role="status">
          {t(`routines.editor.${trial ? "trying" : draft === undefined ? "saved" : "notSaved"}`)}
        </p>
        {!trial && (
          <>
            <Segmented<(typeof TABS)[number]>
              label={t("routines.edit")}
              value={chosen}
              options={TABS.map((value) => ({ value, label: t(`routines.editor.tab.${value}`) }))}
              onChange={setTab}
            />
            <Button icon={Undo2} disabled={!edits.undo || obstacle !== null} onClick={edits.undo}>
              {t("routines.editor.undo")}
            </Button>
            <Button
              variant="primary"
              icon={StepForward}
              disabled={obstacle !== null}
              onClick={() => setAsksToTry(true)}
            >
              {t("routines.trial.title")}
            </Button>
          </>
        )}
      </header>
      {trial ? (
        <Trial key={trial} id={trial} routine={routine} />
      ) : chosen === "file" ? (
        <FileTab name={name} edits={edits} />
      ) : obstacle ? (
        <div className="editor-pane stack">
          <Notice
            tone="warn"
            title={t(`routines.editor.${obstacle}`)}
            action={
              <Button small onClick={() => setTab("file")}>
                {t("routines.editor.openFile")}
              </Button>
            }
          />
        </div>
      ) : (
        <Steps routine={routine} edits={edits} />
      )}
      {asksToTry && (
        <TrialDialog
          routine={routine}
          onStart={(trial) => {
            change({ trial });
            setTab("steps");
          }}
          onClose={() => setAsksToTry(false)}
        />
      )}
    </div>
  );
}

function Steps({ routine, edits }: { routine: RoutineSummary; edits: Edits }) {
  const { t } = useTranslation();
  const [{ selected }, change] = useDesk(routine.name);
  const pictures = usePictures(routine);
  const number = Math.min(selected, routine.steps.length);
  const step = routine.steps[number - 1];
  const select = (selected: number) => change({ selected });
  const refusal = edits.refusal && problemPhrase(t, edits.refusal);
  return (
    <div className="editor-steps">
      <StepList
        routine={routine}
        pictures={pictures}
        current={number}
        onSelect={select}
        onDropCheck={(number) => edits.apply({ kind: "drop_check", number })}
      />
      <div className="editor-pane stack">
        {routine.repair && <Notice tone="warn" text={t("routines.editor.repairWaits")} />}
        <Unproved routine={routine} onDrop={(number) => edits.apply({ kind: "drop_requirement", number })} />
        {refusal && (
          <Notice
            tone="bad"
            title={refusal.text}
            detail={refusal.detail}
            action={<IconButton icon={X} label={t("app.close")} onClick={edits.dismiss} />}
          />
        )}
        {step ? (
          <StepPane {...{ routine, number, step, edits }} picture={pictures[number - 1]} onMoved={select} />
        ) : (
          <StartPane routine={routine} edits={edits} />
        )}
      </div>
    </div>
  );
}
