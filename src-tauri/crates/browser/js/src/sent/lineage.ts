// Which action a page's script follows from, however much later it runs.

export interface Lineage {
  /** 0 is the page's own doing. */
  deed: number;
  /** It goes on from the answer to a request. */
  isSequel: boolean;
  /** Timers use this up, so that a loop which an action started does not stay that action's. */
  reach: number;
  /** Whose an answer's consequences are, if not this lineage's. */
  heir?: Lineage | undefined;
}

const OWN: Lineage = { deed: 0, isSequel: false, reach: 0 };
const REACH = 40;
const SLOW_MS = 500;
const SLOW_COST = 10;
/** A longer timer that an input sets watches for idleness. */
const LONGEST_DELAY_MS = 30_000;

export const lineageOf = (deed: number): Lineage => ({ deed, isSequel: false, reach: REACH });

export function afterAnswer(lineage: Lineage | undefined): Lineage | undefined {
  return lineage?.deed ? { ...(lineage.heir ?? lineage), isSequel: true } : lineage;
}

/** Undefined where it cannot be told: a quick timer of the page's own may be working off an action's queue. */
export function afterTimer(lineage: Lineage | undefined, delay: number, repeats: boolean): Lineage | undefined {
  const isSlow = delay >= SLOW_MS;
  if (!lineage?.deed || delay > LONGEST_DELAY_MS || (repeats && isSlow)) return isSlow ? OWN : undefined;
  const reach = lineage.reach - (isSlow ? SLOW_COST : 1);
  return reach > 0 && !(isSlow && lineage.isSequel) ? { ...lineage, reach } : undefined;
}
