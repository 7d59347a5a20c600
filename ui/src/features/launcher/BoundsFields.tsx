import { useQuery } from "@tanstack/react-query";
import { Check, KeyRound } from "lucide-react";
import { useTranslation } from "react-i18next";
import { engine, type SecretGrant, useSettings } from "../../api";
import { Button } from "../../components/Button";
import { Field } from "../../components/Field";
import { ProblemNotice } from "../../components/Notice";
import { SegmentedField } from "../../components/Segmented";
import { navigate } from "../../state/navigation";
import { type Draft, editDraft, hostsOf } from "./draft";

const APPROVALS = ["always", "risky", "never"] as const;

const keyOf = ({ name, host }: SecretGrant) => `${name} ${host}`;

/** What the task may reach and do. */
export function BoundsFields({ draft }: { draft: Draft }) {
  const { t } = useTranslation();
  const usual = useSettings().data?.safety.approve ?? "risky";
  const approve = draft.approve ?? usual;
  return (
    <>
      <SegmentedField
        label={t("launcher.approve.label")}
        value={approve}
        options={APPROVALS.map((value) => ({ value, label: t(`launcher.approve.${value}`) }))}
        onChange={(chosen) => editDraft({ approve: chosen === usual ? null : chosen })}
        hint={t(`launcher.approveHint.${approve}`)}
      />
      <Field
        name="allow"
        label={t("launcher.hosts.allow")}
        placeholder={t("launcher.hosts.any")}
        hint={t("launcher.hosts.hint")}
        value={draft.allow}
        onChange={(allow) => editDraft({ allow })}
      />
      {draft.deny !== null && (
        <Field
          name="deny"
          label={t("launcher.hosts.deny")}
          value={draft.deny}
          onChange={(deny) => editDraft({ deny })}
        />
      )}
      <Secrets granted={draft.secrets} />
    </>
  );
}

function Secrets({ granted }: { granted: SecretGrant[] }) {
  const { t } = useTranslation();
  const { data: saved = [], error } = useQuery({ queryKey: ["secrets"], queryFn: engine.secrets });
  // A past task may name a secret that is no longer saved, and it must be possible to take that away.
  const offered = [...new Map([...saved, ...granted].map((grant) => [keyOf(grant), grant])).values()];
  return (
    <div className="field composer-secrets">
      <span className="field-label">{t("launcher.secrets.label")}</span>
      <div className="row wrap">
        {offered.map((grant) => {
          const on = granted.some((other) => keyOf(other) === keyOf(grant));
          const others = granted.filter(({ name }) => name !== grant.name);
          return (
            <Button
              key={keyOf(grant)}
              small
              icon={on ? Check : KeyRound}
              aria-pressed={on}
              onClick={() => editDraft({ secrets: on ? others : [...others, grant] })}
            >
              <span className="truncate">{grant.name}</span>
              <span className="truncate muted">{grant.host}</span>
            </Button>
          );
        })}
        <Button small variant="quiet" onClick={() => navigate({ screen: "settings", section: "safety" })}>
          {t(saved.length ? "launcher.secrets.manage" : "launcher.secrets.add")}
        </Button>
      </div>
      <p className="caption">{t("launcher.secrets.hint")}</p>
      {error && <ProblemNotice problem={error} />}
    </div>
  );
}

/** The bounds stay in sight while the options are folded, since a past task brings its own. */
export function BoundsChips({ draft: { allow, deny, approve, secrets }, onOpen }: { draft: Draft; onOpen(): void }) {
  const { t } = useTranslation();
  const [allowed, denied] = [hostsOf(allow), hostsOf(deny ?? "")];
  const phrases = [
    allowed.length > 0 && t("launcher.bounds.allow", { hosts: allowed.join(", ") }),
    denied.length > 0 && t("launcher.bounds.deny", { hosts: denied.join(", ") }),
    approve && t(`launcher.bounds.${approve}`),
    ...secrets.map(({ name, host }) => t("launcher.bounds.secret", { name, host })),
  ].filter((phrase) => typeof phrase === "string");
  if (phrases.length === 0) return null;
  return (
    <div className="composer-chips composer-bounds row wrap">
      <span className="caption">{t("launcher.bounds.label")}</span>
      {phrases.map((phrase) => (
        <span key={phrase} className="chip">
          <button type="button" className="truncate" onClick={onOpen}>
            {phrase}
          </button>
        </span>
      ))}
    </div>
  );
}
