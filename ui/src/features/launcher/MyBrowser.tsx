import { useMutation, useQuery } from "@tanstack/react-query";
import { AppWindow, Copy } from "lucide-react";
import { useTranslation } from "react-i18next";
import { engine, type MyBrowser } from "../../api";
import { Button } from "../../components/Button";
import { Notice, ProblemNotice } from "../../components/Notice";
import { Select } from "../../components/Select";
import { toast } from "../../state/toasts";
import { editDraft } from "./draft";

/** No program may open it for the person, so they paste it themselves. */
const SWITCH = "chrome://inspect/#remote-debugging";
const POLL_MS = 1000;

export function MyBrowserButton({ chosen }: { chosen: MyBrowser | null }) {
  const { t } = useTranslation();
  return (
    <Button
      variant="quiet"
      small
      icon={AppWindow}
      aria-pressed={chosen !== null}
      title={t("launcher.chrome.hint")}
      onClick={() => editDraft({ myBrowser: chosen ? null : { tab: null } })}
    >
      {t("launcher.chrome.label")}
    </Button>
  );
}

/** Leads from Chrome's switch, through its question, to the choice of a tab. */
export function MyBrowserGuide({ chosen }: { chosen: MyBrowser }) {
  const { t } = useTranslation();
  const { data: state } = useQuery({ queryKey: ["chrome"], queryFn: engine.chromeState, refetchInterval: POLL_MS });
  const connect = useMutation({ mutationFn: engine.connectChrome });
  const connectButton = (
    <Button small busy={connect.isPending} onClick={() => connect.mutate()}>
      {t("launcher.chrome.connect")}
    </Button>
  );
  if (!state) return null;
  return (
    <div className="composer-chrome" data-state={state}>
      {state === "off" && <Switch />}
      {state === "found" &&
        (connect.error ? (
          <ProblemNotice problem={connect.error} action={connectButton} />
        ) : (
          <Notice
            tone="neutral"
            title={t("launcher.chrome.found")}
            text={t("launcher.chrome.willAsk")}
            action={connectButton}
          />
        ))}
      {state === "asking" && (
        <Notice tone="accent" title={t("launcher.chrome.asking")} text={t("launcher.chrome.allow")} />
      )}
      {state === "connected" && <TabChoice tab={chosen.tab} />}
    </div>
  );
}

function Switch() {
  const { t } = useTranslation();
  const copy = () =>
    navigator.clipboard.writeText(SWITCH).then(
      () => toast({ text: t("launcher.chrome.copied") }),
      () => toast({ text: t("review.model.notCopied") }),
    );
  return (
    <>
      <p className="field-label">{t("launcher.chrome.off")}</p>
      <ol>
        <li>
          {t("launcher.chrome.open")} <code>{SWITCH}</code>{" "}
          <Button variant="quiet" small icon={Copy} onClick={copy}>
            {t("launcher.chrome.copy")}
          </Button>
        </li>
        <li>{t("launcher.chrome.tick")}</li>
        <li>{t("launcher.chrome.comeBack")}</li>
      </ol>
    </>
  );
}

function TabChoice({ tab }: { tab: string | null }) {
  const { t } = useTranslation();
  const { data: tabs = [] } = useQuery({
    queryKey: ["chrome-tabs"],
    queryFn: engine.chromeTabs,
    refetchInterval: POLL_MS,
  });
  const options = [
    { value: "", label: t("launcher.chrome.newTab") },
    ...tabs.map(({ id, title, url }) => ({ value: id, label: `${title} · ${url.split("/")[2]}` })),
    ...(tab && !tabs.some(({ id }) => id === tab) ? [{ value: tab, label: t("launcher.chrome.closedTab") }] : []),
  ];
  return (
    <div className="field">
      <span className="field-label">{t("launcher.chrome.workIn")}</span>
      <Select
        name="tab"
        label={t("launcher.chrome.workIn")}
        value={tab ?? ""}
        options={options}
        onChange={(id) => editDraft({ myBrowser: { tab: id || null }, ...(id && { url: "" }) })}
      />
      <p className="caption">{t(tab ? "launcher.chrome.handedHint" : "launcher.chrome.newHint")}</p>
    </div>
  );
}
