// Added to each MiniWoB++ page: one seeded episode with no timer, whose reward only the harness hears.

declare const EPISODE_SEED: string;
declare const core: {
  EPISODE_MAX_TIME: number;
  startEpisodeReal(): void;
  endEpisode(reward: number): void;
  countdownTimer(): void;
  getUtterance(): string | { utterance: string };
};

/** The longest wait that a timer takes. */
const NEVER_MS = 2 ** 31 - 1;
const INPUTS = ["pointerdown", "mousedown", "mouseup", "click", "keydown", "beforeinput", "submit"];

function tell(news: { utterance: string } | { reward: number }): void {
  // The page waits, so that the news is in before anyone can close it.
  const request = new XMLHttpRequest();
  request.open("POST", "/episode", false);
  request.setRequestHeader("content-type", "application/json");
  request.send(JSON.stringify(news));
}

function swallow(event: Event): void {
  event.stopImmediatePropagation();
  event.preventDefault();
}

function end(reward: number): void {
  core.endEpisode = () => {};
  tell({ reward });
  for (const input of INPUTS) addEventListener(input, swallow, true);
  document.body.append(Object.assign(document.createElement("p"), { textContent: "The episode is over." }));
}

function start(): void {
  (Math as Math & { seedrandom(seed: string): void }).seedrandom(EPISODE_SEED);
  Object.assign(core, { EPISODE_MAX_TIME: NEVER_MS, endEpisode: end, countdownTimer() {} });
  core.startEpisodeReal();
  for (const id of ["reward-display", "click-canvas"])
    document.getElementById(id)?.style.setProperty("display", "none");
  const said = core.getUtterance();
  tell({ utterance: typeof said === "string" ? said : said.utterance });
}

// The page sets itself up in its own load handler, which comes after this one.
addEventListener("load", () => setTimeout(start));

export {};
