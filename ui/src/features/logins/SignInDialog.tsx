import "../run/live/pane.css";
import "./logins.css";
import { useMutation } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { engine, type Problem } from "../../api";
import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { ProblemNotice } from "../../components/Notice";
import { Spinner } from "../../components/Spinner";
import { LivePicture } from "../run/live/LivePicture";
import { TakeOver, useInputQueue } from "../run/live/TakeOver";
import { refreshLogins } from "./useLogins";

interface Props {
  url: string;
  /** The login stays in this profile. Without one, it becomes the site's kept login. */
  profile?: string | null;
  onDone(): void;
  onClose(): void;
}

/** A browser for the person alone, to sign in with. */
export function SignInDialog({ url, profile = null, onDone, onClose }: Props) {
  const { t } = useTranslation();
  const { id, problem } = useVisit(url, profile);
  const keeper = useRef<HTMLDivElement>(null);
  const finish = useMutation({
    mutationFn: (id: string) => engine.finishSignIn(id),
    onSuccess: async () => {
      await refreshLogins();
      onDone();
    },
  });
  const fault = problem ?? finish.error;
  const actions = (
    <div ref={keeper} className="row grow">
      <p className="caption grow">{t("logins.signInHint")}</p>
      <Button onClick={onClose}>{t("app.cancel")}</Button>
      <Button variant="primary" disabled={!id} busy={finish.isPending} onClick={() => id && finish.mutate(id)}>
        {t("logins.keepThis")}
      </Button>
    </div>
  );
  const leavePage = () => keeper.current?.querySelector<HTMLElement>("button:last-child")?.focus();
  const site = URL.canParse(url) && new URL(url).host;
  return (
    <Dialog wide title={t("logins.signInTitle", { site: site || url })} actions={actions} onClose={onClose}>
      <div className="sign-in">
        {fault && <ProblemNotice problem={fault} />}
        {!problem && <div className="live-floor">{id ? <Page id={id} onLeave={leavePage} /> : <Spinner />}</div>}
      </div>
    </Dialog>
  );
}

function Page({ id, onLeave }: { id: string; onLeave(): void }) {
  const queue = useInputQueue(id);
  return (
    <LivePicture id={id} latest={null} live>
      {(size) => <TakeOver size={size} queue={queue} onHandBack={onLeave} />}
    </LivePicture>
  );
}

/** The browser is open for as long as the component is mounted. */
function useVisit(url: string, profile: string | null) {
  const [visit, setVisit] = useState<{ id?: string; problem?: Problem }>({});
  useEffect(() => {
    let wanted = true;
    const opened = engine.openSignIn(url, profile);
    opened.then(
      (id) => wanted && setVisit({ id }),
      (problem) => wanted && setVisit({ problem }),
    );
    return () => {
      wanted = false;
      opened.then(engine.cancelSignIn, () => {});
    };
  }, [url, profile]);
  return visit;
}
