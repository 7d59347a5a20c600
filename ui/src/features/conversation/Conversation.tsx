import "./conversation.css";
import { type ReactNode, useLayoutEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import type { RunResult } from "../../api";
import { LiveStage } from "../run/live/LivePane";
import type { RunView } from "../run/runView";
import { FoldedTurn } from "./FoldedTurn";
import { OpenTurn } from "./OpenTurn";

interface Props {
  id: string;
  run: RunView;
  earlier: RunResult[];
  later: RunResult[];
  /** What the open turn has to tell, ahead of its result. */
  notices: ReactNode;
}

/** The turns in order. Only the open one is followed, and while it is under way its page stands beside them. */
export function Conversation({ id, run, earlier, later, notices }: Props) {
  const { t } = useTranslation();
  const live = run.result === null;
  const takenOver = run.hold === "taken_over";
  const thread = useOpenTurnInView(live, takenOver);
  const folded = (turn: RunResult) => <FoldedTurn key={turn.id} result={turn} />;
  return (
    <div className="conversation" data-live={live || undefined}>
      <ol className="thread" ref={thread} aria-label={t("conversation.title")} hidden={takenOver}>
        {earlier.map(folded)}
        <OpenTurn id={id} run={run} notices={notices} />
        {later.map(folded)}
      </ol>
      {live && <LiveStage id={id} run={run} />}
    </div>
  );
}

/** Holds the open turn's start in view as it grows, until the person scrolls. Its end, or a hand-back, holds it again. */
function useOpenTurnInView(live: boolean, hidden: boolean) {
  const thread = useRef<HTMLOListElement>(null);
  const placed = useRef<{ top: number; live: boolean; hidden: boolean }>(null);
  useLayoutEffect(() => {
    const [list, last] = [thread.current, placed.current];
    if (!list || (last?.live === live && last.hidden === hidden && last.top !== list.scrollTop)) return;
    list.scrollTo({ top: list.querySelector<HTMLElement>(":scope > [aria-current]")?.offsetTop });
    placed.current = { top: list.scrollTop, live, hidden };
  });
  return thread;
}
