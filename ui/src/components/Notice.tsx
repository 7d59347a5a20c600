import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Problem, ProblemCode } from "../api";
import { say } from "../locales/facts";
import type { Tone } from "./Badge";

const ICONS = { neutral: Info, accent: Info, good: CircleCheck, warn: TriangleAlert, bad: CircleAlert };

interface Props {
  tone: Tone;
  title?: string;
  /** Follows the title on its line. */
  text?: string;
  detail?: string;
  action?: ReactNode;
}

export function Notice({ tone, title, text, detail, action }: Props) {
  const Icon = ICONS[tone];
  return (
    <div className="notice" data-tone={tone} role={tone === "bad" ? "alert" : "status"}>
      <Icon />
      <div className="grow">
        <p className="prose">
          {title && <strong>{title} </strong>}
          {text}
        </p>
        {detail && <p className="caption prose">{detail}</p>}
      </div>
      {action}
    </div>
  );
}

/** These explain how a run ended, and are no faults. */
const MILD: Partial<Record<ProblemCode, Tone>> = {
  weak_checks: "warn",
  browser_confined: "warn",
  images_rejected: "warn",
  needs_person: "warn",
  signed_out: "warn",
  needs_approval: "warn",
  login_used: "accent",
  password_hidden: "accent",
  repair_waits: "warn",
  wall: "warn",
  interrupted: "warn",
};

/** The fact of these would only repeat the notice. */
const SAID_IN_FULL: ProblemCode[] = ["password_hidden", "repair_waits", "no_model", "browser_closed", "interrupted"];

/** What kind of thing went wrong and what to try in the window, above the cause itself. */
export function ProblemNotice({ problem: { code, fact, message }, action }: { problem: Problem; action?: ReactNode }) {
  const { t } = useTranslation();
  return (
    <Notice
      tone={MILD[code] ?? "bad"}
      title={t(`problem.${code}.what`)}
      text={t(`problem.${code}.remedy`)}
      detail={SAID_IN_FULL.includes(code) ? undefined : say(fact, message)}
      action={action}
    />
  );
}
