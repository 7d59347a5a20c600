// Built from assets/miniwob/episode.ts by `npm run bundle`. Do not edit.
(() => {
  // assets/miniwob/episode.ts
  var NEVER_MS = 2 ** 31 - 1;
  var INPUTS = ["pointerdown", "mousedown", "mouseup", "click", "keydown", "beforeinput", "submit"];
  function tell(news) {
    const request = new XMLHttpRequest();
    request.open("POST", "/episode", false);
    request.setRequestHeader("content-type", "application/json");
    request.send(JSON.stringify(news));
  }
  function swallow(event) {
    event.stopImmediatePropagation();
    event.preventDefault();
  }
  function end(reward) {
    core.endEpisode = () => {
    };
    tell({ reward });
    for (const input of INPUTS) addEventListener(input, swallow, true);
    document.body.append(Object.assign(document.createElement("p"), { textContent: "The episode is over." }));
  }
  function start() {
    Math.seedrandom(EPISODE_SEED);
    Object.assign(core, { EPISODE_MAX_TIME: NEVER_MS, endEpisode: end, countdownTimer() {
    } });
    core.startEpisodeReal();
    for (const id of ["reward-display", "click-canvas"])
      document.getElementById(id)?.style.setProperty("display", "none");
    const said = core.getUtterance();
    tell({ utterance: typeof said === "string" ? said : said.utterance });
  }
  addEventListener("load", () => setTimeout(start));
})();
