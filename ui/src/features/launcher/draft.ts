import { create } from "zustand";
import {
  type Approve,
  type Attachment,
  type Check,
  DEFAULT_LIMITS,
  type MyBrowser,
  type Sample,
  type SecretGrant,
  type Strategy,
  type Task,
} from "../../api";
import type { TemplateId, Values } from "./templates/templates";

/** The launcher's form, as typed. It outlives the screen, so a visit to the settings loses nothing. */
export interface Draft {
  text: string;
  url: string;
  checks: Check[];
  /** The checks that a template wrote. Any other is the person's own. */
  templateChecks: Check[];
  maxSteps: string;
  minutes: string;
  /** Empty leaves it to the server. */
  contextTokens: string;
  /** How long a busy model is waited for. */
  waitMinutes: string;
  /** Null until the person chooses. */
  strategy: Strategy | null;
  profile: string | null;
  /** The person's own Chrome, which takes the profile's place. */
  myBrowser: MyBrowser | null;
  files: Attachment[];
  allow: string;
  /** Null unless a past task brought its own list, since the usual one is in the settings. */
  deny: string | null;
  secrets: SecretGrant[];
  /** Null leaves it to the settings. */
  approve: Approve | null;
  /** The form that writes the text. */
  template: { id: TemplateId; values: Values } | null;
}

export const MAX_STEPS = 1000;
export const MAX_MINUTES = 1440;
export const MAX_CONTEXT_TOKENS = 10_000_000;

export function draftOf(task: Omit<Task, "strategy"> & Pick<Draft, "strategy">): Draft {
  const { text, url, checks, limits, strategy, profile, files, bounds } = task;
  const minutes = String(Math.ceil(limits.timeout_seconds / 60));
  const waitMinutes = String(Math.max(1, Math.ceil(limits.retry.wait_seconds / 60)));
  const [maxSteps, contextTokens] = [String(limits.max_steps), String(limits.context_tokens ?? "")];
  const typed = { url: url ?? "", maxSteps, minutes, contextTokens, waitMinutes };
  const hosts = { allow: bounds.allow.join(", "), deny: bounds.deny.join(", ") || null };
  const templateChecks = task.checks_from_template ? checks : [];
  // A tab is handed over for one task.
  const myBrowser = task.my_browser ? { tab: null } : null;
  return {
    ...typed,
    ...bounds,
    ...hosts,
    myBrowser,
    text,
    checks,
    templateChecks,
    strategy,
    profile,
    files,
    template: null,
  };
}

/** Reads a whole number from 1 to `max`. A Chinese input method may type full-width digits. */
export function limitOf(typed: string, max: number): number | null {
  const digits = typed
    .normalize("NFKC")
    .trim()
    .replace(/,(?=\d{3}\b)/g, "");
  return /^\d+$/.test(digits) && Number(digits) >= 1 && Number(digits) <= max ? Number(digits) : null;
}

/** Reads hosts however they were parted. A Chinese input method may type full-width signs and dots. */
export function hostsOf(typed: string): string[] {
  const plain = typed.normalize("NFKC").replaceAll("。", ".");
  return [...new Set(plain.split(/[\s,;、]+/).filter(Boolean))];
}

export function strategyOf(draft: Draft, hasVision: boolean): Strategy {
  return draft.strategy ?? (hasVision ? "vision" : "knowledge");
}

/** The task that a draft describes, or nothing while it is empty or a limit is wrong. */
export function taskOf(draft: Draft, hasVision: boolean): Task | null {
  const text = draft.text.trim();
  const steps = limitOf(draft.maxSteps, MAX_STEPS);
  const minutes = limitOf(draft.minutes, MAX_MINUTES);
  const context = limitOf(draft.contextTokens, MAX_CONTEXT_TOKENS);
  const wait = limitOf(draft.waitMinutes, MAX_MINUTES);
  if (!text || !steps || !minutes || !wait || (!context && draft.contextTokens.trim())) return null;
  const retry = { ...DEFAULT_LIMITS.retry, wait_seconds: wait * 60 };
  const limits = { max_steps: steps, timeout_seconds: minutes * 60, context_tokens: context, retry };
  const { checks, profile, files, secrets, approve } = draft;
  return {
    text,
    url: draft.url.trim() || null,
    checks,
    checks_from_template: checks.length > 0 && checks.every((check) => draft.templateChecks.includes(check)),
    limits,
    strategy: strategyOf(draft, hasVision),
    ...(draft.myBrowser ? { profile: null, my_browser: draft.myBrowser } : { profile }),
    files,
    bounds: { allow: hostsOf(draft.allow), deny: hostsOf(draft.deny ?? ""), secrets, approve },
  };
}

/** Whether a draft asks for this sample, however it was spaced or punctuated and its date written. */
export function isSample(draft: Pick<Draft, "text" | "url">, { task }: Sample): boolean {
  const url = draft.url.trim();
  return wordings(task.text).map(bare).includes(bare(draft.text)) && (url === "" || url === task.url);
}

/** A text as it stands, and with its ISO date as people write one: 1月15日, 15 January, January 15, 2027. */
function wordings(text: string): string[] {
  const iso = /\d{4}-\d\d-\d\d/.exec(text)?.[0];
  if (!iso) return [text];
  const written = (locale: string, year?: "numeric") =>
    new Date(iso).toLocaleDateString(locale, { year, month: "long", day: "numeric", timeZone: "UTC" });
  const dates = ["zh", "en-GB", "en-US"].flatMap((locale) => [written(locale), written(locale, "numeric")]);
  return [text, ...dates.map((date) => text.replace(iso, date))];
}

function bare(text: string): string {
  return text
    .normalize("NFKC")
    .replace(/[\s\p{P}]/gu, "")
    .toLowerCase();
}

export const BLANK_TASK: Task = {
  text: "",
  url: null,
  checks: [],
  checks_from_template: false,
  limits: DEFAULT_LIMITS,
  strategy: "dom",
  profile: null,
  files: [],
  bounds: { allow: [], deny: [], secrets: [], approve: null },
};

export const EMPTY_DRAFT = draftOf({ ...BLANK_TASK, strategy: null });

export const useDraft = create<Draft>(() => EMPTY_DRAFT);

export const editDraft = (changes: Partial<Draft>) => useDraft.setState(changes);
