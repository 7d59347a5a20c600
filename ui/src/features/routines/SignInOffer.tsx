import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { engine, type Task } from "../../api";
import { Button } from "../../components/Button";
import { useLanguage } from "../../locales";
import { navigate } from "../../state/navigation";
import { toastProblem } from "../../state/toasts";
import { SignInDialog } from "../logins/SignInDialog";

/** Signs in where a task starts, in its profile if it has one. */
export function SignInOffer({ task, goOn }: { task(): Promise<Task>; goOn?: (() => void) | undefined }) {
  const { t } = useTranslation();
  const [place, setPlace] = useState<Task>();
  const close = () => setPlace(undefined);
  const done = () => {
    close();
    goOn?.();
  };
  return (
    <>
      <Button small onClick={() => task().then(setPlace, toastProblem)}>
        {t(goOn ? "routines.signInAndGoOn" : "routines.signIn")}
      </Button>
      {place?.url && <SignInDialog url={place.url} profile={place.profile ?? null} onDone={done} onClose={close} />}
    </>
  );
}

export function useTurnsOf(id: string) {
  return useQuery({ queryKey: ["signed-out", id], queryFn: () => engine.conversation(id) }).data;
}

/** A replay starts over, so one that has sent anything is not played again unasked. */
export function SignInForRun({ id }: { id: string }) {
  const language = useLanguage();
  const mayRepeat = useTurnsOf(id)?.every((turn) => turn.writes.length === 0 && !turn.batch);
  const again = () => engine.runAgain(id, language).then((id) => navigate({ screen: "run", id }), toastProblem);
  return <SignInOffer task={() => engine.taskOf(id)} goOn={mayRepeat ? again : undefined} />;
}
