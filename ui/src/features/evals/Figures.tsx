import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Trial } from "../../api";
import { Badge, type Tone } from "../../components/Badge";
import { Section } from "../../components/Page";
import { Table } from "../../components/Table";
import { durationPhrase } from "../../locales/phrases";
import { type Column, failurePhrase, type ShowTrials } from "./columns";

interface Props {
  columns: Column[];
  onShow: ShowTrials;
}

const HEADS = ["setup", "success", "falseVerified", "unverified", "steps", "tokens", "time"] as const;
const percent = (share: number) => `${Math.round(100 * share)}%`;

export function Scores({ columns, onShow }: Props) {
  const { t, i18n } = useTranslation();
  return (
    <Section title={t("evals.scores")}>
      <Table className="card eval-table" head={HEADS.map((name) => <th key={name}>{t(`evals.${name}`)}</th>)}>
        {columns.map((column) => {
          const { score, trials } = column;
          const share = score.successes / Math.max(score.trials, 1);
          const falselyVerified = trials.filter((trial) => trial.false_verified);
          const all = { trials, onShow };
          return (
            <tr key={column.key}>
              <td>
                <Name column={column} />
              </td>
              <Cell {...all}>
                <strong>{percent(share)}</strong>{" "}
                <span className="caption">{`${score.successes}/${score.trials} · ${percent(score.low)}–${percent(score.high)}`}</span>
                <span className="eval-interval">
                  <span style={{ left: percent(score.low), width: percent(score.high - score.low) }} />
                  <b style={{ left: percent(share) }} />
                </span>
              </Cell>
              <Cell trials={falselyVerified} onShow={onShow} tone={falselyVerified.length ? "bad" : undefined}>
                {score.false_verified}
              </Cell>
              <Cell trials={trials.filter((trial) => trial.success && trial.outcome === "unverified")} onShow={onShow}>
                {score.right_unverified}
              </Cell>
              <Cell {...all}>{score.mean_steps.toFixed(1)}</Cell>
              <Cell {...all}>{Math.round(score.mean_tokens).toLocaleString(i18n.language)}</Cell>
              <Cell {...all}>{durationPhrase(t, score.mean_duration_ms)}</Cell>
            </tr>
          );
        })}
      </Table>
      <p className="caption">{t("evals.means")}</p>
    </Section>
  );
}

export function Failures({ columns, onShow }: Props) {
  const { t } = useTranslation();
  const kinds = [...new Set(columns.flatMap(({ score }) => Object.keys(score.failures)))];
  if (kinds.length === 0) return null;
  return (
    <Section title={t("evals.failures")}>
      <Table className="card eval-table" head={<Heads first="" columns={columns} />}>
        {kinds.map((kind) => (
          <tr key={kind}>
            <td>{failurePhrase(t, kind)}</td>
            {columns.map(({ key, trials: all }) => {
              const trials = all.filter((trial) => trial.failure === kind);
              return (
                <Cell key={key} trials={trials} onShow={onShow}>
                  <span className="row">
                    {trials.length}
                    <span className="eval-bar" style={{ width: percent(trials.length / Math.max(all.length, 1)) }} />
                  </span>
                </Cell>
              );
            })}
          </tr>
        ))}
      </Table>
    </Section>
  );
}

export function Tasks({ columns, onShow }: Props) {
  const { t } = useTranslation();
  const tasks = new Map(columns.flatMap(({ trials }) => trials.map(({ task, text }) => [task, text] as const)));
  return (
    <Section title={t("evals.byTask")}>
      <Table className="card eval-table" head={<Heads first={t("evals.task")} columns={columns} />}>
        {[...tasks].map(([task, text]) => (
          <tr key={task}>
            <td className="eval-task">
              <p className="truncate">{task}</p>
              <p className="caption truncate" title={text}>
                {text}
              </p>
            </td>
            {columns.map(({ key, trials: all }) => {
              const trials = all.filter((trial) => trial.task === task);
              const passed = trials.filter((trial) => trial.success).length;
              return (
                <Cell key={key} trials={trials} onShow={onShow}>
                  {trials.length > 0 && (
                    <Badge
                      tone={passed === trials.length ? "good" : passed ? "warn" : "bad"}
                    >{`${passed}/${trials.length}`}</Badge>
                  )}
                </Cell>
              );
            })}
          </tr>
        ))}
      </Table>
    </Section>
  );
}

function Heads({ first, columns }: { first: string; columns: Column[] }) {
  return (
    <>
      <th>{first}</th>
      {columns.map((column) => (
        <th key={column.key}>
          <Name column={column} />
        </th>
      ))}
    </>
  );
}

function Name({ column: { mark, name } }: { column: Column }) {
  return (
    <>
      {mark && <Badge tone={mark === "A" ? "accent" : "neutral"}>{mark}</Badge>} {name}
    </>
  );
}

interface CellProps {
  trials: Trial[];
  onShow: ShowTrials;
  tone?: Tone;
  children: ReactNode;
}

/** A figure that leads to the runs behind it. */
function Cell({ trials, onShow, tone, children }: CellProps) {
  return (
    <td className="eval-cell">
      <button
        type="button"
        className={tone && "toned"}
        data-tone={tone}
        disabled={trials.length === 0}
        onClick={() => onShow(trials)}
      >
        {children}
      </button>
    </td>
  );
}
